"""What checking an answer found, for a notebook and for a terminal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from regmetrics_lessons.display import render

from .text import Showable

HEADINGS = {"correct": "✓ Correct.", "incorrect": "✗ Not yet.", "not_attempted": "○ Not attempted."}


@dataclass(frozen=True, repr=False)
class Verdict(Showable):
    """`status`, `message` and `mistake` hold no hidden input and no expected value.

    The other fields can, so graded feedback leaves them out.
    """

    status: Literal["correct", "incorrect", "not_attempted"]
    message: str
    mistake: str | None = None
    line: str = ""  # the learner's line that raised an exception
    detail: str = ""  # a failing input and its results, or Python's own message
    steps: Callable[[], Any] | None = None  # makes the worked steps for that input
    judged: bool = True  # False for a slip of Python, which says nothing of what the learner knows
    task: str = ""
    title: str = ""
    value: str = ""  # the answer that was judged

    def __bool__(self) -> bool:
        return self.status == "correct"

    @property
    def heading(self) -> str:
        return HEADINGS[self.status]

    @property
    def evidence(self) -> str:
        return "\n".join(filter(None, [self.line and f"Your line: {self.line}", self.detail]))

    def __repr__(self) -> str:
        parts = [
            self.title and f"{self.task}: {self.title}",
            f"{self.heading} {self.message}",
            self.value and f"Your answer: {self.value}",
            self.evidence,
            repr(self.steps()) if self.steps and not self.mistake else "",
        ]
        return "\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        steps = self.steps and self.steps()._repr_html_()
        return str(render("practice_verdict.html", verdict=self, steps=steps))


def wrong(mistake: str, message: str) -> Verdict:
    return Verdict("incorrect", message, mistake)


def unreadable(mistake: str, message: str) -> Verdict:
    """The answer is not of the kind that was asked for, so it could not be judged."""
    return Verdict("incorrect", message, mistake, judged=False)
