import pickle
from functools import partial, wraps

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import regmetrics_lessons as rm
from tests.report.helpers import flat, models

COSTS = [120, 200, 210]
GIFTS = {"first": [150, 140, 190], "second": [150, 160, 170]}


def test_cells_are_the_known_numbers():
    card = rm.scorecard(COSTS, GIFTS)
    assert isinstance(card, pd.DataFrame)
    assert list(card.columns) == ["first", "second", "baseline (mean)"]
    assert list(card.loc["RMSE"].round(2)) == [40.41, 36.97, 40.28]
    assert list(card.loc["R²"].round(4)) == [-0.0068, 0.1575, 0]
    assert type(card.round(2)) is pd.DataFrame


@pytest.mark.filterwarnings("ignore::regmetrics_lessons.UndefinedMetricWarning")
@pytest.mark.parametrize(("rows", "weighted"), [(40, False), (40, True), (210_000, False)])
def test_every_cell_agrees_with_the_metric_itself(rows, weighted):
    actual, a, _ = models(rows)
    weights = np.arange(rows) % 3 if weighted else None
    options = {"n_features": 2, "y_train": actual[:20], "alpha": 0.8}
    card = rm.scorecard(actual, {"a": a}, metrics=rm.METRICS, sample_weight=weights, **options)
    mean = np.full(rows, np.average(actual, weights=weights))
    for metric in rm.METRICS:
        own = {name: options[name] for name in metric.defaults if name in options}
        expected = [metric(actual, a, sample_weight=weights, **own)]
        own |= {"n_features": 0} if "n_features" in own else {}
        expected.append(metric(actual, mean, sample_weight=weights, **own))
        assert list(card.loc[metric.facts.name]) == pytest.approx(expected, 1e-10, 1e-12, True)


def test_the_best_follows_each_direction_and_ties_share_it():
    card = rm.scorecard([10, 20, 30], {"low": [7, 17, 27], "high": [11, 21, 31]})
    assert card.winners("Mean error") == card.winners("MAE") == card.winners("R²") == ["high"]
    assert card.winners("Explained variance") == ["low", "high"]
    assert "MAE lowest 3 ★ 1 6.667" in flat(card)
    assert '<td class="best">★ 1</td>' in card._repr_html_()


def test_the_baseline_can_win_and_admits_that_it_has_seen_the_answers():
    card = rm.scorecard(COSTS, GIFTS["first"])
    assert card.winners("RMSE") == ["baseline (mean)"]
    assert "seen the answers" in flat(card)


def test_rounding_does_not_decide_a_tie_or_hide_a_winner():
    card = rm.scorecard([0.1, 0.7], {"a": [0.3, 0.5], "b": [0.7, 0.1], "c": [0.2999999, 0.5]})
    assert card.winners("Mean error") == ["a", "b"]
    assert "★ 0.1999999" in flat(card) or "★ 0.19999995" in flat(card)


def test_a_metric_that_does_not_apply_says_why_and_spares_the_rest():
    chosen = [rm.mean_absolute_percentage_error, rm.root_mean_squared_log_error, rm.max_error]
    card = rm.scorecard(
        [0, 2], {"a": [1, 2], "b": [-4, 2]}, metrics=[*chosen, rm.adjusted_r2_score]
    )
    assert card.isna().sum(axis=1).tolist() == [3, 1, 0, 3]
    for words in ("MAPE: an actual value is 0", "RMSLE: y_pred[0] is -4", "needs n_features"):
        assert words in flat(card)
        assert words in card._repr_html_()


def test_a_constant_target_has_no_r2_even_for_the_baseline():
    card = rm.scorecard([0.1] * 3, [0.1, 0.2, 0.3])
    assert card.loc["R²"].isna().all()
    assert card.loc["MAE", "baseline (mean)"] == 0


