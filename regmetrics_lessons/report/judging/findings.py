"""What stands out about each model, and the lesson that explains it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.display import counted, number, percent
from regmetrics_lessons.lessons import LESSONS
from regmetrics_lessons.metrics import Array

from ..reading.number_columns import kept_rows
from ..scoring.all_models import Scored, Scoring
from ..scoring.stacked_groups import group_means
from .evidence import clues_in, find_units, margin, variance_of_total
from .lead import FEWEST_TO_COMPARE

FEWEST_FOR_A_FINDING = 5


class Finding(NamedTuple):
    title: str
    advice: str
    lesson: int
    warning: str = ""  # for the opening; {model} and {said} are filled in
    models: dict[str, str] = {}  # what was found for each model that it concerns

    def __str__(self) -> str:
        each = [f"For {name}, {said}." for name, said in self.models.items()]
        return " ".join([f"{self.title}.", *each, self.advice, f"({LESSONS[self.lesson]})"])


def leans(scoring: Scoring, values: Array, keep: np.ndarray) -> bool:
    """Whether the mean of the values lies further from 0 than luck would take it."""
    # Streaks mislead about a lean far sooner than about a lead, so a mild sign of them is enough.
    clues = [c._replace(expected=c.expected or c.in_order) for c in clues_in(scoring.data, keep)]
    units = find_units(clues, values, fewest_blocks=2)
    ways = [each.codes for each in units] or [np.arange(len(values))]
    # 98%, because in a short series even two blocks share some luck.
    return abs(values.sum()) > margin(
        [(variance_of_total(values, codes), codes) for codes in ways], 0.98
    )


def standing_apart(error: Array) -> np.ndarray:
    """The places of a few misses that dwarf the rest, and make most of the squared error."""
    count, squared = len(error), error**2
    if count < FEWEST_FOR_A_FINDING or not squared.any():
        return np.empty(0, dtype=int)
    ordered = np.sort(squared)
    worst, rest = ordered[::-1][: count // 5], ordered.cumsum()[-2::-1][: count // 5]
    apart = np.flatnonzero(worst > 5**2 * rest / (count - 1 - np.arange(len(worst))))
    most = np.flatnonzero(rest < squared.sum() / 2)
    if not (len(apart) and len(most)) or most[0] > max(apart[-1], count // 50 - 1):
        return np.empty(0, dtype=int)
    return np.flatnonzero(squared >= worst[max(apart[-1], most[0])])


def perfect(scoring: Scoring, model: Scored) -> str | None:
    """Every error is 0, or many are: as when past forecasts were overwritten with the facts."""
    if model.scores["Max error"] == 0:
        return "every error is 0"
    exact = model.actual == model.predicted
    if (count := np.count_nonzero(model.actual[exact])) < max(3, len(exact) / 10):
        return None
    misses = (model.actual - model.predicted)[~exact]
    # Small whole numbers are often hit exactly, but then the misses repeat too.
    varied = len(np.unique(abs(misses))) > max(0.8 * len(misses), 4)
    return f"the error is exactly 0 in {count:,} of {len(exact):,} rows" if varied else None


def worse_than_mean(scoring: Scoring, model: Scored) -> str | None:
    return f"R² is {number(model.scores['R²'])}" if model.scores["R²"] < -1e-9 else None


def flattered_by_levels(scoring: Scoring, model: Scored) -> str | None:
    series = scoring.data.layout.series
    if not scoring.by_series or series is None:
        return None
    codes = kept_rows(series.codes, model.keep)
    theirs = np.bincount(codes, (model.actual - group_means(model.actual, codes)) ** 2)
    ours = np.bincount(codes, (model.actual - model.predicted) ** 2)
    if not theirs.any() or theirs.sum() > 0.5 * model.actual.var() * len(codes):
        return None
    within = number(1 - ours.sum() / theirs.sum())
    said = f"R² falls from {number(model.scores['R²'])} to {within} against each series' own mean"
    if below := int(np.sum(ours > theirs)):
        said += f", and is below 0 in {below:,} of the {len(np.unique(codes)):,} series"
    return said


def few_rows_dominate(scoring: Scoring, model: Scored) -> str | None:
    error = model.actual - model.predicted
    if not model.scores["Max error"] or not len(few := standing_apart(error)):
        return None
    share = np.sum(error[few] ** 2) / np.sum(error**2)
    return f"{percent(share)} comes from {counted(len(few), 'row')} of {len(error):,}"


def biased(scoring: Scoring, model: Scored) -> str | None:
    """A lean that is big enough to matter, is more than luck, and is not a few rows' doing."""
    bias, mse = model.scores["Mean error"], model.scores["MSE"]
    on_purpose = scoring.deciding.metric is rm.mean_pinball_loss
    if on_purpose or len(model.actual) < FEWEST_FOR_A_FINDING or bias**2 <= 0.05 * mse:
        return None
    error, keep = model.actual - model.predicted, model.keep.copy()
    few = standing_apart(error)
    keep[np.flatnonzero(keep)[few]] = False
    error = np.delete(error, few)
    if error.mean() * bias <= 0 or error.mean() ** 2 <= 0.05 * np.mean(error**2):
        return None
    if not leans(scoring, error, keep):
        return None
    return (
        f"too {'low' if bias > 0 else 'high'} by {number(abs(bias))} on average, which makes "
        f"{percent(bias**2 / mse)} of its squared error"
    )


