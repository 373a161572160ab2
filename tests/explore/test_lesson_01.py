import pytest

from regmetrics_lessons import explore


@pytest.mark.parametrize("miss", [20, 100, 180])
def test_opposite_misses_cancel_while_mae_grows(miss):
    now = explore.gift_guesses().numbers(headphones=120 + miss, coat=200 - miss, bicycle=210)
    assert (now.mean_error, now.mae) == (0, pytest.approx(2 * miss / 3))
    assert "cancel completely" in now.sentence


def test_misses_on_one_side_give_two_scores_of_one_size():
    now = explore.gift_guesses().numbers(headphones=340, coat=340, bicycle=340)
    assert now.mean_error == -now.mae
    assert "No guess is too low" in now.sentence


def test_mae_is_blind_to_direction():
    down, still, up = (explore.shifted_prices().numbers(shift=shift) for shift in (-30, 0, 30))
    assert up.mae == pytest.approx(down.mae, rel=0.1)
    assert min(up.mae, down.mae) > 1.5 * still.mae
    assert up.mean_error < -25 and down.mean_error > 25
    assert "leans high" in up.sentence and "leans low" in down.sentence
