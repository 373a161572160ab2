"""Totals and subtotals, found by their arithmetic, whatever their label or place."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from regmetrics_lessons.metrics import Array

from ..reading.number_columns import kept_rows

TOTAL = re.compile(r"\b(sub-?)?totals?\b|^(sum|all|overall)\b", re.IGNORECASE)
SUMMARY = re.compile(r"((grand |sub-?)?totals?|sum|mean|(grand )?average)[ :]*", re.IGNORECASE)
MEAN = re.compile(r"\b(mean|average|avg)\b", re.IGNORECASE)
STATISTIC = re.compile(r"count|median|min|max|var(iance)?|s(t(d|andard)?)?[ .]*d\w*\.?|\d\d%", re.I)
FEWEST_PARTS = 5  # fewer rows often add up by chance: 10 + 20 = 30
ROUNDING = 0.005  # a total of rounded figures is only close to their sum


def summary_rows(values: Array, labels: Sequence[pd.Categorical]) -> np.ndarray:
    """Which rows add up others. `values` has the actual values first, then each model's."""
    found = np.zeros(len(values), dtype=bool)
    for each in labels[:1]:
        found[len(values) - named_at_the_foot(each) :] = True
    for each in labels:
        found[~found] = means_of_groups(kept_rows(values, ~found), each[~found])
    versions = [values]
    if np.isnan(values).any():  # a total may include a value whose own cell is now blank
        neighbours = np.nan_to_num(np.fmax.reduce(values.T))[:, None]
        versions = [np.where(np.isnan(values), guess, values) for guess in (0, neighbours)]
    for filled in versions:
        keep = filled.any(axis=1) & ~found
        while len(totals := one_level(kept_rows(filled, keep), [each[keep] for each in labels])):
            found[np.flatnonzero(keep)[totals]] = True
            keep &= ~found
    found[~found] = holds_means(kept_rows(values, ~found), [each[~found] for each in labels])
    return found


def named_at_the_foot(labels: pd.Categorical) -> int:
    """How many of the last rows are named as a summary, even where the arithmetic is not one.

    The first must be plainly so. Others, such as Max, count only under it.
    """
    found = 0
    for count, label in enumerate(labels[::-1][:20], start=1):
        is_plain = SUMMARY.fullmatch(label) or label == "count"  # pandas' describe() starts so
        if not (is_plain or STATISTIC.fullmatch(label)) or (labels == label).sum() > 1:
            break
        found = count if is_plain else found
    return found


def means_of_groups(values: Array, labels: pd.Categorical) -> np.ndarray:
    """Rows such as "North Average", if each holds the means of the rows above it."""
    named = np.array([bool(MEAN.search(name)) for name in labels.categories])[labels.codes]
    if named.sum() < 2 or 3 * named.sum() > len(named):
        return np.zeros(len(named), dtype=bool)
    group = named.cumsum() - named
    means = pd.DataFrame(values[~named]).groupby(group[~named]).mean().reindex(group[named])
    return named & np.allclose(means, values[named], rtol=ROUNDING, equal_nan=True)


def holds_means(values: Array, labels: Sequence[pd.Categorical]) -> np.ndarray:
    """Which row holds each column's mean, and stands apart: first, last, unlabelled or so named.

    Any other row might do so by chance, as the middle of 10, 20, 30 does. So might one column.
    """
    found = np.zeros(len(values), dtype=bool)
    if len(values) <= FEWEST_PARTS or (values == values[:, :1]).all():
        return found
    found[[0, -1]] = True
    for each in labels:
        is_odd = [not name or bool(SUMMARY.fullmatch(name)) for name in each.categories]
        found |= (is_odd & (np.bincount(each.codes, minlength=len(is_odd)) == 1))[each.codes]
    for column in values.T:
        known = pd.Series(column, copy=False)
        found[found] = abs(column[found] - known.mean()) < ROUNDING * known.std()
        if not found.any():
            break
    return found


