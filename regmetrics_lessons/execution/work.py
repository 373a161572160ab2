"""Which of a file's cells are each task's own, and which value is therefore its answer.

Nothing here depends on whether an answer is right, so trying several gains nothing.
"""

from .handout import plain_id
from .notebook import Cell, heading_in
from .observing import observe
from .run import Run, Step, Value
from .variable_names import names_set_in

KIND_OF_VALUE = {
    "function": "function",
    "number": "number",
    "construct": "numbers",
    "choice": "text",
}


def task_of_each_cell(cells: list[Cell], titles: dict[str, str]) -> list[str]:
    """For each cell, the name of the task that it belongs to, or "".

    A task's cells begin at its heading or at a cell with the handout's id, and run on to the next
    task's. If a task has neither, as in a plain script, a cell that sets its answer begins them.
    """
    labels = [label(cell, titles) for cell in cells]
    unlabelled = titles.keys() - set(labels)
    result, owner = [], ""
    for cell, name in zip(cells, labels, strict=True):
        if name is not None:
            owner = name
        elif cell.kind == "code":
            answered = [n for n in names_set_in(cell.source) if n in unlabelled or n == owner]
            owner = answered[-1] if answered else owner
        result.append(owner)
    return result


def label(cell: Cell, titles: dict[str, str]) -> str | None:
    """The task that the handout made this cell for. "" is another part of the handout."""
    name, _, part = cell.id.rpartition("-")
    if part in ("prompt", "answer") and name in titles:
        return name
    if cell.kind == "code" or not (heading := heading_in(cell.source)):
        return None
    number, title = heading.groups()
    titled = {str(n): name for n, name in enumerate(titles, 1) if titles[name] == title}
    return titled.get(number) or min(titled.values(), default="")  # two tasks may share a title


class Work:
    """What a run did about one task."""

    def __init__(self, run: Run, owners: list[str], name: str, kind: str, starter: str) -> None:
        self.run, self.name = run, name
        self.owners = [*owners, ""]  # a run has one more step after its last cell
        self.cells = [cell for cell, owner in zip(run.cells, owners, strict=True) if owner == name]
        values = [value for value in run.values if value.name == name and value.step.code]
        failures = [s for s in run.steps if s.failed and name in s.sets and s.code not in starter]
        own_values = [value for value in values if self.owns(value.step)]
        own_failures = list(filter(self.owns, failures))
        if own_failures or not all(map(is_blank, own_values)):
            values, failures = own_values, own_failures
        self.answer = last_answer(values, kind) or (values[-1] if values and not failures else None)
        # The last statement that should have set the answer and could not.
        self.failure: Step | None = failures[-1] if failures else None
        # What there is to judge, as `observe` writes it.
        self.record = self.answer.record if self.answer else observe(..., {})

    def owner(self, step: Step) -> str:
        return self.owners[step.place[0]]

    def owns(self, step: Step) -> bool:
        return self.owner(step) == self.name


def last_answer(values: list[Value], kind: str) -> Value | None:
    """`mae = 12.5` or `total = f"{total} km"` is not a new answer, nor is a cross-check."""
    tries = [value for value in values if not is_blank(value)]
    fitting = [value for value in tries if value.outcome.kind == KIND_OF_VALUE.get(kind)]
    by_hand = [value for value in fitting if not value.borrowed]
    return (by_hand or fitting or tries)[-1] if tries else None


def is_blank(value: Value) -> bool:
    """Whether it is `...`, or a function as it was handed out."""
    match value.record:
        case {"untouched": True} | {"calls": [{"kind": "blank"}, *_]}:
            return True
    return value.outcome.kind == "blank"


def student_ids(run: Run) -> list[str]:
    """Each id that the file set, in order. One may have been typed as a number."""
    typed = [value.outcome for value in run.values if value.name == "student_id"]
    ids = [plain_id(f"{one.numbers[0]:.0f}" if one.kind == "number" else one.text) for one in typed]
    return list(filter(None, ids))


def student_id_in(run: Run) -> str:
    return ids[-1] if (ids := student_ids(run)) else ""
