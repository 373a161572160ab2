"""A question that is answered in prose, and marked by the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass

from regmetrics_lessons.display import InputError
from regmetrics_lessons.lessons import modules

from .seeded_numbers import Draw
from .tasks import Observation, Problem, Task, tidy
from .verdict import Verdict


@dataclass(frozen=True, eq=False)
class WrittenTask(Task):
    """Asks for prose. The rubric is for the teacher: it is in no handout and no feedback page."""

    name: str
    lesson: int
    title: str
    prompt: str
    rubric: str | Sequence[str]  # what a full answer says, as one text or a list of points
    about: str = ""  # the task whose numbers it asks about, which must be set with it

    kind = "written"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.criteria:
            raise InputError(f'Give "{self.name}" a rubric: what a full answer says.')

    @property
    def criteria(self) -> list[str]:
        points = [self.rubric] if isinstance(self.rubric, str) else self.rubric
        return [tidy(point) for point in points if point.strip()]

    def _pose(self, draw: Draw, attempt: int) -> Problem:
        return Problem(
            prompt=tidy(self.prompt),
            starter="",
            example="",
            solution="",
            request={"name": self.name, "calls": []},
            key=None,
        )

    def _judge(self, record: Observation, problem: Problem) -> Verdict:
        raise InputError(f'"{self.name}" is answered in words, so only a teacher can mark it.')


def course_questions() -> dict[str, WrittenTask]:
    """Each lesson's question, by name. They are in no exercise notebook."""
    return {module.QUESTION.name: module.QUESTION for module in modules("written")}
