import itertools

import numpy as np
import pytest

from regmetrics_lessons import datasets, explore


def test_mae_holds_still_and_rmse_stays_between_its_floor_and_ceiling():
    explorer = explore.share_the_error()
    for coat, share in itertools.product(range(111), range(0, 101, 10)):
        now = explorer.numbers(coat=coat, share=share)
        assert now.mae == pytest.approx(110 / 3)
        assert now.mae < now.rmse <= np.sqrt(3) * now.mae + 1e-9


def test_the_shares_start_as_your_own_misses():
    now = explore.share_the_error().numbers()
    assert list(now.readout.values()) == ["$36.67", "1,633.33", "$40.41"]


@pytest.mark.parametrize(("coat", "share"), [(110, 60), (0, 0), (0, 100)])
def test_rmse_is_highest_with_all_of_the_error_on_one_gift(coat, share):
    now = explore.share_the_error().numbers(coat=coat, share=share)
    assert now.readout["RMSE"] == "$63.51"
    assert "no higher" in now.sentence


def test_rmse_meets_mae_when_the_misses_are_even():
    now = explore.share_the_error().numbers(coat=37, share=50)
    assert now.readout["RMSE"] == now.readout["MAE"]
    assert "almost equal" in now.sentence


@pytest.mark.parametrize(
    ("east", "north", "walk", "flight", "words"),
    [
        (40, 30, 70, 50, "cuts the corner"),
        (35, 35, 70, 49.5, "the most that it can"),
        (70, 0, 70, 70, "saves nothing"),
        (0, 70, 70, 70, "saves nothing"),
        (70, 70, 140, 99, "RMSE equals MAE"),
        (0, 0, 0, 0, "perfect"),
    ],
)
def test_the_walk_is_l1_and_the_flight_is_l2(east, north, walk, flight, words):
    now = explore.walk_or_fly().numbers(east=east, north=north)
    assert (now.walk, now.flight) == pytest.approx((walk, flight), abs=0.01)
    assert words in now.sentence


@pytest.mark.parametrize("seed", range(5))
def test_a_few_houses_supply_much_of_mse_in_any_half(seed):
    houses = datasets.house_predictions().sample(frac=0.5, random_state=seed)
    size = (houses["actual"] - houses["forest"]).abs()
    worst = size.nlargest(len(size) // 20)
    assert worst.sum() / size.sum() < 0.3 < 0.45 < (worst**2).sum() / (size**2).sum()
