"""Rows that are not one fresh case each: summaries, copies, training rows and other targets."""

import numpy as np
import pandas as pd
import pytest

import regmetrics_lessons as rm
from regmetrics_lessons.display import Refusal
from regmetrics_lessons.report import report
from tests.report.helpers import models


def cases(rows, seed=0):
    actual, a, b = models(rows, seed, spreads=(8, 8))
    return pd.DataFrame({"actual": actual, "pred_a": a, "pred_b": b}).round(1)


@pytest.mark.parametrize("rows", [6, 30])
@pytest.mark.parametrize(
    ("place", "label"), [(0, "x"), (None, "x"), (3, None), (3, "Average"), (None, "Moyenne")]
)
def test_a_row_of_means_is_left_out(rows, place, label):
    table = cases(rows).assign(name=[f"case {at}" for at in range(rows)])
    table.loc[1, "pred_b"] = np.nan
    means = pd.DataFrame([{**table.iloc[:, :3].mean().round(2), "name": label}])
    place = rows if place is None else place
    found = report(pd.concat([table[:place], means, table[place:]], ignore_index=True)).to_dict()
    assert found["models"] == report(table).to_dict()["models"]
    assert found["models"]["pred_a"]["rows"] == rows and "left out" in found["notes"][0]


def test_the_middle_of_evenly_spaced_rows_is_data():
    actual = np.arange(10, 80, 10)
    assert report({"actual": actual, "pred": actual + 2}).to_dict()["shared_rows"] == 7


@pytest.mark.parametrize("order", [np.sort, np.asarray, np.random.default_rng(0).permutation])
def test_copies_of_rows_add_no_evidence_though_nothing_labels_them(order):
    table = cases(30, seed=3)
    copied = table.iloc[order(np.tile(np.arange(30), 20))]
    (once,), (often,) = report(table).comparisons, report(copied).comparisons
    compared = rm.compare(*copied.to_numpy().T, n_resamples=500)
    assert "some rows are copies" in report(copied).answer
    for result in often, compared:
        assert result.units == "30 groups (identical rows)"
        assert result.high - result.low == pytest.approx(once.high - once.low, rel=0.15)


@pytest.mark.parametrize("rows", [20, 60, 1000])
def test_rows_that_agree_by_chance_are_not_copies(rows):
    random = np.random.default_rng(rows)
    sold = random.poisson(2, rows)
    is_open = np.arange(rows) % 5 > 0
    for actual, a, b in [
        (sold, random.poisson(2, rows), np.full(rows, 2)),
        (sold * 10 + random.poisson(3, rows), np.full(rows, 20), np.full(rows, 25)),
        np.array(models(rows)) * is_open,
    ]:
        assert "identical" not in rm.compare(actual, a, b, n_resamples=20).units


def two_targets(column):
    table = cases(40)
    table.iloc[20:] += 1000
    return table.assign(**{column: np.repeat(["temperature", "pressure"], 20)})


@pytest.mark.parametrize("column", ["target", "Variable", "measure_name"])
def test_a_column_that_names_several_targets_is_asked_about(column):
    table = two_targets(column)
    with pytest.raises(Refusal, match=f"'temperature', 'pressure'(.|\n)*by='{column}'"):
        report(table)
    assert len(report(table, by=column).to_dict()["by"][column]) == 2
    assert report(table[:20]).to_dict()["shared_rows"] == 20


def test_unlike_quantities_are_scored_apart_whatever_their_column_is_called():
    table = two_targets("Messgröße")
    found = report(table).to_dict()
    r2 = found["by"]["Messgröße"]["pressure"]["pred_a"]["metrics"]["r2_score"]
    assert r2 == pytest.approx(rm.r2_score(table.actual[20:], table.pred_a[20:]))
    assert "Beware" in found["answer"]


def test_bands_of_one_target_are_not_unlike_quantities():
    table = cases(60)
    table["band"] = pd.qcut(table.actual, 3, ["low", "middle", "high"]).astype(str)
    assert report(table).to_dict()["by"] == {}


