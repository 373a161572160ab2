"""Seeded random inputs, against exact arithmetic and against scikit-learn."""

import pickle
import warnings

import numpy as np
import pytest
import sklearn.metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

import regmetrics_lessons as rm
from tests.metrics.exact import exact
from tests.metrics.helpers import every_metric, options_for

pytestmark = pytest.mark.filterwarnings("error")

ONE_COLUMN_IN_SKLEARN = ("max_error", "deviance", "d2_tweedie_score")


def needs_positive(metric):
    return any(word in metric.__name__ for word in ("log", "deviance", "tweedie"))


@every_metric
def test_against_exact_arithmetic(metric):
    """Values from tiny to huge, spreads and misses from wide to nearly nothing."""
    for seed in range(40):
        rng = np.random.default_rng(seed)
        n, scale, spread, miss = rng.integers(4, 10), *10.0 ** rng.uniform([-9, -7, -7], [12, 0, 0])
        y_true = scale * np.exp(spread * rng.normal(size=n))
        if not needs_positive(metric) and seed % 3 == 0:
            y_true *= rng.choice([-1, 1], n)
        y_pred = y_true * np.exp(miss * rng.normal(size=n))
        repeats = rng.permutation([0, *rng.integers(1, 4, n - 1)]) if seed % 2 else np.ones(n, int)
        weights = 0.05 * repeats if seed % 2 else None
        options = options_for(metric)
        score = metric(y_true, y_pred, sample_weight=weights, **options)
        right = exact(metric.__name__, y_true, y_pred, repeats, **options)
        slack = 1e-13 if metric.facts.best == "highest" else 0  # these are 1 minus something
        if "log" in metric.__name__:  # and these subtract two rounded logarithms
            slack = 1e-14 if metric is rm.root_mean_squared_log_error else 2e-14 * right**0.5
        # A deviance subtracts nearly equal terms, and loses a digit for each that the two share.
        is_deviance = needs_positive(metric) and "log" not in metric.__name__
        digits = max(1e-11, 1e-14 / min(spread, miss)) if is_deviance else 1e-11
        slack = max(slack, digits) if metric is rm.d2_tweedie_score else slack
        assert score == pytest.approx(right, rel=digits, abs=slack), seed
        assert type(score) is float
        assert metric.facts.range[0] <= score <= metric.facts.range[1]


@pytest.mark.parametrize("power", [-2, -0.5, 0, 1, 1.1, 1.5, 1.9, 2, 2.5, 3, 6])
def test_deviances_keep_six_digits_down_to_a_miss_of_one_part_in_a_hundred_million(power):
    ratios = [1 + side * 10.0**k for side in (-1, 1) for k in np.arange(-8, 0, 0.5)]
    ratios += [1e-20, 1e-12, 1e-3, 7, 1e9] + [0] * (power < 2) + [-3] * (power <= 0)
    for ratio in ratios:
        pair = [3e9 * ratio], [3e9]
        right = exact("mean_tweedie_deviance", *pair, [1], power=power)
        assert rm.mean_tweedie_deviance(*pair, power=power) == pytest.approx(right, 1e-6, 0), ratio


@every_metric
def test_against_scikit_learn(metric):
    if not hasattr(sklearn.metrics, metric.__name__):
        return
    theirs = getattr(sklearn.metrics, metric.__name__)
    for seed in range(30):
        rng = np.random.default_rng(seed)
        columns = 1 if metric.__name__.endswith(ONE_COLUMN_IN_SKLEARN) else 1 + seed % 3
        n = rng.integers(3, 40)
        y_true, y_pred = rng.uniform(0.5 if needs_positive(metric) else -9, 20, (2, n, columns))
        options = options_for(metric, power=[0, 1, 1.4, 2, 3, -1][seed % 6], alpha=rng.random())
        if seed % 2 and metric is not rm.max_error:
            options["sample_weight"] = rng.uniform(0.1, 3, n)
        if columns > 1:
            ways = ["uniform_average", "raw_values", rng.random(columns)]
            ways += ["variance_weighted"] * metric.facts.by_variance
            options["multioutput"] = ways[seed // 3 % len(ways)]
        expected = theirs(y_true, y_pred, **options)
        assert metric(y_true, y_pred, **options) == pytest.approx(expected, rel=1e-9), seed


@every_metric
def test_each_column_is_scored_alone_and_inputs_are_left_as_they_were(metric):
    data = np.random.default_rng(1).uniform(1, 9, (3, 8, 2))
    data.flags.writeable = False
    y_true, y_pred, y_train = data
    weights = [1, 2, 0, 1, 3, 1, 1, 2]
    alone = [
        metric(y, p, sample_weight=weights, **options_for(metric, y_train=train))
        for y, p, train in zip(y_true.T, y_pred.T, y_train.T, strict=True)
    ]
    options = options_for(metric, y_train=y_train) | {"sample_weight": weights}
    assert list(metric(y_true, y_pred, multioutput="raw_values", **options)) == alone
    assert metric(y_true, y_pred, **options) == pytest.approx(np.mean(alone))


@every_metric
def test_the_stated_direction_prefers_perfect_predictions(metric):
    y_true, options = [2, 4, 9, 5], options_for(metric)
    perfect, poor = metric(y_true, y_true, **options), metric(y_true, [3, 3, 4, 8], **options)
    assert perfect == pytest.approx(1 if metric.facts.best == "highest" else 0)
    assert perfect > poor if metric.facts.best == "highest" else abs(poor) > perfect


@pytest.mark.parametrize("n", [2, 20, 1000, 100_000])
@pytest.mark.parametrize("weight", [0.05, 0.1, 1 / 3, 1e-30])
def test_a_weighted_median_finds_its_tie(n, weight):
    weights = np.tile([weight, 3 * weight, 3 * weight, weight], n)
    median = rm.median_absolute_error(np.arange(4 * n), np.zeros(4 * n), sample_weight=weights)
    assert median == 2 * n - 0.5


def test_a_metric_pickles_and_scores_a_cross_validation():
    assert pickle.loads(pickle.dumps(rm.r2_score)) is rm.r2_score
    x, y = np.random.default_rng(0).normal(size=(2, 30, 1))
    ours, theirs = (
        cross_val_score(LinearRegression(), x, y, scoring=scoring)
        for scoring in (sklearn.metrics.make_scorer(rm.r2_score), "r2")
    )
    assert ours == pytest.approx(theirs)


@every_metric
@pytest.mark.parametrize("constant", [False, True])
def test_many_columns_at_once_give_what_each_gives_alone(metric, constant):
    warnings.simplefilter("ignore", rm.UndefinedMetricWarning)
    y_true, y_pred, y_train = np.random.default_rng(2).uniform(1, 9, (3, 8, 5))
    if constant:  # so that some metrics are undefined in one column
        y_true[:, 3] = y_train[:, 3] = 4
    alone = [
        metric(y, p, **options_for(metric, y_train=train))
        for y, p, train in zip(y_true.T, y_pred.T, y_train.T, strict=True)
    ]
    together = metric(
        y_true, y_pred, multioutput="raw_values", **options_for(metric, y_train=y_train)
    )
    assert list(together) == pytest.approx(alone, nan_ok=True)
