import math

import pytest

from regmetrics_lessons import explore


def test_mape_explodes_on_a_quiet_day_while_mae_and_wape_hold():
    days = [explore.one_quiet_day().numbers(sold=sold) for sold in (100, 50, 10, 1)]
    assert [round(now.mape) for now in days] == [10, 13, 33, 258]
    assert all(now.mae == 10 and 10 <= now.wape < 14 for now in days)
    assert "1,000%" in days[-1].sentence


@pytest.mark.filterwarnings("error")
def test_a_day_without_sales_has_a_wape_but_no_mape():
    now = explore.one_quiet_day().numbers(sold=0)
    assert math.isnan(now.mape) and now.readout["MAPE"] == "undefined"
    assert now.wape == pytest.approx(100 * 40 / 300)


def test_halving_the_forecast_improves_mape_alone():
    explorer = explore.shrink_the_forecast()
    full, half = explorer.numbers(size=100), explorer.numbers(size=50)
    assert (full.readout["MAPE"], half.readout["MAPE"]) == ("78.0%", "57.5%")
    assert (full.readout["MAE (bikes)"], half.readout["MAE (bikes)"]) == ("54.7", "80.9")
    assert "MAPE calls it better" in half.sentence and "WAPE calls it worse" in half.sentence


def test_mape_is_best_at_half_size_and_wape_near_full_size():
    explorer = explore.shrink_the_forecast()
    sweep = [explorer.numbers(size=size) for size in range(0, 151, 5)]
    assert min(sweep, key=lambda now: now.mape).size == 50
    assert 95 <= min(sweep, key=lambda now: now.wape).size <= 110
    assert sweep[0].mape == sweep[0].wape == 100
    assert sweep[-1].mape > 100


def test_a_forecast_can_beat_the_baseline_with_a_mase_above_one():
    explorer = explore.yearly_growth()
    same, grown = explorer.numbers(growth=0), explorer.numbers(growth=300)
    assert same.mase == same.rival == pytest.approx(2.58, abs=0.005)
    assert 1 < grown.mase < 0.8 * grown.rival
    assert "beats" in grown.sentence
    assert min(explorer.numbers(growth=g).mase for g in range(-200, 1401, 20)) > 1.5


@pytest.mark.parametrize("growth", [-200, 1400])
def test_the_wrong_growth_loses_to_the_baseline(growth):
    now = explore.yearly_growth().numbers(growth=growth)
    assert now.mase > now.rival and "loses to" in now.sentence
