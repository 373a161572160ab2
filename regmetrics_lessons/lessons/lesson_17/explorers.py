"""Lesson 17: walking forward through time, and adding days together."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import counted, fixed
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Dots, Sticks
from regmetrics_lessons.explore import Explorer, Numbers, Slider, Steps
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["add_up_the_days", "slide_the_origin"]

ORIGINS = range(52, 101)  # how many weeks are known


def riders() -> pd.DataFrame:
    return datasets.stations().pivot(index="date", columns="station", values="riders")


def backtest(table: pd.DataFrame) -> tuple[Array, Array]:
    """Actual and forecast riders, each indexed by origin, week ahead, weekday and station."""
    weeks = table.to_numpy(float).reshape(-1, 7, table.shape[1])
    actual = np.array([weeks[origin : origin + 4] for origin in ORIGINS])
    forecast = np.array([[weeks[origin - 4 : origin].mean(axis=0)] * 4 for origin in ORIGINS])
    return actual, forecast


def slide_the_origin() -> Explorer:
    """Walk a forecast through a year. One origin is mostly luck, and many show the horizon."""
    table = riders()
    actual, forecast = backtest(table)
    maes = np.abs(actual - forecast).mean(axis=(2, 3))  # a row for each origin
    totals = table.to_numpy().reshape(104, -1).sum(axis=1) / 1000
    weeks, ahead = np.arange(1, 105), np.arange(1, 5)

    def compute(origin: int) -> Numbers:
        done = origin - ORIGINS[0] + 1
        here, so_far = maes[done - 1], maes[:done].mean(axis=0)
        first_day = table.index[7 * origin]
        return Numbers(
            readout={
                "MAE, this origin": fixed(here.mean(), 0),
                "So far, 1 week ahead": fixed(so_far[0], 0),
                "So far, 4 weeks ahead": fixed(so_far[-1], 0),
            },
            sentence=f"This forecast starts on {first_day.day} {first_day:%B %Y}, and does worst "
            f"{counted(here.argmax() + 1, 'week')} ahead. "
            f"The dots average {counted(done, 'origin')}.",
            origin=origin,
            here=here,
            so_far=so_far,
            level=forecast[done - 1, 0].sum() / 1000,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, scores = figure.subplots(1, 2, width_ratios=[1.4, 1])
        ax.plot(weeks, totals, ":", color=GREY, linewidth=1.2, label="future")
        (known,) = ax.plot([], [], color=BLUE, linewidth=1.5, label="known", animated=True)
        level = Sticks(ax, color=ORANGE, linewidth=4, label="forecast", animated=True)
        cut = ax.axvline(0, ymin=0.3, color="black", linewidth=1, animated=True)
        ax.set(xlim=(40, 105), ylim=(200, 700), xlabel="Week")
        ax.set_ylabel("Riders, all stations (thousands)")
        ax.legend(loc="lower left", borderaxespad=0, handlelength=1.2, labelspacing=0.2)
        bars = scores.bar(ahead, 0, 0.6, color=ORANGE, label="this origin", animated=True)
        (average,) = scores.plot([], [], "o-", color="black", label="all so far", animated=True)
        scores.set(xticks=ahead, ylim=(0, 1.22 * maes.max()))
        scores.set(xlabel="Weeks ahead", ylabel="Daily MAE (riders)")
        scores.legend(loc="upper left", borderaxespad=0, handlelength=1, labelspacing=0.2)

        def move(now: Numbers) -> None:
            known.set_data(weeks[: now.origin], totals[: now.origin])
            cut.set_xdata([now.origin + 0.5] * 2)
            level.place(now.origin + 0.5, now.level, now.origin + 4.5, now.level)
            average.set_data(ahead, now.so_far)
            for bar, mae in zip(bars, now.here, strict=True):
                bar.set_height(mae)

        return move

    return Explorer(
        title="Walk forward through a year",
        alt="Weekly riders, cut at the origin into known weeks and the future, beside the MAE one "
        "to four weeks ahead: bars for this origin, and dots for all origins so far.",
        controls={"origin": Slider("Origin (weeks known)", ORIGINS[0], ORIGINS[-1], ORIGINS[0])},
        compute=compute,
        draw=draw,
    )


def add_up_the_days() -> Explorer:
    """Score totals of more and more days. Errors of both signs cancel, and a bias stays."""
    table = riders()
    actual, pattern = (
        part.transpose(0, 3, 1, 2).reshape(-1, 28)  # a row for each origin and station
        for part in backtest(table)
    )
    flat = pattern.mean(axis=1, keepdims=True).repeat(28, axis=1)
    spans = [1, 2, 4, 7, 14, 28]
    shown = table.columns.get_loc("Belmont") + 8 * table.shape[1]  # four weeks in autumn

    def totals(days: Array, span: int) -> Array:
        return days.reshape(-1, span).sum(axis=1)

    def wapes(forecast: Array) -> list[float]:
        return [
            100 * rm.weighted_absolute_percentage_error(totals(actual, n), totals(forecast, n))
            for n in spans
        ]

    biases = range(0, 21, 5)
    flat_curve, curves = wapes(flat), {bias: wapes(pattern * (1 + bias / 100)) for bias in biases}

    def compute(span: int, bias: int) -> Numbers:
        place = spans.index(span)
        high, level = curves[bias][place], flat_curve[place]
        what = "single days" if span == 1 else f"totals of {span} days"
        if np.isclose(high, level):
            sentence = f"On {what} they tie: with no bias added, their totals are the same."
        elif high < level:
            sentence = f"On {what}, four_weeks wins. It knows which days are busy."
        else:
            sentence = f"On {what}, flat wins. Its weekday errors cancel, and the bias does not."
        return Numbers(
            readout={"WAPE of four_weeks": f"{high:.1f}%", "WAPE of flat": f"{level:.1f}%"},
            sentence=sentence,
            span=span,
            bias=bias,
            place=place,
            four_weeks=high,
            flat=level,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, scores = figure.subplots(1, 2)
        looks = [("actual", "black", "-"), ("four_weeks", ORANGE, "-"), ("flat", BLUE, "--")]
        steps = [
            ax.plot([], [], dash, color=color, drawstyle="steps-post", lw=1.5, animated=True)[0]
            for _, color, dash in looks
        ]
        ax.set(xlim=(0, 28), ylim=(0, 1.25 * pattern[shown].max()), xticks=range(0, 29, 7))
        ax.set(xlabel="Days ahead, at one station", ylabel="Riders a day, in each total")
        ax.legend(steps[:1], ["actual"], loc="lower left", borderaxespad=0, handlelength=1.2)
        places = range(len(spans))
        (curve,) = scores.plot([], [], color=ORANGE, label="four_weeks", animated=True)
        scores.plot(places, flat_curve, "--", color=BLUE, label="flat")
        dots = [Dots(scores, 9, color, animated=True) for color in (ORANGE, BLUE)]
        scores.set_xticks(places, [str(span) for span in spans])
        scores.set(xlim=(-0.3, 5.3), ylim=(0, 50))
        scores.set(xlabel="Days in each total", ylabel="WAPE, whole backtest (%)")
        scores.legend(loc="upper right", borderaxespad=0, handlelength=1.5)

        def move(now: Numbers) -> None:
            series = actual[shown], pattern[shown] * (1 + now.bias / 100), flat[shown]
            for line, days in zip(steps, series, strict=True):
                daily = totals(days, now.span) / now.span
                line.set_data(range(0, 29, now.span), np.r_[daily, daily[-1]])
            curve.set_data(places, curves[now.bias])
            for dot, score in zip(dots, (now.four_weeks, now.flat), strict=True):
                dot.place([now.place], [score])

        return move

    return Explorer(
        title="Days, or totals?",
        alt="Four weeks of one station's riders and two forecasts, beside each forecast's WAPE "
        "as more days go into each total. The flat forecast's curve falls steeply.",
        controls={
            "span": Steps("Days in each total", spans, 1),
            "bias": Slider("Push four_weeks up by (%)", biases[0], biases[-1], 10, biases.step),
        },
        compute=compute,
        draw=draw,
    )
