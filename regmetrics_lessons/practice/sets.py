"""`review`: a set of tasks with new numbers, written as a notebook in the learner's folder."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from regmetrics_lessons.display import Refusal, counted, unknown
from regmetrics_lessons.files.writing import write_whole

from . import bank, history, notebook_cells
from .choices import ChoiceTask
from .schedule import PLACEMENT, Standing
from .standings import damage, line_with_link, standings
from .tasks import PRACTICE_SEED, Task
from .text import Line, Note

MINUTES = 10
FOLDER = "reviews"
RANDOM = random.Random()  # our own, in case a learner has called random.seed
REVIEW = "These tasks have new numbers. Try each from memory before you ask for a hint."
PLACING = """\
There is one quick question for each lesson, and only your first answer to it counts. If you do \
not see how to do one, leave it: that is what its lesson is for. The last cell says where to \
start."""


@dataclass(frozen=True, repr=False)
class Review(Note):
    path: Path | None = None  # of the notebook, unless nothing was due


def review(
    *,
    tasks: str | Sequence[str] = "",
    lessons: str | int | Sequence[int] = "",
    quiz: str = "",
    placement: bool = False,
    start_again: bool = False,
) -> Review:
    """Write a notebook of tasks with new numbers, and link to it.

    With no options, it holds about ten minutes of what is due. Or choose `tasks="mae,rmse"`,
    `lessons="1-3"`, `quiz="core"` or `"beyond"`, or `placement=True`. `start_again=True` also
    clears the progress of the tasks that you chose.
    """
    chosen = asked_for(as_words(tasks), as_words(lessons), quiz)
    if placement and chosen:
        raise Refusal("A placement set covers the whole course. Ask for it on its own.")
    if start_again and not chosen:
        raise Refusal("Say which lessons or tasks to start again.")
    if placement:
        chosen = list({task.lesson: task for task in bank.QUIZ}.values())
    elif not chosen:
        chosen = most_due(found := standings())
        if not chosen:
            return Review([nothing_due(found.values()), *damage()]).show()
    path = write_set(chosen, placement)
    for task in chosen if start_again else []:
        history.forget(task.name)
    minutes = counted(round(sum(task.minutes for task in chosen)), "minute")
    heading = f"{counted(len(chosen), 'task')}, about {minutes}."
    line = line_with_link(heading, "Open", path.relative_to(history.learners_folder()).as_posix())
    return Review([line, *damage()], path=path).show()


def as_words(choice: object) -> str:
    return " ".join(map(str, choice)) if isinstance(choice, list | tuple | range) else str(choice)


def asked_for(tasks: str, lessons: str, quiz: str) -> list[Task]:
    if quiz and quiz not in bank.QUIZZES:
        raise unknown("quiz", quiz, bank.QUIZZES)
    named = [bank.find(name) for name in tasks.replace(",", " ").split()]
    return list(
        dict.fromkeys([*named, *bank.in_lessons(lessons), *(bank.quiz(quiz) if quiz else [])])
    )


def most_due(found: dict[Task, Standing]) -> list[Task]:
    """Setbacks come first, then the longest overdue. In both groups, the lessons take turns."""
    due = {task: one for task, one in found.items() if one.is_due(history.today())}
    chosen: list[Task] = []
    while due and sum(task.minutes for task in chosen) < MINUTES:
        taken = Counter(task.lesson for task in chosen)
        task = min(
            due,
            key=lambda t: (due[t].successes > 0, taken[t.lesson], due[t].due, t not in bank.QUIZ),
        )
        chosen.append(task)
        del due[task]
    return RANDOM.sample(chosen, len(chosen))


def nothing_due(found: Iterable[Standing]) -> Line:
    if days := [one.due for one in found if one.due]:
        return Line("Nothing is due.", f"The next review is on {min(days):%A} {min(days)}.")
    return Line(
        "Nothing is due,",
        f"because {history.learners_folder()} has no progress to review. Do some exercises, or "
        "find where to start with `review(placement=True)` or `regmetrics review --placement`.",
    )


def fresh_seed(task: Task, last: int | str = PRACTICE_SEED) -> int:
    """A seed for other numbers than the last ones, and another situation if there is one."""
    varies = isinstance(task, ChoiceTask) and task.others
    while True:
        seed = RANDOM.randrange(1, 10**6)
        if not varies or task.situation(seed) is not task.situation(last):
            return seed


def write_set(tasks: Sequence[Task], placement: bool) -> Path:
    """The notebook gets a name of its own, so no earlier work is ever replaced."""
    seeds: dict[str, int | str] = {}
    for task in tasks:
        tries = history.tries(task.name)
        seed = fresh_seed(task, tries[-1].seed if tries else PRACTICE_SEED)
        seeds[task.name] = f"{PLACEMENT}{seed}" if placement else seed
    kind, introduction = ("placement", PLACING) if placement else ("review", REVIEW)
    text = notebook_cells.practice_notebook(
        f"{kind.title()}, {history.today()}", introduction, tasks, seeds, placement=placement
    )
    folder = history.learners_folder()
    if history.holds_course(folder):  # otherwise, only a notebook beside the progress would find it
        folder /= FOLDER
    folder.mkdir(exist_ok=True)
    paths = (folder / f"{history.today()}_{kind}_{number}.ipynb" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_whole(path, text.encode())
    return path
