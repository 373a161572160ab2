"""D² scores: the idea of R², for any loss."""

import numpy as np

from .averages import mean, median, quantile
from .deviance import check_domain, mean_tweedie_deviance
from .engine.definition import Undefined, metric
from .engine.inputs import Array, Weights
from .engine.steps import step
from .shaped import check_alpha, mean_pinball_loss
from .variance import need_spread, r2_score


@metric(name="D² absolute error", best="highest", range=(-np.inf, 1))
def d2_absolute_error_score(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The share of the baseline's absolute error that the model removes.

    >>> d2_absolute_error_score([2, 4, 6], [3, 4, 5])
    0.5
    """
    guess = step("baseline's guess", median(y_true, weights))  # the best one guess under MAE
    model = step("model's loss", np.abs(y_true - y_pred))
    baseline = step("baseline's loss", np.abs(y_true - guess))
    model_loss = step("model's mean loss", mean(model, weights))
    baseline_loss = step("baseline's mean loss", mean(baseline, weights))
    need_spread(baseline_loss, y_true)
    return step("D²", 1 - model_loss / baseline_loss)


@metric(name="D² pinball", best="highest", range=(-np.inf, 1), check=check_alpha)
def d2_pinball_score(
    y_true: Array, y_pred: Array, weights: Weights, *, alpha: float = 0.5
) -> float:
    """The share of the baseline's pinball loss that the model removes.

    >>> d2_pinball_score([2, 4, 6], [3, 5, 7], alpha=0.75)
    0.5
    """
    need_spread(np.ptp(y_true), y_true)
    guess = step("baseline's guess", quantile(y_true, alpha, weights))  # the best one guess
    guesses = np.full(len(y_true), guess)
    model = mean_pinball_loss(y_true, y_pred, sample_weight=weights, alpha=alpha)
    baseline = mean_pinball_loss(y_true, guesses, sample_weight=weights, alpha=alpha)
    model_loss = step("model's pinball loss", model)
    baseline_loss = step("baseline's pinball loss", baseline)
    if baseline_loss == 0:
        raise Undefined("one guess for every row has no loss at all. Use the loss itself instead.")
    return step("D²", 1 - model_loss / baseline_loss)


@metric(name="D² Tweedie", best="highest", range=(-np.inf, 1), check=check_domain)
def d2_tweedie_score(y_true: Array, y_pred: Array, weights: Weights, *, power: float = 0) -> float:
    """The share of the baseline's deviance that the model removes. At power 0, this is R².

    >>> d2_tweedie_score([2, 4, 6], [3, 4, 5])
    0.75
    """
    if power == 0:
        return r2_score.formula(y_true, y_pred, weights)  # all the steps of R²
    need_spread(np.ptp(y_true), y_true)
    guess = step("baseline's guess", mean(y_true, weights))  # the best one guess at any power
    if guess <= 0:
        raise Undefined("the mean is not above 0, so it cannot be the baseline. Use R² instead.")
    guesses = np.full(len(y_true), guess)
    model = mean_tweedie_deviance(y_true, y_pred, sample_weight=weights, power=power)
    baseline = mean_tweedie_deviance(y_true, guesses, sample_weight=weights, power=power)
    model_loss = step("model's deviance", model)
    baseline_loss = step("baseline's deviance", baseline)
    need_spread(max(baseline_loss, 0), y_true)  # values can differ too little to leave a loss
    return step("D²", 1 - model_loss / baseline_loss)
