import itertools

import pytest

from regmetrics_lessons import explore


@pytest.mark.parametrize(
    ("bias", "scatter"), list(itertools.product([-30, 0, 15, 30], [0, 20, 30]))
)
def test_mse_is_squared_bias_plus_a_variance_that_ignores_bias(bias, scatter):
    now = explore.bias_and_scatter().numbers(bias=bias, scatter=scatter)
    assert (now.error.mean(), now.variance) == pytest.approx((bias, scatter**2), abs=1e-9)
    assert now.mse == pytest.approx(bias**2 + scatter**2)
    assert (now.readout["RMSE"] == now.readout["Std. deviation"]) == (bias == 0)


@pytest.fixture(scope="module")
def spoil():
    return explore.shift_and_stretch().numbers


def test_the_three_scores_start_together(spoil):
    assert max(spoil().scores) - min(spoil().scores) < 0.01
    assert "nearly agree" in spoil().sentence


@pytest.mark.parametrize("shift", [-60, 60])
def test_only_r2_notices_a_shift(spoil, shift):
    before, after = spoil(), spoil(shift=shift)
    assert after.scores[0] < before.scores[0] - 0.5
    assert after.scores[1:] == pytest.approx(before.scores[1:])
    assert "Only R²" in after.sentence


@pytest.mark.parametrize(("stretch", "way"), [(0.1, "narrowly"), (2, "widely")])
def test_only_squared_correlation_forgives_a_stretch(spoil, stretch, way):
    now = spoil(stretch=stretch)
    r2, explained, correlation = now.scores
    assert r2 == pytest.approx(explained, abs=0.001) and explained < 0.25
    assert correlation == pytest.approx(spoil().scores[2])
    assert way in now.sentence


@pytest.mark.parametrize(("shift", "stretch"), list(itertools.product([-60, 60], [0.1, 2])))
def test_both_together_pull_the_scores_apart_in_order_and_in_view(spoil, shift, stretch):
    r2, explained, correlation = spoil(shift=shift, stretch=stretch).scores
    assert -0.7 < r2 < explained - 0.5 < correlation - 1
