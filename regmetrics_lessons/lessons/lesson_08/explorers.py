"""Lesson 08: RMSLE, ratios and the +1."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import apart_from, fixed, number
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Sticks
from regmetrics_lessons.explore import Choice, Explorer, Handle, Numbers, Slider, Steps

__all__ = ["change_the_unit", "miss_above_and_below"]


def miss_above_and_below() -> Explorer:
    """Miss 1,000 from both sides. Equal amounts score differently, and equal ratios alike."""
    actual = 1000

    def score(prediction: float) -> float:
        return rm.root_mean_squared_log_error([actual], [prediction])

    def compute(low: float, match: str) -> Numbers:
        high = 2 * actual - low if match == "amount" else actual**2 / low
        below, above = score(low), score(high)
        if low == actual:
            sentence = "Both predictions are exactly right, so both score 0."
        elif match == "amount" and low >= 980:
            sentence = f"Both miss by only {actual - low:.0f}, so they cost almost the same."
        elif match == "amount":
            sentence = (
                f"Both miss by {actual - low:,.0f}. But the low one is off by a factor of "
                f"{actual / low:.4g} and the high one by {high / actual:.4g}, so the low one "
                "costs more."
            )
        else:
            sentence = (
                f"One is {actual - low:,.0f} too low and the other {high - actual:,.0f} too high. "
                f"Both are off by a factor of {actual / low:.4g}, so they cost almost the same."
            )
        # Where the sentence says that one costs more, the two scores must not look equal.
        if match == "amount":
            scores = apart_from(below, above, decimals=3), apart_from(above, below, decimals=3)
        else:
            scores = fixed(below, 3), fixed(above, 3)
        readout = {
            "Low prediction": fixed(low, 0),
            "RMSLE, low": scores[0],
            "High prediction": fixed(high, 0),
            "RMSLE, high": scores[1],
        }
        return Numbers(
            readout=readout, sentence=sentence, low=low, high=high, below=below, above=above
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2.3, 1])
        predictions = range(340, 2701, 20)
        ax.plot(predictions, [score(p) for p in predictions], color=GREY)
        ax.vlines(actual, 0, 0.95, color="black", linestyle=":", linewidth=1)
        ax.text(actual, 0.98, "actual", ha="center")
        ax.set(xlim=(0, 2700), ylim=(0, 1.1), xlabel="Prediction (bikes)")
        ax.set(ylabel="RMSLE of that one prediction")
        ax.xaxis.set_major_formatter("{x:,.0f}")
        drops = Sticks(ax, linewidth=1, animated=True)
        (level,) = ax.plot([], [], "--", color="black", linewidth=1, animated=True)
        (twin,) = ax.plot([], [], "o", color=BLUE, markersize=10, clip_on=False, animated=True)
        handle = Handle(ax, "low", along="x")
        bars = summary.bar(["low", "high"], 0, width=0.6, color=[ORANGE, BLUE], animated=True)
        summary.set(ylim=ax.get_ylim(), xlabel="Prediction", ylabel="RMSLE")

        def move(now: Numbers) -> None:
            x, y = [now.low, now.high], [now.below, now.above]
            drops.place(x, 0, x, y)
            level.set_data(x, y)
            handle.place(now.low, now.below)
            twin.set_data([now.high], [now.above])
            for bar, height in zip(bars, y, strict=True):
                bar.set_height(height)

        return move

    return Explorer(
        title="Miss 1,000 from below and from above",
        alt="RMSLE against the prediction: a valley at 1,000, steep on the left and gentle on the "
        "right, with a low and a high prediction marked on it.",
        controls={
            "low": Slider("Low prediction ◆ (bikes)", 400, 1000, 800, 10),
            "match": Choice("The high one misses by the same", ["amount", "ratio"], "amount"),
        },
        compute=compute,
        draw=draw,
    )


def change_the_unit() -> Explorer:
    """Count the same gifts in bigger and bigger units, until the +1 swamps their ratios."""
    gifts = datasets.gifts().set_index("gift")
    sizes = {"1 cent": 0.01, "10 cents": 0.1} | {f"${10**n:,}": 10**n for n in range(5)}
    scores = {
        unit: rm.root_mean_squared_log_error(gifts["actual"] / size, gifts["predicted"] / size)
        for unit, size in sizes.items()
    }
    ratios_alone = rm.root_mean_squared_error(np.log(gifts["actual"]), np.log(gifts["predicted"]))
    coat = gifts.loc["coat"].to_numpy(float)

    def compute(unit: str) -> Numbers:
        cost, guess = coat / sizes[unit]
        if guess > 100:
            effect = "Beside such numbers the 1 is next to nothing, so RMSLE sees the true ratio."
        elif guess > 1:
            effect = "The 1 is big enough to matter. It makes the two look more alike."
        else:
            effect = "The 1 swamps both, so they look nearly equal and RMSLE sinks towards 0."
        return Numbers(
            readout={
                "Coat's true ratio": fixed(cost / guess, 3),
                "Ratio after the +1": fixed((1 + cost) / (1 + guess), 3),
                "RMSLE, all gifts": fixed(scores[unit], 3),
            },
            sentence=f"The coat cost {number(cost)} units and you said {number(guess)}. {effect}",
            size=sizes[unit],
            rmsle=scores[unit],
            amounts=100 * np.array([cost, guess]) / (1 + cost),
            one=100 / (1 + cost),
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        left, ax = figure.subplots(1, 2, width_ratios=[2, 3])
        names = ["actual", "predicted"]
        ones = left.bar(names, 0, 0.6, facecolor="none", edgecolor="black", animated=True)
        amounts = left.bar(names, 0, 0.6, color=BLUE, edgecolor="black", animated=True)
        left.legend([amounts, ones], ["amount", "the +1"], ncols=2, loc="upper center")
        left.set(ylim=(0, 125), yticks=range(0, 101, 25), xlabel="The coat")
        left.set(ylabel="Size (% of the first bar)")
        ax.axhline(ratios_alone, color="black", linestyle="--", linewidth=1)
        ax.text(15_000, ratios_alone + 0.008, "if only ratios counted", ha="right")
        ax.plot(list(sizes.values()), list(scores.values()), ".-", color=GREY)
        ax.set(xscale="log", ylim=(0, 0.3), xlabel="Size of the unit (dollars)")
        ax.set(ylabel="RMSLE of the three gifts", xticks=[0.01, 1, 100, 10_000])
        ax.xaxis.set_major_formatter("{x:,g}")
        ax.minorticks_off()
        (here,) = ax.plot([], [], "o", color=BLUE, markersize=11, clip_on=False, animated=True)

        def move(now: Numbers) -> None:
            for one, amount, height in zip(ones, amounts, now.amounts, strict=True):
                one.set_height(now.one)
                amount.set(y=now.one, height=height)
            here.set_data([now.size], [now.rmsle])

        return move

    return Explorer(
        title="The same gifts, in another unit",
        alt="The coat's actual and predicted cost, each stacked on the 1 that RMSLE adds, beside "
        "a curve of RMSLE that falls as the unit grows.",
        controls={"unit": Steps("Count in units of", list(sizes), "$1")},
        compute=compute,
        draw=draw,
    )
