"""The metrics, one file for each family of formulas."""

from .absolute import max_error, mean_absolute_error, mean_error, median_absolute_error
from .definition import Metric, Undefined, UndefinedMetricWarning
from .deviance import mean_gamma_deviance, mean_poisson_deviance, mean_tweedie_deviance
from .explanation import explain
from .logarithmic import mean_squared_log_error, root_mean_squared_log_error
from .percentage import (
    mean_absolute_percentage_error,
    symmetric_mean_absolute_percentage_error,
    weighted_absolute_percentage_error,
)
from .scaled import mean_absolute_scaled_error, root_mean_squared_scaled_error
from .shaped import mean_huber_loss, mean_pinball_loss
from .skill import d2_absolute_error_score, d2_pinball_score, d2_tweedie_score
from .source import show_source
from .squared import mean_squared_error, root_mean_squared_error
from .variance import adjusted_r2_score, explained_variance_score, r2_score, squared_correlation

# In the order that the course teaches them.
CORE: list[Metric[...]] = [
    mean_error,
    mean_absolute_error,
    mean_squared_error,
    root_mean_squared_error,
    median_absolute_error,
    max_error,
    r2_score,
    explained_variance_score,
    squared_correlation,
    adjusted_r2_score,
    mean_squared_log_error,
    root_mean_squared_log_error,
]
METRICS: list[Metric[...]] = [
    *CORE,
    mean_absolute_percentage_error,
    symmetric_mean_absolute_percentage_error,
    weighted_absolute_percentage_error,
    mean_absolute_scaled_error,
    root_mean_squared_scaled_error,
    mean_pinball_loss,
    mean_huber_loss,
    mean_poisson_deviance,
    mean_gamma_deviance,
    mean_tweedie_deviance,
    d2_absolute_error_score,
    d2_pinball_score,
    d2_tweedie_score,
]

__all__ = [
    "CORE",
    "METRICS",
    "Metric",
    "Undefined",
    "UndefinedMetricWarning",
    "adjusted_r2_score",
    "d2_absolute_error_score",
    "d2_pinball_score",
    "d2_tweedie_score",
    "explain",
    "explained_variance_score",
    "max_error",
    "mean_absolute_error",
    "mean_absolute_percentage_error",
    "mean_absolute_scaled_error",
    "mean_error",
    "mean_gamma_deviance",
    "mean_huber_loss",
    "mean_pinball_loss",
    "mean_poisson_deviance",
    "mean_squared_error",
    "mean_squared_log_error",
    "mean_tweedie_deviance",
    "median_absolute_error",
    "r2_score",
    "root_mean_squared_error",
    "root_mean_squared_log_error",
    "root_mean_squared_scaled_error",
    "show_source",
    "squared_correlation",
    "symmetric_mean_absolute_percentage_error",
    "weighted_absolute_percentage_error",
]
