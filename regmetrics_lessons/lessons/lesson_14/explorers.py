"""Lesson 14: the paired bootstrap interval."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import dollars
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Sticks
from regmetrics_lessons.explore import Choice, Explorer, Numbers, Slider, Steps
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["forty_intervals", "shrinking_test_set"]

GAP = "Gap: forest's MAE − blend's MAE (dollars)"


def forest_and_blend() -> Array:
    """Three rows: the sale prices, the forest's, and the mean of the forest's and linear's."""
    houses = datasets.house_predictions()
    blend = (houses["forest"] + houses["linear"]) / 2
    return np.array([houses["actual"], houses["forest"], blend], float)


def shrinking_test_set() -> Explorer:
    """Test on fewer and fewer houses, until the interval for a real gap includes 0."""
    houses = forest_and_blend()
    turn = np.random.default_rng(1).permutation(houses.shape[1]).argsort()
    sizes = [50, 100, 200, 500, 1000, houses.shape[1]]
    results = {size: rm.compare(*houses[:, turn < size], groups=range(size)) for size in sizes}
    edges = np.arange(-6600, 6601, 100)

    def compute(size: int) -> Numbers:
        result = results[size]
        leader = "blend" if result.difference > 0 else "forest"
        verdict = "includes 0: these houses cannot settle which model is better."
        if result.excludes_zero:
            verdict = "excludes 0: luck alone is a poor explanation."
        gaps = {"Gap": result.difference, "Low end": result.low, "High end": result.high}
        readout = {label: dollars(value, 0, signed=True) for label, value in gaps.items()}
        return Numbers(
            readout=readout | {"Width": dollars(result.high - result.low, 0)},
            sentence=f"On {size:,} houses the {leader} is ahead. The 95% interval {verdict}",
            result=result,
            counts=np.histogram(result.differences, edges)[0],
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax = figure.subplots()
        ax.set(xlim=(edges[0], edges[-1]), ylim=(0, 480), xlabel=GAP)
        ax.set(ylabel="Resamples (out of 2,000)")
        ax.axvline(0, color="black", linestyle="--", linewidth=1)
        ax.text(0.01, 0.99, "← forest better", va="top", transform=ax.transAxes)
        ax.text(0.99, 0.99, "blend better →", va="top", ha="right", transform=ax.transAxes)
        pile = ax.stairs(0 * edges[1:], edges, fill=True, color=GREY, alpha=0.6)
        (interval,) = ax.plot([], [], "|-", color=BLUE, lw=3, ms=14, mew=3, label="95% interval")
        (gap,) = ax.plot([], [], "o", color=ORANGE, markersize=8, label="gap on these houses")
        figure.legend(loc="outside upper center", ncols=2, fontsize=10)
        for artist in (pile, interval, gap):
            artist.set_animated(True)

        def move(now: Numbers) -> None:
            pile.set_data(now.counts)
            interval.set_data([now.result.low, now.result.high], [405, 405])
            gap.set_data([now.result.difference], [405])

        return move

    return Explorer(
        title="Shrink the test set",
        alt="A histogram of resampled gaps between two models, with its 95% interval and 0 marked.",
        controls={"size": Steps("Houses in the test set", sizes, sizes[-1])},
        compute=compute,
        draw=draw,
    )


def forty_intervals() -> Explorer:
    """Draw 40 test sets from a town whose true gap is known, and count the intervals that miss."""
    town = forest_and_blend()
    truth = rm.mean_absolute_error(town[0], town[1]) - rm.mean_absolute_error(town[0], town[2])
    random = np.random.default_rng(5)
    levels = range(50, 100, 5)
    tails = [[50 - level / 2 for level in levels], [50 + level / 2 for level in levels]]

    def one_test_set(copies: int) -> Array:
        """The low and the high ends of its interval, at each level."""
        rows = random.integers(town.shape[1], size=200 // copies).repeat(copies)
        seed = int(random.integers(2**31))
        # A group for each row treats the copies as independent, which is the mistake on show.
        result = rm.compare(*town[:, rows], groups=range(200), n_resamples=500, seed=seed)
        return np.percentile(result.differences, tails)

    kinds = {"200 houses": 1, "40 houses, 5 times each": 5}
    ends = {kind: np.array([one_test_set(n) for _ in range(40)]) for kind, n in kinds.items()}

    def compute(level: int, rows: str) -> Numbers:
        low, high = ends[rows][:, :, levels.index(level)].T
        caught = (low <= truth) & (truth <= high)
        promised = 40 * level // 100
        remark = "The rows are independent, so in the long run the promise is roughly kept."
        if kinds[rows] > 1:
            remark = "Copies add no information, so the intervals are too narrow."
        return Numbers(
            readout={
                "Promised": f"about {promised}",
                "Hold the truth": f"{caught.sum()} of 40",
                "Mean width": dollars(np.mean(high - low), 0),
            },
            sentence=f"{caught.sum()} of these {level}% intervals hold the true gap. {remark}",
            low=low,
            high=high,
            caught=caught,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax = figure.subplots()
        every = np.array(list(ends.values()))
        ax.set(xlim=(0, 41), ylim=(every.min() - 300, every.max() + 300))
        ax.set(xlabel="Test set", ylabel="Gap in MAE (dollars)")
        ax.axhline(truth, color="black", linestyle="--", linewidth=1, label="true gap")
        hits = Sticks(ax, color=BLUE, linewidth=2, label="holds it")
        misses = Sticks(ax, color=ORANGE, linewidth=6, label="misses it")
        figure.legend(loc="outside upper center", ncols=3, fontsize=10)
        hits.set_animated(True)
        misses.set_animated(True)
        places = np.arange(1, 41)

        def move(now: Numbers) -> None:
            for sticks, which in ((hits, now.caught), (misses, ~now.caught)):
                sticks.place(places[which], now.low[which], places[which], now.high[which])

        return move

    return Explorer(
        title="Forty test sets, forty intervals",
        alt="Intervals from 40 test sets, and a line at the true gap. Those that miss are thicker.",
        controls={
            "level": Slider("Confidence level (%)", 50, 95, 95, 5),
            "rows": Choice("The 200 rows of a test set", list(kinds), "200 houses"),
        },
        compute=compute,
        draw=draw,
    )
