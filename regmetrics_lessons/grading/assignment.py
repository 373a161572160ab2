"""An assignment: its tasks, their points, and the versions that students get."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from regmetrics_lessons.execution.handout import version_for
from regmetrics_lessons.practice import bank
from regmetrics_lessons.practice.tasks import Problem, Task
from regmetrics_lessons.practice.verdict import Verdict
from regmetrics_lessons.practice.written import course_questions

FORMAT = 2
VERSIONS = 100  # of each task's numbers, with --per-student
FIRST_COLUMNS = ["student", "file", "status", "score", "max_score"]
LAST_COLUMNS = ["comment", "late", "notes", "similar", "lms_id", "student_id", "feedback", "row"]


class Version(NamedTuple):
    """A task with one set of numbers."""

    task: Task
    seed: int | str

    @property
    def problem(self) -> Problem:
        return self.task.problem(self.seed)

    @property
    def given(self) -> str:
        """The starting code that sets the numbers up, without the line for the answer."""
        is_code = self.task.kind == "function"
        return "" if is_code else self.problem.starter.rpartition("\n")[0].strip()

    def judge(self, record: Any) -> Verdict:
        return self.task.judge(record, self.seed)


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    id: str  # also in the handout, to tell it from another assignment's
    seed: int
    versions: dict[str, list[Version]]  # by the task's name; several if students' numbers differ
    points: dict[str, float]
    task_file: Path | None = None
    data: list[Path] = field(default_factory=list)
    per_student: bool = False
    format: int = FORMAT

    @property
    def tasks(self) -> list[Task]:
        return [versions[0].task for versions in self.versions.values()]

    @property
    def total(self) -> float:
        return round(sum(self.points.values()), 6)

    def version(self, name: str, student_id: str) -> Version:
        versions = self.versions[name]
        return versions[version_for(student_id, self.id, name, len(versions))]


def version_seeds(task: Task, seed: int, per_student: bool) -> list[int | str]:
    """A seed for each version. A function is tried on hidden inputs, so one will do for all."""
    if per_student and task.kind not in ("function", "written"):
        return [f"{seed}/{number}" for number in range(VERSIONS)]
    return [seed]


def course_task(name: str) -> Task:
    return course_questions().get(name) or bank.find(name)
