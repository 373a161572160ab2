"""Moodle's offline grading worksheet."""

import re
from collections import defaultdict
from pathlib import Path

from markupsafe import Markup

from regmetrics_lessons.display import InputError

from .final_marks import Row
from .sheets import Sheet, as_safe_cell, to_csv, to_number


def letters(text: str) -> str:
    """Moodle takes punctuation out of file names, and HTML out of a worksheet's comments."""
    return re.sub(r"[\W_]", "", Markup(text).striptags()).casefold()


class Worksheet:
    """Moodle's grading worksheet. Its headers are translated, so columns are known by content."""

    def __init__(self, sheet: Sheet, path: Path | None = None) -> None:
        self.header, *self.rows = ([*row] for row in sheet)
        names = [name.strip().lower() for name in self.header]
        known = {name: names.index(name) for name in names}
        ids = [
            re.fullmatch(r"(\D+?)(\d+)\s*", row[known.get("identifier", 0)]) for row in self.rows
        ]
        # The maximum is the last column with one number on every row. The grade is before it.
        maximums = [
            index
            for index, column in enumerate(zip(*self.rows, strict=True))
            if index > 1 and len({*map(to_number, column)}) == 1 and to_number(column[0]) > 0
        ]
        self.maximum = known.get("maximum grade", max(maximums, default=0))
        if self.maximum not in maximums or not all(ids):
            raise InputError(
                f'{path} is not a Moodle grading worksheet: each row needs "Participant" and a '
                "number first, and a maximum grade in points. Download it again."
            )
        self.grade = known.get("grade", self.maximum - 1)
        self.name, self.group = known.get("full name", 1), known.get("group", self.grade - 1)
        self.comments = known.get("feedback comments")
        self.by_id = {m[2]: (row, m[1]) for m, row in zip(ids, self.rows, strict=True) if m}
        self.by_group = defaultdict(list)
        for row in self.rows:
            self.by_group[letters(row[self.group])].append(row)

    def lines_for(self, row: Row) -> Sheet:
        """The number in a file's name may be a group's, so the name beside it must fit as well."""
        line, participant = self.by_id.get(row.who.lms_id, ([], ""))
        if row.typed("lms_id"):
            return [line] if line else []
        name = letters(row.entry.who.student)
        if row.who.lms != "moodle" or not name:
            return []
        if name in self.by_group or not line:
            return self.by_group.get(name, [])
        # A name may follow its group's. With blind marking, it is Moodle's word for a participant.
        fitting = [line[self.name], line[self.group] + line[self.name], participant]
        return [line] if name in map(letters, fitting) else []

    def as_csv(self) -> bytes:
        # Students write some cells, but not the comments, which are last if they have no name.
        comments = self.comments or len(self.header) - 1
        for line in self.rows:
            for index, cell in enumerate(line):
                if index != comments and re.match(r"\s*[=+@-].", cell):
                    line[index] = as_safe_cell(cell)
        return to_csv([self.header, *self.rows])
