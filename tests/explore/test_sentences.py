"""A sentence must agree with the values beside it as they are shown, after rounding.

Each rule reads only the text on screen, and gives pairs: what is said, and what is shown.
"""

import itertools
import math
import random
import re
from functools import cache

import numpy as np
import pytest

from regmetrics_lessons import datasets, explore
from regmetrics_lessons.display import apart_from, percent
from regmetrics_lessons.lessons.lesson_04 import explorers as lesson_04
from tools.explorers import EXPLORERS

MOST_POSITIONS = 1500


def figures(text):
    found = re.findall(r"[−+]?\$?\d[\d,]*(?:\.\d+)?", text)
    return [float(re.sub(r"[$,]", "", each).replace("−", "-")) for each in found]


def one_bad_guess(says, shown, _):
    yield "now the biggest" in says, figures(says)[0] == shown[2]


def gift_guesses(says, shown, _):
    *_, mean_error, mae = shown
    yield "exactly right" in says, mae == 0
    yield "completely" in says, mean_error == 0 < mae
    yield "same size" in says, abs(mean_error) == mae > 0


def shifted_prices(says, shown, _):
    if "leans" in says:
        yield "leans low" in says, shown[0] > 0


def share_the_error(says, shown, _):
    if "makes up" in says:
        yield True, 100 not in figures(says)[3:] and shown[2] > shown[0]


def walk_or_fly(says, shown, _):
    walk, flight, mae, rmse = shown
    yield "saves nothing" in says, walk == flight > 0
    yield "RMSE equals MAE" in says, mae == rmse > 0


def drag_an_outlier(says, shown, _):
    yield "no bigger" in says, shown[3] == 3


def swap_the_winner(says, _, readout):
    for name, pair in readout.items():
        sharp, steady = figures(pair)
        verdict = next(part for part in says.split(". ") if name in part)
        yield verdict.startswith("Sharp wins"), sharp < steady
        yield verdict.startswith("They tie"), sharp == steady


def move_the_fence(says, shown, _):
    yield sum(figures(says)) + 1, shown[1]


def one_guess_for_all(says, shown, _):
    waits = np.array([[1, 2, 3, 10, longest] for longest in range(11, 51)])
    floors = [np.abs(waits - 3).mean(axis=1), waits.var(axis=1), np.ptp(waits, axis=1) / 2]
    for name, score, floor in zip(["MAE", "MSE", "Max error"], shown, floors, strict=True):
        yield True, score in floor.round(2) or f"{name} is at its lowest" not in says


def fit_a_line(says, shown, _):
    yield "No line has a lower MAE" in says, shown[0] == lowest("fit_a_line")[0]
    yield "No line has a lower RMSE" in says, shown[1] == lowest("fit_a_line")[1]


def pull_the_line(says, shown, _):
    km, minutes = figures(says)
    others = [(x, y) for x, y in zip(lesson_04.KM, lesson_04.MINUTES, strict=True) if x != km]
    to_another_trip = [round((minutes - y) / (km - x), 2) for x, y in others]
    yield True, shown[1] in to_another_trip or "right through it" not in says


def beat_the_baseline(says, shown, _):
    baseline, yours, r2 = shown
    yield "R² is 1" in says, r2 == 1
    yield "below 0" in says or "negative" in says, r2 < 0
    yield "above 0" in says or "You beat" in says, 0 < r2 < 1
    yield r2 < 0, yours > baseline


def narrow_the_prices(says, shown, _):
    yield "beats" in says, shown[2] > 0
    yield "ties" in says, shown[2] == 0


def bias_and_scatter(says, shown, _):
    *_, deviation, rmse = shown
    yield "is above" in says or "whole of the MSE" in says, rmse > deviation


def shift_and_stretch(says, shown, _):
    _, r2, explained, correlation = shown
    yield True, r2 < explained or "the shift" not in says
    yield True, explained < correlation or not re.search("both notice|stretch alone", says)


def noise_columns(says, *_):
    yield True, 0 not in figures(says)


def split_into_batches(says, shown, _):
    average, pooled, mae = shown
    yield "is the pooled" in says, average == pooled
    yield "now the MAE" in says, average == mae


def miss_above_and_below(says, shown, _):
    yield True, shown[1] > shown[3] or "costs more" not in says


def change_the_unit(says, shown, _):
    yield True, shown[1] < shown[0] or "true ratio" in says


def who_is_asking(says, shown, readout):
    for name, score in zip(readout, shown, strict=True):
        yield f"{name} wins" in says, score == min(shown)


def trimmed_prices(says, shown, _):
    tree = datasets.house_predictions().eval("abs(actual - tree)").mean()
    yield "further from the truth" in says, shown[1] > round(tree)


def one_quiet_day(says, _, readout):
    yield "no MAPE" in says, readout["MAPE"] == "undefined"


