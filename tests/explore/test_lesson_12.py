import numpy as np
import pytest

from regmetrics_lessons import datasets, explore


def test_the_blame_moves_from_busy_hours_to_quiet_ones_and_is_level_near_one_and_a_half():
    explorer = explore.tweedie_power()
    powers = explorer.controls["power"].options
    shares = np.array([explorer.numbers(power=power).shares for power in powers])
    assert shares[0].round().tolist() == [4, 25, 71]
    assert shares[-1, 0] > 60
    assert np.diff(shares[:, 0]).min() > 0 > np.diff(shares[:, 2]).max()
    assert powers[np.ptp(shares, axis=1).argmin()] in (1.4, 1.5, 1.6)


@pytest.mark.parametrize(
    ("power", "words"),
    [(0, "more to the busy"), (1, "Poisson"), (1.5, "roughly equal"), (2, "more to the quiet")],
)
def test_the_sentence_follows_the_power(power, words):
    assert words in explore.tweedie_power().numbers(power=power).sentence


def test_the_costliest_hours_move_from_large_forecasts_to_small_ones():
    forecast = datasets.bike_predictions()["boosting"].to_numpy()
    squared, gamma = (forecast[explore.tweedie_power().numbers(power=p).worst] for p in (0, 2))
    assert np.median(squared) > 200 and np.median(gamma) < 30


@pytest.mark.parametrize("extra", [20, 80])
def test_bad_nights_cost_r2_least_and_d2_gamma_most(extra):
    explorer = explore.night_forecasts()
    r2, absolute, poisson, gamma = explorer.numbers().scores - explorer.numbers(extra=extra).scores
    assert 0 < r2 < min(absolute, poisson)
    assert gamma > 2 * max(absolute, poisson)
