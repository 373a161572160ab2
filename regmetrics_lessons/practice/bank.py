"""The task bank: every lesson's tasks by name, and a teacher's own."""

import re
import runpy
from pathlib import Path

from regmetrics_lessons.display import InputError, unknown
from regmetrics_lessons.lessons import modules

from .seeded_numbers import Draw
from .tasks import Task

LAST_CORE_LESSON = 9
QUIZZES = {"core": "Quiz: the core", "beyond": "Quiz: beyond the basics"}
# These do not say which metric they need, so they belong among other lessons' tasks.
QUIZ: list[Task] = [task for module in modules("tasks") for task in getattr(module, "QUIZ", [])]
TASKS: dict[str, Task] = {task.name: task for module in modules("tasks") for task in module.TASKS}
TASKS |= {task.name: task for task in QUIZ}


def find(name: str) -> Task:
    if not isinstance(name, str):
        raise InputError('Start with the task\'s name in quotes, as in check("mae", mae).')
    if name not in TASKS:
        raise unknown("task", name, TASKS)
    return TASKS[name]


def of_lesson(number: int) -> list[Task]:
    """The tasks in a lesson's exercise notebook."""
    return [task for task in TASKS.values() if task.lesson == number and task not in QUIZ]


def quiz(part: str) -> list[Task]:
    """The quiz on the "core" or on what lies "beyond" it, in an order that is no help."""
    tasks = [task for task in QUIZ if (task.lesson <= LAST_CORE_LESSON) == (part == "core")]
    return Draw(part).shuffled(tasks)


def in_lessons(lessons: str) -> list[Task]:
    """The exercises of lessons that are written as in "1-3,5"."""
    numbers: list[int] = []
    for part in lessons.replace(",", " ").split():
        match = re.fullmatch(r"(\d\d?)(?:[-–](\d\d?))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not (span and of_lesson(span[-1])):
            last = max(task.lesson for task in TASKS.values())
            raise InputError(f'"{part}" is not a lesson from 1 to {last}, or a range such as 1-5.')
        numbers += span
    return [task for number in dict.fromkeys(numbers) for task in of_lesson(number)]


def from_file(path: Path) -> list[Task]:
    """Run a teacher's Python file, and return the list that it calls TASKS."""
    try:
        tasks = runpy.run_path(str(path)).get("TASKS")
        if not (isinstance(tasks, list) and tasks and all(isinstance(t, Task) for t in tasks)):
            raise InputError("It must set TASKS to a list of tasks.")
        names = [task.name for task in tasks]
        for task in tasks:
            if names.count(task.name) > 1:
                raise InputError(f'The name "{task.name}" is taken. Choose another.')
            task.problem()
    except Exception as error:
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"The tasks in {path} could not be loaded. {cause}") from error
    return tasks