@pytest.mark.parametrize("foot", ["describe", "spreadsheet"])
def test_a_block_of_statistics_at_the_foot_is_left_out(foot):
    table = cases(24).set_axis([*map(str, range(23)), "Max"])
    statistics = table.describe()
    if foot == "spreadsheet":
        statistics = table.agg(["mean", "std"]).round().set_axis(["Average", "Std dev"])
    whole = pd.concat([table.rename({"Max": "23"}), statistics]).reset_index()
    assert report(whole).to_dict()["models"] == report(table).to_dict()["models"]
    with_max = pd.concat([table, table.sum().to_frame("Total").T]).reset_index()
    assert report(with_max).to_dict()["shared_rows"] == 24


def test_the_means_of_groups_are_left_out_and_an_average_grade_is_not():
    table = cases(32).assign(region=np.repeat(["East", "North", "South", "West"], 8))
    means = table.groupby("region").mean().round(2).rename(lambda name: f"{name} Average")
    whole = pd.concat([table, means.reset_index()]).sort_values("region", kind="stable")
    found = report(whole).to_dict()
    assert found["models"] == report(table).to_dict()["models"]
    assert "Beware: summary rows are left out" in found["answer"]
    graded = table.assign(region=["Good", "Poor", "Good", "Average"] * 8)
    assert report(graded).to_dict()["shared_rows"] == 32


def test_repeated_cross_validation_counts_each_case_once():
    table = pd.concat([cases(60)] * 10).sample(frac=1, random_state=0)
    table[["pred_a", "pred_b"]] += np.random.default_rng(0).normal(size=(600, 2))
    (once,), (often,) = report(cases(60)).comparisons, report(table).comparisons
    for result in often, rm.compare(*table.to_numpy().T, n_resamples=500):
        assert "groups (same actual value)" in result.units
        assert result.high - result.low == pytest.approx(once.high - once.low, rel=0.2)


@pytest.mark.parametrize(
    ("column", "seen", "unseen"),
    [
        ("split", "train", "test"),
        ("Type", "In-sample", "Out-of-sample"),
        ("is_train", True, False),
        ("test_set", 0, 1),
    ],
)
def test_training_rows_do_not_decide_the_lead(column, seen, unseen):
    actual, steady, rote = models(200, spreads=(4, 8))
    rote[:150] = actual[:150] + 0.1
    table = pd.DataFrame({"actual": actual, "pred_steady": steady, "pred_rote": rote})
    table[column] = [seen] * 150 + [unseen] * 50
    result = report(table)
    assert result.ranking[0] == "pred_steady" and "training rows are left out" in result.answer
    assert result.to_dict()["models"] == report(table[150:]).to_dict()["models"]
    assert report(table, by=column).to_dict()["shared_rows"] == 200


def test_a_train_may_be_a_way_to_travel():
    assert report(cases(30).assign(mode=["train", "bus"] * 15)).to_dict()["shared_rows"] == 30


def test_a_column_of_errors_is_no_group():
    actual, a, b = np.round(models(300, spreads=(5, 7)))
    table = pd.DataFrame({"actual": actual, "pred_a": a, "pred_b": b})
    with_errors = table.assign(miss=actual - b, size=abs(actual - a), squared=(actual - b) ** 2)
    assert report(with_errors).answer == report(table).answer


def test_predictions_that_were_filled_in_with_zeros_are_asked_about():
    actual, good, poor = models(60, spreads=(1, 3))
    good[:10] = 0
    table = {"actual": actual, "pred_good": good, "pred_poor": poor}
    with pytest.raises(Refusal, match="'pred_good' is 0"):
        report(table)
    assert report(table, missing=0).ranking == ["pred_good", "pred_poor"]


def test_a_long_table_whose_actual_values_differ_says_so():
    actual, a, b = models(40)
    table = {"model": ["ridge"] * 40 + ["mlp"] * 40, "y": [*actual, *actual.round(3)]}
    assert "no match in another model" in report(table | {"pred": [*a, *b]}).answer


def test_copies_are_found_among_few_rows_and_beside_an_empty_model():
    copied = pd.concat([cases(7)] * 25).assign(pred_c=np.nan)
    assert report(copied).comparisons[0].units == "7 groups (identical rows)"
