"""Students' names from a teacher's own folders and files."""

import re
from collections import Counter

from .owners import CODE, Owner, Parts, stem

ZIP = re.compile(r"(\.ipynb|\.py)?\.zip$", re.IGNORECASE)
NOT_A_PERSON = re.compile(
    r"(late|extension|(re)?submission|submitted|download|inbox|e?mail|section|class)s?"
    r"([\W_].*|\d*)",
    re.IGNORECASE,
)


def folder_owners(paths: list[Parts], handout: str) -> dict[Parts, Owner]:
    """Two students of one name are told apart by their folders."""
    folders = Folders(paths, handout)
    homes = {path: folders.home(path) for path in paths}
    uses = Counter(place[-1] for place in {place for place, _ in homes.values()})
    return {
        path: Owner(place[-1] if uses[place[-1]] == 1 else "/".join(place), unsure=unsure)
        for path, (place, unsure) in homes.items()
    }


def without_endings(path: Parts) -> Parts:
    return *(ZIP.sub("", folder) for folder in path[:-1]), stem(path[-1])


class Folders:
    """A folder is one student's only if it holds one piece of work."""

    def __init__(self, paths: list[Parts], handout: str) -> None:
        self.handout = handout.casefold()
        code = {self.place(path): path for path in paths if CODE.search(path[-1])}
        self.works = set(code)
        self.works_in = Counter(place[:end] for place in code for end in range(len(place) + 1))
        self.hold_a_handout = {place for place, path in code.items() if len(place) < len(path)}
        self.is_folder_each = 2 * sum(map(self.has_own_folder, code)) >= len(code)

    def place(self, path: Parts) -> Parts:
        """The parts of a path that may name a student. The handout's name does not."""
        parts = without_endings(path)
        return tuple(part for part in parts if part.casefold() != self.handout) or parts

    def is_shared(self, folder: Parts) -> bool:
        """Whether it holds the whole class, or has a name such as `late`."""
        holds_all = self.works_in[folder] == len(self.works) and self.works != {folder}
        return not folder or holds_all or bool(NOT_A_PERSON.fullmatch(folder[-1]))

    def has_own_folder(self, place: Parts) -> bool:
        if place in self.hold_a_handout and not self.is_shared(place):  # jane/hw1.ipynb
            return True
        return self.works_in[place[:-1]] == 1 and not self.is_shared(place[:-1])  # jane/mine.py

    def home(self, path: Parts) -> tuple[Parts, str]:
        """The place that names the file's student, and any reason to doubt it."""
        place = self.place(path)
        for folder in (place[:end] for end in range(1, len(place))):
            if self.is_shared(folder):
                continue
            is_an_extra = folder in self.works and not CODE.search(path[-1])
            if self.works_in[folder] <= 1 and (self.is_folder_each or is_an_extra):
                return folder, ""
            if self.is_folder_each and folder in self.hold_a_handout:
                return folder, f"It is in the folder of {folder[-1]}, but may be another student's."
        if self.is_folder_each and not (place in self.hold_a_handout or self.is_shared(place[:-1])):
            return place, f"It may be one of several files by {place[-2]}."
        return (without_endings(path) if NOT_A_PERSON.fullmatch(place[-1]) else place), ""