def test_own_baselines():
    assert rm.scorecard(COSTS, GIFTS, baseline=200).loc["MAE", "baseline"] == 30
    card = rm.scorecard(COSTS, {"baseline": COSTS}, baseline=GIFTS["second"])
    assert list(card.loc["Max error"]) == [0, 40]
    assert "seen the answers" not in flat(card)
    assert list(rm.scorecard(COSTS, GIFTS, baseline=None)) == ["first", "second"]


def test_options_bring_in_their_metrics_and_may_differ_by_model():
    actual, a, b = models(20)
    card = rm.scorecard(actual, {"a": a, "b": b}, n_features={"a": 1, "b": 9}, y_train=[1, 3, 5])
    assert card.loc["Adjusted R²", "b"] == rm.adjusted_r2_score(actual, b, n_features=9)
    assert card.loc["MASE", "a"] == card.loc["MAE", "a"] / 2
    with pytest.raises(TypeError, match="n_feature"):
        rm.scorecard(actual, a, n_feature=1)


def test_an_option_by_model_leaves_a_partial_alone():
    metrics = {"fixed": partial(rm.mean_pinball_loss, alpha=0.9), "free": rm.mean_pinball_loss}
    card = rm.scorecard([10], {"a": [0]}, metrics=metrics, alpha={"a": 0.2}, baseline=None)
    assert list(card["a"]) == [9, 2]


def test_other_peoples_metrics():
    def waste(y_true, y_pred):
        y_pred -= y_true
        return y_pred.clip(0).sum()

    chosen = [waste, sk.r2_score, partial(rm.mean_pinball_loss, alpha=0.9)]
    card = rm.scorecard(COSTS, GIFTS, metrics=chosen)
    assert list(card.index) == ["waste", "R²", "Pinball loss (alpha=0.9)"]
    assert list(card["first"].round(2)) == [30, -0.01, 25]
    assert (card.winners("waste"), card.winners("R²")) == ([], ["second"])
    card = rm.scorecard(COSTS, GIFTS, metrics=[waste], best={"waste": "lowest"})
    assert card.winners("waste") == ["first", "second"]


def test_several_targets_are_averaged():
    actual, predicted = np.array([[1, 10], [2, 30], [4, 20]]), np.array([[1, 12], [3, 30], [4, 25]])
    card = rm.scorecard(actual, {"a": predicted})
    assert card.loc["RMSE", "a"] == rm.root_mean_squared_error(actual, predicted)


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        ({}, "name"),
        ({"short": [1, 2]}, "'short'.*3 rows"),
        ({"gap": [1, np.nan, 3]}, "'gap'.*missing"),
        ({"a": pd.Series([1, 2, 3]), "b": pd.Series([1, 2, 3], [2, 1, 0])}, "different labels"),
    ],
)
def test_bad_input_is_refused(predictions, message):
    with pytest.raises(ValueError, match=message):
        rm.scorecard(COSTS, predictions)


def test_it_still_displays_after_edits_and_pickling():
    card = pickle.loads(pickle.dumps(rm.scorecard(COSTS, {"<b>": GIFTS["first"]})))
    assert "&lt;b&gt;" in card._repr_html_()
    card.loc["mine"] = [1.5, 2.5]
    assert "mine not known 1.5 2.5" in flat(card)
    card["remark"] = "fine"
    assert "fine" in repr(card) and "fine" in card._repr_html_()


@pytest.mark.parametrize("weighted", [False, True])
def test_each_group_scores_what_its_rows_would_alone(weighted):
    actual, a, _ = models(60)
    labels = np.random.default_rng(0).permutation(list("b" * 20 + "a" * 20 + "c" * 19 + "d"))
    weights = np.arange(60) % 3 + 1.0 if weighted else None
    metrics = [*rm.CORE[:9], lambda y, p, sample_weight=None: np.ptp(y - p)]
    card = rm.scorecard(actual, {"a": a}, by=labels, metrics=metrics, sample_weight=weights)
    assert list(card.loc["MAE"].index) == list("abcd")
    for label in "abcd":
        rows = labels == label
        own = weights[rows] if weighted else None
        alone = rm.scorecard(actual[rows], {"a": a[rows]}, metrics=metrics, sample_weight=own)
        np.testing.assert_allclose(card.xs(label, level=1), alone)
    assert "The means of R² leave out 1 of the groups" in flat(card)


