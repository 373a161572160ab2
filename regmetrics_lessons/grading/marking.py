"""From one submitted file to its marks. Nothing here runs a student's code."""

import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from dataclasses import replace
from threading import Lock
from typing import Any

from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution.handout import PACKED
from regmetrics_lessons.execution.notebook import Cell, read_notebook, read_script
from regmetrics_lessons.execution.run import Run
from regmetrics_lessons.execution.work import Work, student_id_in, task_of_each_cell
from regmetrics_lessons.execution.workers import Worker
from regmetrics_lessons.practice.diagnosis.python_errors import crashed
from regmetrics_lessons.practice.notebook_cells import IMPORTS
from regmetrics_lessons.practice.verdict import Verdict, wrong

from . import doubts, lost_marks, notebooks
from .assignment import Assignment, Version
from .borrowed import find_borrowed_values
from .own_lines import added_cells
from .result import Answer, Doubt, Result
from .submissions import Submission

MOST_NOTES = 10
MOST_TEXT = 20_000
READY_MADE = "This relies on a ready-made metric, where the task is to do the steps yourself."
NO_ID = "Without your id, your numbers are not known."
UNTOUCHED = Doubt("untouched", "It holds no answer. Was it saved before it was handed in?")
LOCK = Lock()


@contextmanager
def judging(assignment: Assignment) -> Iterator[None]:
    """One thread at a time: judging silences warnings, and formulas open data by its name."""
    with LOCK, chdir(assignment.data[0].parent) if assignment.data else nullcontext():
        yield


def mark(submission: Submission, assignment: Assignment, worker: Worker, seconds: float) -> Result:
    try:
        with LOCK:
            cells, metadata = cells_of(submission)
    except Exception as error:  # a damaged zip member alone can raise five kinds
        cause = str(error) if isinstance(error, InputError) else f"it is damaged ({error})"
        return Result(submission, doubts=[Doubt("unreadable", f"Not graded: {cause}.")])

    # The handout's set-up runs first, in case its cells were deleted or moved.
    set_up = IMPORTS
    if assignment.per_student and not any(PACKED.search(cell.source) for cell in cells):
        set_up += f"\n{notebooks.outlines_code(assignment)}"
    with judging(assignment):
        near = doubts.nearly_right_names(assignment, cells)
        requests = requests_for(assignment, near)
    run = Run([Cell("code", set_up), *cells], requests, seconds, assignment.data)
    worker.run(run)

    result = Result(submission, notes=mishaps(run, submission.suffix))
    result.doubts = list(doubts.about_the_file(assignment, cells, metadata))
    if reason := doubts.why_not_graded(assignment, run):
        result.doubts.append(reason)
        return result
    if assignment.per_student:
        result.student_id = student_id_in(run)
        result.doubts += doubts.about_the_id(result.student_id, run)
    find_borrowed_values(assignment, run, worker)
    owned = task_of_each_cell(run.cells, {task.name: task.title for task in assignment.tasks})
    works = {}
    with judging(assignment):
        for task in assignment.tasks:
            version = assignment.version(task.name, result.student_id)
            works[version] = Work(run, owned, task.name, task.kind, version.problem.starter)
    probe(assignment, run, works, worker)
    with judging(assignment):
        for version, work in works.items():
            add_answer(result, assignment, version, work, near)
    earned = [assignment.points[name] for name, answer in result.answers.items() if answer.verdict]
    result.score = round(sum(earned), 6)
    if not result.doubts and all(answer.is_blank for answer in result.answers.values()):
        result.doubts.append(UNTOUCHED)
    return result


def add_answer(
    result: Result, assignment: Assignment, version: Version, work: Work, near: dict[str, str]
) -> None:
    added = added_cells(work.cells, assignment)
    if version.task.kind == "written":
        verdict = None
        anywhere = added_cells(work.run.cells[1:], assignment)
        result.doubts += doubts.about_prose(work, added, anywhere)
    elif len(assignment.versions[work.name]) > 1 and not result.student_id:
        verdict = wrong("no_id", NO_ID)
    elif not (verdict := judge(version, work)):
        names = [other for other, meant in near.items() if meant == work.name]
        is_blank = verdict.status == "not_attempted"
        result.doubts += lost_marks.doubts(version, work, is_blank, added, names)
    result.answers[work.name] = as_answer(version, work, verdict, added)


