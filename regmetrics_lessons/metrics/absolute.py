"""Metrics that take each miss at face value."""

import numpy as np

from .averages import mean, median
from .engine.definition import metric
from .engine.inputs import Array, Weights
from .engine.steps import step


@metric(name="Mean error", range=(-np.inf, np.inf), best="nearest zero", vectorized=True)
def mean_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """Which way the predictions lean. Positive means that they are too low on average.

    >>> mean_error([10, 20, 30], [12, 18, 21])
    3.0
    """
    error = step("error", y_true - y_pred)  # actual minus predicted
    return step("mean error", mean(error, weights))  # plus and minus cancel here


@metric(name="MAE", best="lowest", vectorized=True)
def mean_absolute_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The average size of a miss, whichever way it goes.

    >>> mean_absolute_error([10, 20, 30], [12, 18, 22])
    4.0
    """
    error = step("error", y_true - y_pred)  # actual minus predicted
    size = step("absolute error", np.abs(error))  # no sign, so nothing cancels
    return step("MAE", mean(size, weights))


@metric(name="Median AE", best="lowest", vectorized=True)
def median_absolute_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The middle miss: at least half of the predictions are this close or closer.

    >>> median_absolute_error([10, 20, 30], [11, 18, 900])
    2.0
    """
    error = step("error", y_true - y_pred)
    size = step("absolute error", np.abs(error))
    return step("median absolute error", median(size, weights))  # sort, and take the middle


@metric(name="Max error", best="lowest", vectorized=True)
def max_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The worst miss.

    >>> max_error([10, 20, 30], [12, 18, 21])
    9.0
    """
    error = step("error", y_true - y_pred)
    size = step("absolute error", np.abs(error))  # the worst miss can be on either side
    return step("maximum error", np.max(size, axis=0))
