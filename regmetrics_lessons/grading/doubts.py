"""Reasons to send a whole file to review. Those about one answer are in `lost_marks.py`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from regmetrics_lessons.execution.handout import ID_IN_OUTPUT, PACKED
from regmetrics_lessons.execution.notebook import CONFLICT, Cell, heading_in
from regmetrics_lessons.execution.run import Run
from regmetrics_lessons.execution.variable_names import names_set_in
from regmetrics_lessons.execution.work import Work, student_ids

from .assignment import Assignment
from .result import Doubt

MOST_NAMES = 200
PRACTICE_LINE = re.compile(r'^(#hint\("\w+"\)|check\("(\w+)", \2\))', re.MULTILINE)


def about_the_file(
    assignment: Assignment, cells: list[Cell], metadata: dict[str, Any]
) -> Iterator[Doubt]:
    text = "\n".join(cell.source for cell in cells)
    packed = PACKED.search(text)
    made_for = metadata.get("regmetrics_assignment") or (packed and packed["id"])
    if made_for and made_for != assignment.id:
        yield Doubt("other_handout", "It was written in another assignment's handout.")
    elif not (made_for or has_headings(cells)) and len(PRACTICE_LINE.findall(text)) > 1:
        yield Doubt("practice_notebook", "It is a practice notebook, and not the handout.")
    if CONFLICT.search(text):
        yield Doubt("merge_conflict", "It holds merge-conflict markers (<<<<<<<) from git.")


def why_not_graded(assignment: Assignment, run: Run) -> Doubt | None:
    if not run.finished:
        return Doubt("unfinished", "Not graded: it ran too long, or crashed too often, to finish.")
    if any(step.failed for step in run.steps if step.place[0] == 0):
        return Doubt("set_up", "Not graded: the handout's imports fail on the grading computer.")
    named = {name for step in run.steps for name in step.sets}
    if not (named & assignment.points.keys() or has_headings(run.cells)):
        return Doubt(
            "no_answers", "Not graded: it holds none of the answers. Is it the right file?"
        )
    return None


def has_headings(cells: list[Cell]) -> bool:
    return any(heading_in(cell.source) for cell in cells if cell.kind != "code")


def about_the_id(student_id: str, run: Run) -> Iterator[Doubt]:
    tags = [output.get("metadata") for cell in run.cells for output in cell.outputs]
    shown_for = {str(t[ID_IN_OUTPUT]) for t in tags if isinstance(t, dict) and ID_IN_OUTPUT in t}
    if not student_id:
        yield Doubt("missing_id", "It sets no `student_id`, so its numbers are not known.")
    elif {*shown_for, *student_ids(run)} != {student_id}:
        yield Doubt("changed_id", "Some of its questions were shown for another `student_id`.")


def about_prose(work: Work, added: list[Cell], added_anywhere: list[Cell]) -> Iterator[Doubt]:
    has_prose = any(cell.kind != "code" and len(cell.source) > 60 for cell in added_anywhere)
    if not added and (has_prose or not work.cells):
        message = "has no answer under its heading. One may be elsewhere in the file."
        yield Doubt("misplaced", f"`{work.name}` {message}", work.name)


def nearly_right_names(assignment: Assignment, cells: list[Cell]) -> dict[str, str]:
    """Names that the file sets, such as `RMSE` or `my_rmse`, each with the task it may mean."""
    names = {name for cell in cells if cell.kind == "code" for name in names_set_in(cell.source)}
    tasks = {task.name.casefold(): task.name for task in assignment.tasks if task.kind != "written"}
    problems = {name: versions[0].problem for name, versions in assignment.versions.items()}
    metrics = {one.request["metric"]: name for name, one in problems.items() if one.example}
    near = {}
    for name in sorted(names - assignment.points.keys())[:MOST_NAMES]:
        within = [task for task in tasks if f"_{task}_" in f"_{name.casefold()}_"]
        alike = get_close_matches(name.casefold(), tasks, 1, 0.8) or sorted(within, key=len)
        if alike or name in metrics:
            near[name] = tasks[alike[-1]] if alike else metrics[name]
    return near
