"""Numbers as people and programs write them: 1,234.5 or 1.234,5 € or [1234.5]."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

BLANKS = {"", "na", "n/a", "#n/a", "nan", "[nan]", "<na>", "null", "none"}

# Python always writes a decimal point. A comma in brackets would mean two numbers.
PRINTED = re.compile(r"(?:tensor\(|array\(|np\.float\d+\()?\[* *([-+\d.eE]+) *\]*(?:, \w+=.*)?\)?")
CURRENCY = re.compile(
    r"[A-Z]{0,2}\$|[£¥\u20a0-\u20c0]|USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY|[SDN][EKO]K|kr\.?|zł|Rs\.?"
)
GROUPS = r"[1-9]\d{0,2}(?:[%(s)s]\d{3})+|[1-9]\d?(?:[%(s)s]\d\d)+[%(s)s]\d{3}"  # or as in India
SPACERS = " '’\u00a0\u2009\u202f"
THOUSANDS = {".": ",", ",": "."}
GRAMMAR = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|{GROUPS % {'s': other + SPACERS}})(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in THOUSANDS.items()
}
TO_PYTHON = {mark: str.maketrans(mark, ".", other + SPACERS) for mark, other in THOUSANDS.items()}


def read_number(cell: Any, mark: str) -> float | None:
    """The cell's value with `mark` as the decimal mark: NaN for a blank, None for anything else."""
    if not isinstance(cell, str):
        if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
            return None if math.isinf(cell) else float(cell)
        cell = str(cell)
    text = cell.strip().removeprefix("'").replace("−", "-").replace("–", "-")
    if text.lower() in BLANKS:
        return math.nan
    if text.startswith(("[", "tensor", "array", "np.")) and (printed := PRINTED.fullmatch(text)):
        text, mark = printed[1], "."
    if sign := CURRENCY.search(text):
        before, after = text[: sign.start()].strip(), text[sign.end() :].strip()
        if before.strip("(+-") and after.strip(")-"):  # it stands in the middle
            return None
        text = before + after
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1].strip()
    elif text.endswith("-"):
        text = "-" + text[:-1].strip()
    elif text.startswith("-"):
        text = "-" + text[1:].strip()
    if not GRAMMAR[mark].fullmatch(text):
        return None
    value = float(text.translate(TO_PYTHON[mark]))
    return None if math.isinf(value) else value


def reads_as_number(cell: Any) -> bool:
    values = (read_number(cell, mark) for mark in ".,")
    return any(value is not None and not math.isnan(value) for value in values)


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that it could be using."""
    found = {mark: value for mark in ".," if (value := read_number(cell, mark)) is not None}
    if len(found) == 2 and cell.lstrip("-−( ").startswith(("$", "£", "¥", "₹")):
        return {".": found["."]} if "," in cell else found  # $1,234 is never a dollar and a bit
    return found


def marks_in(cells: Iterable[Any]) -> Iterator[str]:
    """The decimal mark of each cell that can be read in only one way."""
    for cell in cells:
        marked = isinstance(cell, str) and ("." in cell or "," in cell)
        if marked and len(found := readings(cell)) == 1:
            yield from found


def usual_mark(columns: Iterable[Iterable[Any]]) -> str | None:
    votes = Counter(mark for cells in columns for mark in islice(marks_in(cells), 20))
    return votes.most_common(1)[0][0] if votes else None


def as_floats(cells: pd.Series, mark: str) -> np.ndarray:
    """A column as numbers: NaN for a blank, and infinity for anything that is not a number."""
    if cells.dtype.kind in "fiu":
        return cells.to_numpy(dtype=float, na_value=np.nan, copy=True)
    cells, values = cells.astype(object), np.full(len(cells), np.nan)
    if pd.api.types.infer_dtype(cells) == "string":
        plain = cells if mark == "." else cells.str.replace(".", "?").str.replace(",", ".")
        values = pd.to_numeric(plain, errors="coerce").to_numpy(dtype=float, copy=True)
    rest = np.isnan(values) & cells.notna().to_numpy()
    read = (read_number(cell, mark) for cell in cells[rest])
    values[rest] = [np.inf if value is None else value for value in read]
    return values


def as_text(cell: Any) -> str:
    """A name or an id. A workbook stores 7 as 7.0, and a DataFrame gives each date a time."""
    if not isinstance(cell, str):
        cell = "" if pd.isna(cell) is True else str(cell)
    text = cell.strip("\ufeff \t\r\n\xa0").removesuffix(" 00:00:00")
    return text[:-2] if text.endswith(".0") and text[:-2].lstrip("-").isdigit() else text


def as_labels(cells: pd.Series) -> pd.Categorical:
    """A column as text labels, in the order of their values. Blanks get the label ""."""
    if cells.dtype == object:
        cells = cells.map(as_text)
    codes, values = pd.factorize(cells, sort=True, use_na_sentinel=False)
    merged, names = pd.factorize(
        np.array([as_text(value) for value in values.tolist()], dtype=object)
    )
    return pd.Categorical.from_codes(merged[codes], pd.Index(names, dtype=object))
