import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import regmetrics_lessons as rm
from regmetrics_lessons.cli import main
from regmetrics_lessons.report import report
from tests.report.helpers import flat, models

GAPS = "actual,pred_a,pred_b,pred_c\n0,1,2,\n10,12,,\n20,23,20,\n,5,5,\n"


def table(actual, *predictions):
    return pd.DataFrame({"actual": actual} | {f"pred_{i}": p for i, p in enumerate(predictions)})


@pytest.fixture
def gaps(tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text(GAPS, encoding="utf-8")
    return str(path)


def test_json_scores_each_model_on_its_own_rows(gaps, capsys):
    assert main(["report", gaps, "--json"]) == 0
    found = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)["models"]
    assert {
        name: (model["rows"], model["dropped"], model["metrics"]["mean_absolute_error"])
        for name, model in found.items()
    } == {"pred_a": (3, 1, 2), "pred_b": (2, 2, 1), "pred_c": (0, 4, None)}
    assert found["pred_a"]["metrics"]["mean_absolute_percentage_error"] is None


def test_blanks_are_counted_and_models_meet_on_shared_rows(gaps):
    result = report(gaps)
    assert list(result.scorecard.loc["Max error"]) == [3, 2, 10]
    for words in ("Actual values: actual", "pred_b: 2 rows left out", "the 2 rows that they share"):
        assert words in flat(result)


def test_models_with_no_row_in_common_are_not_compared():
    result = report(table([1, 2], [1.5, np.nan], [np.nan, 3]))
    assert "share 0 rows" in flat(result)
    assert result.to_dict()["models"]["pred_1"]["metrics"]["max_error"] == 1
    assert result._repr_html_().count("<svg") == 4


def spoilt(values, at, value):
    return np.where(np.arange(len(values)) == at, value, values)


@pytest.mark.parametrize(
    ("spoil", "words", "lesson"),
    [
        (lambda y, p: (y, p - 3), "too low by 3", "06"),
        (lambda y, p: (y, p + 3), "too high by", "06"),
        (lambda y, p: (y, spoilt(p, 4, 150)), "comes from 1 row of 100", "03"),
        (lambda y, p: (y, p[::-1]), "Worse than the mean", "05"),
        (lambda y, p: (spoilt(y, 4, 0), spoilt(p, 4, 1)), "Zeros rule out MAPE", "10"),
        (lambda y, p: (spoilt(y, 4, 0.01), spoilt(p, 4, 1)), "inflate MAPE", "10"),
        (lambda y, p: (-y, -p), "rule out MSLE", "08"),
        (lambda y, p: (y, y), "Perfect", "07"),
    ],
)
def test_each_finding_appears_alone_with_its_lesson(spoil, words, lesson):
    (finding,) = report(table(*spoil(*models(100)[:2]))).findings
    assert words in finding and f"Lesson {lesson}" in finding


def test_a_sound_model_raises_no_alarm():
    assert report(table(*models(100))).findings == []


