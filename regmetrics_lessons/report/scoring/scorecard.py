"""The scorecard: metrics by models, beside a baseline, on all rows or for each group."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.display import Refusal, listed, number
from regmetrics_lessons.metrics import Array

from .chosen_metrics import choose_measures, directions, options_for
from .marked_table import Scorecard
from .measure import Best, Measure, as_codes, checked_rows
from .stacked_groups import Groups

# What guessing the mean scores by definition. Working these out would only add rounding.
OF_THE_MEAN: dict[Any, tuple[float, Exception | None]] = {
    rm.mean_error: (0, None),
    rm.r2_score: (0, None),
    rm.explained_variance_score: (0, None),
    rm.squared_correlation: (np.nan, rm.Undefined("a guess that never varies has no correlation.")),
}


def scorecard(
    y_true: ArrayLike,
    predictions: Mapping[str, ArrayLike] | pd.DataFrame | ArrayLike,
    *,
    metrics: Iterable[Callable[..., Any]] | Mapping[str, Callable[..., Any]] | None = None,
    by: ArrayLike | None = None,
    baseline: ArrayLike | None = "mean",
    sample_weight: ArrayLike | None = None,
    best: Mapping[str, Best] | None = None,
    **options: Any,
) -> Scorecard:
    """Score each model by each metric. Rows are named as the course names them: "MAE", "R²".

    `metrics` defaults to the core ones. With `by`, a label for each row, every group is scored on
    its own, and `card.loc["MAE"]` is a table of groups by models. `baseline` is one number, a
    prediction for each row, or None; by default it is the mean of `y_true`, or of each group.
    Each of `options`, such as `y_train=...`, goes to the metrics that take it, and may be a dict
    with a value for each model. With `by`, `y_train` has a history for each group. `best` gives
    the direction of metrics of your own, by name: `{"cost": "lowest"}`.

    >>> card = scorecard([120, 200, 210], {"first": [150, 140, 190], "second": [150, 160, 170]})
    >>> float(card.loc["Max error", "second"]), card.winners("MAE")
    (40.0, ['first', 'second'])
    """
    models, measures = named_models(predictions), choose_measures(metrics, options, y_true)
    column = baseline_column(models, baseline, measures)
    mean_column = column if is_the_mean(baseline) else None
    if column and not mean_column:
        is_one_guess = isinstance(baseline, Real)
        models[column] = np.full(np.shape(y_true), baseline) if is_one_guess else baseline
    rows = checked_rows(y_true, list(models.items()), sample_weight)
    if metrics is None and rows.models[0].shape != rows.actual.shape:
        raise Refusal(
            f"{next(iter(models))!r} has several columns for each actual value. Name the models in "
            "a dict, or choose metrics for bounds or draws: metrics=[rm.interval_coverage]."
        )
    codes, labels = (None, None) if by is None else as_codes(by, "by", y_true, rows.kept)
    groups = Groups(rows.actual, rows.weights, codes)
    stacks = dict(zip(models, map(groups.stacked, rows.models), strict=True))
    if mean_column:
        stacks[mean_column] = groups.means()
    if labels is not None and "y_train" in options:
        groups.histories = group_histories(options.pop("y_train"), labels)
    if "n_features" in options and np.isscalar(baseline):  # one guess uses no features
        given = options["n_features"]
        each = given if isinstance(given, Mapping) else dict.fromkeys(stacks, given)
        options["n_features"] = {**each, column: 0}

    values, problems = score_all(measures, groups, stacks, mean_column, options)
    card = Scorecard(values, row_names(measures, labels, by), list(stacks), copy=False)
    card.__dict__.update(  # past the slow checks that pandas makes on each attribute
        directions=directions(measures, best or {}),
        titles={measure.name: measure.label() for measure in measures},
        target_size=max(rows.actual.max(), -rows.actual.min()),
        problems=problems,
        reasons={cell: str(problem) for cell, problem in problems.items()},
        baseline_column=column,
        mean_guess=mean_column and mean_in_words(stacks[mean_column], by),
    )
    return card


def named_models(predictions: Any) -> dict[str, Any]:
    if not (isinstance(predictions, Mapping) or hasattr(predictions, "columns")):
        return {"model": predictions}
    names = list(getattr(predictions, "columns", predictions))
    if not names or len(set(names)) < len(names):
        raise Refusal('Give each model a name of its own: {"linear": a, "forest": b}.')
    return {name: predictions[name] for name in names}


def is_the_mean(baseline: Any) -> bool:
    return isinstance(baseline, str) and baseline == "mean"


def baseline_column(models: Iterable[str], baseline: Any, measures: list[Measure]) -> str | None:
    if baseline is None or (is_the_mean(baseline) and all(m.takes_bounds for m in measures)):
        return None  # one guess is no interval
    return baseline_name(models, is_the_mean(baseline))


def baseline_name(models: Iterable[str], by_mean: bool = True) -> str:
    name = "baseline (mean)" if by_mean else "baseline"
    while name in models:
        name += "'"
    return name


def mean_in_words(guesses: list[Array], by: Any) -> str:
    means = ", ".join(map(number, np.ravel(guesses[0][0, 0])))
    return f"the mean of these actual values ({means})" if by is None else "its own group's mean"


def score_all(
    measures: list[Measure],
    groups: Groups,
    stacks: dict[str, list[Array]],
    mean_column: str | None,
    options: dict[str, Any],
) -> tuple[Array, dict[tuple[str, str], Exception]]:
    """A row for each metric and group, and a column for each model. Then why any cell is NaN."""
    values, problems = np.empty((len(measures), groups.count, len(stacks))), {}
    for measure, table in zip(measures, values, strict=True):
        is_known = measure.ours and measure.function in OF_THE_MEAN
        for at, (name, stack) in enumerate(stacks.items()):
            try:
                if is_known and name == mean_column and groups.vary:
                    table[:, at], problem = OF_THE_MEAN[measure.function]
                else:
                    own = options_for(name, measure, options)
                    table[:, at], problem = groups.score(measure, stack, **own)
            except rm.Undefined as lacking:
                table[:, at], problem = np.nan, lacking
            if problem:
                problems[measure.name, name] = problem
    return values.reshape(-1, len(stacks)), problems


def row_names(measures: list[Measure], labels: pd.Index | None, by: Any) -> pd.Index:
    metrics = pd.Index([measure.name for measure in measures])
    if labels is None:
        return metrics
    places = np.indices((len(metrics), len(labels))).reshape(2, -1)
    levels = ["metric", getattr(by, "name", None) or "group"]
    return pd.MultiIndex([metrics, labels], places, names=levels)


def group_histories(y_train: Any, labels: pd.Index) -> list[Any]:
    """Each group's own training values. One scale for many series would make MASE meaningless."""
    if isinstance(y_train, pd.api.typing.SeriesGroupBy):
        y_train = {label: values.to_numpy() for label, values in y_train}
    if not isinstance(y_train, Mapping):
        raise Refusal(
            'With by=, each group needs its own history: y_train=train.groupby("shop")["sales"], '
            "or a dict. If the groups are parts of one series, pass "
            "y_train=dict.fromkeys(labels, history)."
        )
    if lacking := [label for label in labels if label not in y_train]:
        raise Refusal(f"y_train has no history for {listed(lacking, 5)}. Give each group one.")
    return [y_train[label] for label in labels]
