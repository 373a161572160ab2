"""Leave out what is not data: stand-ins for missing values, and totals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal, counted, number
from regmetrics_lessons.metrics import Array

from ..options import Options
from ..reading.cells import as_labels, read_number
from ..reading.files import Source
from ..reading.number_columns import read_numbers
from .totals import summary_rows

CODES = [-32768, -99, -99.9, -99.99, -999.9, -999.99, -9999.9, -9999.99, 999.9, 9999.9]
CODES += [sign * int(digit * n) for sign in (-1, 1) for digit in "89" for n in range(3, 10)]


class Caution(NamedTuple):
    """A note that changes how the scores should be read."""

    in_short: str  # for the opening
    in_full: str


def data_rows(
    source: Source, columns: list[str], options: Options, cautions: list[Caution]
) -> tuple[Array, pd.DataFrame]:
    """The columns as numbers, and the rest of the table. `cautions` gains what was left out."""
    values, rest = read_numbers(source, columns, options), source.frame.drop(columns=columns)
    cautions += blank_out_codes(values, source, options)
    texts = [as_labels(cells) for _, cells in rest.iloc[:, :8].items() if cells.dtype.kind == "O"]
    totals = summary_rows(values if len(columns) > 1 else values[:, [0, 0]], texts)
    if not totals.any():
        return values, rest
    rows = ", ".join(map(str, rest.index[totals][:5])) + (", ..." if totals.sum() > 5 else "")
    where = f"{counted(totals.sum(), 'row')} of {source.name} ({rows})"
    said = f"A total or other summary of rows is left out in {where}."
    cautions.append(Caution("summary rows are left out", said))
    return values[~totals], rest[~totals]


def blank_out_codes(values: Array, source: Source, options: Options) -> list[Caution]:
    """Changes `values`, and returns a caution for each code."""
    stated, cautions = [read_number(code, ".") for code in options.missing], []
    if None in stated:
        raise Refusal(f"{options.spelled('missing', 'CODE')} takes a number, or none.")
    advice = "" if stated else f" If it is real, pass {options.spelled('missing', 'none')}."
    for code in stated or sorted({code for column in values.T for code in missing_codes(column)}):
        if (coded := values == code).any():
            values[coded] = np.nan
            taken = f"{number(code or 0, 9)} is taken as a code for a missing value"
            where = f"{counted(coded.any(axis=1).sum(), 'row')} of {source.name}"
            cautions.append(Caution(taken, f"{taken}, and left out in {where}.{advice}"))
    return cautions


def missing_codes(values: Array) -> list[float]:
    """Values such as −999 that lie far outside the rest of a column."""
    coded = np.isin(values, CODES)
    rest = values[~coded & np.isfinite(values)] if coded.any() else values[:0]
    if len(rest) < 2:
        return []
    low, high, found = rest.min(), rest.max(), []
    for code, count in zip(*np.unique(values[coded], return_counts=True), strict=True):
        below = code < 0 <= low or code < low - (high - low)
        above = code > high + 2 * (high - low) and (count > 1 or code > 9000)  # 999 may be a miss
        if below or above:
            found.append(float(code))
    return found


def ask_about_zeros(name: str, actual: Array, models: dict[str, Array], options: Options) -> None:
    """A 0 may stand for "not known yet", or for "no forecast"."""
    doubtful = [model for model, each in models.items() if zeros_are_far_off(each, actual)]
    if all(zeros_are_far_off(actual, each) for each in models.values()):
        doubtful = [name]
    if doubtful and not options.missing:
        raise Refusal(
            f"{doubtful[0]!r} is 0 in rows where the other values are far from it.\n"
            f"If 0 stands for a value that is not known, pass {options.spelled('missing', 0)}. "
            f"If it is real, pass {options.spelled('missing', 'none')}."
        )


def zeros_are_far_off(values: Array, others: Array) -> bool:
    misses = np.abs(values - others)
    known = ~np.isnan(misses)
    at_zeros, elsewhere = misses[known & (values == 0)], misses[known & (values != 0)]
    is_enough = len(at_zeros) > 1 and len(elsewhere) >= 5
    return is_enough and np.median(at_zeros) > 5 * elsewhere.mean() > 0
