"""The marks that count: the grader's, with the teacher's edits over them.

The gradebook, the pages, the summary and the uploads are all made from these.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from .assignment import FIRST_COLUMNS, LAST_COLUMNS, Assignment
from .own_numbers import shared_ids
from .record import Entry, Record, digest_of
from .result import Doubt

GRADED, REVIEW, NOT_COUNTED = STATUSES = "graded", "needs_review", "not_counted"
WHO = ["student", "lms_id", "late"]  # read from the file's name, unless the teacher says otherwise


def heading(task: str) -> str:
    """A task's column. An old key may have a task with the name of a column added since."""
    return f"{task} (task)" if task in FIRST_COLUMNS + LAST_COLUMNS else task


def maximums(assignment: Assignment) -> dict[str, float]:
    """The most that each column of points can hold."""
    tasks = {heading(name): most for name, most in assignment.points.items()}
    return tasks | {"score": assignment.total}


class Row:
    """One file's points, and the doubts about them."""

    def __init__(self, entry: Entry, assignment: Assignment) -> None:
        self.entry, self.answers, edits = entry, entry.result.answers, entry.edits
        typed: dict[str, Any] = {column: edits[column].text for column in WHO if column in edits}
        if entry.who.unsure and "student" in typed:  # the id was read from the same doubtful name
            typed = {"lms_id": "", "unsure": ""} | typed
        self.who = replace(entry.who, **typed)

        self.points: dict[str, float | None] = {}
        for name, most in assignment.points.items():
            verdict, points = entry.result.verdict(name), self.typed(heading(name))
            earned = None if verdict is None else (most if verdict else 0)
            self.points[name] = float(points) if points else earned
        self.unmarked = [name for name, got in self.points.items() if got is None and self.answers]
        self.added_up = round(sum(filter(None, self.points.values())), 6)
        self.score = self.added_up if self.answers or None not in self.points.values() else None
        if "score" in edits:
            self.score = float(self.typed("score"))

        doubts = [*entry.result.doubts, *self.stale_edits(assignment), *self.missing_input()]
        self.result = replace(entry.result, submission=self.who, doubts=doubts)
        is_left_out = self.typed("status") == NOT_COUNTED and edits["status"].digest == entry.digest
        self.status = NOT_COUNTED if is_left_out else REVIEW

    def typed(self, column: str) -> str:
        return self.entry.edits[column].text if column in self.entry.edits else ""

    def stale_edits(self, assignment: Assignment) -> Iterator[Doubt]:
        for column, edit in self.entry.edits.items():
            most = maximums(assignment).get(column)
            if most is None and column != "status" and not column.endswith("comment"):
                continue
            reasons = [edit.doubt] if edit.doubt else []
            if edit.digest != self.entry.digest:
                reasons.append("the file has changed since")
            if most is not None and edit.out_of != most:
                reasons.append(f"the points have changed since, to {most:g}")
            if column == "score" and edit.added_up != self.added_up:
                reasons.append(f"the tasks now add up to {self.added_up:g}, not {edit.added_up:g}")
            if most is not None and float(edit.text) > most:
                reasons.append(f"that is above the maximum of {most:g}")
            if reasons:
                said = f"You typed {edit.text[:40]!r} under {column}, but {', and '.join(reasons)}."
                yield Doubt("edit", f"{said} Change it, or set the status to {GRADED} to keep it.")

    def missing_input(self) -> Iterator[Doubt]:
        if self.who.unsure:
            advice = f"Put the right name under student, or set the status to {GRADED}."
            yield Doubt("whose", f"{self.who.unsure} {advice}")
        if self.typed("status") == REVIEW:
            yield Doubt("held", f"It waits for you to set its status to {GRADED} or {NOT_COUNTED}.")
        if self.score is None:
            yield Doubt("held", "Type a score.")
        elif self.unmarked:
            yield Doubt("unmarked", f"Type the points for {', '.join(self.unmarked)}.")

    def key(self, doubt: Doubt) -> str:
        """A doubt stays settled only while it and the file stay the same."""
        return digest_of(f"{self.entry.digest} {doubt.task} {doubt.message}".encode())

    @property
    def doubts(self) -> list[Doubt]:
        """Those still open. Points typed for a task settle the doubts about that task."""
        return [
            doubt
            for doubt in self.result.doubts
            if self.key(doubt) not in self.entry.settled and not self.typed(heading(doubt.task))
        ]

    @property
    def reasons(self) -> list[Doubt]:
        """Why it needs review, besides written answers that have no points yet."""
        return [doubt for doubt in self.doubts if doubt.kind != "unmarked"]


@dataclass
class Student:
    rows: list[Row]
    page: str

    def __post_init__(self) -> None:
        self.counted = next((row for row in self.rows if row.status == GRADED), None)
        self.name = (self.counted or self.rows[0]).who.student
        self.active = [row for row in self.rows if row.status != NOT_COUNTED]
        # A page shows one file at most, in case the others are somebody else's.
        self.shown = self.counted or (self.active[0] if len(self.active) == 1 else None)


def final_marks(record: Record, assignment: Assignment) -> list[Student]:
    rows = [Row(entry, assignment) for entry in record.entries]
    shared_ids([row.result for row in rows if row.status != NOT_COUNTED])
    by_owner = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.who.order):
        by_owner[row.who.identity].append(row)
    students, taken = [], {"con", "prn", "aux", "nul"}  # Windows allows no file of these names
    for owner, own in by_owner.items():
        count_one([row for row in own if row.status != NOT_COUNTED])
        who = own[0].who
        name = re.sub(r"\W+", "_", f"{who.student[:40]} {who.lms_id[:20]}").strip("_") or "student"
        if name.casefold() in taken:
            name += f"~{digest_of(repr(owner).encode())[:6]}"
        taken.add(name.casefold())
        students.append(Student(own, f"feedback/{name}.html"))
    return students


def count_one(rows: list[Row]) -> None:
    """Set the status of one student's rows, so that one counts at most."""
    scored = [row for row in rows if row.score is not None]
    # Outside an LMS, files that were not found side by side may be two students' of one name.
    origins = {(r.entry.who.identity, 0 if r.entry.who.lms else r.entry.run) for r in scored}
    if len(origins) > 1 or len({row.score for row in scored}) > 1:
        ask_which(scored)
    clear = [row for row in rows if row.status == REVIEW and not row.doubts]
    for place, row in enumerate(sorted(clear, key=lambda row: not row.entry.edits)):
        row.status = GRADED if place == 0 else NOT_COUNTED


def ask_which(rows: list[Row]) -> None:
    files = ", ".join(row.who.file for row in rows[:10])
    doubt = Doubt(
        "which_file",
        f"One name has several files ({files}). Set the status of the one that counts to "
        f"{GRADED}. If they are different students', change student or lms_id.",
    )
    chosen = [row for row in rows if row.key(doubt) in row.entry.settled]
    if len(chosen) > 1:
        doubt = Doubt("held", f"Only one of {files} can count. Set the rest to {NOT_COUNTED}.")
    for row in rows:
        row.result.doubts.append(doubt)
        if len(chosen) == 1 and row not in chosen:
            row.status = NOT_COUNTED


def final_scores(students: list[Student]) -> list[float]:
    return [student.counted.score or 0 for student in students if student.counted]