def small_actuals(scoring: Scoring, model: Scored) -> str | None:
    mape, wape = model.scores["MAPE"], model.scores["WAPE"]
    return f"MAPE is {number(mape)} but WAPE is {number(wape)}" if mape > 3 * wape > 0 else None


def miscovered(scoring: Scoring) -> Iterator[tuple[str, str]]:
    for model, level, keep, inside, _ in scoring.intervals:
        if level and len(inside) >= FEWEST_TO_COMPARE:
            gap = abs(inside.mean() - level)
            by_luck = 2 * math.sqrt(level * (1 - level) / len(inside))
            if gap > max(0.03, by_luck) and leans(scoring, inside - level, keep):
                yield model, f"the {level * 100:g}% interval holds {percent(inside.mean())}"


CHECKS = {
    perfect: Finding(
        "Perfect predictions",
        "Check that the actual values did not leak in.",
        7,
        "for {model}, {said}, so the answers may have leaked in",
    ),
    worse_than_mean: Finding(
        "Worse than the mean",
        "Guessing the mean has less squared error.",
        5,
        "{model} has more squared error than guessing the mean",
    ),
    flattered_by_levels: Finding(
        "R² over all series is no measure of skill",
        "Knowing each series' level is enough to make it high.",
        17,
    ),
    few_rows_dominate: Finding(
        "A few rows make most of the squared error",
        "Are those bad records, or misses that matter? They sway RMSE and R² far more than MAE.",
        3,
        "a few rows make most of the squared error of {model}",
    ),
    biased: Finding(
        "A bias",
        "Explained variance forgives a steady offset, and R² does not.",
        6,
        "{model} is {said}",
    ),
    small_actuals: Finding("Small actual values inflate MAPE", "WAPE or MAE is steadier here.", 10),
}


def find_all(scoring: Scoring) -> Iterator[Finding]:
    models = scoring.models
    for check, finding in CHECKS.items():
        if found := {name: said for name, m in models.items() if (said := check(scoring, m))}:
            yield finding._replace(models=found)
    if found := dict(miscovered(scoring)):
        warning = "for {model}, {said} of the actual values"
        advice = "That is its share of the actual values, and luck does not explain the gap."
        yield Finding("An interval does not cover what it claims", advice, 16, warning, found)
    if not models:
        return
    actual = scoring.data.actual[np.logical_or.reduce([model.keep for model in models.values()])]
    if zeros := int(np.count_nonzero(actual == 0)):
        advice = f"It divides by the actual value, which is 0 in {counted(zeros, 'row')}."
        yield Finding("Zeros rule out MAPE", f"{advice} Use WAPE or MAE.", 10)
    if logless := [name for name, model in models.items() if np.isnan(model.scores["RMSLE"])]:
        title = f"Values of −1 or less rule out MSLE and RMSLE for {', '.join(logless)}"
        yield Finding(title, "They have no logarithm.", 8)
    if actual.min() == actual.max():
        yield Finding("The actual values do not vary", "R² has nothing to explain.", 5)
