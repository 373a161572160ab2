"""Rows that miss together. tools/false_alarms.py runs many more trials, in more settings."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import regmetrics_lessons as rm
from regmetrics_lessons.report import report
from regmetrics_lessons.report.judging.evidence import student_t
from tests.report.helpers import models
from tests.report.test_shapes import FILES
from tools.false_alarms import SETTINGS, rates, simulated


def test_students_t():
    for freedom in (1, 1.5, 2, 7, 49, 10**6):
        assert student_t(0.95, freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-3)


def test_luck_is_seldom_called_a_lead_or_a_bias():
    """Taking rows as independent calls a third to a half of these a lead."""
    names = ["streaks of 0.9, 90 days", "40 customers of 10 rows", "shops and shared bad days"]
    found = [rates(SETTINGS[name], 30, shuffled=True, with_compare=False) for name in names]
    assert (np.mean(found, axis=0)[:2] < 0.08).all()


def test_a_clear_lead_survives_streaks_and_groups():
    setting = SETTINGS["shops and shared bad days"] | {"edge": 3}
    assert "The lead is real" in report(simulated(np.random.default_rng(0), **setting)).answer


@pytest.mark.parametrize("dates", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"])
def test_streaks_are_found_in_any_row_order(dates):
    table = pd.read_csv(FILES / "daily_equal_models.csv", parse_dates=["date"])
    table["date"] = table["date"].dt.strftime(dates)
    (lead,) = report(table.sample(frac=1, random_state=0)).comparisons
    assert (lead.excludes_zero, lead.units) == (False, "5 blocks of time (date)")


def test_compare_notices_streaks_and_can_be_told_to_ignore_them():
    columns = pd.read_csv(FILES / "daily_equal_models.csv").to_numpy()[:, 1:].astype(float).T
    result = rm.compare(*columns, n_resamples=200)
    assert not result.excludes_zero and "blocks of about 73 consecutive rows" in repr(result)
    assert rm.compare(*columns, groups=range(365), n_resamples=200).excludes_zero


def test_independent_rows_get_the_plain_bootstrap_even_when_sorted():
    actual, a, b = models(300)
    a = (a + actual.mean()) / 2  # so that sorting puts like errors side by side
    for order in (np.arange(300), actual.argsort()):
        gaps = (abs(actual - a) - abs(actual - b))[order]
        means = gaps[np.random.default_rng(0).integers(300, size=(100, 300))].mean(axis=1)
        result = rm.compare(actual[order], a[order], b[order], n_resamples=100)
        assert (result.low, result.high) == pytest.approx(np.quantile(means, [0.025, 0.975]))


def test_copies_of_rows_add_no_evidence():
    actual, a, b = models(30)
    gaps = abs(actual - a) - abs(actual - b)
    result = rm.compare(*np.tile([actual, a, b], 5), groups=np.tile(np.arange(30), 5))
    expected = stats.ttest_1samp(gaps, 0).confidence_interval()
    assert (result.low, result.high) == pytest.approx(expected, abs=0.02)
    assert result.units == "30 groups"


@pytest.mark.parametrize("groups", ["shop", [1, 2], [1] * 9, [None, 1, 2] * 3])
def test_bad_groups_are_refused(groups):
    with pytest.raises(ValueError, match="label|One group"):
        rm.compare(*models(9), groups=groups)


def test_days_given_as_groups_are_drawn_in_blocks_if_they_run_in_streaks():
    table = pd.read_csv(FILES / "daily_equal_models.csv", parse_dates=["date"])
    table = pd.concat([table] * 2).sample(frac=1, random_state=0)
    columns = table.to_numpy()[:, 1:].astype(float).T
    result = rm.compare(*columns, groups=table["date"], n_resamples=200)
    assert (result.excludes_zero, result.units) == (False, "5 blocks of time (dates)")
