"""`regmetrics check` on a handout: which answers are found, and never whether they are right."""

import numpy as np

from regmetrics_lessons.execution import handout
from regmetrics_lessons.execution.handout import Outline, Readiness
from regmetrics_lessons.execution.notebook import Cell
from regmetrics_lessons.execution.observing import Json
from regmetrics_lessons.execution.run import Run
from regmetrics_lessons.execution.work import Work, student_id_in, task_of_each_cell
from regmetrics_lessons.execution.workers import run_own_notebook

from . import bank
from .tasks import Problem, Task

WRITE_HERE = "*Double-click here, and write your answer.*"


def outline(task: Task, problem: Problem, versions: list[list[str]]) -> Outline:
    """What a handout may know of a task. A function's only inputs are those of its example."""
    request: Json = {"calls": [], "starter": "", "metric": ""}
    if problem.example:
        example = eval(problem.example, {"np": np, task.name: lambda *values: values})
        names = [name for name, _ in problem.request["calls"][0]]
        inputs = [[name, np.array(v).tolist()] for name, v in zip(names, example, strict=True)]
        request |= {"calls": [inputs], "starter": problem.starter}
    size = len(problem.values["y_true"]) if task.kind == "construct" else 0
    return Outline(task.name, task.kind, task.title, request, size, versions)


def outlines_in(cells: list[Cell], metadata: Json) -> dict[str, Outline]:
    """Empty unless this is a handout. One of format 1 carries only its tasks' names."""
    if packed := handout.PACKED.search("\n".join(cell.source for cell in cells)):
        return handout.unpack(packed["outlines"])
    if "regmetrics_assignment" not in metadata:
        return {}
    names = [cell.id.removesuffix("-answer") for cell in cells if cell.id.endswith("-answer")]
    known = {name: bank.TASKS[name] for name in names if name in bank.TASKS}
    unknown = {name: Outline(name, "", name, {"calls": []}) for name in names}
    return unknown | {name: outline(task, task.problem(), []) for name, task in known.items()}


def check_handout(cells: list[Cell], tasks: dict[str, Outline], seconds: float) -> bool:
    requests = {name: task.request for name, task in tasks.items()}
    run = run_own_notebook(Run(cells, requests | {"student_id": {"calls": []}}, seconds))
    owned = task_of_each_cell(cells, {name: task.title for name, task in tasks.items()})
    found = {
        name: readiness_in_file(
            task, Work(run, owned, name, task.kind, task.request.get("starter", ""))
        )
        for name, task in tasks.items()
    }
    if any(task.versions for task in tasks.values()):
        found = {"student_id": handout.id_readiness(student_id_in(run))} | found
    print(handout.summary(found))
    return all(is_ready for is_ready, _ in found.values())


def readiness_in_file(task: Outline, work: Work) -> Readiness:
    if task.kind == "written":
        text = "".join(cell.source for cell in work.cells[1:]).replace(WRITE_HERE, "").strip()
        return bool(text), "a written answer" if text else "no answer"
    if work.answer and work.answer.accident:
        return False, f"a function, but it {work.answer.accident}"
    if work.answer or not work.failure:
        return handout.readiness(task, work.record)
    error = work.failure.error
    cause = f"stops with {error.cause}" if error else work.failure.accident
    return False, f"no answer, because its cell {cause}"
