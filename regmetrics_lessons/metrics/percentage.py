"""Metrics that measure a miss against the size of the values. All return fractions: 0.1 is 10%."""

import numpy as np

from .averages import mean
from .engine.definition import Undefined, metric
from .engine.inputs import Array, Weights
from .engine.steps import step


@metric(name="MAPE", best="lowest", vectorized=True)
def mean_absolute_percentage_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The average miss as a fraction of its actual value.

    >>> mean_absolute_percentage_error([100, 10], [125, 5])
    0.375
    """
    if not y_true.all():
        raise Undefined("an actual value is 0, and MAPE divides by it. Use WAPE or MAE instead.")
    size = step("absolute error", np.abs(y_true - y_pred))
    fraction = step("fraction of actual", size / np.abs(y_true))  # small actual, big fraction
    return step("MAPE", mean(fraction, weights))


@metric(name="sMAPE", best="lowest", range=(0, 2), vectorized=True)
def symmetric_mean_absolute_percentage_error(
    y_true: Array, y_pred: Array, weights: Weights
) -> float:
    """The average miss as a fraction of the level halfway between actual and predicted.

    >>> symmetric_mean_absolute_percentage_error([0, 10], [0, 30])
    0.5
    """
    size = step("absolute error", np.abs(y_true - y_pred))
    level = step("level", (np.abs(y_true) + np.abs(y_pred)) / 2)
    # The level is 0 only where 0 was predicted as 0. That is no miss, so it counts as 0.
    fraction = step("fraction of level", size / np.where(level == 0, 1, level))
    return step("sMAPE", mean(fraction, weights))


@metric(name="WAPE", best="lowest", vectorized=True)
def weighted_absolute_percentage_error(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """All the misses together, as a fraction of all the actual values together.

    >>> weighted_absolute_percentage_error([0, 100], [5, 80])
    0.25
    """
    size = step("absolute error", np.abs(y_true - y_pred))
    actual = step("absolute actual", np.abs(y_true))
    mae = step("MAE", mean(size, weights))
    level = step("mean absolute actual", mean(actual, weights))
    if np.any(level == 0):
        raise Undefined("every actual value is 0. Use MAE instead.")
    return step("WAPE", mae / level)  # one division, at the end, so a single 0 does no harm
