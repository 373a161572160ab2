"""Telling a small result from rounding noise, such as −2.2e−16 for a mean error of 0.

What counts as small depends on the metric's unit. So move the predictions in their last digits,
and see whether that changes the result by more than the result itself.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from regmetrics_lessons.display import NOISE

from .inputs import Array


def could_be_noise(values: Any) -> Any:
    return (values != 0) & (np.abs(values) < 0.001)


def nudged(y_true: Array, y_pred: Array) -> Array:
    """The predictions, each raised a little differently, so that no pattern in them cancels."""
    size = np.maximum(np.abs(y_true.T), np.abs(y_pred.T))
    return y_pred + (NOISE * size * np.random.default_rng(0).uniform(0.5, 2, len(y_true))).T


def is_noise(values: Any, after_nudge: Any) -> Any:
    return could_be_noise(values) & (np.abs(values) < np.abs(after_nudge - values))


def denoised(
    value: float, score: Callable[[Array, Array], float], y_true: Array, y_pred: Array
) -> float:
    """`value`, which is `score(y_true, y_pred)`, or 0 if it is only rounding noise."""
    noise = could_be_noise(value) and is_noise(value, score(y_true, nudged(y_true, y_pred)))
    return 0.0 if noise else value
