"""What a homework notebook calls: a student's own questions, and the check before handing in.

A handout carries an outline of each task, packed into one string. No outline holds a seed, a
formula or an answer.
"""

import base64
import hashlib
import json
import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

from regmetrics_lessons.display import Refusal, printable, unknown

from .observing import Json, observe
from .outcome import Outcome

PACKED = re.compile(r'Handout\(globals\(\), "(?P<id>\w+)", "(?P<outlines>[\w+/=]+)"\)')
ID_IN_OUTPUT = "regmetrics_student_id"
NOT_FOR_HOMEWORK = (
    "`check` is for the practice notebooks. This homework has other numbers, so it cannot say "
    "whether an answer here is right. To see which answers are found, save the notebook and run "
    "`regmetrics check` on it in a terminal."
)
NOT_MARKS = "This does not say whether an answer is right."


@dataclass(frozen=True)
class Outline:
    name: str
    kind: str
    title: str
    request: Json  # for a function, the starting code and the call to try it with
    size: int = 0  # how many predictions are asked for
    versions: list[list[str]] = field(default_factory=list)  # each a question and its given code


def pack(outlines: Iterable[Outline]) -> str:
    text = json.dumps([asdict(outline) for outline in outlines])
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> dict[str, Outline]:
    try:
        tables = json.loads(zlib.decompress(base64.b64decode(packed)))
        return {table["name"]: Outline(**table) for table in tables}
    except (ValueError, TypeError, LookupError, zlib.error):
        raise Refusal("The `Handout` cell has been changed. Copy it from a new handout.") from None


def plain_id(typed: object) -> str:
    """One spelling of a student's id, whatever its capitals and spaces. Empty if none is set."""
    if not isinstance(typed, str | int):
        return ""
    text = "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())
    return printable(text[:100]) if text.strip(".") else ""


def version_for(student_id: str, assignment_id: str, task: str, versions: int) -> int:
    """Each task is chosen by itself, so two students hardly ever share more than one or two."""
    digest = hashlib.sha256(f"{assignment_id}/{task}/{student_id}".encode()).hexdigest()
    return int(digest, 16) % versions


class Handout:
    is_open: ClassVar[bool] = False  # in this notebook, so the practice `check` does not apply

    def __init__(self, variables: dict[str, Any], assignment_id: str, packed: str) -> None:
        self.variables, self.id, self.tasks = variables, assignment_id, unpack(packed)
        Handout.is_open = True

    def question(self, name: str) -> None:
        """Show this student's question, and set the variables that it gives."""
        from IPython.display import display

        if name not in self.tasks:
            raise unknown("task", name, self.tasks)
        if not (student := plain_id(self.variables.get("student_id"))):
            raise Refusal('Put your id in the first cell, as in student_id = "ab123", and run it.')
        versions = self.tasks[name].versions
        text, given = versions[version_for(student, self.id, name, len(versions))]
        exec(given, self.variables)
        if given:
            text += f"\n\nThis code has been run for you:\n\n```python\n{given}\n```"
        shown = {"text/markdown": text, "text/plain": text}
        display(shown, raw=True, metadata={ID_IN_OUTPUT: student})

    def check(self) -> None:
        """Say which answers are set, and whether each is of the right kind."""
        found = {
            name: readiness(task, observe(self.variables.get(name, ...), task.request))
            for name, task in self.tasks.items()
            if task.kind != "written"
        }
        if any(task.versions for task in self.tasks.values()):
            found = {"student_id": id_readiness(plain_id(self.variables.get("student_id")))} | found
        print(summary(found))
        if written := [task.title for task in self.tasks.values() if task.kind == "written"]:
            print(f"This cell cannot see written answers, so look yourself: {'; '.join(written)}.")


Readiness = tuple[bool, str]  # whether it is ready to hand in, and what was found


def id_readiness(student_id: str) -> Readiness:
    return bool(student_id), student_id or "not set. Put your id in the first cell"


def readiness(task: Outline, record: Json) -> Readiness:
    answer = Outcome.read(record["answer"])
    if task.kind == "function" and record["calls"]:
        answer = Outcome.read(record["calls"][0])
        if record["untouched"]:
            return False, "still the starting code"
        if answer.kind == "error":
            return False, f"a function, but it stops with {answer.type} on the example"
        if answer.kind not in ("number", "blank"):
            return False, "a function, but it does not return one number"
        if answer.kind == "number":
            return True, "a function that returns a number"
    if answer.kind == "blank":
        return False, "no answer"
    is_fit, wanted = {
        "function": (False, "a function"),
        "number": (answer.kind == "number", "one number"),
        "construct": (len(answer.numbers) == task.size, f"a list of {task.size} numbers"),
        "choice": (len(answer.text.strip(" .()")) == 1, "one letter in quotes"),
    }.get(task.kind, (True, ""))
    return is_fit, str(answer) if is_fit else f"{answer}, but it should be {wanted}"


def summary(found: dict[str, Readiness]) -> str:
    lines = [f"{'●' if ready else '○'} {name}: {what}" for name, (ready, what) in found.items()]
    count = sum(ready for ready, _ in found.values())
    return "\n".join([*lines, f"{count} of {len(found)} found and of the right kind. {NOT_MARKS}"])
