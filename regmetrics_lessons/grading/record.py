"""What a results folder remembers between runs: each file's marks, and the teacher's edits.

It is one visible file, so that it goes wherever the folder is copied.
"""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regmetrics_lessons.display import InputError
from regmetrics_lessons.files.writing import write_whole
from regmetrics_lessons.practice.verdict import Verdict

from .assignment import Assignment
from .owners import stem
from .result import Answer, Doubt, Result
from .submissions import Submission

FORMAT = 2
RECORD = "record.json"
ANOTHER_ASSIGNMENT = (
    "{} holds the results of another assignment, and is kept as it is. "
    "Choose another --out, or give the key that those results were graded with."
)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@dataclass
class Written:
    """A row as it was written in the gradebook, and what was true then."""

    cells: dict[str, str]
    digest: str  # of the student's file
    maximums: dict[str, float]
    doubts: list[str]  # the keys of those that the teacher can settle


@dataclass
class Edit:
    """What the teacher typed in a cell, and what was true then. It is stale once that changes."""

    text: str
    digest: str
    out_of: float | None
    added_up: float
    doubt: str = ""  # if it is unsure that the teacher meant it


@dataclass(eq=False)
class Entry:
    """One file, which is one row of the gradebook."""

    result: Result
    digest: str = ""  # empty if the file is known only from an earlier gradebook
    extras: list[str] = field(default_factory=list)  # files beside it that are not code
    source: str = ""  # a digest of the path of the folder or zip
    run: int = 0  # the last run of `grade` that found it
    written: dict[str, Written] = field(default_factory=dict)  # by row code, the latest last
    edits: dict[str, Edit] = field(default_factory=dict)  # by column
    settled: list[str] = field(default_factory=list)  # the keys of doubts

    @property
    def who(self) -> Submission:
        return self.result.submission

    @property
    def interrupted(self) -> bool:
        return any(doubt.kind == "interrupted" for doubt in self.result.doubts)

    def take_marks_of(self, new: "Entry") -> None:
        if not self.digest:
            for edit in self.edits.values():
                edit.digest = new.digest
        if not (new.interrupted and new.digest == self.digest):
            self.result = new.result
        self.digest, self.extras = new.digest, new.extras


@dataclass
class Record:
    assignment_id: str
    name: str
    format: int = FORMAT
    runs: int = 0
    entries: list[Entry] = field(default_factory=list)
    last_read: str = ""  # the digest of the last gradebook whose edits were taken in
    outputs: list[str] = field(default_factory=list)  # digests of the pages and uploads
    canvas: dict[str, Any] = field(default_factory=dict)  # the fields of an `canvas.Canvas`
    worksheet: list[list[str]] = field(default_factory=list)  # Moodle's
    comments_sent: list[str] = field(default_factory=list)  # digests of ours, for Moodle

    def add(self, graded: list[Entry], source: str) -> None:
        """Replace the entry for the same file, or add a new one."""
        self.runs += 1
        files = {new.who.file for new in graded}
        by_name, moved = defaultdict(list), defaultdict(list)
        for old in self.entries:
            by_name[old.who.file].append(old)
            if old.who.file not in files:
                moved[old.who.identity, old.digest].append(old)
        for new in graded:
            same = [old for old in by_name[new.who.file] if self.is_same_file(old, new, source)]
            same.sort(key=lambda old: old.digest != new.digest)
            same += moved[new.who.identity, new.digest]
            entry = next((old for old in same if old.run < self.runs), new)
            if entry is new:
                self.entries.append(new)
            entry.take_marks_of(new)
            entry.source, entry.run = source, self.runs

    def is_same_file(self, old: Entry, new: Entry, source: str) -> bool:
        """Two students may each send a `sam.ipynb`, or a file with the handout's name."""
        is_known = old.digest in ("", new.digest) or bool(new.who.lms)
        if stem(new.who.file) == self.name:
            return is_known and (old.who.identity == new.who.identity or not old.digest)
        return is_known or old.source == source

    def save(self, folder: Path) -> None:
        write_whole(folder / RECORD, json.dumps(vars(self), default=to_json).encode())


KINDS = {k.__name__: k for k in (Written, Edit, Entry, Result, Submission, Answer, Doubt, Verdict)}


def to_json(value: Any) -> dict[str, Any]:
    # A verdict's other fields can hold hidden inputs.
    names = ["status", "message", "mistake", "line"] if isinstance(value, Verdict) else vars(value)
    return {"@": type(value).__name__} | {n: getattr(value, n) for n in names if n != "open"}


def from_json(fields: dict[str, Any]) -> Any:
    return KINDS[fields.pop("@")](**fields) if "@" in fields else fields


def open_record(folder: Path, assignment: Assignment) -> Record:
    path = folder / RECORD
    if not path.exists():
        return Record(assignment.id, assignment.name)
    try:
        is_later = json.loads(content := path.read_bytes())["format"] > FORMAT
        record = None if is_later else Record(**json.loads(content, object_hook=from_json))
    except (ValueError, LookupError, TypeError):
        raise InputError(
            f"{path} is damaged. Put back a copy. Or delete it and grade all the submissions "
            "again: your edits are then read from the gradebook, for you to confirm."
        ) from None
    if record is None:
        raise InputError(f"{path} was made by a later release. Upgrade regmetrics-lessons.")
    if record.assignment_id != assignment.id:
        raise InputError(ANOTHER_ASSIGNMENT.format(folder))
    return record
