"""Lesson 10: percentage errors and scaled errors."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import apart_from, fixed, percent
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Dots, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["one_quiet_day", "shrink_the_forecast", "yearly_growth"]


def percentages(actual: Array, forecast: Array) -> tuple[float, float]:
    """MAPE and WAPE, in per cent. MAPE is NaN, without its warning, if an actual value is 0."""
    mape = rm.mean_absolute_percentage_error(actual, forecast) if actual.all() else np.nan
    return 100 * mape, 100 * rm.weighted_absolute_percentage_error(actual, forecast)


def as_score(value: float) -> str:
    return "undefined" if np.isnan(value) else f"{value:.1f}%"


def one_quiet_day() -> Explorer:
    """Every forecast misses by 10. As one day's sales near 0, MAPE explodes and WAPE does not."""
    days = ["Mon", "Tue", "Wed", "Thu"]

    def compute(sold: float) -> Numbers:
        actual = np.array([100, 120, 80, sold], float)
        forecast = actual + [10, -10, -10, 10]
        mape, wape = percentages(actual, forecast)
        if sold == 0:
            sentence = "Thursday's miss would be divided by 0, so there is no MAPE. WAPE is fine."
        else:
            thursday, _ = percentages(actual[3:], forecast[3:])
            sentence = (
                f"Thursday's miss of 10 is {thursday:,.0f}% of that day's sales. This one day of "
                f"the four supplies {thursday / 4 / mape:.0%} of the MAPE."
            )
        mae = rm.mean_absolute_error(actual, forecast)
        return Numbers(
            readout={"MAE (cups)": fixed(mae, 1), "MAPE": as_score(mape), "WAPE": as_score(wape)},
            sentence=sentence,
            actual=actual,
            forecast=forecast,
            mae=mae,
            mape=mape,
            wape=wape,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2, 1])
        sales = ax.bar(days, 0, 0.6, color=GREY, alpha=0.5, label="sold", animated=True)
        forecasts = Sticks(ax, color=BLUE, linewidth=2.5, label="forecast", animated=True)
        handle = Handle(ax, "sold")
        ax.set(ylim=(0, 150), xlabel="Day", ylabel="Coffee (cups)")
        ax.legend(loc="upper center", ncols=2, borderaxespad=0)
        bars = summary.bar(["MAPE", "WAPE"], 0, 0.6, color=[ORANGE, BLUE], animated=True)
        summary.set(ylim=(0, 270), xlabel="Metric", ylabel="Score (%)")
        (missing,) = summary.plot(0, 20, "x", color=ORANGE, markersize=16, mew=3, animated=True)

        def move(now: Numbers) -> None:
            heights = [*now.actual, np.nan_to_num(now.mape), now.wape]
            for bar, height in zip([*sales, *bars], heights, strict=True):
                bar.set_height(height)
            forecasts.place(np.arange(4) - 0.3, now.forecast, np.arange(4) + 0.3, now.forecast)
            handle.place(3, now.actual[3])
            missing.set_visible(np.isnan(now.mape))

        return move

    return Explorer(
        title="Four misses of 10 cups",
        alt="Four days' coffee sales and their forecasts, beside bars for MAPE and WAPE.",
        controls={"sold": Slider("Cups sold on Thursday ◆", 0, 100, 100)},
        compute=compute,
        draw=draw,
    )


