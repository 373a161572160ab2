"""Leave out what is not data: stand-ins for missing values, and totals."""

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


def data_rows(
    source: Source, columns: list[str], options: Options, cautions: list[str]
) -> tuple[Array, pd.DataFrame]:
    """The columns as numbers, and the rest of the table. `cautions` gains what was left out."""
    values, rest = read_numbers(source, columns, options), source.frame.drop(columns=columns)
    cautions += blank_out_codes(values, source, options)
    texts = [as_labels(cells) for _, cells in rest.iloc[:, :8].items() if cells.dtype.kind == "O"]
    totals = summary_rows(values if len(columns) > 1 else values[:, [0, 0]], texts)
    if not totals.any():
        return values, rest
    rows = ", ".join(map(str, rest.index[totals][:5])) + (", ..." if totals.sum() > 5 else "")
    cautions.append(
        f"A total or other summary of rows is left out in {counted(totals.sum(), 'row')} of "
        f"{source.name} ({rows})."
    )
    return values[~totals], rest[~totals]


def blank_out_codes(values: Array, source: Source, options: Options) -> list[str]:
    """Changes `values`, and returns a caution for each code."""
    stated, cautions = [read_number(code, ".") for code in options.missing], []
    if None in stated:
        raise Refusal(f"{options.spelled('missing', 'CODE')} takes a number, or none.")
    advice = "" if stated else f" If it is real, pass {options.spelled('missing', 'none')}."
    for code in stated or sorted({code for column in values.T for code in missing_codes(column)}):
        if (coded := values == code).any():
            values[coded] = np.nan
            cautions.append(
                f"{number(code or 0, 9)} is taken as a code for a missing value, and left out in "
                f"{counted(coded.any(axis=1).sum(), 'row')} of {source.name}.{advice}"
            )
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


def zeros_are_doubtful(actual: Array, predicted: Array) -> bool:
    """Whether zeros are missed by far more than other values, as when they stand for "not yet"."""
    misses = np.abs(actual - predicted)
    known = ~np.isnan(misses)
    zeros, others = misses[known & (actual == 0)], misses[known & (actual != 0)]
    return len(zeros) > 1 and len(others) >= 5 and np.median(zeros) > 5 * others.mean() > 0
