"""Metrics that square each miss."""

import numpy as np

from .averages import mean
from .engine.definition import metric
from .engine.inputs import Array, Weights
from .engine.steps import step


@metric(name="MSE", best="lowest", vectorized=True)
def mean_squared_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The average squared miss.

    >>> mean_squared_error([10, 20], [11, 13])
    25.0
    """
    error = step("error", y_true - y_pred)
    squared = step("squared error", error**2)  # twice the miss, four times the cost
    return step("MSE", mean(squared, weights))


@metric(name="RMSE", best="lowest", vectorized=True)
def root_mean_squared_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The size of a miss, with big misses counting extra.

    >>> root_mean_squared_error([10, 20], [11, 13])
    5.0
    """
    error = step("error", y_true - y_pred)
    squared = step("squared error", error**2)  # twice the miss, four times the cost
    mse = step("MSE", mean(squared, weights))
    return step("RMSE", np.sqrt(mse))  # back in the target's unit
