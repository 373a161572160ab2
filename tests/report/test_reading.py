"""Files as people save them give the clean file's numbers, or a message."""

import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from regmetrics_lessons.display import InputError
from regmetrics_lessons.report.choosing.predictions import choose_predictions
from regmetrics_lessons.report.options import Options
from regmetrics_lessons.report.reading import files


def load(source, **options):
    asked = Options(source, in_terminal=True, **options)
    return choose_predictions(files.read_tables(asked), asked)


ACTUAL, PREDICTED = [1200.5, -35, 8], [1100, 20.25, 9]
CLEAN = "actual,predicted\n1200.5,1100\n-35,20.25\n8,9\n"
EUROPEAN = "Actual (€);Predicted (€)\n1.200,50 €;1\xa0100 €\n-35 €;20,25 €\n8 €;9 €\n"
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "commas in names": "Price, actual;Price, predicted\n1200,5;1100,0\n-35,0;20,25\n8,0;9,0\n",
    "quoted decimal commas": 'actual,predicted\n"1200,5",1100\n-35,"20,25"\n8,9\n',
    "Windows lines": CLEAN.replace("\n", "\r\n"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "title": "Actual, predicted and more; run 3\nRows:,3\n\n" + CLEAN,
    "separator hint": "sep=,\n" + CLEAN,
    "empty rows": "\n,\n" + CLEAN.replace("\n", "\n\n , \n"),
    "index": ",actual,predicted\n0,1200.5,1100\n1,-35,20.25\n2,8,9\n",
    "index from R": "actual\tpredicted\n1\t1200.5\t1100\n2\t-35\t20.25\n3\t8\t9\n",
    "repeated header": CLEAN.replace("8,9", "\ufeffActual,Predicted\n8,9"),
    "case and order": " PREDICTED , Actual\n1100,1200.5\n20.25,-35\n9,8\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "currency": 'actual,predicted\n"$1,200.50","$1,100"\n($35.00),$20.25\n£8,USD 9\n',
    "European currency": EUROPEAN,
    "Swiss": "actual;predicted\n1'200.5;1'100\n−35;20.25\n8;9\n",
    "arrays": "actual,predicted\n1200.5,[1100.]\n-35,[[20.25]]\nnp.float64(8.0),tensor([9.])\n",
    "exponents": "actual,predicted\n1.2005e3,1.1E+03\n-35,20.25\n8,9\n",
    "total": "item,actual,predicted\na,1200.5,1100\nb,-35,20.25\nc,8,9\nTotal,1173.5,1129.25\n",
    "role words as data": "kind,by,y,yhat\nactual,xgb,1200.5,1100\nactual,xgb,-35,20.25\na,b,8,9\n",
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


def numbers(data):
    return [data.actual.tolist(), *(values.tolist() for values in data.models.values())]


@pytest.mark.parametrize("form", FORMS)
def test_forms(saved, form):
    assert numbers(load(saved(FORMS[form]))) == [ACTUAL, PREDICTED]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(saved, encoding):
    data = load(saved(EUROPEAN, encoding=encoding))
    assert (data.actual_column, numbers(data)) == ("Actual (€)", [ACTUAL, PREDICTED])


def test_workbooks(saved):
    rows = [["Results"], [], [None, "Actual", "Forecast"], [None, 1200.5, "$1,100"]]
    rows += [[None, -35, 20.25, None, "a note"], [], [None, 8, 9]]
    data = load(saved({"Notes": [["Model", "XGBoost"]], "Data": rows}, "book.xlsx"))
    assert numbers(data) == [ACTUAL, PREDICTED]
    assert data.labels["Forecast"].tolist() == [4, 5, 7]
    two = saved({"Train": rows[:4], "Test": rows}, "two.xlsx")
    with pytest.raises(InputError, match="--sheet.*'Train', 'Test'"):
        load(two)
    assert numbers(load(two, sheet="test")) == [ACTUAL, PREDICTED]
    with pytest.raises(InputError, match="row 2.*'True'"):
        load(saved({"Data": [["actual", "predicted"], [1, True]]}, "truth.xlsx"))


def test_dataframes():
    frame = pd.DataFrame({"y_test": pd.array([1, None], "Int64"), "y_pred": [np.array([2.5]), 3]})
    frame = frame.assign(pred_b=pd.array([None, 4], "Float64")).set_axis(["x", "y"])
    data = load(frame)
    np.testing.assert_equal(numbers(data), [[1, np.nan], [2.5, 3], [np.nan, 4]])
    assert data.labels["y_pred"].tolist() == ["x", "y"]


@pytest.mark.parametrize(
    ("header", "actual", "predicted"),
    [
        ("y_pred,y_test", "y_test", ["y_pred"]),
        ("Observed,Forecast,forecast_error,forecast_date", "Observed", ["Forecast"]),
        ("measured,yHat,yhat_lower,yhat_upper", "measured", ["yHat"]),
        ("TrueValue,PredictedValue,target", "TrueValue", ["PredictedValue"]),
        ("Year,Sales,Predicted_Sales", "Sales", ["Predicted_Sales"]),
        (
            "actual,linear,random_forest,forest_area,b_xgb",
            "actual",
            ["linear", "random_forest", "b_xgb"],
        ),
        ("Actual Price,Predicted Price,Predicted Volume", "Actual Price", ["Predicted Price"]),
        ("Actual time,Predicted time", "Actual time", ["Predicted time"]),
        ("actual,pred,pred", "actual", ["pred", "pred (2)"]),
        ("actual,pred v1.0,pred v1", "actual", ["pred v1.0", "pred v1"]),
    ],
)
def test_columns_are_found_by_name(saved, header, actual, predicted):
    data = load(saved(f"{header}\n{'1,' * header.count(',')}1\n"))
    assert (data.actual_column, list(data.models)) == (actual, predicted)


@pytest.mark.parametrize(
    ("header", "option"),
    [
        ("first,second", "--actual"),
        ("price,predicted", "--actual"),
        ("actual,observed,predicted", "--actual"),
        ("actual,actual,predicted", "--actual"),
        ("sales,profit,pred_sales,pred_profit", "--actual"),
        ("actual,mine", "--predicted"),
    ],
)
def test_unclear_columns_are_listed_with_the_option(saved, header, option):
    with pytest.raises(InputError, match=f"{option} COLUMN.*\nThe columns are '{header[:5]}"):
        cells = ",".join(["10", "11", "12", "13"][: header.count(",") + 1])
        load(saved(f"{header}\n{cells}\n"))


def test_naming_one_target_leaves_out_the_other(saved):
    path = saved("sales,profit,pred_sales,pred_profit\n1,2,3,4\n")
    assert numbers(load(path, actual="PROFIT")) == [[2], [4]]
    assert numbers(load(path, predicted=["pred_profit"])) == [[2], [4]]


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [("1.234;2.500", 1.234, 1234), ("1,234;2,500", 1234, 1.234), ("1.234\t12", 1.234, 1234)],
)
def test_a_number_with_two_readings_is_never_guessed(saved, text, point, comma):
    path = saved(f"actual{text[5]}predicted\n{text}\n")
    with pytest.raises(InputError, match="row 2.*could be.*--decimal"):
        load(path)
    assert [load(path, decimal=mark).actual[0] for mark in ".,"] == [point, comma]


