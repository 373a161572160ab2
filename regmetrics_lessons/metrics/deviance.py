"""Deviances: squared error for data whose scatter grows with its size."""

from functools import partial

from .averages import mean
from .definition import metric
from .inputs import Array, Weights
from .steps import step
from .tweedie import check_domain, deviance


@metric(
    name="Poisson deviance",
    formula=r"\text{mean}\left(2\left(y\ln\frac{y}{\hat y}-e\right)\right)",
    unit="the target's",
    rewards="predicting the mean",
    trap="Every prediction must be above 0, and one near 0 can cost a great deal.",
    lesson=12,
    check=partial(check_domain, power=1),
)
def mean_poisson_deviance(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """A loss for counts: the same miss matters less where more was expected.

    >>> mean_poisson_deviance([0, 4], [1, 4])
    1.0
    """
    error = step("error", y_true - y_pred)
    # On paper: 2 * (y_true * log(y_true / y_pred) - error), or about error**2 / y_pred.
    loss = step("deviance", deviance(y_true, y_pred, error, power=1))
    return step("Poisson deviance", mean(loss, weights))


@metric(
    name="Gamma deviance",
    formula=r"\text{mean}\left(2\left(\frac{e}{\hat y}-\ln\frac{y}{\hat y}\right)\right)",
    unit="none",
    rewards="predicting the mean",
    trap="Every actual and predicted value must be above 0.",
    lesson=12,
    check=partial(check_domain, power=2),
)
def mean_gamma_deviance(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """A loss for positive amounts: only the ratio of actual to predicted matters.

    >>> round(mean_gamma_deviance([2, 2000], [1, 1000]), 3)
    0.614
    """
    error = step("error", y_true - y_pred)
    # On paper: 2 * (error / y_pred - log(y_true / y_pred)), or about (error / y_pred)**2.
    loss = step("deviance", deviance(y_true, y_pred, error, power=2))
    return step("gamma deviance", mean(loss, weights))


@metric(
    name="Tweedie deviance",
    formula=r"\text{mean}\left(2\int_{\hat y}^{y}\frac{y-t}{t^{\text{power}}}dt\right)",
    unit="the target's, raised to 2 − power",
    rewards="predicting the mean",
    trap="Scores at different powers cannot be compared.",
    lesson=12,
    check=check_domain,
)
def mean_tweedie_deviance(
    y_true: Array, y_pred: Array, weights: Weights, *, power: float = 0
) -> float:
    """One dial from squared error (power 0) through Poisson (1) to gamma (2).

    >>> mean_tweedie_deviance([0, 4], [1, 4], power=1.5)
    2.0
    """
    error = step("error", y_true - y_pred)
    # For a small miss, about error**2 / y_pred**power.
    loss = step("deviance", deviance(y_true, y_pred, error, power))
    return step("Tweedie deviance", mean(loss, weights))
