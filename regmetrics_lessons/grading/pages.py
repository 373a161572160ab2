"""A page of feedback for each student. For the teacher: the class, and each written question."""

import html
import math
import re
import statistics
from collections import Counter
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

import mistune
from markupsafe import Markup

from regmetrics_lessons.display import Table, TableCell, counted, render
from regmetrics_lessons.lessons import LESSONS
from regmetrics_lessons.practice.tasks import Task
from regmetrics_lessons.practice.verdict import Verdict

from .assignment import Assignment
from .final_marks import GRADED, REVIEW, Row, Student, final_scores, heading
from .result import Answer
from .sheets import as_digits

MARKDOWN = mistune.create_markdown(escape=True, plugins=["table"])


class Marked(NamedTuple):
    """One student's work on one task."""

    number: int
    task: Task
    answer: Answer | None
    verdict: Verdict | None
    earned: float | None
    most: float
    by_teacher: bool
    comment: str


def marked(row: Row, assignment: Assignment) -> list[Marked]:
    found = []
    for number, task in enumerate(assignment.tasks, 1):
        answer, earned = row.answers.get(task.name), row.points[task.name]
        verdict, most = answer.verdict if answer else None, assignment.points[task.name]
        by_teacher = heading(task.name) in row.entry.edits and earned != (most if verdict else 0)
        comment = row.typed(f"{task.name}_comment")
        if answer or earned is not None:
            found.append(Marked(number, task, answer, verdict, earned, most, by_teacher, comment))
    return found


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    """For the teacher's and the course's words only, never for a student's."""
    return Markup(MARKDOWN(text))


def render_page(template: str, assignment: Assignment, **values: object) -> str:
    helpers = {"as_digits": as_digits, "counted": counted, "markdown": markdown, "quote": quote}
    return render(template, assignment=assignment, lessons=LESSONS, **helpers, **values)


def feedback(form: str, row: Row | None, assignment: Assignment, name: str = "") -> str:
    """As a "page", as a notebook's "output", or as a short "comment" for Moodle."""
    return render_page(
        f"feedback_{form}.html",
        assignment,
        title=f"{assignment.name}: feedback for {name}",
        row=row,
        final=row and row.status == GRADED,
        # The other doubts are the teacher's business, and may name other people's files.
        doubts=[doubt for doubt in row.doubts if doubt in row.entry.result.doubts] if row else [],
        tasks=marked(row, assignment) if row else [],
    )


def as_plain_text(page: str) -> str:
    text = re.sub(r"<style>.*?</style>|<[^>]*>", "", page, flags=re.DOTALL)
    return re.sub(r"\n\s*\n", "\n\n", html.unescape(text)).strip()


def all_pages(students: list[Student], assignment: Assignment) -> dict[str, str]:
    """By their names in the results folder."""
    students = [student for student in students if student.active]
    texts = {one.page: feedback("page", one.shown, assignment, one.name) for one in students}
    texts["class.html"] = overview(students, assignment)
    for task in assignment.tasks:
        if task.kind == "written":
            texts[f"written/{task.name}.html"] = written_answers(task, students, assignment)
    return texts


def written_answers(task: Task, students: list[Student], assignment: Assignment) -> str:
    rows = [row for one in students for row in one.active if task.name in row.answers]
    title = f"{assignment.name}: {task.title}"
    about = [other for other in assignment.tasks if other.name == getattr(task, "about", "")]
    return render_page(
        "written_answers.html", assignment, title=title, task=task, rows=rows, about=about
    )


def overview(students: list[Student], assignment: Assignment) -> str:
    scores = final_scores(students)
    waiting = [(one, row) for one in students for row in one.rows if row.status == REVIEW]
    # Those who wait only for a written question still tell which tasks were hard.
    rows = [row for one in students if (row := one.shown) and not row.reasons]
    work = [one for row in rows for one in marked(row, assignment)]
    return render_page(
        "class.html",
        assignment,
        title=f"{assignment.name}: the class",
        students=students,
        scores=scores,
        median=statistics.median(scores or [0]),
        spread=spread(scores, assignment.total),
        tasks=hardest(work, assignment),
        mistakes=commonest_mistakes(work),
        to_review=[(student, row) for student, row in waiting if row.reasons],
        unmarked=Counter(task for _, row in waiting for task in row.unmarked),
        everyone=Table(
            ["Student", f"Score out of {as_digits(assignment.total)}"], map(line, students)
        ),
    )


def line(student: Student) -> list[TableCell]:
    score = as_digits(student.counted.score) if student.counted else "in review"
    return [TableCell(student.name, link=quote(student.page)), TableCell(score)]


def commonest_mistakes(work: list[Marked]) -> list[tuple[tuple[Task, str], int]]:
    lost = [(one.task, one.verdict) for one in work if one.earned != one.most]
    named = [(task, said.message) for task, said in lost if said is not None and said.mistake]
    return Counter(named).most_common(10)


def spread(scores: list[float], total: float) -> Table:
    """How many students have each score, or each tenth of the points. The best come first."""
    if total <= 15 and all(score == int(score) <= total for score in [*scores, total]):
        bands = {str(score): scores.count(score) for score in range(int(total) + 1)}
    else:
        tenths = Counter(min(int(round(10 * score / total, 9)), 10) for score in scores)
        bands = {f"{10 * t}–{10 * t + 9}%" if t < 10 else "100%": tenths[t] for t in range(11)}
    tallest = max(*bands.values(), 1)
    rows = [[band, f"{'■' * math.ceil(12 * n / tallest)} {n:,}"] for band, n in bands.items()]
    return Table(["Score", "Students"], reversed(rows), text_columns=(0, 1))


def hardest(work: list[Marked], assignment: Assignment) -> Table:
    found = []
    for task in assignment.tasks:
        own = [one for one in work if one.task is task and one.earned is not None and one.most]
        skipped = sum(one.answer is not None and one.answer.is_blank for one in own)
        if own:
            share = statistics.fmean((one.earned or 0) / one.most for one in own)
            found.append((share, task.title, skipped))
    rows = [[title, f"{share:.0%}", f"{skipped:,}"] for share, title, skipped in sorted(found)]
    return Table(["Task", "Points earned", "Left blank"], rows)
