"""D² scores: the idea of R², for any loss."""

from typing import Any

import numpy as np

from .averages import mean, median, minus_its_mean, quantile
from .definition import Undefined, metric
from .inputs import Array, Weights
from .shaped import check_alpha, pinball
from .steps import step
from .tweedie import check_domain, deviance
from .variance import need_spread


def share_removed(model: Array, baseline: Array, weights: Weights) -> float:
    """The share of the baseline's loss that the model removes."""
    model_loss = step("model's mean loss", mean(model, weights))
    baseline_loss = step("baseline's mean loss", mean(baseline, weights))
    if baseline_loss == 0:
        raise Undefined("one guess for every row has no loss at all. Use the loss itself instead.")
    return step("D²", 1 - model_loss / baseline_loss)


D2: dict[str, Any] = {"unit": "none", "range": (-np.inf, 1), "best": "highest", "lesson": 12}


@metric(
    **D2,
    name="D² absolute error",
    formula=r"1-\frac{\text{MAE}}{\text{MAE of the median}}",
    rewards="predicting the median",
    trap="It is on a different scale from R², and usually lower for a useful model.",
)
def d2_absolute_error_score(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The share of the baseline's absolute error that the model removes.

    >>> d2_absolute_error_score([2, 4, 6], [3, 4, 5])
    0.5
    """
    need_spread(np.ptp(y_true), y_true)
    guess = step("baseline's guess", median(y_true, weights))  # the best one guess under MAE
    model = step("model's loss", np.abs(y_true - y_pred))
    baseline = step("baseline's loss", np.abs(y_true - guess))
    return share_removed(model, baseline, weights)  # 1 − model's mean / baseline's mean


@metric(
    **D2,
    name="D² pinball",
    formula=r"1-\frac{\text{pinball loss}}{\text{that of the }\alpha\text{ quantile}}",
    rewards="predicting the α quantile",
    trap="With α near 0 or 1, the baseline rests on very few rows.",
    check=check_alpha,
)
def d2_pinball_score(
    y_true: Array, y_pred: Array, weights: Weights, *, alpha: float = 0.5
) -> float:
    """The share of the baseline's pinball loss that the model removes.

    >>> d2_pinball_score([2, 4, 6], [3, 5, 7], alpha=0.75)
    0.5
    """
    need_spread(np.ptp(y_true), y_true)
    guess = step("baseline's guess", quantile(y_true, alpha, weights))  # the best one guess
    model = step("model's loss", pinball(y_true - y_pred, alpha))
    baseline = step("baseline's loss", pinball(y_true - guess, alpha))
    return share_removed(model, baseline, weights)  # 1 − model's mean / baseline's mean


@metric(
    **D2,
    name="D² Tweedie",
    formula=r"1-\frac{\text{deviance}}{\text{deviance of the mean}}",
    rewards="predicting the mean",
    trap="Each power asks a different question, so say which one you used.",
    check=check_domain,
)
def d2_tweedie_score(y_true: Array, y_pred: Array, weights: Weights, *, power: float = 0) -> float:
    """The share of the baseline's deviance that the model removes. At power 0, this is R².

    >>> d2_tweedie_score([2, 4, 6], [3, 4, 5])
    0.75
    """
    need_spread(np.ptp(y_true), y_true)
    guess = step("baseline's guess", mean(y_true, weights))  # the best one guess at any power
    if power != 0 and guess <= 0:
        raise Undefined("the mean is not above 0, so it cannot be the baseline. Use R² instead.")
    guesses, guess_error = np.full_like(y_true, guess), minus_its_mean(y_true, weights)
    model = step("model's loss", deviance(y_true, y_pred, y_true - y_pred, power))
    baseline = step("baseline's loss", deviance(y_true, guesses, guess_error, power))
    return share_removed(model, baseline, weights)  # 1 − model's mean / baseline's mean
