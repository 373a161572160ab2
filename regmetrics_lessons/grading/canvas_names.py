"""Canvas's file names. A student's own may look like one, so the whole download decides."""

import re
import statistics
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from .owners import CODE, Owner, Parts, from_match, stem

AFTER_CANVAS_NAME = re.compile(
    r"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_((?P<attachment>[1-9]\d*)_|(text|link)\.html$)"
)
MOST_BY_ONE_STUDENT = 5


def canvas_owners(
    paths: list[Parts], handout: str, class_ids: Collection[str]
) -> dict[Parts, Owner]:
    """`class_ids` are from Canvas's own list, and settle any doubt."""
    names = {path: next(filter(canvas_readings, path), path[-1]) for path in paths}
    download = Download(set(names.values()), class_ids)
    found = download.owners(handout)
    found |= {name: one for name, one in download.chosen.items() if one.lms_id in class_ids}
    return {path: found[name] for path, name in names.items() if name in found}


def canvas_readings(name: str) -> list[Owner]:
    """Canvas writes name_user_attachment_file. A number may end the name or start the file."""
    readings = []
    for end in range(len(name)):
        student = name[:end]
        if student != student.lower() or re.search(r"_\d+_", student):
            break  # Canvas takes capitals and inner numbers out of a name
        if not student.endswith("_late") and (match := AFTER_CANVAS_NAME.match(name, end)):
            readings.append(from_match(student, "canvas", match))
    return readings


class Download:
    """File names, and the likeliest reading of each that could be Canvas's."""

    def __init__(self, names: set[str], class_ids: Collection[str]) -> None:
        self.names, self.class_ids = names, class_ids
        readings = {name: found for name in names if (found := canvas_readings(name))}
        clear = [one for one, *others in readings.values() if one.attachment and not others]
        self.usual_attachment = statistics.median([int(one.attachment) for one in clear] or [0])
        shortest = {(one.student, one.lms_id) for one, *_ in readings.values()}
        self.namesakes = Counter(student for student, _ in shortest)
        self.chosen = {name: self.likeliest(found) for name, found in readings.items()}
        self.people = {(one.student, one.lms_id) for one in self.chosen.values()}

    def is_near_the_rest(self, one: Owner) -> bool:
        """Files of one assignment get ids close together."""
        return self.usual_attachment / 3 < int(one.attachment or 0) < self.usual_attachment * 3

    def likeliest(self, readings: list[Owner]) -> Owner:
        listed = [one for one in readings if one.lms_id in self.class_ids]
        near = list(filter(self.is_near_the_rest, readings))
        numbered = readings[1:] if self.namesakes[readings[0].student] > 1 else []  # as group_2
        for fitting in readings, listed, near, numbered:
            if len(fitting) == 1:
                return fitting[0]
        return replace(readings[-1], lms_id="", attachment="")

    def without_clashes(self) -> dict[str, Owner]:
        """Canvas never gives two people one id, or two files one."""
        people = Counter(id_ for _, id_ in self.people if id_)
        files = {name.replace("_LATE_", "_"): one.attachment for name, one in self.chosen.items()}
        attachments = Counter(filter(None, files.values()))
        return {
            name: one
            for name, one in self.chosen.items()
            if people[one.lms_id] <= 1 and attachments[one.attachment] <= 1
        }

    def owners(self, handout: str) -> dict[str, Owner]:
        """Nothing, unless most of the names hang together as Canvas's do."""
        sound = self.without_clashes()
        if 2 * len(sound) <= len(self.names):
            return {}
        repeats = sum(bool(CODE.search(name)) for name in self.chosen) > len(self.people)
        if repeats and len({student for student, _ in self.people}) == 1:
            # hw_1_501_jane.py and hw_1_502_omar.py: two students, or one called hw with the id 1?
            unsure = {
                name: Owner(stem(name), unsure=canvas_doubt(one)) for name, one in sound.items()
            }
            return unsure if len(unsure) <= MOST_BY_ONE_STUDENT else {}
        return {
            name: one
            if self.is_clearly_canvas(name, handout)
            else replace(one, unsure=canvas_doubt(one))
            for name, one in sound.items()
        }

    def is_clearly_canvas(self, name: str, handout: str) -> bool:
        one = self.chosen[name]
        is_plain = one.late == "yes" or not one.attachment or f"_{handout.lower()}" in name.lower()
        return is_plain or (len(self.people) > 1 and self.is_near_the_rest(one))


def canvas_doubt(one: Owner) -> str:
    return f"Its name may be Canvas's, for {one.student} with the id {one.lms_id}."
