"""Some of a table's columns as numbers, or a refusal that names the cell."""

import numpy as np

from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.metrics import Array

from ..options import Options
from .cells import as_floats, as_text, readings, usual_mark
from .files import Source


def read_numbers(source: Source, columns: list[str], options: Options) -> Array:
    """NaN stands for a blank."""
    frame = source.frame
    mark = options.decimal or decimal_mark(source, columns, options)
    if mark == ",":
        source.notes.append(f"Numbers in {source.name} are read with a decimal comma.")
    values = np.empty((len(frame), len(columns)), order="F")
    for at, column in enumerate(columns):
        values[:, at] = as_floats(frame[column], mark)
    for row, at in np.argwhere(np.isinf(values)):
        cell = frame[columns[at]].iloc[row]
        if frame.shape[1] > 1 and frame.iloc[row].notna().sum() == 1 and len(as_text(cell)) > 12:
            values[row, at] = np.nan  # a footnote
            continue
        problem = "is not a finite number. Correct it, or empty the cell to leave the row out"
        if readings(str(cell)):
            problem = f"does not have {mark!r} as its decimal mark. Write all numbers in one way"
        place = f"{source.name}, row {frame.index[row]}, column {columns[at]!r}"
        raise Refusal(f"{place}: {listed([cell])} {problem}.")
    return values


def decimal_mark(source: Source, columns: list[str], options: Options) -> str:
    """Read on until some number can be read in only one way."""
    cells = source.frame[columns]
    texts = cells.select_dtypes(exclude="number")
    if source.separator and (cells.select_dtypes("number").head(1000) % 1 > 0).any(axis=None):
        return "."  # pandas has read these with a point
    if mark := usual_mark(column.head(1000) for _, column in texts.items()):
        return mark
    # Where commas separate the cells, a lone point is a decimal point.
    doubtful = "," if source.separator == "," else "[.,]"
    marked = {n: c[c.astype(str).str.contains(doubtful, na=False)] for n, c in texts.items()}
    if mark := usual_mark(marked.values()):
        return mark
    point, comma = (options.spelled("decimal", mark) for mark in ".,")
    for name, column in marked.items():
        for row, cell in column.items():
            if isinstance(cell, str) and len(set((found := readings(cell)).values())) > 1:
                raise Refusal(
                    f"{source.name}, row {row}, column {name!r}: {cell!r} could be "
                    f"{found['.']:.10g} or {found[',']:.10g}. Pass {point} for the first or "
                    f"{comma} for the second."
                )
    return "."


def kept_rows(values: np.ndarray, keep: np.ndarray) -> np.ndarray:
    """`values[keep]`, without copying a large column when every row is kept."""
    return values if keep.all() else values[keep]
