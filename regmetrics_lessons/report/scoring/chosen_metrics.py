"""The rows of a scorecard: its metrics, each with a name, options and a direction."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any, get_args

import numpy as np

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.display import Refusal

from .measure import Best, Measure


def choose_measures(metrics: Any, options: dict[str, Any], y_true: Any) -> list[Measure]:
    measures = as_measures(usual_metrics(options) if metrics is None else metrics)
    if not measures or len({measure.name for measure in measures}) < len(measures):
        raise Refusal('Give each metric a name of its own: metrics={"cost": f, "waste": g}.')
    for key, value in options.items():
        if not (takers := [measure for measure in measures if key in measure.parameters]):
            raise TypeError(f"No metric takes {key!r}. Choose one that does: metrics=[...]")
        for measure in takers:
            measure.options = {key: value} | measure.options
    return list(for_each_target(measures, y_true))


def usual_metrics(options: dict[str, Any]) -> list[Any]:
    """The core metrics, and those that need an option, if it was given."""
    scaled = [rm.mean_absolute_scaled_error, rm.root_mean_squared_scaled_error]
    core = [m for m in rm.CORE if m is not rm.adjusted_r2_score or "n_features" in options]
    return [*core, *scaled] if "y_train" in options else core


def as_measures(metrics: Any) -> list[Measure]:
    if callable(metrics) or isinstance(metrics, str):
        metrics = [metrics]
    named = metrics.items() if isinstance(metrics, Mapping) else ((None, m) for m in metrics)
    measures = [Measure(metric, name) for name, metric in named]
    ours = {measure.name for measure in measures if measure.ours}
    for measure in measures:
        if measure.name in ours and not measure.ours:
            measure.name, measure.named = f"{measure.name} (yours)", True
    return measures


def for_each_target(measures: list[Measure], y_true: Any) -> Iterator[Measure]:
    """With multioutput="raw_values", a metric gets a row for each target."""
    for measure in measures:
        how = measure.options.get("multioutput")
        if not (isinstance(how, str) and how == "raw_values" and np.ndim(y_true) == 2):
            yield measure
            continue
        for at, target in enumerate(getattr(y_true, "columns", range(np.shape(y_true)[1]))):
            one = copy.copy(measure)
            one.name, one.named, one.target = f"{measure.name} [{target}]", True, at
            yield one


def options_for(name: str, measure: Measure, options: dict[str, Any]) -> dict[str, Any]:
    """One model's own value of each option that is a dict."""
    if measure.lacking:
        raise rm.Undefined(f"it needs {measure.lacking[0]}=... to be passed to scorecard.")
    own = {}
    for key, value in options.items():
        if isinstance(value, Mapping) and key in measure.parameters.keys() - measure.fixed:
            if name not in value:
                raise rm.Undefined(f"{key} has no value for {name!r}.")
            own[key] = value[name]
    return own


def directions(measures: list[Measure], best: Mapping[str, Best]) -> dict[str, Best | None]:
    known = {measure.name: measure.direction() for measure in measures}
    if not (best.keys() <= known.keys() and all(each in get_args(Best) for each in best.values())):
        raise Refusal(f"best takes one of {get_args(Best)} for any of {list(known)}.")
    return {**known, **best}
