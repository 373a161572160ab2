"""The `@metric` decorator: all that surrounds a formula, so that the formula can stay bare."""

import functools
import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import ArrayLike

from regmetrics_lessons.display import InputError

from ..averages import mean, minus_its_mean
from .inputs import Array, Predicts, Weights, as_numbers, as_pair, as_weights, same_labels, size_of
from .steps import recording


class Undefined(Exception):
    """Raised by a formula that has no answer for these numbers."""


class UndefinedMetricWarning(UserWarning):
    """Says why a metric came back as NaN, and what to use instead."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"{self.name} is undefined: {self.reason}"


class Facts(NamedTuple):
    """What the scorecard, the cheat sheet and the tests know about a metric."""

    name: str
    best: Literal["lowest", "highest", "nearest zero"] | None = None  # None: it has no winner
    predicts: Predicts = "value"
    range: tuple[float, float] = (0, np.inf)
    by_variance: bool = False  # whether multioutput="variance_weighted" makes sense
    vectorized: bool = False  # whether, without weights, the formula can score many columns at once


class Inputs(NamedTuple):
    """Checked numbers, ready for a formula. Rows of weight 0 are gone."""

    y_true: Array
    y_pred: Array
    weights: Weights
    options: dict[str, Any]

    def columns(self) -> Iterator["Inputs"]:
        """The numbers of each target in turn."""
        if self.y_true.ndim == 1:
            yield self
            return
        for i in range(self.y_true.shape[1]):
            own = {"y_train": self.options["y_train"][:, i]} if "y_train" in self.options else {}
            yield Inputs(self.y_true[:, i], self.y_pred[:, i], self.weights, self.options | own)


class Metric(Protocol):
    """A metric as its callers see it."""

    __name__: str
    facts: Facts
    formula: Callable[..., float]  # (y_true, y_pred, weights, **options), with no checks
    check: Callable[..., None]  # (y_true, y_pred, **options): refuses what the formula cannot take
    defaults: dict[str, Any]  # the metric's own keywords

    def __call__(self, y_true: ArrayLike, y_pred: ArrayLike, **options: Any) -> Any:
        """A float, or an array with multioutput="raw_values"."""


def metric(formula: Any = None, /, *, check: Any = None, **facts: Any) -> Any:
    """Turn a formula for one column of numbers into a function that takes any kind of input.

    The formula takes `y_true`, `y_pred`, `weights` if it can use them, and keywords of its own.
    """
    if formula is None:
        return functools.partial(metric, check=check, **facts)

    def score(  # type: ignore[no-untyped-def]
        y_true, y_pred, *, sample_weight=None, multioutput="uniform_average", **options
    ):
        inputs = checked_inputs(public, y_true, y_pred, sample_weight, options)
        return combine(public, score_columns(public, inputs), inputs, multioutput)

    shared = dict(inspect.signature(score).parameters)
    del shared["options"]
    _, _, *further = inspect.signature(formula).parameters.values()
    own = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for parameter in further
        if parameter.name not in ("weights", *shared) and parameter.kind != parameter.VAR_KEYWORD
    ]
    names = [parameter.name for parameter in further]
    functools.update_wrapper(score, formula)
    vars(score).update(
        __signature__=inspect.Signature([*shared.values(), *own]),
        facts=Facts(score.__name__.strip("<>"))._replace(**facts),
        formula=formula if names[:1] == ["weights"] else taking_weights(formula, names),
        check=check or (lambda y_true, y_pred, **options: None),
        defaults={parameter.name: parameter.default for parameter in own},
    )
    public = cast(Metric, score)
    return public


def taking_weights(formula: Callable[..., float], names: list[str]) -> Callable[..., float]:
    """Let a learner's function be called as ours are, with the weights in third place."""

    def call(y_true: Array, y_pred: Array, weights: Weights, **options: Any) -> float:
        if "weights" in names or "sample_weight" in names:
            options["weights" if "weights" in names else "sample_weight"] = weights
        elif weights is not None:
            raise InputError("This function cannot use sample_weight. Give it `weights` too.")
        return formula(y_true.copy(), y_pred.copy(), **options)  # it may change them

    return call


def checked_inputs(
    metric: Metric, y_true: Any, y_pred: Any, sample_weight: Any, options: dict[str, Any]
) -> Inputs:
    """Check everything that was passed."""
    options = metric.defaults | options
    for name, value in options.items():
        if name not in metric.defaults:
            raise TypeError(f"{metric.__name__}() has no keyword {name!r}.")
        if value is inspect.Parameter.empty:
            raise TypeError(f"{metric.__name__}() needs the keyword {name}=...")
    actual, predicted = as_pair(y_true, y_pred, metric.facts.predicts)
    if "y_train" in options:
        history = options["y_train"] = as_numbers(options["y_train"], "y_train")
        if history.shape[1:] != actual.shape[1:]:
            raise InputError(f"y_train has {size_of(history)}. Give it the columns of y_true.")
    weights = None
    if sample_weight is not None:
        weights = as_weights(sample_weight, len(actual))
        same_labels(y_true, sample_weight, "y_true", "sample_weight")
        same_labels(y_pred, sample_weight, "y_pred", "sample_weight")
    if weights is None or weights.all():
        metric.check(actual, predicted, **options)
    else:
        # As NaN, the rows left out pass every check, and an error still names the caller's row.
        counts = weights > 0
        metric.check(*(np.where(counts, a.T, np.nan).T for a in (actual, predicted)), **options)
        actual, predicted, weights = actual[counts], predicted[counts], weights[counts]
    return Inputs(actual, predicted, weights, options)


def score_columns(metric: Metric, inputs: Inputs) -> list[float]:
    """The score of each column."""
    outer = recording.set(None)  # to `explain`, a metric that a formula calls is one step
    try:
        if inputs.y_true.ndim > 1 and inputs.weights is None and metric.facts.vectorized:
            with suppress(Undefined):  # in some column: find out below which
                return np.ravel(metric.formula(*inputs[:3], **inputs.options)).tolist()
        scores = []
        for column in inputs.columns():
            try:
                scores.append(float(metric.formula(*column[:3], **column.options)))
            except Undefined as reason:
                warnings.warn(UndefinedMetricWarning(metric.facts.name, str(reason)), stacklevel=3)
                scores.append(np.nan)
        return scores
    finally:
        recording.reset(outer)


def combine(metric: Metric, scores: list[float], inputs: Inputs, how: Any) -> float | Array:
    """Make one result from the score of each column."""
    weights: Weights
    if not isinstance(how, str):
        weights = as_weights(how, len(scores), "multioutput")
    elif how == "uniform_average":
        return sum(scores) / len(scores)
    elif how == "raw_values":
        return np.array(scores)
    elif how == "variance_weighted" and metric.facts.by_variance:
        spreads = [
            mean(minus_its_mean(c.y_true, c.weights) ** 2, c.weights) for c in inputs.columns()
        ]
        weights = np.array(spreads) if any(spreads) else None
    else:
        extra = ' "variance_weighted",' if metric.facts.by_variance else ""
        raise InputError(
            f'multioutput is {how!r}. Pass "uniform_average", "raw_values",{extra} '
            "or a weight for each column."
        )
    return float(mean(np.array(scores), weights))
