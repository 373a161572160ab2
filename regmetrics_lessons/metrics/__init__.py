"""The metrics, one file for each family of formulas.

The pieces that the formulas are built from are here too, so that a copy of one needs one import.
"""
# ruff: noqa: F401

from typing import TYPE_CHECKING

from regmetrics_lessons.display import without_noise

from .absolute import max_error, mean_absolute_error, mean_error, median_absolute_error
from .averages import mean, median, minus_its_mean, quantile
from .deviance import mean_gamma_deviance, mean_poisson_deviance, mean_tweedie_deviance
from .engine.definition import Metric, Undefined, UndefinedMetricWarning, metric
from .engine.explanation import explain
from .engine.inputs import Array, Weights
from .engine.source import show_source
from .engine.steps import step
from .logarithmic import mean_squared_log_error, root_mean_squared_log_error
from .percentage import (
    mean_absolute_percentage_error,
    symmetric_mean_absolute_percentage_error,
    weighted_absolute_percentage_error,
)
from .scaled import (
    mean_absolute_scaled_error,
    need_change,
    normalized_root_mean_squared_error,
    root_mean_squared_scaled_error,
)
from .shaped import mean_huber_loss, mean_pinball_loss
from .skill import d2_absolute_error_score, d2_pinball_score, d2_tweedie_score
from .squared import mean_squared_error, root_mean_squared_error
from .uncertainty import interval_coverage, mean_crps, mean_interval_score, mean_interval_width
from .variance import (
    adjusted_r2_score,
    explained_variance_score,
    need_spread,
    r2_score,
    squared_correlation,
)

# In the order that the course teaches them.
CORE: list[Metric] = [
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
METRICS: list[Metric] = [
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
    normalized_root_mean_squared_error,
]
# These judge an interval or many draws for each row, and not one predicted value.
UNCERTAINTY: list[Metric] = [
    interval_coverage,
    mean_interval_width,
    mean_interval_score,
    mean_crps,
]

if not TYPE_CHECKING:  # a type checker cannot work this list out, so it is offered every name
    __all__ = [each.__name__ for each in [*METRICS, *UNCERTAINTY]]
    __all__ += ["CORE", "METRICS", "UNCERTAINTY", "Metric", "Undefined", "UndefinedMetricWarning"]
    __all__ += ["explain", "metric", "show_source", "step"]