def test_each_group_needs_its_own_history():
    train = pd.Series([0, 1, 0, 10]).groupby(list("aabb"))
    card = rm.scorecard([5, 5], [6, 6], by=["a", "b"], y_train=train)
    assert list(card.loc["MASE"]["model"]) == [1, 0.1]
    with pytest.raises(ValueError, match="its own history"):
        rm.scorecard([5, 5], [6, 6], by=["a", "b"], y_train=[0, 1, 0, 10])


def test_a_wrapper_is_called_and_may_turn_the_sign():
    @wraps(rm.mean_absolute_percentage_error)
    def negated(y_true, y_pred):
        return -100 * rm.mean_absolute_percentage_error(y_true, y_pred)

    card = rm.scorecard(COSTS, GIFTS, metrics=[rm.mean_absolute_percentage_error, negated])
    assert list(card.iloc[1]) == pytest.approx(list(-100 * card.iloc[0]))
    assert card.winners("MAPE (yours)") == card.winners("MAPE")
    result = rm.compare(COSTS, *GIFTS.values(), negated, n_resamples=20)
    assert result.scores == pytest.approx(list(card.iloc[1, :2]))


def test_multioutput_is_passed_on():
    actual, predicted = np.array([[1, 10], [2, 30]]), np.array([[2, 14], [3, 34]])
    mae = rm.mean_absolute_error
    assert rm.scorecard(actual, predicted, multioutput=[3, 1]).loc["MAE", "model"] == 1.75
    card = rm.scorecard(actual, predicted, metrics=[partial(mae, multioutput="raw_values")])
    assert list(card["model"]) == [1, 4]
    assert rm.compare(actual, predicted, actual, multioutput=[0, 1], n_resamples=9).difference == 4


def test_a_row_shows_its_options_and_keeps_its_name():
    card = rm.scorecard(COSTS, GIFTS, metrics=[rm.mean_pinball_loss], alpha=0.75)
    assert list(card.index) == ["Pinball loss"] and "Pinball loss (alpha=0.75)" in flat(card)


def test_rounding_noise_is_no_result():
    card = rm.scorecard([0.1, 0.7], {"a": [0.3, 0.5]})
    assert list(card.loc["Mean error"]) == [0, 0] and card.loc["R²", "baseline (mean)"] == 0
    actual = np.arange(1, 40) / 10
    assert not rm.compare(actual, actual, actual * 3 / 3, n_resamples=50).excludes_zero
    assert rm.scorecard([1e-9, 3e-9], [2e-9, 3e-9]).loc["MAE", "model"] == pytest.approx(5e-10)


def test_intervals_and_draws():
    actual, a, _ = models(200)
    bands = {"thin": np.column_stack([a - 0.1, a + 0.1]), "fair": np.column_stack([a - 1, a + 1])}
    card = rm.scorecard(actual, bands, metrics=rm.UNCERTAINTY, confidence=0.7)
    assert card.loc["CRPS", "fair"] == rm.mean_crps(actual, bands["fair"])
    assert (card.winners("Coverage"), card.winners("Interval score")) == ([], ["fair"])
    score = partial(rm.mean_interval_score, confidence=0.7)
    assert rm.compare(actual, *bands.values(), score, n_resamples=100).better == "B"
    with pytest.raises(ValueError, match="could be meant"):
        rm.compare(actual, *bands.values(), rm.mean_interval_score, confidence=0.7)


def test_a_model_that_ties_with_the_baselines_bias_adds_no_digits():
    card = rm.scorecard([1, 2, 4], {"fair": [2, 2, 3], "low": [1, 2, 3]}, metrics=[rm.mean_error])
    assert " 0.3333 " in repr(card)
