import itertools

import numpy as np
import pytest

from regmetrics_lessons import explore

LOWS = range(400, 1000, 10)


def test_for_equal_amounts_too_low_costs_more():
    explorer = explore.miss_above_and_below()
    now = explorer.numbers(low=600)
    assert (now.high, round(now.below, 3), round(now.above, 3)) == (1400, 0.510, 0.336)
    for low in LOWS:
        now = explorer.numbers(low=low)
        assert now.below > now.above
        assert ("low one costs more" if low < 980 else "almost the same") in now.sentence


def test_equal_ratios_cost_almost_the_same():
    explorer = explore.miss_above_and_below()
    assert explorer.numbers(low=500, match="ratio").high == 2000
    for low in LOWS:
        now = explorer.numbers(low=low, match="ratio")
        assert now.below == pytest.approx(now.above, rel=0.002)


@pytest.mark.parametrize("match", ["amount", "ratio"])
def test_no_miss_scores_zero(match):
    now = explore.miss_above_and_below().numbers(low=1000, match=match)
    assert now.below == now.above == 0
    assert "exactly right" in now.sentence


def test_rmsle_falls_as_the_unit_grows():
    explorer = explore.change_the_unit()
    scores = {unit: explorer.numbers(unit=unit).rmsle for unit in explorer.controls["unit"].options}
    assert all(a > b for a, b in itertools.pairwise(scores.values()))
    assert (round(scores["$1"], 3), round(scores["$1,000"], 3)) == (0.248, 0.035)


def test_large_values_give_ratios_and_small_ones_give_plain_rmse():
    cents, huge = (explore.change_the_unit().numbers(unit=u) for u in ("1 cent", "$10,000"))
    log_ratios = np.log([120 / 150, 200 / 140, 210 / 190])
    assert cents.rmsle == pytest.approx(np.sqrt(np.mean(log_ratios**2)), rel=0.001)
    assert huge.rmsle == pytest.approx(40.41 / 10_000, rel=0.02)
    assert "true ratio" in cents.sentence and "swamps" in huge.sentence
