"""`playground`: an explorer for the reader's own actual and predicted values."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from textwrap import fill, shorten
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import regmetrics_lessons as rm
from regmetrics_lessons.display import InputError, number, printable, without_noise
from regmetrics_lessons.drawing import BLUE, GREY, Dots, Sticks
from regmetrics_lessons.metrics.engine.inputs import Array, as_pair

from .controls import Handle, Slider
from .explorer import Explorer
from .scene import Numbers

USUAL_METRICS = [rm.mean_error, rm.mean_absolute_error, rm.root_mean_squared_error]
USUAL_METRICS += [rm.median_absolute_error, rm.max_error, rm.r2_score]
MOST_DOTS, BIGGEST_MISSES = 1000, 200


def playground(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    unit: str = "your unit",
    *,
    metrics: Iterable[Callable[..., Any]] | Mapping[str, Callable[..., Any]] | None = None,
    **options: Any,
) -> Explorer:
    """Move one prediction or actual value, shift them all or add noise, and watch the metrics.

    `metrics` and `options` are as in `scorecard`. The metrics use every row. Above 1,000 rows,
    the picture shows the 200 biggest misses and an even sample of the others.
    """
    actual, predicted = (values.copy() for values in as_pair(y_true, y_pred))
    if actual.ndim > 1:
        raise InputError("playground shows one target at a time. Pass one column of each.")
    indexes = [y.index for y in (y_true, y_pred) if isinstance(y, pd.Series | pd.DataFrame)]
    chosen: Any = USUAL_METRICS if metrics is None else metrics
    chosen = list(chosen) if isinstance(chosen, Iterator) else chosen
    rm.scorecard(actual, predicted, metrics=chosen, **options)  # refuse a bad choice at once
    misses = np.abs(actual - predicted)
    biggest_first = np.argsort(-misses, kind="stable")
    jitter = np.random.default_rng(0).normal(size=len(actual))
    low, high = min(actual.min(), predicted.min()), max(actual.max(), predicted.max())
    span = high - low or abs(high) or 1.0
    lowest, highest = low - span / 10, high + span / 10
    size = max(abs(low), abs(high))

    def compute(nudge: float, truth: float, rank: int, shift: float, noise: float) -> Numbers:
        row = biggest_first[rank - 1]
        y_true, y_pred = actual.copy(), predicted + shift + noise * jitter
        y_true[row] += truth
        y_pred[row] += nudge
        name = f"labelled {printable(str(indexes[0][row]))}" if indexes else f"at position {row}"
        was, said = (number(without_noise(y[row], size)) for y in (y_true, y_pred))
        sentence = f"The row {shorten(name, 50)} is {was}, and is predicted as {said}."
        card = rm.scorecard(y_true, y_pred, metrics=chosen, baseline=None, **options)
        if card.reasons:
            (metric, _), reason = next(iter(card.reasons.items()))
            sentence += f" {metric} is undefined: {reason}"
        elif not (nudge or truth or shift or noise):
            sentence += " Nothing has moved, so these are the scores of your own predictions."
        elif min(y_true.min(), y_pred.min()) < lowest or max(y_true.max(), y_pred.max()) > highest:
            sentence += " Points that have left the plot are drawn at its edge."
        return Numbers(
            readout={metric: number(score) for metric, score in card["model"].items()},
            sentence=sentence,
            actual=y_true,
            moved=y_pred,
            row=row,
            unmoved=(actual[row], y_pred[row] - nudge),
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax = figure.subplots()
        floor = lowest - span / 7  # leaves a strip for ▲, so that ◆ never covers it
        ax.set(xlim=(lowest - span / 50, highest + span / 50), ylim=(floor, highest + span / 20))
        ax.locator_params(nbins=4)
        for axis, name in [(ax.xaxis, "Actual"), (ax.yaxis, "Predicted")]:
            axis.set_label_text(fill(f"{name} ({unit})", 32), parse_math=False)
            axis.set_major_formatter(lambda tick, _: number(without_noise(tick, size), 9))
        if len(actual) > MOST_DOTS:
            shown = f"The {BIGGEST_MISSES} biggest misses, and a sample of the others"
            ax.set_title(shown, size=10, loc="right")
        ax.axline((low, low), (high + span, high + span), color=GREY, ls="--", label="perfect")
        ax.legend(loc="upper left")
        dots = Dots(ax, size=6 if len(actual) < 200 else 3, animated=True, clip_on=False)
        miss, guide = Sticks(ax, animated=True), Sticks(ax, linestyle=":", animated=True)
        guess, truth = Handle(ax, "nudge"), Handle(ax, "truth", along="x", marker="^", color=BLUE)

        def move(now: Numbers) -> None:
            rows = rows_to_draw(np.abs(now.actual - now.moved))
            dots.place(*np.clip([now.actual[rows], now.moved[rows]], lowest, highest))
            x, y = np.clip([now.actual[now.row], now.moved[now.row]], lowest, highest)
            miss.place(x, x, x, y)
            guide.place(x, floor, x, min(x, y))
            truth.place(x, floor)
            guess.place(x, y)
            truth.convert = lambda dragged_to: dragged_to - now.unmoved[0]
            guess.convert = lambda dragged_to: dragged_to - now.unmoved[1]

        return move

    typical = without_noise(misses.mean(), size) or span / 10
    bias = without_noise(abs((actual - predicted).mean()), size) or typical
    return Explorer(
        title="Your own numbers",
        alt="Predicted against actual values, with a dashed line for perfect predictions.",
        controls={
            "nudge": amount("Move prediction ◆", -span, span, typical),
            "truth": amount("Move actual ▲", -span, span, typical),
            "rank": Slider("Row (1 = worst)", 1, len(actual), 1),
            "shift": amount("Move all predictions", -2 * typical, 2 * typical, bias),
            "noise": amount("Add noise", 0, 2 * typical, typical),
        },
        compute=compute,
        draw=draw,
    )


def amount(label: str, low: float, high: float, detail: float) -> Slider:
    """A slider from about `low` to `high`, in round steps that are fine beside `detail`."""
    step = 10.0 ** math.floor(math.log10(np.clip(detail / 10, high / 1000, high / 20)))
    return Slider(label, math.floor(low / step) * step, math.ceil(high / step) * step, 0.0, step)


def rows_to_draw(misses: Array) -> Any:
    if len(misses) <= MOST_DOTS:
        return np.arange(len(misses))
    sample = np.linspace(0, len(misses) - 1, MOST_DOTS - BIGGEST_MISSES).astype(int)
    return np.union1d(sample, np.argpartition(misses, -BIGGEST_MISSES)[-BIGGEST_MISSES:])
