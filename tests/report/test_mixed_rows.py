"""Rows that are not one fresh case each: means, copies and other targets."""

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
