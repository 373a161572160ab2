"""Metrics for a forecast that says how sure it is: an interval, or many possible outcomes."""

import numpy as np

from regmetrics_lessons.display import InputError

from .averages import mean
from .engine.definition import metric
from .engine.inputs import Array, Weights, check_option, refuse
from .engine.steps import step


def check_interval(y_true: Array, y_pred: Array, confidence: float = 0.9) -> None:
    check_option("confidence", confidence, 0, 1)
    if confidence == 1:
        raise InputError("confidence is 1, so a miss would cost without limit. Pass less than 1.")
    lower, upper = y_pred.T
    advice = (
        "That lower end is above its upper end. Put the lower column first or, if the two cross "
        "only here and there, pass np.sort(y_pred, axis=1)."
    )
    refuse(lower > upper, lower, "y_pred", advice)


@metric(name="Coverage", predicts="interval", range=(0, 1), check=check_interval)
def interval_coverage(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The share of actual values inside their interval. It should be near the share promised.

    >>> interval_coverage([10, 20], [[8, 12], [22, 30]])
    0.5
    """
    lower, upper = y_pred.T  # the two columns
    inside = step("inside", (lower <= y_true) & (y_true <= upper))  # True counts as 1
    return step("coverage", mean(inside, weights))


@metric(name="Interval width", predicts="interval", check=check_interval)
def mean_interval_width(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """How wide the intervals are on average. The actual values play no part.

    >>> mean_interval_width([10, 20], [[8, 12], [22, 30]])
    6.0
    """
    lower, upper = y_pred.T  # the two columns
    width = step("width", upper - lower)
    return step("mean width", mean(width, weights))


@metric(name="Interval score", best="lowest", predicts="interval", check=check_interval)
def mean_interval_score(
    y_true: Array, y_pred: Array, weights: Weights, *, confidence: float = 0.9
) -> float:
    """The width, plus a charge for how far the actual value lies outside (Winkler's score).

    >>> mean_interval_score([10, 20], [[8, 12], [22, 30]], confidence=0.5)
    10.0
    """
    lower, upper = y_pred.T  # the two columns
    width = step("width", upper - lower)
    outside = step("outside by", np.maximum(lower - y_true, 0) + np.maximum(y_true - upper, 0))
    price = step("price of each unit outside", 2 / (1 - confidence))  # dearer, the surer you were
    score = step("score", width + price * outside)
    return step("interval score", mean(score, weights))


@metric(name="CRPS", best="lowest", predicts="draws")
def mean_crps(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """How far the draws miss, less half of how far they lie from each other. One draw gives MAE.

    >>> mean_crps([10], [[8, 12]])
    1.0
    """
    error = y_true[:, np.newaxis] - y_pred  # a column for each draw
    miss = step("mean miss of a draw", np.abs(error).mean(axis=1))
    # Two draws picked at random lie apart by each gap that has one below it and one above.
    gaps = np.diff(np.sort(y_pred, axis=1), axis=1)
    below = np.arange(1, y_pred.shape[1]) / y_pred.shape[1]  # the share of draws below each gap
    apart = step("mean distance between draws", gaps @ (2 * below * (1 - below)))
    score = step("score", miss - apart / 2)
    return step("CRPS", mean(score, weights))
