"""Tasks as notebook cells. The same tasks and seed always give the same file."""

import json
import re
import textwrap
from collections.abc import Mapping, Sequence

from regmetrics_lessons.execution.observing import Json

from .tasks import PRACTICE_SEED, Task
from .text import plain_dollars

IMPORTS = """\
import numpy as np
import pandas as pd

import regmetrics_lessons as rm
from regmetrics_lessons import datasets"""
USE_NUMBERS = """
from regmetrics_lessons.practice import use_numbers

# This tells `check` which numbers the tasks below have. Leave it as it is.
use_numbers"""
STEPS = """\
1. Run the cell below first, with **Shift+Enter**.
2. In each task, put your answer in place of `...` (or repair the code) and run the cell. You may \
add lines of your own. `check` tells you whether you are right and, if not, what went wrong."""
HELP = """\
3. Try as often as you like. If you are stuck, remove the `#` in front of `hint` and run that \
cell. Run it again for another hint. `solution` shows a worked answer."""


def markdown_cell(label: str, text: str) -> Json:
    text = plain_dollars(text)
    return {"cell_type": "markdown", "id": cell_id(label), "metadata": {}, "source": lines(text)}


def code_cell(label: str, code: str) -> Json:
    cell = {"cell_type": "code", "id": cell_id(label), "metadata": {}, "source": lines(code)}
    return cell | {"execution_count": None, "outputs": []}


def cell_id(label: str) -> str:
    return re.sub(r"[^\w-]", lambda m: f"{ord(m[0]):x}", label, flags=re.ASCII)[-64:]


def lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def task_cells(task: Task, heading: str, seed: int | str = PRACTICE_SEED) -> list[Json]:
    """The prompt, the starting code and the cell that asks for help."""
    problem, name = task.problem(seed), task.name
    gap = "\n\n\n" if problem.example else "\n\n"
    return [
        markdown_cell(f"{name}-prompt", f"## {heading}\n\n{problem.prompt}"),
        code_cell(f"{name}-answer", f'{problem.starter}{gap}check("{name}", {name})'),
        # No space after the #: whoever deleted only the # would get an IndentationError.
        code_cell(f"{name}-help", f'#hint("{name}")\n#solution("{name}")'),
    ]


def practice_notebook(
    title: str,
    introduction: str,
    tasks: Sequence[Task],
    seeds: Mapping[str, int | str] | None = None,
    *,
    placement: bool = False,
    onward: str = "",
) -> str:
    """A lesson's exercises, a quiz or, with `seeds`, a set with new numbers."""
    calls = f"check, hint, {'placement' if placement else 'progress'}, review, solution"
    set_up = f"{IMPORTS}\nfrom regmetrics_lessons.practice import {calls}"
    if seeds:
        entries = textwrap.fill(
            json.dumps(seeds, separators=(", ", ":")),
            72,
            subsequent_indent="    ",
            break_on_hyphens=False,
        )
        set_up += f"{USE_NUMBERS}({entries})"
    steps = STEPS if placement else f"{STEPS}\n{HELP}"
    cells = [
        markdown_cell("introduction", f"# {title}\n\n{introduction}\n\n{steps}"),
        code_cell("set-up", set_up),
    ]
    for number, task in enumerate(tasks, 1):
        seed = seeds[task.name] if seeds else PRACTICE_SEED
        prompt, answer, ask_for_help = task_cells(task, f"{number}. {task.title}", seed)
        cells += [prompt, answer] if placement else [prompt, answer, ask_for_help]
    heading, call = (
        ("Where to start", "placement()") if placement else ("Your progress", "progress()")
    )
    cells += [markdown_cell("progress-heading", f"## {heading}"), code_cell("progress", call)]
    return notebook_text([*cells, markdown_cell("onward", onward)] if onward else cells)


def notebook_text(cells: list[Json], metadata: Json | None = None) -> str:
    """The contents of an .ipynb file, laid out as Jupyter saves it."""
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    about = {"kernelspec": kernel, "language_info": {"name": "python"}} | (metadata or {})
    notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
