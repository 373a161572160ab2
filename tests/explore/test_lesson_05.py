import pytest

from regmetrics_lessons import explore


def guess(headphones, coat, bicycle):
    return explore.beat_the_baseline().numbers(headphones=headphones, coat=coat, bicycle=bicycle)


@pytest.mark.parametrize(
    ("guesses", "r2", "words"),
    [
        ((150, 160, 170), 0.1575, "remove 16%"),
        ((120, 200, 210), 1, "cannot go higher"),
        ((121, 200, 210), 0.9998, "nearly all"),
        ((177, 177, 177), 0, "almost level"),
        ((150, 140, 190), -0.0068, "just below 0"),
        ((50, 130, 140), -2.0205, "negative"),
        ((190, 270, 280), -2.0205, "3.02 times"),
    ],
)
def test_r2_runs_from_1_through_the_baseline_to_below_minus_1(guesses, r2, words):
    now = guess(*guesses)
    assert now.r2 == pytest.approx(r2, abs=1e-4)
    assert words in now.sentence


@pytest.mark.parametrize(
    ("spread", "r2", "words"),
    [(80, 0.9375, "beats"), (40, 0.75, "beats"), (20, 0, "ties"), (15, -7 / 9, "baseline wins")],
)
def test_rmse_holds_while_r2_falls_with_the_spread(spread, r2, words):
    now = explore.narrow_the_prices().numbers(spread=spread)
    assert now.actual.std() == pytest.approx(spread)
    assert (now.rmse, now.r2) == pytest.approx((20, r2), abs=1e-9)
    assert words in now.sentence