def shrink_the_forecast(says, shown, _):
    for name, now, full in zip(
        ["MAPE", "WAPE"], shown, at_start("shrink_the_forecast"), strict=False
    ):
        yield f"{name} calls it better" in says, now < full
        yield f"{name} calls it worse" in says, now > full


def yearly_growth(says, shown, _):
    yield "beats" in says, shown[1] < shown[2]
    yield "loses" in says, shown[1] > shown[2]


def price_of_running_out(says, shown, _):
    yield True, shown[2] >= figures(says)[1]


def huber_bend(says, shown, _):
    yield "is the mean" in says, shown[0] == 13.2
    yield "is the median" in says, shown[0] == 3


def tweedie_power(says, shown, _):
    if "far more" in says:
        yield "to the busy hours than" in says, shown[2] > shown[0]


def night_forecasts(says, *_):
    yield True, 0 not in figures(says)


def hidden_patterns(_, shown, __):
    yield shown, at_start("hidden_patterns")


def run_down_houses(says, shown, _):
    yield "linear has" in says, shown[1] < shown[2]
    yield "forest has" in says, shown[1] > shown[2]


def shrinking_test_set(says, shown, _):
    gap, low, high, _ = shown
    yield "blend is ahead" in says, gap > 0
    yield "includes 0" in says, low <= 0 <= high


def forty_intervals(says, shown, _):
    yield figures(says)[0], shown[1]


def widen_the_band(says, shown, _):
    coverage, width, score = shown
    yield "Every delivery" in says, coverage == 100
    yield "adds a charge" in says, score > width


def coverage_by_time_of_day(says, shown, _):
    yield True, figures(says)[1] > 0 and min(shown) > 0


def spread_the_draws(says, shown, _):
    yield True, shown[0] == shown[1] or "just MAE" not in says


def slide_the_origin(says, shown, _):
    yield True, shown[2] >= shown[1] or not re.search(r"worst 4 .* 1 origin\b", says)


def add_up_the_days(says, shown, _):
    yield "four_weeks wins" in says, shown[0] < shown[1]
    yield "they tie" in says, shown[0] == shown[1]


def walk_downhill(says, *_):
    yield True, 0 not in figures(says)


def repair_the_total(says, shown, _):
    yield "below" in says, shown[0] < 100
    yield "above" in says, shown[0] > 100


def positions(explorer):
    """Every position or, where there are too many, a sample and each control's whole range."""
    options = {name: control.options for name, control in explorer.controls.items()}
    if math.prod(map(len, options.values())) <= MOST_POSITIONS:
        every = itertools.product(*options.values())
        return [dict(zip(options, values, strict=True)) for values in every]
    pick = random.Random(0).choice
    sample = [{name: pick(values) for name, values in options.items()} for _ in range(500)]
    return sample + [{name: value} for name in options for value in options[name]]


def values_shown(numbers):
    return figures(" ".join(numbers.readout.values()))


@cache
def at_start(name):
    return values_shown(EXPLORERS[name]().numbers())


@cache
def lowest(name):
    explorer = EXPLORERS[name]()
    return np.min([values_shown(explorer.numbers(**each)) for each in positions(explorer)], axis=0)


def contradictions(name, explorer, where):
    for position in where:
        now = explorer.numbers(**position)
        text = f"{now.sentence} {now.readout}"
        pairs = globals()[name](now.sentence, values_shown(now), now.readout)
        if any(said != shown for said, shown in pairs) or re.search(
            r"[−-]\$?0(\.0+)?(?![.\d])|\de[−-]", text
        ):
            yield text


@pytest.mark.parametrize("name", [name for name in EXPLORERS if name != "playground"])
def test_no_sentence_contradicts_its_values(name):
    """A new explorer needs a rule of the same name in this file."""
    explorer = EXPLORERS[name]()
    assert list(contradictions(name, explorer, positions(explorer)))[:3] == []


def test_r2_beside_0_and_1():
    """The sample above is unlikely to land this close."""
    explorer = explore.beat_the_baseline()
    names = list(explorer.controls)
    actual = dict(zip(names, datasets.gifts()["actual"], strict=True))
    # The baseline's squared errors add up to 4,866.67.
    misses = [(1, 0, 0), (69, 9, 5), (68, 11, 11), (0, 0, 0)]
    where = [{n: actual[n] + m for n, m in zip(names, each, strict=True)} for each in misses]
    assert list(contradictions("beat_the_baseline", explorer, where)) == []
    assert explorer.numbers(**where[1]).readout["R²"] == "−0.0001"


def test_decimals_are_added_only_to_tell_values_apart():
    assert apart_from(0.123456, 0, 1) == "0.12"
    assert apart_from(5.98, 6.037, decimals=1) == "5.98"
    assert apart_from(0.1 + 0.2 - 0.3, 0) == "0.00"
    assert [percent(share) for share in (0, 0.002, 0.25, 0.9996, 1)] == [
        "0%",
        "0.2%",
        "25%",
        "99.96%",
        "100%",
    ]
