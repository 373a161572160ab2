"""An assignment's two notebooks: the handout, and the teacher's model answers."""

from functools import cache

from regmetrics_lessons.display import counted
from regmetrics_lessons.execution.handout import pack
from regmetrics_lessons.execution.notebook import CLOSING
from regmetrics_lessons.execution.observing import Json
from regmetrics_lessons.practice.handout_check import WRITE_HERE, outline
from regmetrics_lessons.practice.notebook_cells import (
    IMPORTS,
    code_cell,
    markdown_cell,
    notebook_text,
)
from regmetrics_lessons.practice.text import plain_dollars
from regmetrics_lessons.practice.written import WrittenTask

from .assignment import Assignment, Version

INSTRUCTIONS = """\
Run the cells above the first task. Then put each answer in place of `...`, and run its cell.

- Keep the names of the answers, and each answer under its own heading. You may add cells there. \
If you set an answer twice, the last one counts.
- Under each function is a call to try it with. It is graded on other numbers, so do not round \
its result.
- You may use scikit-learn and the course's metrics, except where a task says to do the steps \
yourself. Comparing your result with theirs is always fine."""
OWN_NUMBERS = "- Your id decides your numbers, so set it first and do not change it."
BY_HAND = "Do the steps yourself: a result taken from a ready-made version earns nothing."
RUN_TO_SEE = "Run the cell, and your question appears under it."
LAST_STEPS = """\
Choose *Kernel → Restart Kernel and Run All Cells*, read what the cell below says, and save."""
MODEL_STUDENT = "model"


def handout(assignment: Assignment) -> str:
    return notebook_text(cells(assignment), {"regmetrics_assignment": assignment.id})


def filled_in(assignment: Assignment, solved: bool) -> str:
    """The handout with a student's id, and with the model answers or the starting code."""
    body = cells(assignment, solved, MODEL_STUDENT)
    return notebook_text(body, {"regmetrics_assignment": assignment.id})


def cells(assignment: Assignment, solved: bool = False, student_id: str = "...") -> list[Json]:
    intro = [f"# {assignment.name}{': model answers (private)' if solved else ''}\n", INSTRUCTIONS]
    intro += [f"- Keep `{file.name}` in this notebook's folder." for file in assignment.data]
    first = []
    if assignment.per_student:
        intro.append(OWN_NUMBERS)
        line = f'student_id = "{student_id}"'
        first = [code_cell("student", f"{line}  # your student id, between the quotes")]
    # JupyterLab and Colab both fold this cell away.
    folded = {"metadata": {"jupyter": {"source_hidden": True}, "cellView": "form"}}
    body = [
        markdown_cell("intro", "\n".join(intro)),
        *first,
        code_cell("setup", IMPORTS),
        code_cell("outlines", outlines_code(assignment)) | folded,
    ]
    for number, (name, points) in enumerate(assignment.points.items(), 1):
        version = assignment.version(name, MODEL_STUDENT)
        heading = f"## {number}. {version.task.title} ({counted(points, 'point')})"
        is_personal = len(assignment.versions[name]) > 1
        text = RUN_TO_SEE if is_personal and not solved else question(version)
        body.append(markdown_cell(f"{name}-prompt", f"{heading}\n\n{text}"))
        body.append(answer_cell(version, is_personal, solved))
    closing = markdown_cell("closing", f"## {CLOSING}\n\n{LAST_STEPS}")
    return [*body, closing, code_cell("check", "homework.check()")]


def question(version: Version) -> str:
    problem = version.problem
    return f"{problem.prompt}\n\n{BY_HAND}" if problem.request.get("metric") else problem.prompt


def answer_cell(version: Version, is_personal: bool, solved: bool) -> Json:
    task, problem = version.task, version.problem
    if isinstance(task, WrittenTask):
        rubric = "\n".join(["A full answer:\n", *(f"- {point}" for point in task.criteria)])
        return markdown_cell(f"{task.name}-answer", rubric if solved else WRITE_HERE)
    code = problem.solution if solved else problem.starter
    if is_personal and not solved:
        code = f'homework.question("{task.name}")\n\n{code.removeprefix(version.given).strip()}'
    last_line = f"\n\n{problem.example}" if problem.example else task.name
    return code_cell(f"{task.name}-answer", f"{code}\n{last_line}")


@cache
def outlines_code(assignment: Assignment) -> str:
    outlines = []
    for first, *others in assignment.versions.values():
        versions = [[plain_dollars(question(one)), one.given] for one in [first, *others]]
        outlines.append(outline(first.task, first.problem, versions if others else []))
    return (
        "# @title Run this cell, and leave it as it is\n"
        "from regmetrics_lessons.execution.handout import Handout\n\n"
        f'homework = Handout(globals(), "{assignment.id}", "{pack(outlines)}")'
    )
