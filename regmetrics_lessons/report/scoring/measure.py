"""One way to call any metric, ours or anyone's: on one sample of rows, or on many."""

import functools
import inspect
import math
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal
from regmetrics_lessons.metrics import METRICS, UNCERTAINTY, Undefined, UndefinedMetricWarning
from regmetrics_lessons.metrics.engine.inputs import (
    Array,
    Weights,
    as_pair,
    as_weights,
    same_labels,
)
from regmetrics_lessons.metrics.engine.noise import could_be_noise, is_noise, nudged

Best: TypeAlias = Literal["lowest", "highest", "nearest zero"]

BY_NAME = {metric.__name__: metric for metric in [*METRICS, *UNCERTAINTY]}
SHAPING = {"alpha", "delta", "power", "confidence", "over"}
NO_VALUE = (Undefined, ValueError, ArithmeticError)


class Scores(NamedTuple):
    values: Array  # one for each sample
    problem: Exception | None = None  # why the first NaN is there


class Measure:
    """A metric with its options, its name and, where it is known, its direction."""

    def __init__(self, metric: Any, name: str | None = None, **options: Any) -> None:
        if isinstance(metric, functools.partial) and not metric.args:
            metric, options = metric.func, metric.keywords | options
        if not callable(metric):
            raise Refusal(f"{metric!r} is not a metric. Pass a function, such as rm.r2_score.")
        self.function, self.options, self.named = metric, options, name is not None
        self.fixed = set(options)  # a scorecard may add options, but not change these
        own_name = getattr(getattr(metric, "func", metric), "__name__", "<lambda>")
        self.ours = metric is BY_NAME.get(own_name)
        self.parameters = inspect.signature(metric).parameters
        self.facts: Any = getattr(metric, "facts", None)
        if not self.ours and own_name in BY_NAME and str(metric.__module__).startswith("sklearn"):
            self.facts = BY_NAME[own_name].facts
        self.takes_bounds = bool(self.facts) and self.facts.predicts == "interval"
        self.plain = self.facts.name if self.facts else own_name.replace("<lambda>", "your metric")
        self.name = name or with_options(self.plain, options)
        self.target: int | None = None  # which score to take, of multioutput="raw_values"

    def label(self) -> str:
        """The name with every option that shapes the score, such as pinball's alpha."""
        shaping = sorted(SHAPING & self.parameters.keys()) if self.facts else []
        defaults = {key: self.parameters[key].default for key in shaping}
        return self.name if self.named else with_options(self.plain, defaults | self.options)

    @functools.cached_property
    def lacking(self) -> list[str]:
        """The keywords that the metric needs, and that it has not been given."""
        needed = [p for p in self.parameters.values() if p.default is p.empty]
        return [p.name for p in needed if p.kind is p.KEYWORD_ONLY and p.name not in self.options]

    def direction(self) -> Best | None:
        best = self.facts.best if self.facts else None
        if self.ours or best in (None, "nearest zero"):
            return best
        if self.lacking or any(isinstance(value, Mapping) for value in self.options.values()):
            return None
        # A wrapper takes over a metric's facts, but it may have turned the sign.
        actual = np.array([[1.0, 2, 4]] * 2)
        perfect, poor = self.each(actual, actual * [[1], [3]]).values
        return "lowest" if perfect < poor else "highest" if perfect > poor else best

    def denoised(self, y_true: Array, y_pred: Array, *more: Any, **options: Any) -> Scores:
        """Like `each`, but with 0 for any score that is only rounding noise."""
        scores = self.each(y_true, y_pred, *more, **options)
        if np.count_nonzero(could_be_noise(scores.values)):
            rows = (array.reshape(-1, *array.shape[2:]) for array in (y_true, y_pred))
            moved = self.each(y_true, nudged(*rows).reshape(y_pred.shape), *more, **options)
            scores.values[is_noise(scores.values, moved.values)] = 0
        return scores

    def each(
        self,
        y_true: Array,
        y_pred: Array,
        weights: Weights = None,
        histories: Any = None,
        **options: Any,
    ) -> Scores:
        """Score checked samples of one size, such as groups or resamples, along the first axis."""
        options = self.options | options
        plain = weights is None and y_pred.ndim == 2 and "y_train" not in self.parameters
        if self.ours and plain and self.facts.predicts == "value":
            with suppress(TypeError, *NO_VALUE):  # the ordinary calls below will say why
                values = self._by_formula(y_true, y_pred, self.function.defaults | options)
                if math.isfinite(values.sum()):
                    return Scores(values)
        values, problems = np.full(len(y_true), np.nan), []
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always", UndefinedMetricWarning)
            for at in range(len(y_true)):
                given = {"sample_weight": weights, "y_train": histories}
                own = {key: each[at] for key, each in given.items() if each is not None}
                try:
                    values[at] = self._call(y_true[at], y_pred[at], options | own)
                except NO_VALUE as error:
                    problems.append(error)
        if np.isfinite(values).all():
            return Scores(values)
        reasons = [getattr(warning.message, "reason", warning.message) for warning in said]
        reasons.append(f"it returned {values[~np.isfinite(values)][0]}.")
        values[np.isinf(values)] = np.nan
        return Scores(values, problems[0] if problems else Undefined(str(reasons[0])))

    def _by_formula(self, y_true: Array, y_pred: Array, options: dict[str, Any]) -> Array:
        """The one fast path: the numbers need no second check, and many formulas take a table."""
        self.function.check(y_true.T, y_pred.T, **options)
        formula = self.function.formula
        if self.facts.vectorized and len(y_true) > 1:
            return formula(y_true.T, y_pred.T, None, **options)
        samples = zip(y_true, y_pred, strict=True)
        return np.array([formula(*sample, None, **options) for sample in samples])

    def _call(self, y_true: Array, y_pred: Array, options: dict[str, Any]) -> float:
        if not self.ours:  # it might change its inputs
            y_true, y_pred = y_true.copy(), y_pred.copy()
        values = np.ravel(self.function(y_true, y_pred, **options))
        if self.target is None and len(values) > 1:
            raise TypeError(f"{self.name} gave {len(values)} numbers. Make it give one.")
        return values[self.target or 0]


