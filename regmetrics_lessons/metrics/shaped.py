"""Losses whose shape you choose, to match what a miss really costs."""

import numpy as np

from .averages import mean
from .definition import metric
from .inputs import LIMIT, Array, Weights, check_option
from .steps import step


def check_alpha(y_true: Array, y_pred: Array, alpha: float) -> None:
    check_option("alpha", alpha, 0, 1)


def check_delta(y_true: Array, y_pred: Array, delta: float) -> None:
    check_option("delta", delta, 1 / LIMIT, LIMIT)


def pinball(error: Array, alpha: float) -> Array:
    """Each unit too low costs alpha. Each unit too high costs 1 − alpha."""
    return np.maximum(alpha * error, (alpha - 1) * error)


@metric(
    name="Pinball loss",
    formula=r"\text{mean}(\max(\alpha e,(\alpha-1)e))",
    unit="the target's",
    rewards="predicting the α quantile",
    trap="Scores at different values of α cannot be compared.",
    lesson=11,
    check=check_alpha,
)
def mean_pinball_loss(
    y_true: Array, y_pred: Array, weights: Weights, *, alpha: float = 0.5
) -> float:
    """The average cost of a miss, when too low and too high have different prices.

    >>> mean_pinball_loss([10, 10], [6, 14], alpha=0.75)
    2.0
    """
    error = step("error", y_true - y_pred)  # positive where the prediction is too low
    # alpha * error where too low, and (1 - alpha) * -error where too high
    loss = step("loss", pinball(error, alpha))
    return step("pinball loss", mean(loss, weights))


@metric(
    name="Huber loss",
    formula=r"\text{mean}\left(c(\lvert e\rvert-c/2)\right),\quad c=\min(\lvert e\rvert,\delta)",
    unit="the target's, squared",
    rewards="a guess like the mean for large δ, and like the median for small δ",
    trap="δ is in the target's unit, so the default of 1 rarely suits your data.",
    lesson=11,
    sklearn=False,
    check=check_delta,
)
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
