"""Metrics that compare logarithms, so that ratios matter more than differences."""

import numpy as np

from .averages import mean
from .engine.definition import metric
from .engine.inputs import Array, Weights, refuse
from .engine.steps import step


def above_minus_one(y_true: Array, y_pred: Array) -> None:
    advice = "log(1 + value) needs a value above −1."
    refuse(y_true <= -1, y_true, "y_true", f"{advice} For such data, use MAE or RMSE.")
    refuse(y_pred <= -1, y_pred, "y_pred", f"{advice} Clip the predictions at 0, or use RMSE.")


@metric(name="MSLE", best="lowest", check=above_minus_one, vectorized=True)
def mean_squared_log_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """MSE, after taking log(1 + value) of both the actual and the predicted values.

    >>> round(mean_squared_log_error([1000], [600]), 2)
    0.26
    """
    log_error = step("log error", np.log1p(y_true) - np.log1p(y_pred))  # log1p(x) is log(1 + x)
    squared = step("squared log error", log_error**2)
    return step("MSLE", mean(squared, weights))


@metric(name="RMSLE", best="lowest", check=above_minus_one, vectorized=True)
def root_mean_squared_log_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The size of a miss as a ratio: for values far above 1, 0.1 means roughly 10% off.

    >>> round(root_mean_squared_log_error([1000], [600]), 2)
    0.51
    """
    log_actual = step("log(1 + actual)", np.log1p(y_true))  # the 1 lets a value be 0
    log_predicted = step("log(1 + predicted)", np.log1p(y_pred))
    log_error = step("log error", log_actual - log_predicted)  # the log of their ratio
    squared = step("squared log error", log_error**2)
    msle = step("MSLE", mean(squared, weights))
    return step("RMSLE", np.sqrt(msle))
