"""Numbers as people and programs write them: 1,234.5 or 1.234,5 € or [1234.5]."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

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
PLAIN = {mark: str.maketrans("", "", f"-+0123456789eE {mark}") for mark in THOUSANDS}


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


def is_number(cell: Any) -> bool:
    values = (read_number(cell, mark) for mark in ".,")
    return any(value is not None and not math.isnan(value) for value in values)


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that it could be using."""
    found = {mark: value for mark in ".," if (value := read_number(cell, mark)) is not None}
    if len(found) == 2 and cell.lstrip("-−( ").startswith(("$", "£", "¥", "₹")):
        return {".": found["."]} if "," in cell else found  # $1,234 is never a dollar and a bit
    return found


def read_plain(cells: Sequence[Any], mark: str) -> np.ndarray | None:
    """Convert a column of unadorned numbers in one go, or return None if it holds anything else."""
    with suppress(TypeError, ValueError):
        if (
            isinstance(cells, np.ndarray)
            or type(cells[0]) is float
            and {*map(type, cells)} == {float}
        ):
            values = np.asarray(cells, dtype=float)
        elif "".join(cells).translate(PLAIN[mark]):  # something is left over
            return None
        else:
            texts = cells if mark == "." else ";".join(cells).replace(",", ".").split(";")
            values = np.array(texts if all(texts) else [text or "nan" for text in texts], float)
        return None if np.isinf(values).any() else values
    return None
