"""`regmetrics check`: run a learner's own notebook from the top, as the grader would run it.

An exercise notebook gets its verdicts. A handout is told which answers were found.
"""

import json
import re
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from regmetrics_lessons import practice
from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution.notebook import Cell, read_notebook
from regmetrics_lessons.execution.run import Run, Step
from regmetrics_lessons.execution.workers import run_own_notebook

from . import bank, learner
from .diagnosis.python_errors import crashed
from .handout_check import check_handout, outlines_in
from .verdict import Verdict, wrong

NEVER_CHECKED = Verdict("not_attempted", "The line that calls `check` for this task did not run.")


def check_notebook(path: Path, seconds: float) -> bool:
    """Print what was found. Returns whether all tasks are correct, or all answers are there."""
    try:
        cells, metadata = read_notebook(path.read_bytes())
    except InputError as error:
        raise InputError(f"{path} cannot be checked: {error}.") from None
    outlines = outlines_in(cells, metadata)
    names = list(dict.fromkeys(name for cell in cells for name in named_in(cell)))
    if not (outlines or names):
        raise InputError(f"{path} has no exercises. Choose an exercise notebook or a handout.")
    with chdir(path.resolve().parent):
        if outlines:
            return check_handout(cells, outlines, seconds)
        return check_exercises(cells, names, seconds)


def named_in(cell: Cell, by: str = "check|hint|solution") -> list[str]:
    """Commented-out hints count too, so that deleting a `check` does not hide its task."""
    names = re.findall(rf"""\b(?:{by})\(\s*["'](\w+)""", cell.source if cell.kind == "code" else "")
    return [name for name in names if name in bank.TASKS]


def check_exercises(cells: list[Cell], names: list[str], seconds: float) -> bool:
    with TemporaryDirectory(prefix="regmetrics-") as folder:
        saved = Path(folder, "verdicts.json")
        first = Cell("code", f"import {__name__}\n{__name__}.switch_off_help()")
        last = Cell("code", f"import {__name__}\n{__name__}.save_verdicts({str(saved)!r})")
        # Saved outputs are left out: an error is an error, even if the cell once ran.
        run = run_own_notebook(
            Run([first, *(Cell(c.kind, c.source) for c in cells), last], {}, seconds)
        )
        verdicts = json.loads(saved.read_bytes())
    for number, step in run.first_failures().items():
        checked = named_in(run.cells[step.place[0]], "check")
        unchecked = [name for name in checked if name not in verdicts]
        verdicts |= {name: [False, titled(name, verdict_on_failure(step))] for name in unchecked}
        if not unchecked:
            print(f"Code cell {number}\n{verdict_on_failure(step)!r}\n")
    found = [verdicts.get(name) or [False, titled(name, NEVER_CHECKED)] for name in names]
    correct = sum(is_correct for is_correct, _ in found)
    print(*(text for _, text in found), f"{correct} of {len(names)} correct.", sep="\n\n")
    return correct == len(names)


def switch_off_help() -> None:
    """In the notebook's own process. Checking must not count as help, or write a review set."""
    for name in "hint", "solution", "progress", "review", "placement":
        setattr(practice, name, lambda *args, **options: None)


def save_verdicts(path: str) -> None:
    """In the notebook's own process."""
    found = {name: [bool(one), repr(one)] for name, one in learner.latest_verdicts.items()}
    Path(path).write_text(json.dumps(found), encoding="utf-8")


def titled(name: str, verdict: Verdict) -> str:
    return repr(replace(verdict, task=name, title=bank.TASKS[name].title))


def verdict_on_failure(step: Step) -> Verdict:
    if step.error:
        return crashed(step.error)
    advice = "Look for a loop that never ends, or allow more time with `--cell-timeout`."
    return wrong("did_not_finish", f"The cell {step.accident}. {advice}")