def one_level(values: Array, labels: Sequence[pd.Categorical], top: bool = True) -> np.ndarray:
    """The places of one layer of totals."""
    if len(values) < 3:
        return np.empty(0, dtype=int)
    whole = values.sum(axis=0)
    for rows, fewest in suggestions(values, labels):
        total = values[rows].sum(axis=0)
        if len(values) - len(rows) >= max(fewest, 2 * len(rows)) and adds_up(total, whole - total):
            return rows
    largest = int(np.abs(values[:, 0]).argmax())
    roughly = abs(2 * values[largest] - whole) <= 0.1 * abs(values[largest])
    if roughly.all() and any(SUMMARY.fullmatch(each[largest]) for each in labels):
        return np.array([largest])
    if top and any(adds_up(values[largest], (whole - values[largest]) / n) for n in (2, 3)):
        rest = np.delete(np.arange(len(values)), largest)  # a grand total above subtotals?
        if len(one_level(values[rest], [each[rest] for each in labels], top=False)):
            return np.array([largest])
    downwards, upwards = running_totals(values), running_totals(values[::-1])
    return downwards if len(downwards) >= len(upwards) else len(values) - 1 - upwards


def suggestions(
    values: Array, labels: Sequence[pd.Categorical]
) -> Iterator[tuple[np.ndarray, int]]:
    """Sets of rows that may add up all the others, and how many others would convince us."""
    actual = values[:, 0]
    for each in labels:
        named = [at for at, name in enumerate(each.categories) if not name or TOTAL.search(name)]
        if (rows := np.flatnonzero(np.isin(each.codes, named))).size:
            yield rows, 2
        share = np.abs(np.bincount(each.codes, actual) - actual.sum() / 2)
        yield np.flatnonzero(each.codes == share.argmin()), FEWEST_PARTS
    yield np.abs(actual - actual.sum() / 2).argmin(keepdims=True), FEWEST_PARTS
    sizes = np.sort(np.abs(actual))[::-1]
    count = int(np.abs(sizes.cumsum() - sizes.sum() / 2).argmin()) + 1
    if count < len(sizes) and sizes[count - 1] > 1.5 * sizes[count]:  # the largest stand apart
        yield np.flatnonzero(np.abs(actual) > sizes[count]), 2 * FEWEST_PARTS


def adds_up(total: Array, parts: Array) -> np.ndarray:
    """Whether a row holds the sums. A total's forecast may be its own, or be left blank."""
    gaps, sizes = np.abs(total - parts), np.abs(total)
    rounded = ((gaps <= ROUNDING * sizes) | (sizes == 0)).all(axis=-1)
    exact = (gaps[..., 0] <= 1e-9 * sizes[..., 0]) & (sizes[..., 0] >= 100)
    loose = exact & (gaps <= 0.1 * sizes).all(axis=-1)
    return (rounded & (sizes[..., 0] > 0) & sizes[..., 1:].any(axis=-1)) | loose


def running_totals(values: Array) -> np.ndarray:
    """Rows that add up the rows above them, back to the last such row."""
    found: list[int] = []
    start, reach = 0, 64
    while start < len(values):
        rows = values[start : start + reach]
        first = 1 if found else 2  # a later group may have one row
        near = np.flatnonzero(
            abs(2 * rows[:, 0] - rows[:, 0].cumsum()) <= ROUNDING * abs(rows[:, 0])
        )
        parts = np.column_stack([column.cumsum()[near] for column in rows.T]) - rows[near]
        hits = near[(near >= first) & adds_up(rows[near], parts)]
        if len(hits):
            found.append(start + int(hits[0]))
            start, reach = found[-1] + 1, 64
        elif start + reach < len(values):
            reach *= 16
        else:
            break
    convincing = start - len(found) >= max(FEWEST_PARTS, 2 * len(found))
    return np.array(found if convincing else [], dtype=int)
