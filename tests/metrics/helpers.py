import pytest

import regmetrics_lessons as rm

every_metric = pytest.mark.parametrize("metric", rm.METRICS, ids=lambda metric: metric.__name__)


def options_for(metric, **given):
    """A value for each of the metric's own keywords, none of them the default."""
    usual = {"n_features": 1, "y_train": [3, 8, 4, 9, 7], "seasonality": 2}
    usual |= {"alpha": 0.25, "delta": 2.5, "power": 1.5}
    return {name: (usual | given)[name] for name in metric.defaults}
