"""Whose work a file is, and the file names that say so beyond doubt."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

Parts = tuple[str, ...]

CODE = re.compile(r"(\.ipynb|\.py)(\.txt|\.json)?$", re.IGNORECASE)  # browsers add an ending
PLAINLY_NAMED = {
    "moodle": re.compile(r"(?P<student>.+?)(_(?P<id>\d+))?_assignsubmission_"),
    "blackboard": re.compile(r".+?_(?P<student>.+)_attempt_\d{4}(-\d\d){5}"),
    "canvas": re.compile(r"(?P<late>LATE_)?(?P<student>anon_[^_]+)_((?P<attachment>\d+)_)?"),
}


@dataclass(frozen=True)
class Owner:
    student: str
    lms: str = ""
    lms_id: str = ""
    late: str = ""  # "yes" or "no", where the file's name tells
    attachment: str = ""  # Canvas's id for the file, which feedback must quote
    unsure: str = ""  # why the file may be somebody else's

    @property
    def identity(self) -> tuple[str, str]:
        """Two students may share a name, but never an id."""
        return ("", self.lms_id) if self.lms_id else (self.student, "")


def plainly_named(path: Parts) -> Owner | None:
    for part in path:
        for lms, pattern in PLAINLY_NAMED.items():
            if match := pattern.match(part):
                return from_match(match["student"], lms, match)
    return None


def from_match(student: str, lms: str, match: re.Match[str]) -> Owner:
    fields = match.groupdict("")
    late = ("yes" if fields["late"] else "no") if "late" in fields else ""
    id_ = fields.get("id", "")
    return Owner(student or id_, lms, id_, late, fields.get("attachment", ""))


def stem(name: str) -> str:
    return CODE.sub("", name) if CODE.search(name) else PurePosixPath(name).stem
