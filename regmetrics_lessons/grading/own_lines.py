"""What a student added to the handout."""

import re
from dataclasses import replace
from functools import cache

from regmetrics_lessons.execution.notebook import Cell, heading_in

from . import notebooks
from .assignment import Assignment


def added_cells(cells: list[Cell], assignment: Assignment) -> list[Cell]:
    """What is left of some cells without the handout's own lines."""
    ours, added = handout_lines(assignment), []
    for cell in cells:
        lines = cell.source.replace(notebooks.WRITE_HERE, "").split("\n")
        theirs = [line for line in lines if not heading_in(line)]
        kept = [line if bare(line) else "" for line in theirs if bare(line) not in ours]
        if source := re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip():
            added.append(replace(cell, source=source))
    return added


@cache
def handout_lines(assignment: Assignment) -> set[str]:
    """Leaves out the functions' starting code: a student's answer includes those lines."""
    lines = {line for cell in notebooks.cells(assignment) for line in cell["source"]}
    functions = [v[0].problem.starter for v in assignment.versions.values() if v[0].problem.example]
    return set(map(bare, lines)) - {"", *map(bare, "\n".join(functions).split("\n"))}


def bare(line: str) -> str:
    """A line, whether or not an export has made it a comment."""
    return line.lstrip("# \t").rstrip()
