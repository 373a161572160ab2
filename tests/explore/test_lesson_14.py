import numpy as np
import pytest

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore

COPIES = "40 houses, 5 times each"


@pytest.fixture(scope="module")
def shrinking():
    explorer = explore.shrinking_test_set()
    return {size: explorer.numbers(size=size) for size in explorer.controls["size"].options}


@pytest.fixture(scope="module")
def forty():
    return explore.forty_intervals()


def test_the_evidence_runs_out_at_200_houses(shrinking):
    for size, now in shrinking.items():
        assert now.result.rows == size
        assert now.result.excludes_zero == (size > 200) == ("excludes 0" in now.sentence)
        assert now.counts.sum() == 2000  # no resample falls off the picture


def test_a_quarter_of_the_rows_doubles_the_width(shrinking):
    width = {size: now.result.high - now.result.low for size, now in shrinking.items()}
    assert width[50] / width[200] == pytest.approx(2, rel=0.1)


def test_the_worse_model_leads_on_50_houses(shrinking):
    assert "forest is ahead" in shrinking[50].sentence
    assert "blend is ahead" in shrinking[1465].sentence


@pytest.mark.parametrize("level", [50, 80, 95])
def test_independent_rows_keep_the_promise_and_copies_break_it(forty, level):
    honest, copied = forty.numbers(level=level), forty.numbers(level=level, rows=COPIES)
    assert honest.caught.mean() == pytest.approx(level / 100, abs=0.05)
    assert copied.caught.mean() < 0.7 * level / 100
    widths = [np.mean(now.high - now.low) for now in (honest, copied)]
    assert widths[1] == pytest.approx(widths[0], rel=0.1)


def test_a_lower_level_gives_narrower_intervals(forty):
    narrow, wide = forty.numbers(level=50), forty.numbers(level=95)
    assert (wide.low < narrow.low).all() and (narrow.high < wide.high).all()
    assert not wide.caught.all()


def test_the_bootstrap_by_hand_gives_the_interval_of_compare():
    actual, a, b = datasets.house_predictions()[["actual", "linear", "forest"]].to_numpy().T
    each_row = np.abs(actual - a) - np.abs(actual - b)
    rng, n = np.random.default_rng(0), len(actual)
    gaps = [each_row[rng.integers(n, size=n)].mean() for _ in range(2000)]
    result = rm.compare(actual, a, b)
    assert np.quantile(gaps, [0.025, 0.975]) == pytest.approx([result.low, result.high])
    assert not result.excludes_zero


def test_the_forest_leads_on_about_one_set_of_50_in_six():
    houses = datasets.house_predictions()
    blend = (houses["linear"] + houses["forest"]) / 2
    gaps = (houses["actual"] - houses["forest"]).abs() - (houses["actual"] - blend).abs()
    sets = np.random.default_rng(0).choice(gaps, size=(5000, 50))
    assert np.mean(sets.mean(axis=1) < 0) == pytest.approx(1 / 6, abs=0.025)
