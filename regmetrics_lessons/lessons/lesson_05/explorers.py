"""Lesson 05: baselines and R²."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import apart_from, dollars, fixed, percent
from regmetrics_lessons.drawing import BLUE, GREY, Dots, Sticks
from regmetrics_lessons.drawing.axes import against_actual
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider

__all__ = ["beat_the_baseline", "narrow_the_prices"]


def beat_the_baseline() -> Explorer:
    """Move each gift's prediction. R² is your MSE, read off a scale that the baseline sets."""
    gifts = datasets.gifts()
    names, actual = list(gifts["gift"]), gifts["actual"].to_numpy(float)
    baseline = rm.mean_squared_error(actual, np.full(3, actual.mean()))

    def compute(**guesses: float) -> Numbers:
        predicted = np.array([guesses[name] for name in names], float)
        mse, r2 = rm.mean_squared_error(actual, predicted), rm.r2_score(actual, predicted)
        if mse == 0:
            sentence = "No squared error is left, so R² is 1. It cannot go higher."
        elif abs(r2) < 0.01:
            side = "above" if r2 > 0 else "below"
            sentence = f"You are almost level with the baseline, so R² is only just {side} 0."
        elif r2 > 0:
            share = percent(r2) if r2 < 0.99 else "nearly all"
            sentence = f"You beat the baseline: your guesses remove {share} of its squared error."
        else:
            sentence = (
                f"Your MSE is {mse / baseline:.2f} times the baseline's, so R² is negative. "
                "Always guessing the mean would have done better."
            )
        readout = {"Baseline's MSE": fixed(baseline), "Your MSE": fixed(mse)}
        readout["R²"] = apart_from(r2, 0, 1, decimals=3)
        return Numbers(readout=readout, sentence=sentence, predicted=predicted, mse=mse, r2=r2)

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2.2, 1])
        ax.set(xlim=(-0.5, 2.5), ylim=(35, 330), xlabel="Gift", ylabel="Cost (dollars)")
        ax.plot(names, actual, "_", color="black", markersize=40, mew=2, label="actual")
        ax.axhline(actual.mean(), color=GREY, linestyle="--", label="baseline")
        misses = Sticks(ax, linewidth=4, color=BLUE, animated=True)
        handles = [Handle(ax, name) for name in names]
        handles[0].set_label("you")
        ax.legend(loc="upper center", ncols=3, markerscale=0.6, borderaxespad=0, columnspacing=1)

        summary.bar("baseline", baseline, width=0.6, color=GREY)
        (yours,) = summary.bar("you", 0, width=0.6, color=BLUE, animated=True)
        summary.axhline(baseline, color=GREY, linestyle="--")
        summary.set(ylim=(0, 5100), xlabel="Guesser", ylabel="MSE (dollars²)")
        scale = summary.twinx()
        scale.set(ylim=(0, 5100), ylabel="Your R²")
        scale.set_yticks(baseline * np.arange(4), ["1", "0", "−1", "−2"])
        scale.spines["right"].set_visible(True)

        def move(now: Numbers) -> None:
            misses.place(range(3), actual, range(3), now.predicted)
            for place, handle in enumerate(handles):
                handle.place(place, now.predicted[place])
            yours.set_height(now.mse)

        return move

    return Explorer(
        title="Beat the baseline, then lose to it",
        alt="Your guesses and the baseline's for three gifts, beside a bar for each one's MSE. "
        "A second scale reads your bar as R²: 1 at no error, and 0 level with the baseline.",
        controls={
            name: Slider(f"Guess for the {name} ($)", cost - 70, cost + 70, start)
            for name, cost, start in zip(
                names, gifts["actual"].tolist(), (150, 160, 170), strict=True
            )
        },
        compute=compute,
        draw=draw,
    )


def narrow_the_prices() -> Explorer:
    """Keep every miss, and squeeze the actual prices together. RMSE holds while R² falls."""
    draws = np.random.default_rng(5)
    places = np.linspace(-1, 1, 60)
    places /= places.std()
    error = draws.normal(size=60)
    error = 20 * (error - error.mean()) / error.std()

    def compute(spread: float) -> Numbers:
        actual = 200 + spread * places
        predicted = actual - error
        rmse, r2 = rm.root_mean_squared_error(actual, predicted), rm.r2_score(actual, predicted)
        if spread > 20:
            verdict = "Prices vary by more than the model misses, so it beats the baseline."
        elif spread == 20:
            verdict = "Prices vary by just as much as the model misses, so it ties the baseline."
        else:
            verdict = "Prices vary by less than the model misses, so the baseline wins."
        return Numbers(
            readout={
                "Baseline's RMSE": dollars(1000 * spread, 0),
                "Model's RMSE": dollars(1000 * rmse, 0),
                "R²": fixed(r2),
            },
            sentence=f"The 60 misses never change. {verdict}",
            actual=actual,
            predicted=predicted,
            spread=spread,
            rmse=rmse,
            r2=r2,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, sizes, score = figure.subplots(1, 3, width_ratios=[3, 1.7, 0.7])
        against_actual(ax, 0, 400, "thousands of dollars")
        ax.axhline(200, color=GREY, linestyle="--", label="baseline")
        misses = Sticks(ax, linewidth=1, animated=True)
        dots = Dots(ax, size=4.5, label="model", animated=True)
        ax.legend(loc="upper left", borderaxespad=0.2, labelspacing=0.3)
        bars = sizes.bar(["baseline", "model"], 0, width=0.6, color=[GREY, BLUE], animated=True)
        sizes.set(ylim=(0, 85), ylabel="RMSE (thousands of dollars)")
        (r2,) = score.bar("model", 0, color=BLUE, animated=True)
        score.axhline(0, color="black", linewidth=0.8)
        score.set(xlim=(-0.6, 0.6), ylim=(-1, 1), yticks=[-1, 0, 1], ylabel="R²")

        def move(now: Numbers) -> None:
            misses.place(now.actual, now.actual, now.actual, now.predicted)
            dots.place(now.actual, now.predicted)
            bars[0].set_height(now.spread)
            bars[1].set_height(now.rmse)
            r2.set_height(now.r2)

        return move

    return Explorer(
        title="The same misses in a different town",
        alt="Predicted against actual prices for 60 made-up houses, beside bars for the "
        "baseline's RMSE, the model's RMSE and R².",
        controls={"spread": Slider("Spread of prices ($1,000s)", 15, 80, 80)},
        compute=compute,
        draw=draw,
    )
