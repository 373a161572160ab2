"""Metrics that take each miss at face value."""

import numpy as np

from .averages import mean, median
from .definition import metric
from .inputs import Array, Weights
from .steps import step


@metric(
    name="Mean error",
    formula=r"\text{mean}(e)",
    unit="the target's",
    range=(-np.inf, np.inf),
    best="nearest zero",
    rewards="misses that balance",
    trap="Misses above and below cancel, so a wild model can score 0.",
    lesson=1,
    sklearn=False,
)
def mean_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """Which way the predictions lean. Positive means that they are too low on average.

    >>> mean_error([10, 20, 30], [12, 18, 21])
    3.0
    """
    error = step("error", y_true - y_pred)  # actual minus predicted
    return step("mean error", mean(error, weights))  # plus and minus cancel here


@metric(
    name="MAE",
    formula=r"\text{mean}(\lvert e\rvert)",
    unit="the target's",
    rewards="predicting the median",
    trap="Many small misses and one disaster can score the same.",
    lesson=1,
)
def mean_absolute_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The average size of a miss, whichever way it goes.

    >>> mean_absolute_error([10, 20, 30], [12, 18, 22])
    4.0
    """
    error = step("error", y_true - y_pred)  # actual minus predicted
    size = step("absolute error", np.abs(error))  # no sign, so nothing cancels
    return step("MAE", mean(size, weights))


@metric(
    name="Median AE",
    formula=r"\text{median}(\lvert e\rvert)",
    unit="the target's",
    rewards="getting half of the rows close",
    trap="Almost half of the predictions can be as bad as you like without changing it.",
    lesson=3,
)
def median_absolute_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The middle miss: at least half of the predictions are this close or closer.

    >>> median_absolute_error([10, 20, 30], [11, 18, 900])
    2.0
    """
    error = step("error", y_true - y_pred)
    size = step("absolute error", np.abs(error))
    return step("median absolute error", median(size, weights))  # sort, and take the middle


@metric(
    name="Max error",
    formula=r"\max(\lvert e\rvert)",
    unit="the target's",
    rewards="predicting the midrange",
    trap="One row decides it, and it tends to grow as you add rows.",
    lesson=3,
)
def max_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The worst miss.

    >>> max_error([10, 20, 30], [12, 18, 21])
    9.0
    """
    error = step("error", y_true - y_pred)
    size = step("absolute error", np.abs(error))  # the worst miss can be on either side
    return step("maximum error", np.max(size))
