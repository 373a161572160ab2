"""Build exercises/ from the task bank: `python -m tools.build_exercises`."""

from pathlib import Path

from regmetrics_lessons.lessons import LESSONS, Lesson
from regmetrics_lessons.practice import bank
from regmetrics_lessons.practice.notebook_cells import (
    code_cell,
    markdown_cell,
    notebook_text,
    practice_notebook,
)

FOLDER = Path(__file__).resolve().parent.parent / "exercises"
TO_THE_MAP = f"[Back to the map](../notebooks/{LESSONS[0].stem}.ipynb)."
QUIZ_AFTER = {bank.LAST_CORE_LESSON: "core", LESSONS[-1].number: "beyond"}
REVIEW = [
    (
        "# Review\n\nWhat you practise again after a few days, you keep. Each call here writes a "
        "notebook of tasks with new numbers, and links to it. Run this cell first.",
        "from regmetrics_lessons.practice import progress, review\n\nprogress()",
    ),
    (
        "## What is due\n\nAbout ten minutes, from several lessons. A task that you missed or "
        "needed help with comes back the next day, and each success makes it wait longer.",
        "review()",
    ),
    (
        "## Where should I start?\n\nIf you know some of this already, remove the `#` and answer "
        "one quick question on each lesson.",
        "#review(placement=True)",
    ),
    (
        "## Choose for yourself\n\nRemove one `#`. The last line also clears your progress in that "
        "lesson.",
        '#review(lessons="1-3")\n#review(tasks="mae,rmse")\n#review(quiz="core")\n'
        '#review(quiz="beyond")\n#review(lessons="3", start_again=True)',
    ),
]


def link(lesson: Lesson) -> str:
    return f"[{lesson}](../notebooks/{lesson.stem}.ipynb)"


def exercises(lesson: Lesson) -> str:
    tasks = bank.of_lesson(lesson.number)
    onward = f"That is the end of the course. {TO_THE_MAP}"
    if lesson != LESSONS[-1]:
        onward = f"Next: {link(LESSONS[lesson.number + 1])}."
    if part := QUIZ_AFTER.get(lesson.number):
        onward = f"Test yourself with [{bank.QUIZZES[part]}](quiz_{part}.ipynb). {onward}"
    return practice_notebook(
        f"Exercises {lesson.number:02}: {lesson.title}",
        f"These {len(tasks)} tasks go with {link(lesson)}. They get harder as you go.",
        tasks,
        onward=onward,
    )


def quiz(part: str) -> str:
    return practice_notebook(
        bank.QUIZZES[part],
        "At work, nobody tells you which metric to use, and these questions do not either. They "
        "come in no order, and each needs only a line of arithmetic.",
        bank.quiz(part),
        onward=f'For the same quiz with new numbers, run `review(quiz="{part}")`. {TO_THE_MAP}',
    )


def review() -> str:
    cells = []
    for number, (text, code) in enumerate(REVIEW):
        cells += [markdown_cell(f"text-{number}", text), code_cell(f"code-{number}", code)]
    return notebook_text(cells)


def notebooks() -> dict[Path, str]:
    lessons = [lesson for lesson in LESSONS if bank.of_lesson(lesson.number)]
    texts = {lesson.stem: exercises(lesson) for lesson in lessons}
    texts |= {f"quiz_{part}": quiz(part) for part in bank.QUIZZES} | {"review": review()}
    return {FOLDER / f"{stem}.ipynb": text for stem, text in texts.items()}


if __name__ == "__main__":
    for path, text in notebooks().items():
        path.write_text(text, encoding="utf-8", newline="\n")
