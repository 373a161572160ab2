"""What a learner calls: `check`, `hint` and `solution`."""

import re
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from regmetrics_lessons.execution.handout import NOT_FOR_HOMEWORK, Handout

from . import bank, feedback, history
from .tasks import PRACTICE_SEED
from .text import Line, Note, running_shell
from .verdict import Verdict

# A format 1 handout has no `Handout`, but it alone begins with exactly this cell.
FORMAT_1_SET_UP = """\
import numpy as np
import pandas as pd

from regmetrics_lessons import datasets"""

seeds: dict[str, int | str] = {}  # of the tasks in this notebook, if it is a set with new numbers
hints_given: Counter[str] = Counter()
latest_verdicts: dict[str, Verdict] = {}  # by task, for `regmetrics check`


def use_numbers(seed_of_each_task: Mapping[str, int | str]) -> None:
    """The first cell of a set calls this, so that its tasks are checked on their own numbers."""
    seeds.clear()
    seeds.update(seed_of_each_task)


def check(name: str, answer: object) -> Verdict:
    """Say whether an answer is right and, if it is not, why: `check("mae", mae)`."""
    if Handout.is_open or FORMAT_1_SET_UP in cells_run():
        return Verdict("not_attempted", NOT_FOR_HOMEWORK, task=str(name)).show()
    task, seed = bank.find(name), seeds.get(name, PRACTICE_SEED)
    neighbours = seeds or {other.name: PRACTICE_SEED for other in bank.of_lesson(task.lesson)}
    variables = sys._getframe(1).f_globals
    verdict = feedback.judged(task, answer, seed, variables, cells_run(), neighbours)
    if verdict.judged and verdict.status != "not_attempted":  # a slip of Python is not a miss
        trouble = history.note(name, seed, **{"solved" if verdict else "missed": True})
        verdict = replace(verdict, detail=f"{verdict.detail}\n{trouble}".strip())
    latest_verdicts[name] = verdict
    return verdict.show()


def hint(name: str) -> Note:
    """Show one more hint each time."""
    task, seed = bank.find(name), seeds.get(name, PRACTICE_SEED)
    hints_given[name] += 1
    return as_help(name, seed, *feedback.hints(task, seed, hints_given[name]).lines)


def solution(name: str) -> Note:
    """Show a worked answer."""
    task, seed = bank.find(name), seeds.get(name, PRACTICE_SEED)
    code = f'from regmetrics_lessons.practice import review\nreview(tasks="{name}")'
    again = Line("Your turn.", "To try it alone, with new numbers, run this:", code)
    return as_help(name, seed, *feedback.worked_answer(task, seed).lines, again)


def as_help(name: str, seed: int | str, *lines: Line) -> Note:
    trouble = history.note(name, seed, helped=True)
    return Note([*lines, Line(text=trouble)] if trouble else lines).show()


def cells_run() -> list[str]:
    return running_shell().history_manager.input_hist_parsed if running_shell() else []


def advise_on_error(result: Any) -> None:
    """A cell such as `bakery = D` stops before its `check`, so add our advice to Python's error."""
    error = result and (result.error_before_exec or result.error_in_exec)
    checked = error and re.search(r"""^check\(["'](\w+)""", result.info.raw_cell, re.MULTILINE)
    if checked and checked[1] in bank.TASKS:
        task, variables = bank.find(checked[1]), running_shell().user_ns
        verdict = feedback.on_error(task, error, variables, cells_run())
        if verdict.mistake:
            replace(verdict, line="", detail="").show()


if running_shell():
    running_shell().events.register("post_run_cell", advise_on_error)
    Verdict("not_attempted", "")._repr_html_()  # load the templates now, so that no check waits
