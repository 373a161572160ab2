"""CSV files that pass through a spreadsheet."""

import csv
import io
import math
import re
import unicodedata
from pathlib import Path

from regmetrics_lessons.display import InputError
from regmetrics_lessons.files.encoding import encoding_of

Sheet = list[list[str]]
MAX_SHEET_BYTES = 50 * 10**6


def as_safe_cell(text: str) -> str:
    """Keep a spreadsheet from taking somebody's words for a formula."""
    # The two joiners are part of the spelling of Persian words, and of emoji.
    text = "".join(c if c.isprintable() or c in "\n\u200c\u200d" else " " for c in text)
    text = re.sub(r";(?=[ \"]*[=+@-])", ";'", text)  # some spreadsheets split at semicolons
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def from_safe_cell(text: str) -> str:
    """The reverse of `as_safe_cell`."""
    return re.sub(r"(^|;)'(?=[\s\"]*[=+@-])", r"\1", text.replace("\r\n", "\n")).strip()


def as_digits(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def to_number(text: str) -> float:
    """A number with a decimal point or comma, and no sign. Anything else is NaN."""
    plain = re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(E[+-]\d\d)?", text.strip(), re.IGNORECASE)
    return float(text.replace(",", ".")) if plain else math.nan


def as_cp1252(text: str) -> str:
    """What is left of a text once Excel has saved it as plain "CSV" on Windows."""
    return text.encode("cp1252", "replace").decode("cp1252")


def unchanged(old: str, new: str) -> bool:
    """A spreadsheet rewrites cells that nobody touched: 007 as 7, and a long id as 1.2E+11."""
    closeness = 0.05 if "E+" in new.upper() else 0
    same_number = math.isclose(to_number(old), to_number(new), rel_tol=closeness)
    return same_number or new in (old, as_cp1252(old))


def to_csv(rows: Sheet) -> bytes:
    """Excel shows accents only after a byte-order mark, so one is added where it is needed."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def from_csv(path: Path) -> Sheet:
    """The header and the rows below it, all of one length. Titles and empty rows are left out."""
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise InputError(f"{path} is larger than {MAX_SHEET_BYTES // 10**6} MB.")
    content = path.read_bytes()
    try:
        text = content.decode(encoding) if (encoding := encoding_of(content)) else ""
        text = unicodedata.normalize("NFC", text)
        readings = [list(csv.reader(io.StringIO(text, newline=""), delimiter=d)) for d in ",;\t|"]
    except (csv.Error, UnicodeError):
        readings = []
    # Every sheet read here has four columns or more, and a title has fewer.
    headers = [
        (start, -len(row), rows)
        for rows in readings
        for start, row in enumerate(rows[:20])
        if sum(bool(cell.strip()) for cell in row) >= 4
    ]
    if not headers:
        raise InputError(f"{path} is not a CSV file with a row of headings. Save it as CSV UTF-8.")
    start, _, rows = min(headers)
    rows = [row for row in rows[start:] if "".join(row).strip()]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]