def shrink_the_forecast() -> Explorer:
    """Scale a sensible bike forecast. MAPE is best at about half of it, and WAPE is not fooled."""
    bikes, keys = datasets.bikes(), ["working_day", "hour"]
    means = bikes[bikes["split"] == "train"].groupby(keys)["rentals"].mean()
    test = bikes[bikes["split"] == "test"].join(means.rename("forecast"), on=keys)
    actual, forecast = test["rentals"].to_numpy(float), test["forecast"].to_numpy()
    full_mape, full_wape = percentages(actual, forecast)

    def compute(size: float) -> Numbers:
        scaled = forecast * size / 100
        mape, wape = percentages(actual, scaled)
        too_low = float((scaled < actual).mean())
        if size == 100:
            verdict = "This is the forecast as it was made."
        else:
            verdict = (
                f"MAPE calls it {'better' if mape < full_mape else 'worse'} than the full-size "
                f"forecast, and WAPE calls it {'better' if wape < full_wape else 'worse'}."
            )
        return Numbers(
            readout={
                "MAPE": as_score(mape),
                "WAPE": as_score(wape),
                "MAE (bikes)": fixed(rm.mean_absolute_error(actual, scaled), 1),
            },
            sentence=f"The forecast is too low in {percent(too_low)} of the test hours. {verdict}",
            size=size,
            mape=mape,
            wape=wape,
            too_low=too_low,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, scores = figure.subplots(1, 2)
        shown, day = test[test["working_day"]], means.loc[True].to_numpy()
        Dots(ax, size=2.5, color=GREY, label="actual").place(shown["hour"], shown["rentals"])
        (line,) = ax.plot(day, color="black", label="forecast", animated=True)
        ax.set(xlim=(-1, 24), ylim=(0, 780), xticks=range(0, 24, 6))
        ax.set(xlabel="Hour of a working day", ylabel="Rentals (bikes)")
        ax.legend(loc="upper center", ncols=2, borderaxespad=0, columnspacing=1)
        sizes = np.arange(0, 151, 5)
        mapes, wapes = np.transpose([percentages(actual, forecast * s / 100) for s in sizes])
        scores.plot(sizes, mapes, color=ORANGE, label="MAPE")
        scores.plot(sizes, wapes, "--", color=BLUE, label="WAPE")
        scores.axvline(100, color=GREY, linestyle=":", linewidth=1)
        scores.set(xlim=(0, 150), ylim=(0, 150), xticks=range(0, 151, 50))
        scores.set(xlabel="Size of the forecast (%)", ylabel="Score on all test hours (%)")
        scores.legend(loc="upper left", borderaxespad=0.2)
        (dot,) = scores.plot([], [], "o", color=BLUE, markersize=9, clip_on=False, animated=True)
        handle = Handle(scores, "size", along="x")

        def move(now: Numbers) -> None:
            line.set_ydata(day * now.size / 100)
            dot.set_data([now.size], [now.wape])
            handle.place(now.size, now.mape)

        return move

    return Explorer(
        title="Shrink a sensible forecast",
        alt="Bike rentals by hour with the forecast drawn through them, beside curves of MAPE and "
        "WAPE against the size of the forecast.",
        controls={"size": Slider("Size of the forecast ◆ (%)", 0, 150, 100, 5)},
        compute=compute,
        draw=draw,
    )


def yearly_growth() -> Explorer:
    """Add growth to the seasonal naive forecast. It gets beaten, yet MASE stays above 1."""
    drinks = datasets.drinks()
    history, future = (
        drinks.loc[drinks["split"] == part, "sales"].to_numpy(float) for part in ("train", "test")
    )
    seasonal, years_ahead = np.tile(history[-12:], 2), np.repeat([1, 2], 12)

    def score(forecast: Array) -> float:
        return rm.mean_absolute_scaled_error(future, forecast, y_train=history, seasonality=12)

    rival = score(seasonal)

    def compute(growth: float) -> Numbers:
        forecast = seasonal + growth * years_ahead
        mase = score(forecast)
        if growth == 0:
            contest = "With no growth, yours is the seasonal naive forecast itself."
        else:
            result = "beats" if mase < rival else "loses to"
            contest = f"On these 24 months, your forecast {result} the seasonal naive one."
        return Numbers(
            readout={
                "Your MAE": fixed(rm.mean_absolute_error(future, forecast), 0),
                "Your MASE": apart_from(mase, rival),
                "Seasonal naive MASE": apart_from(rival, mase),
            },
            sentence=f"{contest} Your misses are {mase:.2f} times the size of the seasonal naive "
            "misses in training.",
            forecast=forecast,
            mase=mase,
            rival=rival,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[5, 3])
        ahead = np.arange(1, 25)
        ax.plot(
            ahead, future, "o", color="black", markersize=4, label="actual", zorder=4, animated=True
        )
        misses = Sticks(ax, linewidth=2, animated=True)
        (line,) = ax.plot(ahead, seasonal, color=BLUE, label="your forecast", animated=True)
        ax.set(xlim=(0, 25), ylim=(7500, 17500), xticks=[1, 6, 12, 18, 24])
        ax.set(xlabel="Months after the training data ends", ylabel="Sales (millions of dollars)")
        ax.yaxis.set_major_formatter("{x:,.0f}")
        ax.legend(loc="upper left", ncols=2, borderaxespad=0, columnspacing=1)
        summary.bar(["seasonal\nnaive"], rival, 0.6, color=GREY)
        (yours,) = summary.bar(["yours"], 0, 0.6, color=BLUE, animated=True)
        summary.axhline(1, color="black", linestyle="--", linewidth=1, zorder=3, animated=True)
        summary.text(1.4, 1.06, "seasonal\nnaive in\ntraining", va="bottom", size=10)
        summary.set(xlim=(-0.5, 2.3), ylim=(0, 4), yticks=range(5), ylabel="MASE on the 24 months")

        def move(now: Numbers) -> None:
            line.set_ydata(now.forecast)
            misses.place(ahead, future, ahead, now.forecast)
            yours.set_height(now.mase)

        return move

    return Explorer(
        title="Beat the seasonal naive forecast",
        alt="Two years of drink sales and your forecast, beside bars for its MASE and the "
        "seasonal naive forecast's, with a dashed line at 1.",
        controls={"growth": Slider("Growth a year (millions of dollars)", -200, 1400, 0, 20)},
        compute=compute,
        draw=draw,
    )
