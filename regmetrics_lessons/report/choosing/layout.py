"""What the other columns say about the rows: their series, their groups and their time."""

import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from regmetrics_lessons.metrics import Array

from ..reading import names
from ..reading.cells import as_labels

MOST_COLUMNS, FEWEST_GROUPS = 40, 8  # with fewer values, a column is a feature such as the weather
COPIES = "identical rows"
DATE = re.compile(
    r"\d{1,4}[-/. ]\w{1,9}[-/., ]+\d{1,4}"  # 2024-03-01, 1 March 2024
    r"|\d{4}[-/QqMmWw ]\w|[^\W\d]{3,9}\W\d{2,4}$"  # 2024Q1, Mar-24
)


class Clue(NamedTuple):
    """One way in which rows might go together, such as a column of shops or of dates."""

    name: str  # the column, or "" for the order of the rows
    codes: np.ndarray  # 0, 1, 2... for each row
    in_order: bool = False  # whether the codes count time
    expected: bool = False  # whether its name alone suggests that its rows miss together


class Layout(NamedTuple):
    clues: list[Clue]  # the ways in which rows might miss together
    series: pd.Categorical | None
    series_columns: list[str]


def codes_of(*columns: object) -> np.ndarray:
    """0, 1, 2... for each combination of values, in order."""
    codes = np.zeros(1, dtype=np.int64)
    for column in columns:
        own, values = pd.factorize(pd.Series(column), sort=True, use_na_sentinel=False)
        codes = own if len(codes) == 1 else pd.factorize(codes * len(values) + own, sort=True)[0]
    return codes


def time_order(name: str, cells: pd.Series) -> np.ndarray | None:
    """Each row's place in time, if the column holds dates or is named for a time."""
    named = names.plain(name) in names.TIMES or {"date", "time"} & {*names.words(name)[-1:]}
    if cells.dtype.kind == "M" or isinstance(cells.dtype, pd.PeriodDtype):
        return codes_of(cells)
    if cells.dtype.kind in "fiu":
        return codes_of(cells) if named else None
    first = cells.dropna().head(5).astype(str).str.strip()
    if not (named or len(first) and first.str.match(DATE).all()):
        return None
    labels = as_labels(cells)
    texts, orders = pd.Series(labels.categories), []
    with warnings.catch_warnings(action="ignore"):  # pandas warns when it has to guess the format
        for day_first in (False, True):
            dates = pd.to_datetime(texts, errors="coerce", dayfirst=day_first, utc=True)
            if dates[texts != ""].notna().all():
                orders.append(dates)
    if orders:  # of 1/2 and 2/1, take the reading in which the dates are more evenly spaced
        dates = min(orders, key=lambda dates: dates.sort_values().diff().dt.days.std())
        return codes_of(dates)[labels.codes]
    if not named:
        return None
    padded = texts.str.replace(r"\d+", lambda digits: digits[0].zfill(20), regex=True)
    return codes_of(padded)[labels.codes]  # d_9 comes before d_10


def repeated_cases(actual: Array, models: Sequence[Array]) -> list[Clue]:
    """Cases that are there several times, though no id says so."""
    # One number for each row. Two rows share it only if they agree in every column.
    columns = enumerate([actual, *models], start=2)
    rows = sum(np.nan_to_num(values) * np.log(at + 0.1) for at, values in columns)
    sizes = np.unique(rows, return_counts=True)[1]
    # Small counts repeat by chance, but then each prediction comes with several actual values.
    are_many = len(actual) >= FEWEST_GROUPS and len(sizes) > 2 and np.mean(sizes > 1) >= 0.1
    if are_many and any(len(np.unique(each)) >= 0.9 * len(sizes) for each in models):
        return [Clue(COPIES, codes_of(rows), expected=True)]
    # Cross-validation that is repeated ten times has each actual value 10, 20 or 30 times.
    sizes = np.unique(actual[~np.isnan(actual)], return_counts=True)[1]
    if len(sizes) >= FEWEST_GROUPS and np.gcd.reduce(sizes) > 1:
        return [Clue("same actual value", codes_of(actual), expected=True)]
    return []


