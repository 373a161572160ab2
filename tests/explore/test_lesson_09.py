import numpy as np
import pytest

from regmetrics_lessons import explore


@pytest.mark.parametrize(
    ("client", "winner"), [("dealer", "forest"), ("website", "linear"), ("lender", "tree")]
)
def test_each_client_has_a_different_winner(client, winner):
    now = explore.who_is_asking().numbers(client=client)
    assert now.winner == winner and f"{winner} wins" in now.sentence
    assert np.count_nonzero(now.behind) == 2


def test_the_penalties_match_what_each_client_says():
    explorer = explore.who_is_asking()
    cheap, dear = explorer.numbers(client="dealer").penalties
    assert cheap == pytest.approx(dear) and cheap == pytest.approx(cheap[::-1])
    cheap, dear = explorer.numbers(client="website").penalties
    assert (cheap >= 5 * dear).all()
    lender = explorer.numbers(client="lender").penalties
    assert lender[:, 0].all() and not lender[:, 60:].any()


def test_halved_prices_are_perfect_for_the_lender_and_useless():
    whole, halved = (explore.trimmed_prices().numbers(cut=cut) for cut in (0, 50))
    assert whole.too_high > 20 and halved.too_high == 0
    assert halved.mae > 4 * whole.mae
    assert "tree is too high less often" in whole.sentence and "Only MAE" in halved.sentence


def test_a_modest_cut_beats_the_tree_on_both_scores():
    explorer = explore.trimmed_prices()
    both = [cut for cut in range(51) if "both scores" in explorer.numbers(cut=cut).sentence]
    assert both == list(range(7, 15))
