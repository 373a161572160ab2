"""`check` on answers as people write them: right in odd ways, and wrong in general ways."""

import json
import math
import statistics
import subprocess
import sys
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import regmetrics_lessons as rm
from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution.observing import observe
from regmetrics_lessons.practice import bank, check, hint, solution
from tests.practice.helpers import judge, run, tasks_of


def mae(a, b):
    return np.abs(a - b).mean()


def in_place(a, b):
    a -= b
    np.abs(a, out=a)
    b[:] = 0
    return a.mean()


def chatty(a, b):
    print("working" * 10**5)
    warnings.warn("careful", stacklevel=1)
    return mae(a, b)


def self_checking(a, b):
    mine = mae(a, b)
    assert math.isclose(mine, rm.mean_absolute_error(a, b))
    return mine


def quits(a, b):
    sys.exit(3)


def prints(a, b):
    print(mae(a, b))


def unfinished(a, b):
    raise NotImplementedError


def remembers(a, b, misses=[]):  # noqa: B006
    misses.extend(abs(a - b))
    return np.mean(misses)


def asks_much(a, b):
    class Awkward(BaseException):
        def __str__(self):
            raise RuntimeError

    raise Awkward


RIGHT = [
    ("mae", lambda a, b: sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)),
    ("mae", lambda a, b: (pd.Series(a) - pd.Series(b)).abs().mean()),
    ("mae", lambda a, b: statistics.mean(abs(a - b).tolist())),
    ("mae", lambda a, b: np.array(mae(a, b))),
    ("mae", lambda a, b: Fraction(mae(a, b))),
    ("mae", lambda a, b: Decimal(mae(a, b))),
    ("mae", lambda a, b: np.float32(mae(a, b))),
    ("mae", in_place),
    ("mae", chatty),
    ("mae", self_checking),
    ("rmse", lambda a, b: math.dist(a, b) / math.sqrt(len(a))),
    ("mae", lambda a, b: (a - b).abs().mean()),
    ("mae", lambda a, b: np.mean(abs(a.values - b.to_numpy()))),
    ("mae", lambda a, b: print(metrics.mean_absolute_error(a, b)) or mae(a, b)),
    ("medae", lambda a, b: abs(a - b).median()),
    ("mase", lambda a, b, past: mae(a, b) / past.diff().abs().mean()),
    ("r2", lambda a, b: 1 - metrics.mean_squared_error(a, b) / np.var(a)),
    ("medae", lambda a, b: statistics.median(abs(b - a))),
    ("explained_variance", lambda a, b: 1 - pd.Series(a - b).var() / pd.Series(a).var()),
    ("mape", lambda a, b: np.mean(abs(a - b) / (abs(a) + 1e-10))),
    (
        "pinball",
        lambda a, b, *, alpha=0.5: np.maximum(alpha * (a - b), (1 - alpha) * (b - a)).mean(),
    ),
]
WRONG = [
    ("mae", prints, "printed"),
    ("mae", lambda a, b: None, "no_return"),
    ("mae", lambda a, b: abs(a - b), "array"),
    ("mae", lambda a, b: pd.Series(abs(a - b)), "array"),
    ("mae", lambda a, b: f"{mae(a, b)}", "text"),
    ("mae", lambda a, b: abs(a - b).mean, "not_called"),
    ("mae", lambda a, b: {"mae": mae(a, b)}, "not_a_number"),
    ("mae", lambda a, b: round(mae(a, b), 2), "rounded"),
    ("mae", lambda a, b: round(mae(a, b)), "rounded"),
    ("mae", lambda a, b: round(abs(a - b).sum(), 1), "sum"),
    ("mae", lambda a, b: 36.67, "constant"),
    ("mae", lambda a, b: 0, "constant"),
    ("mae", lambda a, b: math.nan, "not_finite"),
    ("mae", lambda a, b: 3 * mae(a, b), "factor"),
    ("mae", lambda a, b: mae(a, b) + 7, "offset"),
    ("mae", lambda a, b: np.mean(b - a), "signed"),
    ("mae", lambda a, b: np.sum(b - a), "signed+sum"),
    ("mae", lambda a: 1, "arguments"),
    ("mae", lambda a, b: np.round(abs(a - b), 2).sum() / len(a), "nearly"),
    ("mae", lambda a, b: mae(a[a > 0], b[a > 0]), "rows_dropped"),
    ("mae", lambda a, b: mae(a[:5], b[:5]), "fixed_rows"),
    ("mae", lambda a, b: mae(a, b) / np.ptp(a), "normalised"),
    ("rmse", lambda a, b: np.sqrt((a - b) ** 2).sum(), "root_of_each"),
    ("r2", lambda a, b: np.mean((a - b) ** 2), "mean_squared_error"),
    ("d2_absolute", lambda b, a: 1 - mae(a, b) / mae(a, np.median(a)), "baseline_from_predictions"),
    ("poisson_deviance", lambda b, a: 2 * np.mean(a * np.log(a / b) - a + b), "swapped"),
    ("mae", remembers, "remembers"),
    ("mae", quits, "exit"),
    ("mae", 36.67, "not_a_function"),
    ("mae", rm.mean_absolute_error, "ready_made"),
    ("mae", lambda a, b: float(metrics.mean_absolute_error(list(a), b)), "ready_made"),
    ("mae", lambda a, b: 1 * rm.mean_absolute_error(a, b), "ready_made"),
    ("mae", lambda a, b: round(metrics.mean_absolute_error(a - b, 0 * a), 12), "ready_made"),
    ("mae", lambda a, b: metrics.mean_absolute_error(y_true=a.values, y_pred=b), "ready_made"),
    ("rmse", lambda a, b: np.sqrt(rm.mean_squared_error(a, b)), "ready_made"),
    ("mse", lambda a, b: metrics.root_mean_squared_error(a, b) ** 2, "ready_made"),
    ("mae", rm.root_mean_squared_error, "rmse"),
    ("r2", metrics.r2_score, "ready_made"),
    ("max_error", metrics.max_error, "ready_made"),
    ("mse", lambda a, b: np.mean((a - b) ^ 2), "caret"),
    ("rmse", lambda a, b: np.mean(math.sqrt((a - b) ** 2)), "array_for_number"),
    ("rmse", lambda a, b: np.mean((a - b) ** 2).sqrt(), "no_such_method"),
    ("rmse", lambda a, b: math.sqrt((a - b).pow(2)).mean(), "array_for_number"),
    ("mae", lambda a, b: (a - b).abs().sum(), "sum"),
    ("max_error", lambda a, b: (a - b).abs().sort_values()[-1], "no_such_label"),
    ("mae", lambda a, b: abs(a - b).sum() / a.shape, "wrapped"),
    ("r2", lambda a, b: round(np.corrcoef(a, b)[0, 1] ** 2, 2), "squared_correlation"),
    ("r2", lambda a, b: sum(a[i] - b[i] for i in range(1, len(a) + 1)), "past_the_end"),
    ("r2", lambda a, b: 100 * (1 - np.mean((a - b) ** 2) / np.var(a)), "percentage"),
    ("r2", lambda a, b: 1 - np.sum((a - b) ** 2) / np.sum(a - a.mean()) ** 2, "not_finite"),
    ("rmsle", lambda a, b: mae(np.log1p(a), np.log1p(b)), "root_of_each"),
    ("mape", lambda a, b: 100 * np.mean(abs((a - b) / a)), "percentage"),
    ("mape", lambda a, b: 100 * np.mean(abs((a - b) / b)), "over_predicted"),
    ("pinball", lambda a, b, q: max(q * (a - b), (q - 1) * (a - b)), "array_in_if"),
    ("explained_variance", lambda b, a: 1 - np.var(a - b) / np.var(a), "baseline_from_predictions"),
    ("delivery_mae", "7.5", "text"),
    ("delivery_mae", (7, 5), "comma"),
    ("delivery_mae", True, "not_a_number"),
    ("cancelling", [1, 2], "length"),
    ("cancelling", [1, 2, 3, math.inf], "not_finite"),
    ("bakery", 2, "not_a_letter"),
    ("bakery", "Z", "not_a_letter"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_any_right_solution_passes(name, answer, capsys):
    assert check(name, answer).status == "correct"
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("name", "answer", "mistake"), WRONG)
def test_a_slip_is_named(name, answer, mistake):
    verdict = check(name, answer)
    assert (verdict.status, verdict.mistake) == ("incorrect", mistake)
    assert verdict.message in repr(verdict) and "Not yet" in verdict._repr_html_()


def test_a_number_that_is_rounded_too_far_or_a_percentage_is_told_so():
    right = bank.find("r2_from_rmse").problem().key[0]
    assert check("r2_from_rmse", 100 * right).mistake == "percentage"
    right = bank.find("bike_rmsle").problem().key[0]
    assert check("bike_rmsle", round(right, 1)).mistake == "rounded"


def test_a_number_that_is_just_outside_the_tolerance_is_called_close():
    right = bank.find("house_ratio").problem().key[0]
    assert [check("house_ratio", right + off).mistake for off in (0.02, 0.2)] == ["nearly", None]


def test_a_function_that_was_given_series_is_told_so_and_shown_its_real_error():
    assert "pd.Series(y_true)" in repr(check("mae", lambda a, b: (a - b).abs().mean()))
    assert "Series" not in repr(check("mae", mae))
    assert "'meen'" in check("mae", lambda a, b: (a - b).abs().meen()).detail


@pytest.mark.parametrize(
    "answer",
    [
        lambda a, b: round(mae(a, b) / np.mean(abs(b)), 1),
        lambda a, b: int(np.mean(abs(a - b) / abs(b))),
        lambda a, b: round(np.std((a - b) / a) / 77, 2),
    ],
)
def test_a_coarsely_rounded_result_is_not_blamed_on_a_formula_that_it_resembles(answer):
    verdict = check("mape", answer)
    formulas = {mistake.name for mistake in bank.find("mape").known_mistakes}
    assert verdict.status == "incorrect" and verdict.mistake not in formulas | {"factor"}


def test_a_mistake_that_is_also_rescaled_is_told_of_both():
    total = check("mse", lambda a, b: abs(a - b).sum()).message
    assert "number of rows is missing" in total and "This is MAE" in total
    percent = check("mape", lambda a, b: 100 * np.mean(abs((a - b) / b))).message
    assert "100 times too large" in percent and "divided by the prediction" in percent


def test_a_choice_may_be_typed_loosely():
    letter = run(bank.find("bakery").problem().solution)["bakery"]
    for typed in (letter.lower(), f" {letter}. ", f"({letter})", "the forecast was never too low"):
        assert check("bakery", typed)


def test_any_predictions_with_the_property_pass_in_any_container():
    y_true = bank.find("forgiven").problem().key["y_true"]
    for answer in (y_true - 555.5, list(y_true + 99), pd.Series(y_true + 99), y_true[:, None] + 99):
        assert check("forgiven", answer)


def test_an_unknown_mistake_shows_a_small_input_the_result_and_the_steps():
    verdict = check("mae", lambda a, b: float(np.cos(a - b).sum()))
    case = bank.find("mae").problem().key.cases[0]
    assert verdict.mistake == "perfect" and len(case["y_true"]) == 3
    for shown in (repr(verdict), verdict._repr_html_()):
        assert str(case["y_true"].astype(int).tolist()) in shown
        assert f"{np.cos(case['y_true'] - case['y_pred']).sum():.3f}"[:4].lstrip("-") in shown
    assert "MAE, step by step" in verdict._repr_html_()


def test_an_exception_shows_the_learners_own_line():
    def helper(a):
        return statistics.mean(a[:0])

    verdict = check("mae", lambda a, b: helper(a))
    assert verdict.line == "return statistics.mean(a[:0])"
    assert "StatisticsError" in verdict.detail


@pytest.mark.parametrize("answer", [..., lambda a, b: ..., unfinished])
def test_an_unwritten_answer_is_not_attempted(answer):
    assert check("mae", answer).status == "not_attempted"


def test_a_repair_is_untouched_until_its_code_changes():
    starter = bank.find("wape").problem().starter
    commented = f"import numpy as np\n{starter}  # hmm"
    assert check("wape", run(commented)["wape"]).status == "not_attempted"
    assert check("wape", run(starter.replace("np.mean", "np.sum"))["wape"]).status == "incorrect"


def test_only_an_interrupt_gets_out_of_check():
    def interrupted(a, b):
        raise KeyboardInterrupt

    class Slippery(float):
        def __float__(self):
            raise SystemExit

    odd = [asks_much, Slippery(), 10**400, 1j, range(10**12), [[1], [1, 2]], object(), print, dict]
    for task in ("mae", "delivery_mae", "cancelling", "bakery"):
        for answer in odd:
            verdict = check(task, answer)
            assert verdict.status == "incorrect" and repr(verdict) and verdict._repr_html_()
    with pytest.raises(KeyboardInterrupt):
        check("mae", interrupted)
    assert sys.getprofile() is None


def test_a_learners_text_stays_text_and_out_of_the_message():
    def leaks(a, b):
        raise type(f"E{a[0]:.0f}", (Exception,), {})(f"<img src=x> {a} \x1b[2J")

    verdict = check("mae", leaks)
    assert verdict.message.startswith("Your code stopped with an error.")
    assert not any(character.isdigit() or character == "<" for character in verdict.message)
    assert "<img" not in verdict._repr_html_() and "\x1b" not in repr(verdict)


@pytest.mark.parametrize("function", [lambda name: check(name, mae), hint, solution])
def test_a_mistyped_task_suggests_the_nearest(function):
    with pytest.raises(InputError, match='Did you mean "explained_variance"'):
        function("Explained varience")


def test_each_hint_call_shows_one_more():
    hints = bank.find("mae").hints
    counts = [sum(text in shown for text in hints) for shown in map(repr, map(hint, ["mae"] * 4))]
    assert counts == [1, 2, 3, 3]
    assert "solution" in repr(hint("mae")) and "np.abs(error)" in solution("mae")._repr_html_()


scraps = st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3)
outcomes = st.fixed_dictionaries(
    {"kind": st.sampled_from(["number", "numbers", "function", "text", "error", "none"]) | scraps},
    optional={"numbers": st.lists(scraps, max_size=4) | scraps, "text": scraps, "type": scraps},
)
records = scraps | st.fixed_dictionaries(
    {}, optional={"answer": outcomes | scraps, "calls": st.lists(outcomes, max_size=12) | scraps}
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(records)
def test_a_made_up_record_never_breaks_the_judge(record):
    for name in ("rmse", "house_error", "forgiven"):
        verdict = bank.find(name).judge(record)
        assert verdict.status == "incorrect" and repr(verdict)


@pytest.mark.parametrize("value", ["1e308", "-1e308", "inf", "nan", "5e-324"])
def test_extreme_results_never_break_the_judge(value):
    calls = [{"kind": "number", "numbers": [v]} for v in [value, "1", "2.5"] * 3 + [value] * 2]
    for task in tasks_of("function"):
        assert not task.judge({"answer": {"kind": "function"}, "calls": calls})


def test_a_record_that_stops_early_does_not_pass():
    task = bank.find("mae")
    record = observe(mae, task.problem().request)
    assert task.judge(record) and not task.judge(record | {"calls": record["calls"][:3]})


def test_a_record_stays_small():
    request = bank.find("mae").problem().request
    assert len(json.dumps(observe(chatty, request))) < 10_000
    assert len(json.dumps(observe(np.zeros((500, 500)), request))) < 10_000
    assert judge(bank.find("mae"), chatty)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import regmetrics_lessons.execution.shell", "regmetrics_lessons.practice.tasks"),
        ("from regmetrics_lessons.practice import ask", "regmetrics_lessons.practice.tasks"),
        ("from regmetrics_lessons.practice import check", "pandas"),
    ],
)
def test_an_import_loads_only_what_it_needs(code, absent):
    code += f"; import sys; sys.exit({absent!r} in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
