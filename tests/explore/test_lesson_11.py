import numpy as np
import pytest

import regmetrics_lessons as rm
from regmetrics_lessons import explore

DEMAND = [20, 22, 24, 26, 30, 33, 40, 44, 49]
VALUES = [1, 2, 3, 10, 50]


@pytest.mark.parametrize(
    ("price", "best", "enough"), [(0.25, 22, 2), (1, 30, 5), (3, 40, 7), (9, 49, 9)]
)
def test_the_best_order_climbs_with_the_price(price, best, enough):
    now = explore.price_of_running_out().numbers(price=price)
    assert (now.best, now.enough) == (best, enough)


def test_the_best_order_is_the_cheapest_in_dollars_and_is_the_quantile():
    explorer = explore.price_of_running_out()
    for price in np.arange(0.25, 9.25, 0.25):
        now = explorer.numbers(price=price)
        costs = [sum(max(price * (d - o), o - d) for d in DEMAND) for o in range(60)]
        assert now.best == costs.index(min(costs))
        assert now.best == np.quantile(DEMAND, now.alpha - 1e-9, method="inverted_cdf")
        assert ("just as well" in now.sentence) == (costs.count(min(costs)) > 1)


def test_the_huber_guess_runs_from_the_median_to_the_mean():
    explorer = explore.huber_bend()
    sweep = [explorer.numbers(delta=delta) for delta in range(1, 41)]
    best = [now.best for now in sweep]
    assert (best[0], best[-1]) == pytest.approx((3, 13.2))
    assert np.diff(best).min() > -1e-6
    assert "is the median" in sweep[0].sentence and "is the mean" in sweep[-1].sentence


def test_the_huber_guess_has_the_lowest_huber_loss():
    explorer = explore.huber_bend()
    for delta in range(1, 41):
        best = explorer.numbers(delta=delta).best
        below, at, above = (
            rm.mean_huber_loss(VALUES, [best + step] * 5, delta=delta) for step in (-0.01, 0, 0.01)
        )
        assert at < min(below, above)
