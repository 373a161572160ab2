"""Lesson 00: a first slider."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import dollars
from regmetrics_lessons.drawing import GREY, Dots, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider

__all__ = ["one_bad_guess"]


def one_bad_guess() -> Explorer:
    """Spoil one of 15 real predictions, and see three summaries of the misses disagree."""
    sales = datasets.house_predictions().sample(15, random_state=3).sort_values("actual")
    actual, predicted = sales["actual"].to_numpy() / 1000, sales["forest"].to_numpy() / 1000
    house, start = 7, round(predicted[7])
    judges = {
        "Middle miss": rm.median_absolute_error,
        "Average miss": rm.mean_absolute_error,
        "Biggest miss": rm.max_error,
    }

    def compute(guess: float) -> Numbers:
        guesses = predicted.copy()
        guesses[house] = guess
        scores = {name: metric(actual, guesses) for name, metric in judges.items()}
        miss = abs(actual[house] - guess)
        if miss == scores["Biggest miss"]:
            effect = "It is now the biggest miss. The average follows slowly; the middle stays put."
        else:
            effect = "That is not the biggest miss of the 15. Drag the diamond far up."
        return Numbers(
            readout={name: dollars(1000 * score, 0) for name, score in scores.items()},
            sentence=f"The guess for this house misses by {dollars(1000 * miss, 0)}. {effect}",
            guesses=guesses,
            scores=scores,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2, 1])
        places = np.arange(1, 16)
        ax.set(ylim=(0, 640), xticks=places[::2], ylabel="Price (thousands of dollars)")
        ax.set(xlabel="House, from cheapest to most expensive")
        ax.plot(places, actual, "_", color="black", markersize=13, mew=2, label="sold for")
        misses = Sticks(ax, animated=True)
        Dots(ax, size=7, label="the model's guess").place(
            np.delete(places, house), np.delete(predicted, house)
        )
        handle = Handle(ax, "guess")
        ax.legend(loc="upper left", handletextpad=0.3)
        bars = summary.bar(["middle", "average", "biggest"], 0, color=GREY, animated=True)
        summary.set(ylim=(0, 460), xlabel="Of the 15 misses", ylabel="Miss (thousands of dollars)")
        summary.tick_params("x", labelsize=10)

        def move(now: Numbers) -> None:
            misses.place(places, actual, places, now.guesses)
            handle.place(places[house], now.guesses[house])
            for bar, score in zip(bars, now.scores.values(), strict=True):
                bar.set_height(score)

        return move

    return Explorer(
        title="One bad guess among 15 real house sales",
        alt="Sale prices and guesses for 15 houses, beside bars for three summaries of the misses.",
        controls={"guess": Slider("Guess ◆ (thousands of dollars)", 0, 600, start)},
        compute=compute,
        draw=draw,
    )
