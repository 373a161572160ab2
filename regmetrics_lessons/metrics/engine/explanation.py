"""`explain`: run a metric's formula, and lay out the steps that it took."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from regmetrics_lessons.display import Table, number, render

from . import definition
from .definition import Inputs, Metric, Undefined, checked_inputs, combine
from .noise import could_be_noise, is_noise, nudged
from .steps import RecordedStep, recording, step
from .working import working

MOST_ROWS = 12


class Worked(NamedTuple):
    """One column's working: a table with a row for each prediction, then the summary steps."""

    table: Table
    lines: list[str]
    value: float
    shown: float  # the value, or 0 if it is rounding noise


class Explanation(NamedTuple):
    """The worked steps. `value` is what the metric itself returns."""

    parts: dict[str, Worked]  # by title
    value: Any
    ending: str  # how several columns became one result

    def __repr__(self) -> str:
        blocks = []
        for title, part in self.parts.items():
            blocks += [title, str(part.table), "\n".join(part.lines)]
        return "\n\n".join([*blocks, self.ending]).rstrip()

    def _repr_html_(self) -> str:
        return render("explanation.html", parts=self.parts, ending=self.ending)


def explain(
    metric: Any,
    y_true: Any,
    y_pred: Any,
    *,
    sample_weight: Any = None,
    multioutput: Any = "uniform_average",
    **options: Any,
) -> Explanation:
    """Show how a metric gets from these numbers to its result.

    >>> from regmetrics_lessons import mean_absolute_error
    >>> explain(mean_absolute_error, [10, 20], [12, 14])
    MAE, step by step
    <BLANKLINE>
    row  actual  predicted  error  absolute error
      0      10         12     −2               2
      1      20         14      6               6
    <BLANKLINE>
    MAE = (2 + 6) / 2 = 4
    """
    if isinstance(metric, partial):
        metric, options = metric.func, metric.keywords | options
    if not callable(metric):
        raise TypeError(
            "explain needs a metric first, without parentheses: "
            "rm.explain(rm.mean_absolute_error, y_true, y_pred)."
        )
    # Wrapping copies a metric's attributes, so `formula` alone does not show that this is one.
    inner = getattr(metric, "__wrapped__", None)
    if not hasattr(metric, "formula") or hasattr(inner, "formula"):
        predicts = metric.facts.predicts if hasattr(metric, "facts") else "value"
        metric = definition.metric(metric, predicts=predicts)
    inputs = checked_inputs(metric, y_true, y_pred, sample_weight, options)
    rows = range(len(y_true)) if sample_weight is None else np.flatnonzero(sample_weight)
    parts = [work_out(metric, column, rows) for column in inputs.columns()]
    value = combine(metric, [part.value for part in parts], inputs, multioutput)
    name = metric.facts.name
    if len(parts) == 1:
        return Explanation({f"{name}, step by step": parts[0]}, value, "")
    how = multioutput.replace("_", " ") if isinstance(multioutput, str) else "weighted average"
    shown = combine(metric, [part.shown for part in parts], inputs, multioutput)
    ending = f"{name} of all columns ({how}) = {', '.join(map(number, np.ravel(shown)))}"
    return Explanation({f"{name} of column {i}": p for i, p in enumerate(parts)}, value, ending)


def work_out(metric: Metric, column: Inputs, rows: Any) -> Worked:
    steps, value, why_undefined = record(metric, column)
    noise = noise_in(steps, metric, column)

    def show(value: float) -> str:
        return number(0 if value in noise else float(value))

    per_row = [("actual", column.y_true)]
    if metric.facts.predicts == "value":
        per_row.append(("predicted", column.y_pred))
    elif metric.facts.predicts == "interval":
        per_row += zip(["lower", "upper"], column.y_pred.T, strict=True)
    if column.weights is not None:
        per_row.append(("weight", column.weights))
    per_row += [(s.name, s.value) for s in steps if s.value.shape == (len(rows),)]
    shown = range(len(rows)) if len(rows) <= MOST_ROWS else [0, 1, 2, 3, 4, -3, -2, -1]
    body = [[str(rows[i]), *(show(values[i]) for _, values in per_row)] for i in shown]
    if len(rows) > MOST_ROWS:
        body.insert(5, ["…"] * len(body[0]))
    table = Table(["row", *(name for name, _ in per_row)], body, text_columns=())

    lines = []
    for s in steps:
        if s.value.ndim == 0:
            result, worked = show(s.value.item()), working(s, show)
            says_more = worked not in ("", result, f"({result})")
            lines.append(f"{s.name} = {worked} = {result}" if says_more else f"{s.name} = {result}")
    return Worked(table, lines + why_undefined, value, 0 if value in noise else value)


def record(metric: Metric, column: Inputs) -> tuple[list[RecordedStep], float, list[str]]:
    """The steps that hold numbers, ending with the result; the result; and why it is undefined."""
    steps: list[RecordedStep] = []
    token = recording.set(steps)
    try:
        value = metric.formula(column.y_true, column.y_pred, column.weights, **column.options)
        if not (steps and np.array_equal(steps[-1].value, value)):
            step(metric.facts.name, value)
        why_undefined = []
    except Undefined as reason:
        value, why_undefined = np.nan, [f"{metric.facts.name} is undefined: {reason}"]
    finally:
        recording.reset(token)
    steps = [s._replace(value=np.asarray(s.value)) for s in steps]
    return [s for s in steps if s.value.dtype.kind in "fiub"], float(value), why_undefined


def noise_in(steps: list[RecordedStep], metric: Metric, column: Inputs) -> set[float]:
    """The values among the steps that are only rounding noise."""
    if not any(could_be_noise(s.value).any() for s in steps):
        return set()
    again, *_ = record(metric, column._replace(y_pred=nudged(column.y_true, column.y_pred)))
    noise: set[float] = set()
    for one, other in zip(steps, again, strict=False):
        if one.value.dtype.kind == "f" and one.value.shape == other.value.shape:
            noise.update(one.value[is_noise(one.value, other.value)].tolist())
    return noise
