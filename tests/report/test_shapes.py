"""Tables as people have them: the right columns, the right rows, or a question."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import regmetrics_lessons as rm
from regmetrics_lessons.cli import main
from regmetrics_lessons.display import Refusal
from regmetrics_lessons.report import report
from tests.report.helpers import flat, models

FILES = Path(__file__).with_name("files")


def scores(result, metric="mean_absolute_error"):
    return {name: model["metrics"][metric] for name, model in result.to_dict()["models"].items()}


def panel(series=4, days=12):
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "unique_id": np.repeat([f"shop{at}" for at in range(series)], days),
            "ds": np.tile(pd.date_range("2024-03-01", periods=days), series),
            "y": np.repeat(100.0 * np.arange(1, series + 1), days),
        }
    )
    table["y"] += random.normal(0, 10, len(table))
    return table.assign(**{name: table.y + random.normal(0, 5, len(table)) for name in ("A", "B")})


@pytest.mark.parametrize(
    ("name", "options", "mae"),
    [
        (
            "models_left_out",
            {},
            {"Naive": 18.3, "AutoARIMA": 5.5083, "AutoETS": 5.1083}
            | {"AutoNHITS": 4.1333, "Chronos": 1.7333},
        ),
        ("unknown_model_name", {}, {"linear": 46.255, "xgboost": 25.659, "neural_net": 15.3255}),
        ("long_format", {}, {"ridge": 5.7333, "forest": 0.7}),
        ("two_row_header", {"actual": "pears actual"}, {"Pears seasonal_naive": 12.5}),
        ("row_number_as_obs", {}, {"Predicted_Weight": 40 / 3}),
        ("measured_feature", {}, {"prediction": 40 / 3}),
        ("text_true_column", {}, {"predicted_age": 0.875}),
        ("repeated_actual", {}, {"Ridge_Predicted": 1, "Lasso_Predicted": 2}),
        (
            "tide_answers",
            {"predictions": FILES / "tide_submission.csv", "on": "id"},
            {"highTide_cm": 2},
        ),
        ("no_header", {"actual": 2, "predicted": 3}, {"3": 0.5}),
    ],
)
def test_the_right_columns_are_scored(name, options, mae):
    assert scores(report(FILES / f"{name}.csv", **options)) == pytest.approx(mae, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("two_row_header.csv", {}, "'Apples actual', 'Pears actual' could be"),
        ("two_row_header.csv", {"actual": "actual"}, "no single column"),
        ("no_header.csv", {}, "actual='POSITION' and predicted='POSITION'"),
        ("columns.json", {}, "is a JSON file"),
        ("quantiles.csv", {"metric": "pinball"}, "alpha=0.9"),
        ("quantiles.csv", {"metric": "mase"}, "train='FILE'"),
    ],
)
def test_a_question_is_short_and_in_pythons_terms(name, options, message):
    with pytest.raises(Refusal, match=message) as error:
        report(FILES / name, **options)
    (shown,) = error.value._render_traceback_()
    assert "--" not in shown and len(shown.splitlines()) <= 2


def test_no_verdict_while_a_rival_is_unscored():
    actual, good, poor = models(60, spreads=(1, 3))
    table = {"actual": actual, "forecast": poor, "Kronos": good, "area": actual * 9}
    with pytest.raises(Refusal, match=r"predicted=\['forecast', 'Kronos'\]"):
        report(table)
    table["Naive (last month)"] = table.pop("forecast")
    assert report(table).ranking == ["Kronos", "Naive (last month)"]


def test_predictions_of_another_target_are_not_scored():
    actual, a, b = models(30)
    table = {"y": np.log(actual), "price": actual, "pred_xgb": np.log(a), "price_xgb": b}
    assert list(scores(report(table, actual="y"))) == ["pred_xgb"]
    assert list(scores(report(table, actual="price"))) == ["price_xgb"]


def test_tidymodels_predictions():
    actual, a, _ = models(30)
    table = {".pred": a, "id": "Fold1", ".row": range(1, 31), "mpg": actual, ".config": "m1"}
    assert report(table).to_dict()["actual"] == "mpg"


@pytest.mark.parametrize(
    ("name", "rows", "r2"),
    [(f"total_{kind}", 60, 0.2839) for kind in ("top", "unlabelled", "footnote")]
    + [("sentinel_both", 57, 0.3172)],
)
def test_rows_that_are_not_data_are_left_out_with_a_note(name, rows, r2):
    found = report(FILES / f"{name}.csv").to_dict()
    model = found["models"]["predicted"]
    assert (model["rows"], model["metrics"]["r2_score"]) == pytest.approx((rows, r2), abs=1e-4)
    assert "left out" in found["notes"][0] and "Beware" in found["answer"]


@pytest.mark.parametrize("order", ["below", "above", "at the end", "shuffled"])
@pytest.mark.parametrize("grand", [False, True])
@pytest.mark.parametrize("label", ["Summe", None])
def test_subtotals_are_found_wherever_they_stand(order, grand, label):
    data = panel().rename(columns={"unique_id": "region", "A": "pred"})[["region", "y", "pred"]]
    data = data.assign(item=[f"item {at}" for at in range(len(data))]).round(1)
    sums = data.groupby("region", as_index=False)[["y", "pred"]].sum().assign(item=label)
    table = pd.concat([sums, data] if order == "above" else [data, sums])
    if order in ("below", "above"):
        table = table.sort_values("region", kind="stable")
    if grand:
        table = pd.concat([table, data[["y", "pred"]].sum().to_frame().T])
    table = table.sample(frac=1, random_state=0) if order == "shuffled" else table
    assert scores(report(table)) == pytest.approx({"pred": (data.y - data.pred).abs().mean()})


def test_ordinary_rows_are_not_taken_for_totals():
    random = np.random.default_rng(0)
    draws = [
        partial(random.poisson, 2),
        partial(random.normal, 0, 1),
        partial(random.lognormal, 3, 2),
    ]
    for draw in draws:
        for rows in [3, 6, 10, 40] * 4:
            actual = draw(rows).round(1)
            table = {"actual": actual, "pred": (actual + draw(rows) / 5).round(1)}
            assert report(table).to_dict()["shared_rows"] == rows


def test_a_code_can_be_stated_or_denied():
    path = FILES / "sentinel_both.csv"
    assert report(path, missing="none").to_dict()["shared_rows"] == 60
    assert report({"actual": [5, -1, 7], "pred": [4, 9, 7]}, missing=-1).scorecard.iloc[1, 0] == 0.5


@pytest.mark.parametrize("shuffled", [False, True])
def test_zeros_that_may_mean_not_yet_are_asked_about(shuffled):
    table = panel()
    known = table.ds < "2024-03-10"
    mae = {name: (table.y - table[name])[known].abs().mean() for name in "AB"}
    table["y"] = table.y.where(known, 0)
    table = table.sample(frac=1, random_state=0) if shuffled else table
    with pytest.raises(Refusal, match="missing=0.*missing='none'"):
        report(table)
    assert scores(report(table, missing=0)) == pytest.approx(mae)
    assert report(table, missing="none").to_dict()["shared_rows"] == 48


def test_the_zeros_of_slow_sales_are_data():
    sold = np.random.default_rng(0).poisson(0.7, 60)
    assert report({"actual": sold, "forecast": [0.9] * 60}).to_dict()["shared_rows"] == 60


def test_a_sales_target_is_not_taken_for_the_sales():
    sales, forecast, target = models(40)
    with pytest.raises(Refusal, match="follow 'target'.*'sales'.*actual='COLUMN'"):
        report({"sales": sales, "target": target, "forecast": forecast})


def test_ten_huge_misses_are_not_a_bias():
    few, bias = report(FILES / "ten_huge_misses.csv").findings
    assert "For model_b, 98% comes from 10 rows of 200" in few
    assert "model_a" in bias and "model_b" not in bias


def test_many_series_are_judged_against_their_own_levels():
    result = report(FILES / "many_series.csv")
    assert "could be luck: judged on 5 groups (unique_id)" in result.answer
    assert "no model beats the baseline" in result.answer
    assert "below 0 in 5 of the 5 series" in result.findings[0]
    assert result.scorecard.loc["MAE", "baseline (mean)"] < 3.4


def test_by_series_and_horizon(tmp_path, capsys):
    table = panel(series=14).assign(cutoff="2024-02-29")
    table.sample(frac=1, random_state=0).to_csv(path := tmp_path / "cv.csv", index=False)
    assert main(["report", str(path), "--by", "unique_id", "--by", "horizon", "--json"]) == 0
    by = json.loads(capsys.readouterr().out)["by"]
    size = (table.y - table.B).abs()
    assert by["unique_id"]["shop1"]["B"]["rows"] == 12
    assert by["unique_id"]["shop1"]["B"]["metrics"]["max_error"] == pytest.approx(size[12:24].max())
    assert by["horizon"]["3"]["B"]["metrics"]["max_error"] == pytest.approx(size[2::12].max())
    assert "5 groups where it is worst" in flat(report(path, by="unique_id"))


def test_a_long_table_is_paired_by_its_ids_in_any_order():
    wide = panel().round({"y": -1})
    long = wide.melt(["unique_id", "ds", "y"], var_name="who", value_name="yhat")
    long = long.rename(columns={"who": "model"}).sample(frac=1, random_state=0)
    (ours,), (theirs,) = (report(table).comparisons for table in (long, wide))
    assert (ours.rows, ours.scores) == (48, pytest.approx(theirs.scores))


def stacked(column, values):
    """The same 40 cases, once for each value."""
    actual, *predictions = models(40, spreads=range(1, len(values) + 1))
    parts = zip(values, predictions, strict=True)
    return pd.concat(pd.DataFrame({column: v, "actual": actual, "pred": p}) for v, p in parts)


def test_quantiles_in_rows_are_not_scored_as_one_guess():
    table = stacked("quantile_level", [0.1, 0.5, 0.9])
    for each in (table, pd.concat([table.assign(model=name) for name in "ab"])):
        with pytest.raises(Refusal, match="a column of its own"):
            report(each)


@pytest.mark.parametrize(
    ("column", "values"), [("penalty", [1, 9]), ("id", ["Repeat1", "Repeat2"])]
)
def test_cases_that_come_once_for_each_setting_are_also_scored_apart(column, values):
    found = report(stacked(column, values)).to_dict()
    assert list(found["models"]) == ["pred"] and "Beware" in found["answer"]
    assert list(found["by"][column]) == list(map(str, values))


def test_models_are_known_by_their_text_whatever_its_column_is_called():
    assert report(stacked("variable", ["ours", "theirs"])).ranking == ["ours", "theirs"]
    table = stacked(".model_id", [1, 2]).assign(**{".model_desc": np.repeat(["A", "B"], 40)})
    assert report(table).ranking == ["A", "B"]


def test_forecasts_overwritten_with_the_facts_are_pointed_out():
    actual, a, _ = models(24)
    result = report({"actual": actual, "forecast": np.r_[actual[:9], a[9:]]})
    assert "exactly 0 in 9 of 24 rows" in result.answer
    assert report({"actual": actual.round(), "forecast": a.round()}).findings == []


def test_a_series_that_never_changed_is_left_out_of_mase():
    test, train = panel(), panel()
    train.loc[train.unique_id == "shop0", "y"] = 5
    result = report(test, metric="mase", train=train, by="unique_id")
    others = report(test[12:], metric="mase", train=train)
    mase = "mean_absolute_scaled_error"
    assert scores(result, mase) == pytest.approx(scores(others, mase))
    assert "MASE leaves out 'shop0'" in flat(result)


def test_a_cars_model_is_not_a_forecasters():
    actual, a, _ = models(40)
    result = report({"model": ["Polo", "Golf"] * 20, "actual": actual, "predicted": a})
    assert result.ranking == ["predicted"] and list(result.to_dict()["by"]) == ["model"]


def test_quantiles_are_one_model():
    (model,) = report(FILES / "quantiles.csv").to_dict()["models"].values()
    assert model["pinball"] == pytest.approx({"0.1": 0.58, "0.5": 1.5, "0.9": 0.82})
    (interval,) = model["intervals"]
    assert (interval["level"], *interval["metrics"].values()) == pytest.approx((0.8, 0.8, 10, 14))
    result = report(FILES / "quantiles.csv", metric="pinball", alpha=0.9)
    assert "(alpha=0.9) of Quantile_0.5 is 0.82" in result.answer


@pytest.mark.parametrize(
    ("point", "lower", "upper", "level"),
    [
        ("yhat", "yhat_lower", "yhat_upper", None),
        ("ETS", "ETS-lo-80", "ETS-hi-80", 0.8),
        ("p50", "p10", "p90", 0.8),
        ("pred", "q05", "q95", 0.9),
        ("mean", "0.1", "0.9", 0.8),
        ("forecast", "Lo 95", "Hi 95", 0.95),
        ("fit", "lwr", "upr", None),
        ("predicted", "pred_q025", "pred_q975", 0.95),
    ],
)
def test_an_interval_belongs_to_its_model(point, lower, upper, level):
    actual, a, _ = models(50)
    table = {"actual": actual, lower: a - 1, point: a, upper: a + 1}
    found = report(table).to_dict()["models"]
    assert list(found) == [point]
    (interval,) = found[point]["intervals"]
    assert interval["level"] == level
    assert interval["metrics"]["interval_coverage"] == np.mean(abs(actual - a) <= 1)
    assert report(table, confidence=0.5).scoring.intervals[0].level == (level or 0.5)


def test_an_interval_that_covers_too_little_is_pointed_out():
    actual, a, _ = models(200)
    (finding,) = report({"y": actual, "pred": a, "q05": a - 0.5, "q95": a + 0.5}).findings
    assert "the 90% interval holds 3" in finding


@pytest.mark.parametrize(
    "metric", [rm.mean_absolute_scaled_error, rm.root_mean_squared_scaled_error]
)
def test_each_series_has_its_own_scale(metric):
    test, train = panel(), panel(days=20)[["unique_id", "ds", "y"]]
    train["y"] *= np.repeat([1, 5, 20, 3], 20)
    each = [
        metric(rows.y, rows.A, y_train=train.y[train.unique_id == name], seasonality=7)
        for name, rows in test.groupby("unique_id")
    ]
    shuffled = train.sample(frac=1, random_state=0)
    result = report(test, metric=metric, train=shuffled, seasonality=7, by="unique_id")
    assert scores(result, metric.__name__)["A"] == pytest.approx(np.mean(each))
    found = result.to_dict()["by"]["unique_id"]["shop2"]["A"]["metrics"]
    assert found[metric.__name__] == pytest.approx(each[2])
    assert result.comparisons[0].low < result.comparisons[0].high and metric.facts.name in flat(
        result
    )


def test_parquet_polars_and_a_dict_agree(tmp_path):
    table = panel()
    table.to_parquet(tmp_path / "t.parquet")
    sources = [tmp_path / "t.parquet", pl.from_pandas(table), table.to_dict("list")]
    sources.append(table.set_index(["unique_id", "ds"]))
    assert [report(source).answer for source in sources] == [report(table).answer] * 4


def test_a_far_cell_on_another_sheet_is_not_read(tmp_path):
    book = openpyxl.Workbook()
    for row in [["actual", "predicted"], [1, 2], [5, 5]]:
        book.active.append(row)
    notes = book.create_sheet("Notes")
    notes["A1"] = notes["XFD1000000"] = "x"
    book.save(tmp_path / "book.xlsx")
    assert scores(report(tmp_path / "book.xlsx")) == {"predicted": 0.5}
    with pytest.raises(Refusal, match="stray cell stretches it to XFD1000000"):
        report(tmp_path / "book.xlsx", sheet="Notes")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("東京、大阪", "shift_jis"), ("Ѓорѓе", "cp1251"), ("x" * 200_000, "ascii")],
    ids=range(3),
)
def test_a_text_column_does_not_get_in_the_way(tmp_path, text, encoding):
    (path := tmp_path / "t.csv").write_text(f"note,actual,pred\n{text},1,2\nb,5,5\n", encoding)
    assert scores(report(path)) == {"pred": 0.5}


def test_a_quotation_mark_cannot_swallow_rows(tmp_path):
    (path := tmp_path / "t.csv").write_text('actual,pred,note\n1,2,"open\n3,4,b\n5,6,"c"\n7,8,d\n')
    with pytest.raises(Refusal, match="row 2: a stray quotation mark"):
        report(path)


def test_a_full_disk_leaves_the_earlier_page(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    result = report(FILES / "quantiles.csv", html=(page := tmp_path / "page.html"))
    before = page.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refusal, match="No space"):
        result.save(page)
    assert page.read_bytes() == before and list(tmp_path.iterdir()) == [page]


def test_a_total_is_still_found_when_one_of_its_parts_is_blank():
    table = pd.read_csv(FILES / "total_unlabelled.csv")
    table.loc[0, "actual"] = np.nan
    assert report(table).to_dict()["shared_rows"] == 59


def test_a_stray_spelling_is_not_another_model():
    table = pd.read_csv(FILES / "long_format.csv")
    table.loc[0, "model"] = "Ridge."
    assert report(table).ranking == ["forest", "ridge"]


def test_prophets_components_are_not_models():
    actual, a, _ = models(40)
    parts = {"trend": 50, "trend_lower": 49, "trend_upper": 51}
    table = {"y": actual, "yhat": a, "yhat_lower": a - 1, "yhat_upper": a + 1} | parts
    assert list(scores(report(table))) == ["yhat"]


def test_quantiles_can_name_their_target():
    actual, a, _ = models(40)
    table = {"sales": actual, "sales_q0.05": a - 2, "sales_q0.50": a, "sales_q0.95": a + 2}
    assert list(scores(report(table))) == ["sales_q0.50"]


def test_a_history_is_never_sorted_by_a_week_that_starts_again():
    sales = np.random.default_rng(0).normal(size=26).cumsum()
    weeks = {"year": [2023] * 13 + [2024] * 13, "week": [*range(40, 53), *range(1, 14)]}
    train, test = pd.DataFrame({**weeks, "actual": sales}), {"actual": [5, 7], "pred": [6, 9]}
    right = rm.mean_absolute_scaled_error(*test.values(), y_train=sales)
    result = report(test, metric="mase", train=train.sample(frac=1, random_state=0))
    assert result.scorecard.loc["MASE", "pred"] == pytest.approx(right)
    with pytest.raises(Refusal, match="'week' does not settle the order"):
        report(test, metric="mase", train=train.drop(columns="year"))


@pytest.mark.parametrize("names", ["pi_lower pi_upper ci_lower ci_upper", "q10 q90 lo_80 hi_80"])
def test_two_claims_to_one_bound_are_named_and_not_scored(names):
    actual, a, _ = models(40)
    bounds = dict(zip(names.split(), [a - 2, a + 2, a - 0.2, a + 0.2], strict=True))
    found = report({"actual": actual, "pred": a, **bounds}).to_dict()
    assert "intervals" not in found["models"]["pred"]
    assert all(name in found["notes"][0] for name in bounds)


def test_a_model_with_few_rows_and_a_like_name_is_its_own():
    table = stacked("model", ["xgb", "xgb+"])[:55]
    assert list(scores(report(table))) == ["xgb", "xgb+"]


def test_a_small_lead_is_not_rounded_up():
    actual = np.arange(100.0, 120)
    assert "0.55% less" in report({"y": actual, "xgb": actual + 99.45, "ols": actual + 100}).answer
