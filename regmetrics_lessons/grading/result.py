"""What marking found in one submitted file."""

from dataclasses import dataclass, field

from regmetrics_lessons.practice.verdict import Verdict

from .submissions import Submission


@dataclass(frozen=True)
class Doubt:
    """A reason for the teacher to look. Its message names no classmate and no right answer."""

    kind: str  # such as "unreadable", "better_answer" or "missing_id"
    message: str
    task: str = ""  # empty if it is about the whole file


@dataclass(frozen=True)
class Answer:
    """One student's work on one task. All but the verdict and the question is their own text."""

    verdict: Verdict | None  # None for a written task, which the teacher marks
    question: str  # Markdown, with this student's numbers and order of choices
    given: str = ""  # the starting code, with this student's numbers
    source: str = ""  # their code and comments for this task, less the handout's own lines
    value: str = ""  # the answer as it is shown, such as 7.5 or 'B'; empty for a function
    numbers: tuple[float, ...] = ()  # of a number or a list of predictions
    text: str = ""  # of a written answer

    @property
    def is_blank(self) -> bool:
        return not self.text if self.verdict is None else self.verdict.status == "not_attempted"


@dataclass
class Result:
    submission: Submission
    answers: dict[str, Answer] = field(default_factory=dict)  # empty if it could not be graded
    score: float | None = None  # without written tasks; None if it could not be graded
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what went wrong as the file ran
    student_id: str = ""  # as set in a --per-student handout, in lower case

    def verdict(self, task: str) -> Verdict | None:
        return self.answers[task].verdict if task in self.answers else None
