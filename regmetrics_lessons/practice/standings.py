"""Where the learner stands: `progress` over the course, and the result of a `placement` set."""

import os
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from regmetrics_lessons.display import Table, TableCell, counted, listed
from regmetrics_lessons.lessons import LESSONS

from . import bank, history, learner
from .schedule import Standing, standing
from .tasks import Task
from .text import Line, Note

MARKS = {
    "alone": ("●", "solved alone"),
    "with help": ("◐", "solved with help"),
    "earlier": ("✓", "solved before help was recorded"),
    "not yet": ("○", "not solved yet"),
}
DUE = "↻"


def standings() -> dict[Task, Standing]:
    """A quiz task that was never tried is due with the first solved task of its lesson."""
    found = {task: standing(history.tries(task.name)) for task in bank.TASKS.values()}
    for task in (task for task in bank.QUIZ if not found[task].due):
        solved = [found[other] for other in bank.of_lesson(task.lesson) if found[other].is_solved]
        found[task] = Standing(successes=1, due=min((s.due for s in solved if s.due), default=None))
    return found


def damage() -> list[Line]:
    """A warning, if some tasks look untried only because their files cannot be read."""
    files = [
        f"{name}.json" for name in bank.TASKS if history.read_progress(name)[0] == history.DAMAGED
    ]
    advice = (
        f"The damage is in `{history.STORE}`: {listed(files)}. Put back a copy if you have one. "
        "If not, do the task again, and the damaged file will be kept under another name."
    )
    heading = f"Your progress on {counted(len(files), 'task')} could not be read."
    return [Line(heading, advice)] if files else []


def link_to(file: str) -> str:
    """From the notebook that is running, to a file in the learner's folder. Empty if it is not."""
    path = history.learners_folder() / file
    return quote(Path(os.path.relpath(path)).as_posix()) if path.is_file() else ""


def line_with_link(heading: str, text: str, file: str) -> Line:
    link = link_to(file)
    return Line(heading, text, label=file, link=link) if link else Line(heading, f"{text} `{file}`")


def notebooks() -> list[tuple[str, str, list[Task]]]:
    """The title, file and tasks of each lesson's exercises, and then of each quiz."""
    named = [(str(lesson), lesson.stem, bank.of_lesson(lesson.number)) for lesson in LESSONS]
    named += [(title, f"quiz_{part}", bank.quiz(part)) for part, title in bank.QUIZZES.items()]
    return [(title, f"exercises/{stem}.ipynb", tasks) for title, stem, tasks in named if tasks]


def progress() -> Note:
    """Show what you solved alone and with help, what is due for review, and what to do next."""
    found, today = standings(), history.today()
    rows: list[list[TableCell | str]] = []
    for title, file, tasks in notebooks():
        own = [found[task] for task in tasks]
        count = f"{sum(one.is_solved for one in own)} of {len(own)}"
        marks = " ".join(DUE if one.is_due(today) else MARKS[one.solved][0] for one in own)
        rows.append([TableCell(title, link_to(file)), count, marks])
    counts: Counter[str] = Counter(one.solved for one in found.values())
    key = [
        f"{mark}\N{NBSP}{counts[how]} {words}"
        for how, (mark, words) in MARKS.items()
        if counts[how]
    ]
    summary = f"You have solved {len(found) - counts['not yet']} of {len(found)} tasks."
    lines = [Line(summary, f"{', '.join(key)}.")]
    if due := sum(one.is_due(today) for one in found.values()):
        heading = f"{DUE} {counted(due, 'task')} due for review."
        lines.append(line_with_link(heading, "Run `review()` in", "exercises/review.ipynb"))
    table = Table(["Exercises", "Solved", "Tasks"], rows, text_columns=(0, 2))
    return Note([*lines, next_step(found), *damage()], table).show()


def next_step(found: dict[Task, Standing]) -> Line:
    skipped = passed_in_placement()
    for _, file, tasks in notebooks():
        for task in tasks:
            if not found[task].is_solved and task.lesson not in skipped:
                return line_with_link("Next:", f"“{task.title}”, in", file)
    return Line("Nothing is left to solve. Well done!")


def passed_in_placement() -> set[int]:
    """The lessons whose latest placement task was right at once, and without help."""
    placed = {task: [one for one in history.tries(task.name) if one.placing] for task in bank.QUIZ}
    return {task.lesson for task, tries in placed.items() if tries and tries[-1].success}


def placement() -> Note:
    """End a placement set with the lessons to skip, and the one to start at."""
    skip = {
        bank.find(name).lesson
        for name, seed in learner.seeds.items()
        if any(one.seed == seed and one.success for one in history.tries(name))
    }
    start = next(lesson for lesson in LESSONS[1:] if lesson.number not in skip)
    lines = [line_with_link("Start at", f"{start}, in", f"notebooks/{start.stem}.ipynb")]
    if skip:
        numbers = ", ".join(f"{number:02}" for number in sorted(skip))
        caution = "That rests on one question each, so glance at the summary of any that you skip."
        lines.append(Line(f"You can skip {counted(len(skip), 'lesson')}:", f"{numbers}. {caution}"))
    else:
        lines.append(Line("There is no lesson to skip."))
    lines.append(
        Line(text="Only first answers count, so a lesson stays in if you needed two tries.")
    )
    return Note([*lines, *damage()]).show()