def find_layout(rest: pd.DataFrame, actual: Array, models: Sequence[Array]) -> Layout:
    """`rest` has the columns that are not scored."""
    telling = names.SERIES | names.TIMES
    columns = sorted(rest, key=lambda name: names.plain(name) not in telling)[:MOST_COLUMNS]
    times = times_in(rest, columns)
    columns = [c for c in columns if c not in times and could_label(rest[c], actual, models)]
    labels = {name: label_codes(rest[name]) for name in columns}
    groups = {name: codes for name, codes in labels.items() if 1 < codes.max() + 1 < len(rest)}
    ids = id_columns(rest, groups, times)

    clues = [Clue(name, codes, in_order=True, expected=True) for name, codes in times.items()]
    for name, codes in groups.items():
        are_many = codes.max() + 1 >= FEWEST_GROUPS and names.plain(name) not in names.CYCLES
        if are_many or name in ids:
            clues.append(Clue(name, codes, expected=name in ids))
    row_numbers = [codes for name, codes in labels.items() if numbers_rows(rest[name], codes)]
    clues += [Clue("", codes, in_order=True) for codes in row_numbers[:1]]  # undoes a shuffle
    clues = [clue for clue in clues if clue.codes.any()] + repeated_cases(actual, models)
    if ids and (times or {"unique", "series"} & {*map(names.plain, ids)}):
        return Layout(clues, series_labels(rest, ids), ids)
    return Layout(clues, None, [])


def times_in(rest: pd.DataFrame, columns: list[str]) -> dict[str, np.ndarray]:
    """Each column of times. A year beside a month, or a date beside an hour, make one more."""
    times = {c: order for c in columns if (order := time_order(c, rest[c])) is not None}
    parts = {names.plain(name): name for name in rest if rest[name].dtype.kind in "fiu"}
    dates = [name for name in times if name not in parts.values() and name != "cutoff"]
    units = ["hour", "minute"] if dates else names.CALENDAR
    calendar = dates[:1] + [parts[unit] for unit in units if unit in parts]
    if len(calendar) > 1:
        times[" and ".join(calendar)] = codes_of(*(times.get(c, rest[c]) for c in calendar))
    return times


def could_label(cells: pd.Series, actual: Array, models: Sequence[Array]) -> bool:
    """Fractions cannot. Nor can a column of the errors, whose groups would always agree."""
    if cells.dtype.kind not in "fiu":
        return True
    if (cells.dropna().head(1000) % 1).any():
        return False
    first = np.abs(cells.iloc[:1000].to_numpy(dtype=float, na_value=np.nan))
    misses = (np.abs(actual[:1000] - each[:1000]) for each in models)
    return not any(np.mean(np.isclose(first, m, atol=0.5) | (first == m**2)) > 0.9 for m in misses)


def label_codes(cells: pd.Series) -> np.ndarray:
    return as_labels(cells).codes.astype(np.int64) if cells.dtype.kind == "O" else codes_of(cells)


def numbers_rows(cells: pd.Series, codes: np.ndarray) -> bool:
    all_differ = codes.max() + 1 == len(cells)
    return all_differ and cells.dtype.kind in "fiu" and cells.max() - cells.min() < 10 * len(cells)


def id_columns(
    rest: pd.DataFrame, groups: dict[str, np.ndarray], times: dict[str, np.ndarray]
) -> list[str]:
    """Those named as ids. Or else the text that tells apart the rows of each point in time."""
    named = [name for name in groups if names.plain(name) in names.SERIES]
    time = max(times.values(), key=np.max, default=np.arange(len(rest)))
    if named or time.max() + 1 == len(rest):
        return named
    texts = (name for name in groups if rest[name].dtype.kind == "O")
    return [name for name in texts if codes_of(groups[name], time).max() + 1 == len(rest)][:1]


def series_labels(table: pd.DataFrame, columns: list[str]) -> pd.Categorical:
    first, *others = (as_labels(table[column]) for column in columns)
    for labels in others:
        first = as_labels(pd.Series(first.astype(object) + " / " + labels.astype(object)))
    return first
