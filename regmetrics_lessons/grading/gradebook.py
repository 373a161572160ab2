"""The gradebook, and a results folder that never destroys what the teacher has changed."""

import csv
import hashlib
import io
import json
import math
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from regmetrics_lessons.errors import InputError
from regmetrics_lessons.grading.assignment import FIRST_COLUMNS, LAST_COLUMNS, Assignment
from regmetrics_lessons.grading.marking import Result

Table = list[list[str]]
MAX_SHEET_BYTES = 50 * 10**6


def as_text(text: str) -> str:
    """Keep a spreadsheet from taking a student's words for a formula."""
    text = "".join(c if c.isprintable() else " " for c in text)
    text = re.sub(r";(?=[ \"]*[=+@-])", ";'", text)  # some spreadsheets split at semicolons
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def gradebook(assignment: Assignment, students: dict[str, list[Result]]) -> Table:
    rows = [[*FIRST_COLUMNS, *assignment.points, *LAST_COLUMNS]]
    for page, results in students.items():
        for result in results:
            who, verdicts = result.submission, result.verdicts
            marks = [
                p * bool(verdicts[n]) if verdicts else None for n, p in assignment.points.items()
            ]
            row = [who.student, who.file, result.status]
            row += map(figure, [result.score, assignment.total, *marks])
            row += [who.late, " ".join(result.doubts + result.notes), who.lms_id, page]
            rows.append([as_text(cell) for cell in row])
    return rows


def to_csv(rows: Table) -> bytes:
    """Excel shows accents only after a byte-order mark, so one is added where it is needed."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def from_csv(path: Path) -> Table:
    """A sheet, perhaps saved again by a spreadsheet, as rows of equal length. None is empty."""
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise InputError(f"{path} is larger than {MAX_SHEET_BYTES // 10**6} MB.")
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    text = str(decoded or "")
    try:
        stream = io.StringIO(text, newline="")
        rows = list(csv.reader(stream, delimiter=max(",;\t", key=text.split("\n")[0].count)))
    except csv.Error:
        rows = []
    if not (rows := [row for row in rows if "".join(row).strip()]):
        raise InputError(f"{path} is not a CSV file. Save it as CSV UTF-8.")
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def to_number(text: str) -> float:
    """A mark with a decimal point or comma. Anything else is NaN."""
    plain = re.fullmatch(r"\d+([.,]\d+)?", text.strip())
    return float(text.replace(",", ".")) if plain else math.nan


class Folder:
    """Remembers what it wrote. A file that has changed since is kept, and a new name is used."""

    def __init__(self, path: Path) -> None:
        self.path, self.record = path, path / ".written.jsonl"
        (path / "feedback").mkdir(parents=True, exist_ok=True)
        self.written: dict[str, Any] = {}
        self.record.touch()
        for line in self.record.read_bytes().splitlines():
            with suppress(ValueError, TypeError):
                self.written |= json.loads(line)

    def write(self, name: str, content: bytes, *, replace: bool = True, **more: Any) -> Path:
        first = self.path / name
        for number in count(1):
            path = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
            if not path.exists() or (replace and self.is_as_written(path)):
                break
        if path != first:
            print(f"Kept {first} as it is. The new one is {path.name}.")
        draft = self.path / ".draft"
        draft.write_bytes(content)
        draft.replace(path)
        entry = {path.name: {"sha256": hashlib.sha256(content).hexdigest(), **more}}
        with self.record.open("a", encoding="utf-8") as record:
            print(json.dumps(entry), file=record)
        return path

    def is_as_written(self, path: Path) -> bool:
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        return digest == self.written.get(path.name, {}).get("sha256")

    def write_gradebook(self, rows: Table, replace: bool) -> Path:
        marks = {file: [status, score] for _, file, status, score, *_ in rows[1:]}
        return self.write("gradebook.csv", to_csv(rows), replace=replace, marks=marks)

    def edits(self) -> dict[str, float | None]:
        """By file, each score that the teacher has changed, or accepted by changing its status."""
        edits: dict[str, float | None] = {}
        for name, entry in self.written.items():
            path = self.path / name
            if "marks" not in entry or not path.exists() or self.is_as_written(path):
                continue
            header, *rows = from_csv(path)
            header = [column.strip().lower() for column in header]
            if not {"file", "status", "score"} <= {*header}:
                raise InputError(f"{path} must start with its columns file, status and score.")
            for row in rows:
                file, status, score = (row[header.index(c)] for c in ("file", "status", "score"))
                value, status = to_number(score) if score.strip() else None, status.strip().lower()
                if not file:  # a row of the teacher's own, such as an average
                    continue
                if file not in entry["marks"]:
                    raise InputError(f"{path} names a file that was not graded: {file!r}.")
                if value is not None and math.isnan(value):
                    raise InputError(f"In {path}, the score {score!r} for {file!r} is no number.")
                was_status, was_score = entry["marks"][file]
                if figure(value) != was_score or status != was_status:
                    held_back = status != was_status and status == "needs_review"
                    edits[file] = None if held_back else value
        return edits