def test_rows_are_named_as_in_the_file(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Title\nactual,predicted\n1,\n\n10,-20\n5,6\n", encoding="utf-8")
    text = flat(report(path))
    assert "predicted error 5 10 −20 30 6 5 6 −1" in text
    assert "the prediction at row 5 is -20" in text


def test_the_leader_depends_on_the_metric_and_disagreement_is_shown():
    actual = np.arange(100.0, 140)
    frame = table(actual, spoilt(actual, 0, 140), actual + 2)
    assert report(frame).ranking == ["pred_0", "pred_1"]
    assert report(frame, metric="RMSE").ranking == ["pred_1", "pred_0"]
    assert report(frame, metric=rm.r2_score).ranking == ["pred_1", "pred_0"]
    assert "pred_1: best on MSE, RMSE, Max error" in flat(report(frame))
    assert "They agree" in flat(report(table(actual, actual + 1, actual * 1.1)))


def test_a_leader_among_many_is_treated_with_care():
    text = flat(report(table(*models(80, spreads=(1, 1, 9)))))
    assert "could be luck" in text and "picked from 3 models after looking" in text
    assert "lead is real" in flat(report(table(*models(80, spreads=(1, 5, 9)))))


def test_a_large_table_uses_every_row_and_makes_a_small_page():
    actual, a, b = models(100_000)
    result = report(table(actual, a, b))
    gaps = abs(actual - a) - abs(actual - b)
    (lead,) = result.comparisons
    assert lead.difference == pytest.approx(gaps.mean())
    assert lead.high - lead.low == pytest.approx(2 * 1.96 * gaps.std() / 100_000**0.5, rel=0.3)
    html = result._repr_html_()
    assert "jackknife on all rows" in html and len(html) < 300_000


def test_names_stay_text(tmp_path):
    name = "<script>$x^$\x1b[2J\u202e"
    frame = table(*models(20)).rename(columns={"pred_0": name})
    result = report(frame, predicted=[name, "pred_1"], html=tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in html and "<script" not in html and html.count('role="img"') == 4
    assert r"\x1b[2J\u202e" in repr(result) and "\x1b" not in repr(result) + html


def test_the_page_replaces_only_an_earlier_report(gaps, tmp_path, capsys):
    os.link(gaps, tmp_path / "alias.html")
    (tmp_path / "notes.html").write_text("mine", encoding="utf-8")
    for target in ("gaps.csv", "alias.html", "notes.html"):
        assert main(["report", gaps, "--html", str(tmp_path / target)]) == 2
    assert Path(gaps).read_text(encoding="utf-8") == GAPS
    assert (tmp_path / "notes.html").read_text(encoding="utf-8") == "mine"
    for model in ("pred_a", "pred_b"):
        assert main(["report", gaps, "--predicted", model, "--html", str(tmp_path / "r.html")]) == 0
    assert "<h3>pred_b</h3>" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "options",
    [
        ["--actual", "no\nsuch"],
        ["--actual", "pred_a", "--predicted", "pred_a"],
        ["--predicted", "pred_c"],
        ["--on", "id"],
        ["--predictions", "missing.csv", "--on", "id"],
        ["--metric", "max_error"],
        ["--decimal", ";"],
        ["--html", "."],
    ],
)
def test_an_error_is_a_line_or_two(gaps, capsys, options):
    assert main(["report", gaps, *options]) == 2
    out, err = capsys.readouterr()
    assert out == "" and 1 <= len(err.splitlines()) <= 2


def test_the_terminal_report_suits_an_ascii_console_and_loads_no_matplotlib(tmp_path):
    table(*models(20)).add_suffix(" é").to_csv(tmp_path / "t.csv")
    script = (
        "import sys; from regmetrics_lessons.cli import main; "
        "sys.exit(main(['report', 't.csv']) or 'matplotlib' in sys.modules)"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "★ marks the best".encode() in done.stdout and "pred_0 é".encode() in done.stdout


def test_a_comparison_without_resamples_still_displays():
    (lead,) = report(table(*models(6000))).comparisons
    assert "evidence that pred_0 does better" in lead._repr_html_()


def test_a_median_of_whole_errors_gives_no_false_winner():
    random = np.random.default_rng(6)
    actual = random.integers(100, 200, 6000)
    twins = {name: actual + random.normal(0, 15.57, 6000).round() for name in "ab"}
    result = report(
        pd.DataFrame({"actual": actual, **twins}), predicted=["a", "b"], metric="medianae"
    )
    [lead] = result.comparisons
    assert (lead.difference, lead.excludes_zero) == (-1, False)
    assert "paired bootstrap" in repr(result)


@pytest.mark.parametrize("rows", [5, 8, 20])
def test_ordinary_errors_are_rarely_blamed_on_a_few_rows(rows):
    def blamed(error):
        actual = 100 + 10 * np.arange(rows)
        found = report(pd.DataFrame({"actual": actual, "predicted": actual - error})).findings
        return any("A few rows" in finding for finding in found)

    errors = np.random.default_rng(0).normal(size=(60, rows))
    assert sum(map(blamed, errors)) <= 6
    assert blamed(np.append(errors[0, 1:], 30))


def test_a_reader_that_stops_early_gets_no_error(gaps):
    command = [sys.executable, "-m", "regmetrics_lessons", "report", gaps]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
