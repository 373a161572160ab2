"""Each model of a report on its own rows, on the rows that all share, and in each group."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.display import Refusal, counted
from regmetrics_lessons.metrics.engine.inputs import Array, BadValue

from ..choosing.not_data import Caution
from ..choosing.predictions import Predictions
from ..reading.number_columns import kept_rows
from .deciding_metric import REPORTED, Deciding, quantiles
from .marked_table import Scorecard
from .measure import badness
from .scorecard import baseline_name, scorecard
from .stacked_groups import group_means

INTERVAL_METRICS: list[Any] = [rm.interval_coverage, rm.mean_interval_width, rm.mean_interval_score]


class Scored(NamedTuple):
    """One model, on the rows where it and the actual value are both filled in."""

    keep: np.ndarray
    actual: Array
    predicted: Array
    scores: pd.Series


class Interval(NamedTuple):
    model: str
    level: float | None
    keep: np.ndarray
    inside: np.ndarray
    scores: dict[str, float]


class Scoring:
    def __init__(self, data: Predictions, deciding: Deciding) -> None:
        self.data, self.deciding = data, deciding
        self.intervals, self.pinball = score_bounds(data)
        known = np.isfinite(data.actual)
        filled = {name: known & np.isfinite(values) for name, values in data.models.items()}
        filled = {name: keep for name, keep in filled.items() if keep.any()}
        if not (filled or self.intervals or self.pinball):
            raise Refusal(f"No row of {data.source} has both an actual value and a prediction.")
        self.shared = np.logical_and.reduce([known & bool(filled), *filled.values()])
        series = data.layout.series
        # With a row or two in each series, its own mean would be nearly the answer.
        self.by_series = series is not None and known.sum() >= 3 * len(series.categories)
        self.mean_guess = "each series' own mean" if self.by_series else "the mean"
        self.card = self._card(list(filled), self.shared) if self.shared.any() else None
        self.models = {}
        for name, keep in filled.items():
            card: Any = self.card if np.array_equal(keep, self.shared) else self._card([name], keep)
            actual, predicted = kept_rows(data.actual, keep), kept_rows(data.models[name], keep)
            self.models[name] = Scored(keep, actual, predicted, card[name])
        self.ranking: list[str] = []  # the models that the deciding metric can score, best first
        if self.card is not None:
            scores = self.card.loc[deciding.name, list(filled)].dropna()
            ranked = badness(scores, deciding.metric.facts.best).sort_values(kind="stable")
            self.ranking = list(ranked.index)

    def baseline(self, keep: np.ndarray) -> Array:
        """Always guess the mean: of the row's own series, if there are several."""
        actual, series = kept_rows(self.data.actual, keep), self.data.layout.series
        if self.by_series and series is not None:
            return group_means(actual, kept_rows(series.codes, keep))
        return np.full(len(actual), actual[0] + np.mean(actual - actual[0]))

    def _card(self, names: list[str], keep: np.ndarray) -> Scorecard:
        data, deciding = self.data, self.deciding
        actual, models = (
            kept_rows(data.actual, keep),
            {n: kept_rows(data.models[n], keep) for n in names},
        )
        everyone = models | {baseline_name(names): self.baseline(keep)}
        if self.by_series:
            card = scorecard(actual, everyone, metrics=REPORTED, baseline=None)
            card.baseline_column, card.mean_guess = baseline_name(names), self.mean_guess
        else:
            card = scorecard(actual, models, metrics=REPORTED)
        if deciding.metric not in REPORTED:
            own = self.deciding_card(everyone, keep)
            card.loc[deciding.name] = own.loc[deciding.name]
            for facts in ("directions", "titles", "reasons"):
                getattr(card, facts).update(getattr(own, facts))
        for (metric, name), problem in card.problems.items():
            if isinstance(problem, BadValue):  # name the row as the file does
                which = "actual value" if problem.name == "y_true" else "prediction"
                row = data.labels.get(name, data.labels[names[0]])[keep][problem.place[0]]
                card.reasons[metric, name] = (
                    f"the {which} at {data.label_name} {row} is {problem.value}. {problem.advice}"
                )
        return card

    def deciding_card(
        self, models: dict[str, Array], keep: np.ndarray, by: Any = None
    ) -> Scorecard:
        deciding = self.deciding
        card = scorecard(
            kept_rows(self.data.actual, keep),
            {name: deciding.inputs(predicted, keep) for name, predicted in models.items()},
            metrics={deciding.name: deciding.function},
            by=by,
            baseline=None,
            best={deciding.name: deciding.metric.facts.best},
        )
        card.titles[deciding.name] = deciding.measure().label()
        return card

    def groups(self, column: str, name: str) -> dict[str, tuple[int, dict[str, float]]]:
        """One model's rows and scores in each group."""
        model = self.models[name]
        labels = self.data.by[column][model.keep]
        card = scorecard(model.actual, model.predicted, metrics=REPORTED, by=labels, baseline=None)
        table = card["model"].unstack(0)
        if self.deciding.metric not in REPORTED:
            own = self.deciding_card({name: model.predicted}, model.keep, labels)
            table[self.deciding.name] = own.loc[self.deciding.name][name]
        sizes = labels.value_counts().to_dict()
        return {group: (sizes[group], row) for group, row in table.to_dict("index").items()}


def score_bounds(data: Predictions) -> tuple[list[Interval], dict[str, dict[float, float]]]:
    """Every interval's scores, and every quantile's pinball loss."""
    intervals: list[Interval] = []
    pinball: dict[str, dict[float, float]] = {}
    for model, bounds in data.bounds.items():
        shares = quantiles(bounds)
        pairs: dict[float | None, tuple[Array, Array]] = {
            round(1 - 2 * share, 6): (values, shares[round(1 - share, 6)])
            for share, values in reversed(shares.items())
            if share < 0.5 and round(1 - share, 6) in shares
        }
        unstated = {bound.side: values for bound, values in bounds.items() if bound.level is None}
        if unstated:
            pairs[None] = unstated["lower"], unstated["upper"]
        intervals += filter(None, (score_interval(data, model, *pair) for pair in pairs.items()))
        for share, values in shares.items():
            if (keep := np.isfinite(data.actual + values)).any():
                loss = rm.mean_pinball_loss(data.actual[keep], values[keep], alpha=share)
                pinball.setdefault(model, {})[share] = loss
    return intervals, pinball


def score_interval(data: Predictions, model: str, level: Any, ends: Any) -> Interval | None:
    if not (keep := np.isfinite(data.actual + ends[0] + ends[1])).any():
        return None
    actual, ends = data.actual[keep], np.column_stack(ends)[keep]
    if crossed := int((ends[:, 0] > ends[:, 1]).sum()):
        ends.sort(axis=1)
        said = (
            f"An interval of {model} has its lower end above its upper one in "
            f"{counted(crossed, 'row')}. They are scored the right way round."
        )
        data.cautions.append(Caution("some intervals are upside down", said))
    scores = {metric.facts.name: metric(actual, ends) for metric in INTERVAL_METRICS[:2]}
    if level:
        scores["Interval score"] = rm.mean_interval_score(actual, ends, confidence=level)
    return Interval(model, level, keep, (ends[:, 0] <= actual) & (actual <= ends[:, 1]), scores)
