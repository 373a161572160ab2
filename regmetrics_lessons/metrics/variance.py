"""Scores that set a model against the spread of the actual values."""

import numpy as np

from .averages import mean, minus_its_mean
from .engine.definition import Undefined, metric
from .engine.inputs import LIMIT, Array, Weights, check_option
from .engine.steps import step


def need_spread(spread: float, values: Array, which: str = "actual") -> None:
    """A score that divides by a spread has no answer without one."""
    if np.count_nonzero(spread == 0):
        cause = "there is only one row" if len(values) == 1 else f"the {which} values are all equal"
        raise Undefined(f"{cause}, so there is no spread to divide by. Use MAE or RMSE instead.")


def check_n_features(y_true: Array, y_pred: Array, n_features: int) -> None:
    check_option("n_features", n_features, 0, LIMIT, whole=True)


@metric(name="R²", range=(-np.inf, 1), best="highest", by_variance=True, vectorized=True)
def r2_score(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """The share of the baseline's squared error that the model removes.

    >>> r2_score([2, 4, 6], [3, 4, 5])
    0.75
    """
    squared = step("squared error", (y_true - y_pred) ** 2)
    # The baseline always guesses the mean, so its error is actual minus mean.
    baseline = step("baseline's squared error", minus_its_mean(y_true, weights) ** 2)
    model_mse = step("model's MSE", mean(squared, weights))
    baseline_mse = step("baseline's MSE", mean(baseline, weights))
    need_spread(baseline_mse, y_true)
    return step("R²", 1 - model_mse / baseline_mse)


@metric(
    name="Adjusted R²",
    range=(-np.inf, 1),
    best="highest",
    by_variance=True,
    check=check_n_features,
    vectorized=True,
)
def adjusted_r2_score(y_true: Array, y_pred: Array, weights: Weights, *, n_features: int) -> float:
    """Training R², less what fitting `n_features` columns would gain by chance.

    >>> adjusted_r2_score([2, 4, 6], [3, 4, 5], n_features=1)
    0.5
    """
    n = len(y_true)
    r2 = r2_score.formula(y_true, y_pred, weights)  # all the steps of R²
    spare = step("rows to spare", n - n_features - 1)  # each column and the intercept use one up
    if spare < 1:
        raise Undefined(f"it needs at least {n_features + 2} rows. Use R² on unseen rows instead.")
    return step("adjusted R²", 1 - (1 - r2) * (n - 1) / spare)


@metric(
    name="Explained variance", range=(-np.inf, 1), best="highest", by_variance=True, vectorized=True
)
def explained_variance_score(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """What R² would be with the model's bias taken out.

    >>> explained_variance_score([2, 4, 6], [102, 104, 106])
    1.0
    """
    error = step("error", y_true - y_pred)
    # Taking away the mean error is the only difference from R².
    scatter = step("(error − its mean)²", minus_its_mean(error, weights) ** 2)
    spread = step("(actual − its mean)²", minus_its_mean(y_true, weights) ** 2)
    error_variance = step("variance of the errors", mean(scatter, weights))
    variance = step("variance of the actual values", mean(spread, weights))
    need_spread(variance, y_true)
    return step("explained variance", 1 - error_variance / variance)


@metric(name="Squared correlation", range=(0, 1), best="highest", vectorized=True)
def squared_correlation(y_true: Array, y_pred: Array, weights: Weights) -> float:
    """How closely the points follow some straight line, whether or not it is the right one.

    >>> round(squared_correlation([2, 4, 6], [30, 20, 10]), 6)
    1.0
    """
    actual = step("actual − its mean", minus_its_mean(y_true, weights))
    predicted = step("predicted − its mean", minus_its_mean(y_pred, weights))
    product = step("product", actual * predicted)  # positive where both are high, or both low
    covariance = step("covariance", mean(product, weights))
    variance_a = step("variance of the actual values", mean(actual**2, weights))
    variance_p = step("variance of the predictions", mean(predicted**2, weights))
    need_spread(variance_a, y_true)
    need_spread(variance_p, y_pred, "predicted")
    r = step("correlation", covariance / (np.sqrt(variance_a) * np.sqrt(variance_p)))
    return np.minimum(step("squared correlation", r**2), 1.0)  # rounding must not take it past 1
