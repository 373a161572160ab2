"""What a learner sees in a notebook, where `check` can also read their cells and variables."""

import json
import subprocess
import sys

import numpy as np
import pytest

from regmetrics_lessons.practice import bank, check
from regmetrics_lessons.practice.notebook_cells import IMPORTS
from tests.practice.helpers import run, tasks_of

# Runs cells in one IPython, and prints what each one showed.
SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

shell, shown = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False})), []
for cell in json.load(sys.stdin):
    with capture_output() as captured:
        shell.run_cell(cell, store_history=True)
    shown.append([output.data["text/plain"] for output in captured.outputs if output.data])
print(json.dumps(shown))
"""


def cell(name, answer):
    given = bank.find(name).problem().starter.rpartition(f"{name} = ")[0]
    return f'{given}{answer}\ncheck("{name}", {name})'


CELLS = {
    "set-up": f"{IMPORTS}\nfrom regmetrics_lessons.practice import *",
    "last": cell("delivery_mae", "delivery_mae = np.abs(y_true - y_pred).mean()"),
    "not last": 'kept = check("delivery_mae", delivery_mae)\nhint("mae")\nx = 1',
    "kept": "kept",
    "stale": cell("delivery_mae", "delivery_MAE = 1234"),
    "blank": "def mae(y_true, y_pred):\n    return ...",
    "capitals": 'def MAE(a, b):\n    return abs(a - b).mean()\ncheck("mae", mae)',
    "never set": 'def rsme(a, b):\n    return 1\ncheck("rmse", rmse)',
    "helper": cell(
        "parcel_mse", "parcel_MSE = ((y_true - y_pred) ** 2).mean()\nparcel_mse = parcel_MSE"
    ),
    "other task": cell("house_mae", "house_mae = ..."),
    "replaced": 'delivery_mae = abs(y_true - y_pred).mean()\ncheck("delivery_mae", delivery_mae)',
    "caret": cell("parcel_mse", "total = (2^2) + (3^2)\nparcel_mse = total / 3"),
    "caret on floats": cell("parcel_mse", "parcel_mse = np.mean((y_true - y_pred)^2)"),
    "power": cell("parcel_mse", "parcel_mse = np.mean(y_true - y_pred**2)"),
    "division": cell("middle_miss", "middle_miss = 12+13/2"),
    "scratch": cell("middle_miss", "unused = 1 + 2 / 3\nmiddle_miss = 99999"),
    "letter": cell("bakery", "bakery = D"),
    "percent": cell("usual_score", "usual_score = 19%"),
    "dollars": cell("lowest_fines", "lowest_fines = $130"),
    "unit": cell("lowest_fines", "lowest_fines = 130 dollars"),
    "thousands": cell("equally_bad", "equally_bad = 15,000"),
    "unclosed": cell("steady_miss", "steady_miss = (240**2 / 25"),
    "read-only": cell("bike_rmsle", "y_pred.flags.writeable = False\ny_pred[0] = 0"),
    "own error": "1 / 0",
    "in place": cell(
        "bike_rmsle",
        "y_pred[y_pred < 0] = 0\n"
        "bike_rmsle = np.mean(np.log((y_true + 1) / (y_pred + 1)) ** 2) ** 0.5",
    ),
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    printed = subprocess.check_output(
        [sys.executable, "-c", SHELL],
        input=json.dumps(list(CELLS.values())).encode(),
        cwd=tmp_path_factory.mktemp("learner"),
    )
    return dict(zip(CELLS, json.loads(printed), strict=True))


def test_each_result_is_shown_once_wherever_it_stands(shown):
    counts = [len(shown[key]) for key in ("set-up", "last", "not last", "kept", "own error")]
    assert counts == [0, 1, 2, 1, 0]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("last", "delivery_mae: MAE by hand\n✓ Correct."),
        ("last", f"Your answer: {bank.find('delivery_mae').problem().key[0]:g}"),
        ("stale", "Not attempted. You set `delivery_MAE`, but this task reads `delivery_mae`"),
        ("capitals", "You set `MAE`"),
        ("never set", "You set `rsme`"),
        ("helper", "✓ Correct."),
        ("replaced", "now holds the numbers of another task, “MAE on real houses”"),
        ("caret", "`^` is not a power"),
        ("caret on floats", "`^` is not a power"),
        ("power", "only `y_pred` is raised to the power"),
        ("division", "In `12 + 13 / 2`, only `13` is divided"),
        ("scratch", "That is not the number"),
        ("letter", "Put it in quotes"),
        ("percent", "write 25% as `0.25`"),
        ("dollars", "Leave any unit out"),
        ("unit", "Leave any unit out"),
        ("thousands", "Your answer: (15, 0)"),
        ("unclosed", "do not pair up"),
        ("read-only", "Make a copy first"),
        ("in place", "✓ Correct."),
    ],
)
def test_a_slip_in_a_cell_gets_advice_that_fits(shown, key, words):
    (verdict,) = shown[key]
    assert words in verdict


@pytest.mark.parametrize(
    ("name", "answer", "words", "not_words"),
    [
        ("delivery_mae", (9, 5), "with a point", "leave it out"),
        ("interval_top", np.quantile([1, 2, 3], [0.025, 0.975]), "picks out the one", "comma"),
        ("delivery_mae", np.nan, "NaN", "not the number"),
        ("cancelling", ["1", "2", "3", "4"], "no quotes", "4 predictions"),
        ("mae", lambda a, b: a.mean() if not a else a.size, "len(y_true) == 0", "np.where"),
        ("mae", lambda a, b: (a - b if a > b else b - a).mean(), "np.where", "empty"),
    ],
)
def test_advice_fits_its_cause(name, answer, words, not_words):
    message = check(name, answer).message
    assert words in message and not_words not in message


def test_a_number_gets_the_known_mistakes_of_its_function_as_possibilities():
    given = bank.find("parcel_mse").problem().values
    error = given["y_true"] - given["y_pred"]
    verdict = check("parcel_mse", np.mean(given["y_true"] - given["y_pred"] ** 2))
    assert "one way to get this number" in verdict.message and "parentheses" in verdict.message
    assert check("parcel_mse", np.mean(error ^ 2)).mistake == "caret"


def test_given_arrays_can_be_changed_in_place():
    for task in tasks_of("number", "construct"):
        for name, value in run(task.problem().starter).items():
            if isinstance(value, np.ndarray) and name in ("y_true", "y_pred"):
                value[0] = 2.5
                assert value[0] == 2.5, task.name


def test_rounding_noise_is_shown_as_0():
    y_true = bank.find("cancelling").problem().values["y_true"]
    tenths = np.array([0.1, 0.1, 0.1, -0.3])
    assert np.mean(y_true - (y_true + tenths)) != 0
    assert "Mean error = 0," in check("cancelling", y_true + tenths).detail
    assert check("rush_hour_bias", 0.1 + 0.2 - 0.3).value == "0"
    assert "Your result:  0\n" in check("mae", lambda a, b: 0.1 + 0.2 - 0.3).detail
