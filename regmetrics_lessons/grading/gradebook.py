"""gradebook.csv: write the final marks in it, and take the teacher's edits from it.

Each row ends with a code, under which the record keeps what was written. An edit is a cell that
differs from that. So rows may be sorted, and a copy left open in a spreadsheet may be saved later.
"""

import math
from collections import defaultdict
from pathlib import Path

from regmetrics_lessons.display import InputError, counted, listed

from .assignment import FIRST_COLUMNS, LAST_COLUMNS, Assignment
from .final_marks import GRADED, NOT_COUNTED, REVIEW, STATUSES, WHO, Row, Student, heading, maximums
from .record import Edit, Entry, Record, Written, digest_of
from .sheets import (
    as_cp1252,
    as_digits,
    as_safe_cell,
    from_csv,
    from_safe_cell,
    to_csv,
    to_number,
    unchanged,
)

GRADEBOOK = "gradebook.csv"
OWN_NOTES = "own_notes"  # takes what is typed in the columns that are filled afresh each time
FILLED_AFRESH = ["notes", "similar", "student_id"]
NOT_READ = ["file", "max_score", "feedback", "row"]
UNSURE = "nothing records when, so it may be out of date"
Cells = dict[str, str]


def columns(assignment: Assignment) -> list[str]:
    names = list(FIRST_COLUMNS)
    for task in assignment.tasks:
        names.append(heading(task.name))
        if task.kind == "written":
            names.append(f"{task.name}_comment")
    return names + [c for c in LAST_COLUMNS if c != "student_id" or assignment.per_student]


def as_written(row: Row, student: Student, assignment: Assignment, similar: str = "") -> Written:
    notes = [] if row.status == NOT_COUNTED else [doubt.message for doubt in row.doubts]
    others = [other.who.file for other in student.rows[:11] if other is not row] + row.entry.extras
    if others:
        notes.append(f"Also handed in: {', '.join(others)}.")
    known = {
        **{column: getattr(row.who, column) for column in ["file", *WHO]},
        **{heading(name): as_digits(earned) for name, earned in row.points.items()},
        "status": row.status,
        "score": as_digits(row.score),
        "max_score": as_digits(assignment.total),
        "notes": " ".join(notes + row.result.notes),
        "similar": similar,
        "student_id": row.result.student_id,
        "feedback": student.page if student.active else "",
    }
    # The points typed for a task that has been deleted from the key stay out of sight.
    own = [column for column, edit in row.entry.edits.items() if edit.out_of is None]
    cells = {
        c: from_safe_cell(as_safe_cell(known.get(c, row.typed(c))))
        for c in columns(assignment) + own
    }
    doubts = [row.key(doubt) for doubt in row.reasons if doubt.kind != "held"]
    return Written(cells, row.entry.digest, maximums(assignment), doubts)


def gradebook_csv(
    students: list[Student], assignment: Assignment, similar: dict[Row, str]
) -> bytes:
    table = []
    for student in students:
        for row in student.rows:
            written = as_written(row, student, assignment, similar.get(row, ""))
            # Letters first, or a spreadsheet would take some codes for numbers.
            code = written.cells["row"] = f"rr{digest_of(repr(written).encode())[:10]}"
            row.entry.written.pop(code, None)
            row.entry.written[code] = written
            table.append(written.cells)
    header = list(dict.fromkeys(column for cells in table for column in cells))
    rows = [header, *([cells.get(column, "") for column in header] for cells in table)]
    return to_csv([list(map(as_safe_cell, row)) for row in rows])


def read_gradebook(path: Path, assignment: Assignment) -> list[Cells]:
    """The rows, or a refusal that says which cell to put right."""
    header, *rows = from_csv(path)
    names = headings(path, header, assignment)
    table = [
        dict(zip(names, map(from_safe_cell, row), strict=True)) for row in rows if row != header
    ]
    for cells in table:
        for column in maximums(assignment):
            if cells.get(column) and math.isnan(to_number(cells[column])):
                raise bad_cell(path, cells, column, "Type a number of points, 0 or more.")
        if "status" in cells:
            cells["status"] = cells["status"].lower().replace(" ", "_")
        if cells.get("status") and cells["status"] not in STATUSES:
            raise bad_cell(path, cells, "status", f"Type one of {listed(STATUSES)}.")
    return table


def headings(path: Path, header: list[str], assignment: Assignment) -> list[str]:
    """Our own columns are known in any letter case."""
    ours = {name.casefold(): name for name in columns(assignment)}
    names = [from_safe_cell(name).strip("@") or f"column {n}" for n, name in enumerate(header, 1)]
    respelt = {name: ours.get(name.casefold().replace(" ", "_"), name) for name in names}
    names = [name if name in ours.values() else respelt[name] for name in names]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{path} has two columns called {twice[0]!r}. Rename or delete one.")
    if "row" not in names and "file" not in names:
        raise InputError(
            f"{path} needs its column `row` or `file`, to tell whose each row is. Put one back. "
            "Or delete the gradebook, to have it written again as `grade` last left it."
        )
    return names