def with_options(name: str, options: Mapping[str, Any]) -> str:
    shown = ", ".join(f"{key}={value!s}" for key, value in options.items() if np.isscalar(value))
    return f"{name} ({shown})" if shown else name


def badness(score: Any, best: Best) -> Any:
    """Turn a score so that lower is always better."""
    return {"lowest": score, "highest": -score, "nearest zero": abs(score)}[best]


class Rows(NamedTuple):
    """Checked arrays that match row for row. Rows of weight 0 are gone."""

    actual: Array
    models: list[Array]
    weights: Weights
    kept: Any  # picks the same rows out of anything else


def checked_rows(y_true: Any, models: list[tuple[str, Any]], sample_weight: Any) -> Rows:
    """An error names the model that it is about."""
    arrays = []
    for name, y_pred in models:
        try:
            # Bounds and draws have several columns for one actual value.
            wide = np.ndim(y_true) == 1 and np.ndim(y_pred) == 2 and np.shape(y_pred)[1] > 1
            actual, predicted = as_pair(y_true, y_pred, "draws" if wide else "value")
            if wide and isinstance(y_pred, pd.DataFrame):  # each model names its own columns
                y_pred = y_pred.iloc[:, 0]
            same_labels(models[0][1], y_pred, models[0][0], "y_pred")
        except ValueError as error:
            raise Refusal(f"For {name!r}: {error}") from None
        arrays.append(predicted)
    if sample_weight is None:
        return Rows(actual, arrays, None, slice(None))
    weights = as_weights(sample_weight, len(actual))
    for name, values in [("y_true", y_true), *models]:
        same_labels(values, sample_weight, name, "sample_weight")
    kept = weights > 0
    return Rows(actual[kept], [array[kept] for array in arrays], weights[kept], kept)


def as_codes(labels: Any, keyword: str, y_true: Any, kept: Any) -> tuple[np.ndarray, pd.Index]:
    """Each row's group as a number, and the groups' labels in order."""
    if isinstance(labels, str) or not hasattr(labels, "__len__") or len(labels) != len(y_true):
        raise Refusal(f'{keyword} needs a label for each row, such as {keyword}=table["shop"].')
    if isinstance(labels, pd.DataFrame):
        same_labels(y_true, labels.iloc[:, 0], "y_true", keyword)
        labels = pd.MultiIndex.from_frame(labels).to_flat_index()
    same_labels(y_true, labels, "y_true", keyword)
    codes, names = pd.factorize(pd.Series(labels, copy=False).iloc[kept], sort=True)
    if codes.min() < 0:
        raise Refusal(f"{keyword} has a missing label. Give every row one, or leave that row out.")
    return codes, pd.Index(names, tupleize_cols=False)