@pytest.mark.filterwarnings("error")
def test_a_late_word_keeps_a_long_column_as_text(saved):
    data = load(saved("shop,actual,pred\n" + "007,1,2\n" * 300_000 + "new,3,4\n"))
    assert set(data.rest["shop"]) == {"007", "new"}


def test_a_later_number_can_settle_it(saved):
    assert load(saved("actual;predicted\n" + "1.234;7\n" * 300 + "1;0,5\n")).actual[0] == 1234
    assert load(saved("actual,predicted\n1.234,2.500\n")).actual[0] == 1.234


@pytest.mark.parametrize(
    "cell",
    [
        "oops",
        "inf",
        "12%",
        "1_0",
        "1$5",
        "[1 2]",
        "[1,5]",
        "[1.5, -2.5]",
        "1.2.3",
        "-",
        "2,5",
    ],
)
def test_text_in_a_number_column_names_its_row_and_value(saved, cell):
    with pytest.raises(InputError) as error:
        load(saved(f'Title\n\nactual,predicted\n1.5,2.5\n\n3,"{cell}"\n'))
    assert f"row 6, column 'predicted': {cell!r}" in str(error.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("1,2\n3,4\n", "no header"),
        ("actual,predicted\n", "no rows"),
        ("actual,predicted\n1,2\n1,200,3\n", "row 3: 3 cells under 2"),
        ('actual,predicted,note\n1,2,"open\n3,4,shut\n', "quotation mark"),
        (b"PK\x03\x04 cut short", "cannot be opened"),
        (bytes(range(256)) * 9 + b"\x81", "CSV|header"),
    ],
    ids=range(7),
)
def test_broken_files(saved, content, message):
    with pytest.raises(InputError, match=message):
        load(saved(content))


def test_files_past_the_limit_are_refused(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 5000)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 6000)
    for path in (saved(CLEAN * 200), tmp_path / "big.xlsx"):
        with pytest.raises(InputError, match="limit"):
            load(path)


def test_joining_by_id_reports_the_unmatched(saved):
    answers = saved("Id,Usage,Price\n1,a,10\n2,a,20\n007,a,30\n")
    data = load(answers, predictions=saved("price;id\n21,5;2.0\n31;7\n11;1\n", "p.csv"), on="ID")
    np.testing.assert_equal(numbers(data), [[10, 20, 30], [11, 21.5, np.nan]])
    assert "only in table.csv and left out: 1 ('007')" in data.cautions[-2].in_full
    assert "only in p.csv and left out: 1 ('7')" in data.cautions[-1].in_full


@pytest.mark.parametrize(
    ("rows", "message"), [("1,5\n1,6", "repeated ids: '1'"), ("x,5", "No id"), (",5", "no id")]
)
def test_ids_that_cannot_be_joined(saved, rows, message):
    with pytest.raises(InputError, match=message):
        load(saved("id,actual\n1,10\n"), predictions=saved(f"id,pred\n{rows}\n", "p.csv"), on="id")
