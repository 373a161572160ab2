"""Verdicts, hints and worked answers for any seed. Nothing here remembers or saves anything.

`variables` are the learner's, and `cells` the code that they have run, with the newest last.
"""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from types import MappingProxyType
from typing import Any

from regmetrics_lessons.execution.observing import describe_error, observe
from regmetrics_lessons.execution.outcome import Outcome
from regmetrics_lessons.lessons import LESSONS

from . import bank
from .diagnosis import notebook_slips as slips
from .diagnosis.python_errors import crashed
from .tasks import PRACTICE_SEED, NumberTask, Task
from .text import Line, Note
from .verdict import Verdict, unreadable

Variables = Mapping[str, Any]
NOTHING: Mapping[str, Any] = MappingProxyType({})


def judged(
    task: Task,
    answer: object,
    seed: int | str = PRACTICE_SEED,
    variables: Variables = NOTHING,
    cells: Sequence[str] = (),
    neighbours: Mapping[str, int | str] = NOTHING,
) -> Verdict:
    """`neighbours` are the other tasks in the same notebook, with their seeds."""
    problem = task.problem(seed)
    verdict = task.judge(observe(answer, problem.request), seed)
    if verdict.status == "incorrect" and verdict.judged and (probes := task.probes(seed)):
        verdict = task.judge(observe(answer, problem.request | {"probes": probes}), seed)
    slip = None
    if variables.get(task.name, ...) is answer:
        slip = misnamed(task, verdict.status == "not_attempted", variables, cells)
    if slip is None and verdict.status == "incorrect":
        slip = replaced(task, seed, variables, neighbours)
        if slip is None and isinstance(task, NumberTask):
            slip = misread(task, verdict, cells)
    return verdict if slip is None else task.with_details(slip, verdict.value)


def on_error(
    task: Task, error: BaseException, variables: Variables = NOTHING, cells: Sequence[str] = ()
) -> Verdict:
    """The verdict on a cell that stopped before it came to `check`."""
    unset = isinstance(error, NameError) and error.name == task.name
    slip = misnamed(task, True, variables, cells) if unset else None
    return task.with_details(crashed(Outcome.read(describe_error(error))) if slip is None else slip)


def misnamed(task: Task, blank: bool, variables: Variables, cells: Sequence[str]) -> Verdict | None:
    """An answer under a nearly right name, while the right name is blank or holds an old one."""
    candidates = set(variables) if blank else slips.assigned_in(cells[-1] if cells else "")
    if task.name in candidates and not blank:
        return None
    others = sorted(
        name for name in candidates - bank.TASKS.keys() if slips.nearly(name, task.name)
    )
    if not others:
        return None
    holds = "has no answer yet" if blank else "still holds an earlier answer"
    message = f"You set `{others[0]}`, but this task reads `{task.name}`, which {holds}."
    advice = "Use that name exactly, with the same capitals."
    return Verdict("not_attempted", f"{message} {advice}", "misnamed", judged=False)


def replaced(
    task: Task, seed: int | str, variables: Variables, neighbours: Mapping[str, int | str]
) -> Verdict | None:
    problem = task.problem(seed)
    given = slips.assigned_in(problem.starter) & problem.values.keys() & variables.keys()
    changed = sorted(
        name for name in given if not slips.equal(variables[name], problem.values[name])
    )
    for name, other in product(changed, map(bank.find, neighbours)):
        if slips.equal(variables[name], other.problem(neighbours[other.name]).values.get(name)):
            return unreadable(
                "replaced",
                f"`{name}` now holds the numbers of another task, “{other.title}”. Run the lines "
                "that give this task its numbers again, and then your own.",
            )
    return None


def misread(task: NumberTask, verdict: Verdict, cells: Sequence[str]) -> Verdict | None:
    """A slip with an operator that the worked answer does not use in that way."""
    found = dict(slips.operator_slips(slips.statements_behind(task.name, cells)))
    if "caret" in found:
        return unreadable("caret", found["caret"])
    if any(mistake.name == verdict.mistake for mistake in task.mistakes):
        return None
    needed = dict(slips.operator_slips(ast.parse(task.problem().solution).body))
    name = next((name for name in found if name not in needed), None)
    return replace(verdict, mistake=name, message=found[name]) if name else None


def hints(task: Task, seed: int | str, count: int) -> Note:
    """The first `count` hints."""
    every = task.situation(seed).hints
    lines = [Line(f"Hint {i} of {len(every)}.", text) for i, text in enumerate(every[:count], 1)]
    if count < len(every):
        return Note([*lines, Line(text="Ask again for another.")])
    return Note([*lines, Line(text="That is all of them. The solution shows a worked answer.")])


def worked_answer(task: Task, seed: int | str) -> Note:
    why = f"{task.situation(seed).takeaway} ({LESSONS[task.lesson]})"
    return Note([Line("A worked answer.", code=task.problem(seed).solution), Line(text=why)])
