"""Metrics that divide a miss by a scale, so that different series can be compared."""

import numpy as np

from regmetrics_lessons.display import InputError, without_noise

from .averages import mean, minus_its_mean
from .engine.definition import Undefined, metric
from .engine.inputs import LIMIT, Array, Weights, check_option
from .engine.steps import step
from .squared import mean_squared_error, root_mean_squared_error


def check_training(y_true: Array, y_pred: Array, y_train: Array, seasonality: int) -> None:
    check_option("seasonality", seasonality, 1, LIMIT, whole=True)
    if len(y_train) <= seasonality:
        raise InputError(
            f"y_train is too short for seasonality={seasonality}. "
            f"Pass at least {seasonality + 1} training values."
        )


def need_change(naive_loss: float) -> None:
    if np.any(naive_loss == 0):
        raise Undefined(
            "the training series never changes from one season to the next, so there is no "
            "naive error to divide by. Use MAE or RMSE instead."
        )


def check_over(y_true: Array, y_pred: Array, over: str) -> None:
    if over not in ("mean", "range", "spread"):
        raise InputError(f'over is {over!r}. Pass "mean", "range" or "spread".')


@metric(name="MASE", best="lowest", check=check_training, vectorized=True)
def mean_absolute_scaled_error(
    y_true: Array, y_pred: Array, weights: Weights, *, y_train: Array, seasonality: int = 1
) -> float:
    """MAE, as a multiple of the naive forecast's MAE on the training series.

    >>> mean_absolute_scaled_error([18, 20], [17, 21], y_train=[10, 12, 14, 16])
    0.5
    """
    size = step("absolute error", np.abs(y_true - y_pred))
    mae = step("MAE", mean(size, weights))
    naive_error = y_train[seasonality:] - y_train[:-seasonality]  # from repeating the last season
    naive_mae = step("naive MAE in training", mean(np.abs(naive_error)))
    need_change(naive_mae)
    return step("MASE", mae / naive_mae)


@metric(name="RMSSE", best="lowest", check=check_training, vectorized=True)
def root_mean_squared_scaled_error(
    y_true: Array, y_pred: Array, weights: Weights, *, y_train: Array, seasonality: int = 1
) -> float:
    """RMSE, as a multiple of the naive forecast's RMSE on the training series.

    >>> root_mean_squared_scaled_error([18, 20], [17, 21], y_train=[10, 12, 14, 16])
    0.5
    """
    mse = mean_squared_error.formula(y_true, y_pred, weights)  # all the steps of MSE
    naive_error = y_train[seasonality:] - y_train[:-seasonality]  # from repeating the last season
    naive_mse = step("naive MSE in training", mean(naive_error**2))
    need_change(naive_mse)
    return step("RMSSE", np.sqrt(mse / naive_mse))


@metric(name="NRMSE", best="lowest", check=check_over)
def normalized_root_mean_squared_error(
    y_true: Array, y_pred: Array, weights: Weights, *, over: str = "mean"
) -> float:
    """RMSE, as a fraction of the actual values' "mean", "range" or "spread".

    >>> normalized_root_mean_squared_error([10, 30], [11, 23])
    0.25
    """
    rmse = root_mean_squared_error.formula(y_true, y_pred, weights)  # all the steps of RMSE
    if over == "mean":
        scale = step("mean of the actual values", mean(y_true, weights))
    elif over == "range":
        scale = step("range of the actual values", np.max(y_true) - np.min(y_true))
    else:
        variance = mean(minus_its_mean(y_true, weights) ** 2, weights)
        scale = step("standard deviation of the actual values", np.sqrt(variance))
    if without_noise(scale, np.abs(y_true).max()) == 0:
        raise Undefined(f"the {over} of the actual values is 0. Use RMSE instead.")
    return step("NRMSE", rmse / abs(scale))
