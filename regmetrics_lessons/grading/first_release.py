"""Open a results folder that has no record.json: one of format 1, or one that has lost it.

Format 1 has a gradebook for each run that found the last one edited: gradebook.csv, gradebook-2.csv
and so on. A hidden file holds what was written in each, unless it was lost in copying.
"""

import html
import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from regmetrics_lessons.display import InputError
from regmetrics_lessons.practice.verdict import Verdict

from . import gradebook
from .assignment import FIRST_COLUMNS, Assignment
from .final_marks import GRADED, final_marks, heading
from .gradebook import FILLED_AFRESH, GRADEBOOK, UNSURE, Cells
from .record import ANOTHER_ASSIGNMENT, Entry, Record, Written
from .result import Answer, Doubt, Result
from .sheets import from_safe_cell, to_number, unchanged
from .submissions import Submission, owners_of

HIDDEN = ".written.jsonl"
NUMBERED = re.compile(r"(gradebook|class|canvas|moodle)-\d\d?\.(csv|html)")


def leftovers(folder: Path) -> list[Path]:
    """The files that format 2 has no use for."""
    return [p for p in folder.glob("*") if p.name == HIDDEN or NUMBERED.fullmatch(p.name)]


def take_earlier_edits(folder: Path, record: Record, assignment: Assignment) -> None:
    numbered = [path for path in leftovers(folder) if path.match("gradebook-*.csv")]
    paths = sorted([*folder.glob(GRADEBOOK), *numbered], key=lambda p: (len(p.name), p.name))
    rows = [cells for path in paths for cells in gradebook.read_gradebook(path, assignment)]
    insist_on_same_assignment(folder, rows, assignment)
    hidden: dict[str, Any] = {}
    with suppress(FileNotFoundError):
        for line in (folder / HIDDEN).read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # the last line may have been cut short
                hidden |= json.loads(line)
    originals = {path: rows_as_written(hidden.get(path.name, {})) for path in paths}
    add_absent_files(record, rows + [row for p in paths for row in originals[p]], assignment)

    files = gradebook.by_file(record.entries)
    today = {
        row.entry: gradebook.as_written(row, student, assignment)
        for student in final_marks(record, assignment)
        for row in student.rows
    }
    for path in paths:
        written = {entry: row for row in originals[path] for entry in files[row["file"]]}
        if sha256(path.read_bytes()).hexdigest() != hidden.get(path.name, {}).get("sha256"):
            for entry, cells in gradebook.matched(path, record.entries, assignment).items():
                take_row(entry, cells, written.get(entry, {}), today[entry])


def take_row(entry: Entry, cells: Cells, original: Cells, today: Written) -> None:
    """With no `original` to compare with, any mark that is not today's may be the teacher's."""
    maximums, earlier = today.maximums, dict(entry.edits)
    if to_number((original or cells).get("max_score", "")) != maximums["score"]:
        maximums = dict.fromkeys(maximums, -1)  # any task's points may have changed
    # Accepting a score settles nothing if that score is no longer given.
    doubts = today.doubts if original and unchanged(original["score"], today.cells["score"]) else []
    # Format 1 took no edits of whose a file is, and format 2 reads that more carefully.
    ignored = [*FILLED_AFRESH] if "row" in cells else ["student", "lms_id", "late"]
    if cells.get("notes", "") in today.cells["notes"]:
        ignored.append("notes")
    typed = {c: text for c, text in cells.items() if c not in ignored and (text or c in original)}
    before = Written(today.cells | original, today.digest, maximums, doubts)
    gradebook.apply_edits(entry, before, typed, "" if original else UNSURE)
    for column, edit in entry.edits.items():
        if column in earlier and earlier[column].text != edit.text:
            edit.doubt = f"an earlier gradebook has {earlier[column].text}"


def insist_on_same_assignment(folder: Path, rows: list[Cells], assignment: Assignment) -> None:
    """Format 1 has no id, so go by the tasks, and by the name on the class page."""
    is_same = all(cells.keys() & assignment.points for cells in rows)
    with suppress(FileNotFoundError):
        page = html.unescape((folder / "class.html").read_text("utf-8", "replace"))
        is_same &= f"<title>{assignment.name}: " in page
    if not is_same:
        raise InputError(ANOTHER_ASSIGNMENT.format(folder))


def rows_as_written(about: dict[str, Any]) -> list[Cells]:
    header, *rows = about.get("rows", [[]])
    header = FIRST_COLUMNS + [heading(name) for name in header[len(FIRST_COLUMNS) :]]
    return [dict(zip(header, map(from_safe_cell, row), strict=True)) for row in rows]


def add_absent_files(record: Record, rows: list[Cells], assignment: Assignment) -> None:
    """A file that is not among today's submissions keeps the marks that it had."""
    here = gradebook.by_file(record.entries)
    latest = {tuple(row["file"].split("/")): row for row in rows if row.get("file")}
    for path, owner in owners_of(list(latest), assignment.name).items():
        if (row := latest[path])["file"] not in here:
            result = Result(Submission(file=row["file"], **vars(owner)))
            for name in assignment.points:
                if earned := row.get(heading(name)):
                    verdict = Verdict("correct" if to_number(earned) else "incorrect", "")
                    result.answers[name] = Answer(verdict, question="")
            if row.get("status") != GRADED:
                result.doubts.append(Doubt("earlier", "It was in review. Grade its file again."))
            record.entries.append(Entry(result))
