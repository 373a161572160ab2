"""Losses whose shape you choose, to match what a miss really costs."""

import numpy as np

from .averages import mean
from .engine.definition import metric
from .engine.inputs import LIMIT, Array, Weights, check_option
from .engine.steps import step


def check_alpha(y_true: Array, y_pred: Array, alpha: float) -> None:
    check_option("alpha", alpha, 0, 1)


def check_delta(y_true: Array, y_pred: Array, delta: float) -> None:
    check_option("delta", delta, 1 / LIMIT, LIMIT)


@metric(name="Pinball loss", best="lowest", check=check_alpha, vectorized=True)
def mean_pinball_loss(
    y_true: Array, y_pred: Array, weights: Weights, *, alpha: float = 0.5
) -> float:
    """The average cost of a miss, when too low and too high have different prices.

    >>> mean_pinball_loss([10, 10], [6, 14], alpha=0.75)
    2.0
    """
    error = step("error", y_true - y_pred)  # positive where the prediction is too low
    too_low = step("too low by", np.maximum(error, 0))
    too_high = step("too high by", np.maximum(-error, 0))
    loss = step("loss", alpha * too_low + (1 - alpha) * too_high)  # each side has its own price
    return step("pinball loss", mean(loss, weights))


@metric(name="Huber loss", best="lowest", check=check_delta, vectorized=True)
def mean_huber_loss(y_true: Array, y_pred: Array, weights: Weights, *, delta: float = 1.0) -> float:
    """Half the squared error for misses up to delta, and a straight line beyond.

    >>> mean_huber_loss([0, 0], [1, 10], delta=2)
    9.25
    """
    size = step("absolute error", np.abs(y_true - y_pred))
    within = step("part up to delta", np.minimum(size, delta))
    beyond = step("part beyond", size - within)
    loss = step("loss", within**2 / 2 + delta * beyond)  # only the first part is squared
    return step("Huber loss", mean(loss, weights))
