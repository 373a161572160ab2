"""Which answers rest on a ready-made metric that their task forbids."""

import re
from typing import Any

from regmetrics_lessons.execution.run import Run, Value
from regmetrics_lessons.execution.workers import Worker
from regmetrics_lessons.metrics import METRICS

from .assignment import Assignment

# Any mention of scikit-learn or of the course, other than the handout's own imports.
MAY_USE_A_LIBRARY = re.compile(
    r"sklearn|\brm\.|regmetrics_lessons(?! import datasets$| as rm$|\.exec)", re.M
)


def find_borrowed_values(assignment: Assignment, run: Run, worker: Worker) -> None:
    """Run the file again with those metrics skewed, and flag each value that changes."""
    for metrics, names in banned_but_named(assignment, run).items():
        worker.run(again := run.again(skewed=metrics))
        skewed = {(value.name, value.step.place): numbers_of(value) for value in again.values}
        for value in (value for value in run.values if value.name in names):
            # A cross-check may raise an error when it is skewed, but it changes no number.
            other = skewed.get((value.name, value.step.place))
            value.borrowed |= bool(other) and other != numbers_of(value)


def banned_but_named(assignment: Assignment, run: Run) -> dict[tuple[str, ...], set[str]]:
    """The metrics that the file names, with the answers that may not use them.

    `observe` has already tried each function against its own metric. A format 1 handout forbids
    all the others too.
    """
    code = "\n".join(cell.source for cell in run.cells if cell.kind == "code")
    found: dict[tuple[str, ...], set[str]] = {}
    if not MAY_USE_A_LIBRARY.search(code):  # which spares most files a second run
        return found
    for name, request in run.requests.items():
        own = [] if request["calls"] else [request.get("metric")]
        banned = [metric.__name__ for metric in METRICS] if assignment.format == 1 else own
        if named := tuple(m for m in banned if m and m.removeprefix("root_") in code):
            found.setdefault(named, set()).add(name)
    return found


def numbers_of(value: Value) -> Any:
    match value.record:
        case {"calls": [{"numbers": first_result}, *_]}:
            return first_result
    return list(map(repr, value.outcome.numbers))
