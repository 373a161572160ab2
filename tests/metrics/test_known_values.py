import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import regmetrics_lessons as rm

GIFTS = [120, 200, 210]
EDGE_CASES = json.loads(Path(__file__).with_name("edge_cases.json").read_text())
PUBLISHED = Path(__file__).parents[3] / "shared/cases/published"


@pytest.mark.parametrize(
    ("metric", "first", "second", "decimals"),
    [
        (rm.mean_absolute_error, 36.67, 36.67, 2),
        (rm.median_absolute_error, 30, 40, 9),
        (rm.max_error, 60, 40, 9),
        (rm.mean_squared_error, 1633.33, 1366.67, 2),
        (rm.root_mean_squared_error, 40.41, 36.97, 2),
        (rm.root_mean_squared_log_error, 0.2481, 0.2179, 4),
        (rm.r2_score, -0.0068, 0.1575, 4),
        (rm.explained_variance_score, 0.1644, 0.3288, 4),
    ],
)
def test_the_gifts(metric, first, second, decimals):
    assert round(metric(GIFTS, [150, 140, 190]), decimals) == first
    assert round(metric(GIFTS, [150, 160, 170]), decimals) == second


def test_a_low_prediction_has_a_positive_error():
    assert rm.mean_error([200_000], [180_000]) == 20_000


@pytest.mark.parametrize(
    ("metric", "best"),
    [
        (rm.mean_absolute_percentage_error, 1),
        (rm.mean_absolute_error, 3),
        (rm.root_mean_squared_log_error, 5.7),
        (rm.mean_squared_error, 13.2),
        (rm.mean_poisson_deviance, 13.2),
        (rm.mean_gamma_deviance, 13.2),
        (rm.max_error, 25.5),
    ],
)
def test_the_best_single_guess(metric, best):
    guesses = np.arange(1, 500) / 10
    assert min(guesses, key=lambda guess: metric([1, 2, 3, 10, 50], [guess] * 5)) == best


@pytest.mark.parametrize("case", EDGE_CASES, ids=lambda case: case["id"])
def test_edge_case(case):
    def call():
        texts = {"y_true": case["y_true"], "y_pred": case["y_pred"], **case.get("keywords", {})}
        values = {name: eval(text, {"np": np, "pd": pd}) for name, text in texts.items()}
        return getattr(rm, case["metric"])(**values)

    if case["expected"] == "refuse":
        with pytest.raises(ValueError):
            call()
    elif case["expected"] == "undefined":
        with pytest.warns(rm.UndefinedMetricWarning, match="Use .* instead") as caught:
            assert math.isnan(call())
        assert [warning.filename for warning in caught] == [__file__]
    else:
        assert call() == pytest.approx(case["expected"], rel=1e-14, abs=0)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="other people's score files are not here")
def test_published_scores():
    cases = json.loads((PUBLISHED / "expected.json").read_text())
    assert cases
    for case in cases:
        table, options = pd.read_csv(PUBLISHED / case["file"]), case.get("keywords", {})
        if "train_file" in case:
            options["y_train"] = pd.read_csv(PUBLISHED / case["train_file"])["actual"]
        score = getattr(rm, case["metric"])(table["actual"], table["predicted"], **options)
        printed = pytest.approx(float(case["printed"]), abs=case["tolerance"])
        assert score * case["printed_is_times"] == printed, case