def cells_of(submission: Submission) -> tuple[list[Cell], dict[str, Any]]:
    content = submission.read()
    return read_notebook(content) if submission.suffix == ".ipynb" else (read_script(content), {})


def requests_for(assignment: Assignment, near: dict[str, str]) -> dict[str, Any]:
    """What to try on each name. It is the same in every version of a task."""
    requests = {name: versions[0].problem.request for name, versions in assignment.versions.items()}
    requests |= {name: requests[meant] for name, meant in near.items()}
    return requests | {"student_id": {"calls": []}}


def probe(assignment: Assignment, run: Run, works: dict[Version, Work], worker: Worker) -> None:
    """Try wrong functions that fit no known mistake on more inputs, to say what is wrong with them.

    That takes a run of its own, so that an accident there costs no mark.
    """
    with judging(assignment):
        requests = {
            work.name: version.problem.request | {"probes": version.task.probes(version.seed)}
            for version, work in works.items()
            if version.task.kind == "function" and is_unexplained(version.judge(work.record))
        }
    if requests:
        worker.run(again := run.again(requests=requests))
        probed = {(value.name, value.step.place): value.record for value in again.values}
        for work in works.values():
            if work.answer and (record := probed.get((work.name, work.answer.step.place))):
                work.record = work.record | {"probes": record.get("probes", [])}


def is_unexplained(verdict: Verdict) -> bool:
    return verdict.status == "incorrect" and verdict.judged and not verdict.mistake


def judge(version: Version, work: Work) -> Verdict:
    """The checker's verdict, less everything that could give away a hidden input."""
    value, failure = work.answer, work.failure
    if value and value.accident:
        return wrong("did_not_finish", f"Your answer {value.accident}.")
    if value or not failure:
        verdict = version.judge(work.record)
    elif failure.error:
        verdict = crashed(failure.error)
        if not verdict.mistake:  # no hidden input had been sent yet, so Python's words are safe
            verdict = replace(verdict, message=f"Your code stopped with {failure.error.cause}.")
    else:
        return wrong("did_not_finish", f"Your code {failure.accident}.")
    if value and value.borrowed and (verdict or verdict.mistake == "ready_made"):
        return wrong("ready_made", READY_MADE)
    line = verdict.line if any(verdict.line in cell.source for cell in work.run.cells) else ""
    return Verdict(verdict.status, verdict.message, verdict.mistake, line)


def as_answer(version: Version, work: Work, verdict: Verdict | None, added: list[Cell]) -> Answer:
    question, given = notebooks.question(version), version.given
    if verdict is None:
        prose = [
            re.sub(r"(?m)^# ?", "", c.source) if c.kind == "comment" else c.source for c in added
        ]
        return Answer(None, question, text="\n\n".join(prose)[:MOST_TEXT])
    code = [cell.source for cell in added if cell.kind != "text"]
    value = work.answer if verdict.status != "not_attempted" else None
    if value and not work.owns(value.step):
        code = [value.step.code]
    if version.task.kind == "function":
        given = version.problem.starter
        code = [source for source in code if source != given]
    shown = str(value.outcome) if value and value.outcome.kind != "function" else ""
    numbers = value.outcome.numbers if value else ()
    return Answer(verdict, question, given, "\n".join(code)[:MOST_TEXT], shown, numbers)


def mishaps(run: Run, suffix: str) -> list[str]:
    notes = []
    for number, step in run.first_failures().items():
        where = f"Code cell {number}" if suffix == ".ipynb" else step.quoted
        if step.error:
            notes.append(f"{where} stopped with {step.error.cause}.")
        else:
            notes.append(f"{where} {step.accident}, so that part was left out.")
    notes += dict.fromkeys(f"`{v.name}` {v.accident}." for v in run.values if v.accident)
    return notes if len(notes) <= MOST_NOTES else [*notes[:MOST_NOTES], "More errors followed."]
