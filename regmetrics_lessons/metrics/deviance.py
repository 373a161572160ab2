"""Deviances: squared error for data whose scatter grows with its size."""

from functools import partial

import numpy as np

from regmetrics_lessons.display import InputError

from .averages import mean
from .engine.definition import metric
from .engine.inputs import Array, Weights, check_option, refuse
from .engine.steps import step
from .squared import mean_squared_error


def check_domain(y_true: Array, y_pred: Array, power: float) -> None:
    check_option("power", power, -100, 100)
    if 0 < power < 1:
        raise InputError(f"power is {power}. It cannot lie between 0 and 1: use 0, or 1 and up.")
    name = {1: "The Poisson deviance", 2: "The gamma deviance"}.get(power)  # type: ignore[call-overload]
    needs = f"{name or f'A deviance of power {power}'} needs"
    if power >= 2:
        advice = f"{needs} actual values above 0. The Poisson deviance allows 0."
        refuse(y_true <= 0, y_true, "y_true", advice)
    elif power >= 1:
        refuse(y_true < 0, y_true, "y_true", f"{needs} actual values of 0 or more. Use MSE.")
    if power != 0:
        advice = f"{needs} predictions above 0. Use a model that keeps them positive, or MSE."
        refuse(y_pred <= 0, y_pred, "y_pred", advice)


@metric(
    name="Poisson deviance", best="lowest", check=partial(check_domain, power=1), vectorized=True
)
def mean_poisson_deviance(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """A loss for counts: the same miss matters less where more was expected.

    >>> mean_poisson_deviance([0, 4], [1, 4])
    1.0
    """
    error = step("error", y_true - y_pred)
    relative = error / y_pred
    relative[relative == -1] = 0  # an actual value of 0 has no logarithm: its term counts as 0
    log_ratio = np.log1p(relative)  # log(y_true / y_pred), with less rounding
    loss = step("deviance", 2 * (y_true * log_ratio - error))
    return step("Poisson deviance", mean(loss, weights))


@metric(name="Gamma deviance", best="lowest", check=partial(check_domain, power=2), vectorized=True)
def mean_gamma_deviance(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """A loss for positive amounts: only the ratio of actual to predicted matters.

    >>> round(mean_gamma_deviance([2, 2000], [1, 1000]), 3)
    0.614
    """
    ratio = step("actual / predicted", y_true / y_pred)
    loss = step("deviance", 2 * (ratio - 1 - np.log(ratio)))  # 0 where the ratio is 1
    return step("gamma deviance", mean(loss, weights))


@metric(name="Tweedie deviance", best="lowest", check=check_domain, vectorized=True)
def mean_tweedie_deviance(
    y_true: Array, y_pred: Array, weights: Weights, *, power: float = 0
) -> float:
    """One dial from squared error (power 0) through Poisson (1) to gamma (2).

    >>> mean_tweedie_deviance([0, 4], [1, 4], power=1.5)
    2.0
    """
    named = {0.0: mean_squared_error, 1.0: mean_poisson_deviance, 2.0: mean_gamma_deviance}
    if power in named:
        return named[power].formula(y_true, y_pred, weights)  # all the steps of that metric
    q = 2 - power
    ratio = step("actual / predicted", y_true / y_pred)
    base = np.maximum(ratio, 0) if power < 0 else ratio  # only then can a ratio be negative
    with np.errstate(divide="ignore"):  # the log of 0 is minus infinity, which is right here
        curve = np.expm1(q * np.log(base))  # base**q - 1, with less rounding
    loss = step("deviance", (curve - q * (ratio - 1)) * y_pred**q * (2 / (q * (q - 1))))
    return step("Tweedie deviance", mean(loss, weights))