def bad_cell(path: Path, cells: Cells, column: str, advice: str) -> InputError:
    whose = cells.get("file") or cells.get("student", "")
    return InputError(f"In {path}, {column} is {cells.get(column, '')!r} for {whose!r}. {advice}")


def by_file(entries: list[Entry]) -> dict[str, set[Entry]]:
    """The entries, under each spelling that a gradebook may have for their files."""
    found = defaultdict(set)
    for entry in entries:
        for name in {entry.who.file, *(row.cells["file"] for row in entry.written.values())}:
            name = from_safe_cell(as_safe_cell(name))
            # The first release did not look inside a student's zip.
            for spelling in name, as_cp1252(name), f"{name.partition('.zip/')[0]}.zip":
                found[spelling].add(entry)
    return dict(found)


def matched(path: Path, entries: list[Entry], assignment: Assignment) -> dict[Entry, Cells]:
    files, found = by_file(entries), dict[Entry, Cells]()
    codes = {code: entry for entry in entries for code in entry.written}
    for cells in read_gradebook(path, assignment):
        named = files.get(cells.get("file", ""), set())
        entry = codes.get(cells.get("row", "")) or ([*named][0] if len(named) == 1 else None)
        if entry is None:
            advice = "If you added this row, delete it. If not, put back its file and row."
            raise bad_cell(path, cells, "file", advice)
        if named and entry not in named:
            raise bad_cell(
                path, cells, "row", "That is another's. If you sorted only some columns, undo it."
            )
        if found.setdefault(entry, cells) != cells:
            raise InputError(f"{path} has two rows for {entry.who.file!r}. Delete one.")
    return found


def take_gradebook_edits(path: Path, record: Record, assignment: Assignment) -> list[str]:
    """Changes the record, and no file. Returns what to tell the teacher."""
    entries = [entry for entry in record.entries if entry.written]
    rows, lacking = matched(path, entries, assignment), set()
    for entry, cells in rows.items():
        code, latest = cells.get("row"), [*entry.written.values()][-1]
        before = entry.written.get(code or "", latest)
        if cells.get("max_score") and not unchanged(before.cells["max_score"], cells["max_score"]):
            raise bad_cell(
                path, cells, "max_score", "Put it back, and change the points in the key."
            )
        lacking |= before.maximums.keys() - cells.keys() - {"score"}
        deleted = before.cells.keys() - cells.keys() - {*columns(assignment), *before.maximums}
        is_foreign = code and code not in entry.written  # as when an older record was put back
        apply_edits(entry, before, dict.fromkeys(deleted, "") | cells, UNSURE if is_foreign else "")
    said = []
    if missing := len(entries) - len(rows):
        advice = f"To leave a file out, set its status to {NOT_COUNTED}."
        said.append(f"Put back {counted(missing, 'row')} that the gradebook lacked. {advice}")
    if lacking:
        advice = "Points under other headings do not count. To drop a task, delete it from the key."
        said.append(f"Put back {listed(sorted(lacking))}. {advice}")
    return said


def apply_edits(entry: Entry, before: Written, cells: Cells, doubt: str = "") -> None:
    """Make an edit of each cell that has changed. An emptied cell undoes its edit."""
    changed = {c: text for c, text in cells.items() if not unchanged(before.cells.get(c, ""), text)}
    before.cells |= changed
    tasks = before.maximums.keys() - {"score"}
    added_up = round(sum(to_number(before.cells.get(task) or "0") for task in tasks), 6)
    if any(changed.get(task) for task in tasks):
        if to_number(changed.get("score", "")) == added_up:  # a formula: it follows the tasks
            changed["score"] = ""
    elif changed.get("score") == "" and "score" not in entry.edits:
        changed["status"] = REVIEW
    if changed.get("score") or changed.get("status") == GRADED:
        entry.settled += before.doubts
    for column, text in changed.items():
        most = before.maximums.get(column)
        edit = Edit(text, before.digest, most, added_up)
        if text and most is not None:
            edit.text, edit.doubt = as_digits(to_number(text)), doubt
        store(entry, column, edit)


def store(entry: Entry, column: str, edit: Edit) -> None:
    if column in FILLED_AFRESH:
        earlier = entry.edits[OWN_NOTES].text if OWN_NOTES in entry.edits else ""
        column, edit.text = OWN_NOTES, f"{earlier} {edit.text}".strip()
    entry.edits.pop(column, None)
    if edit.text and column not in NOT_READ and (column, edit.text) != ("status", GRADED):
        entry.edits[column] = edit
