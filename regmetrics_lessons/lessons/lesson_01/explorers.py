"""Lesson 01: errors, the mean error and MAE."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import dollars
from regmetrics_lessons.drawing import BLUE, GREY, Dots, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["gift_guesses", "shifted_prices"]


def two_bars(ax: Axes, limits: tuple[float, float], unit: str) -> Callable[[Numbers], None]:
    """Draw the mean error beside MAE, and return the function that moves them."""
    bars = ax.bar(["mean error", "MAE"], 0, width=0.6, color=[GREY, BLUE], animated=True)
    ax.axhline(0, color="black", linewidth=0.8)
    ax.set(ylim=limits, xlabel="Metric", ylabel=f"Score ({unit})")

    def move(now: Numbers) -> None:
        bars[0].set_height(now.mean_error)
        bars[1].set_height(now.mae)

    return move


def both_scores(actual: Array, predicted: Array) -> tuple[float, float]:
    return rm.mean_error(actual, predicted), rm.mean_absolute_error(actual, predicted)


def gift_guesses() -> Explorer:
    """Move each gift's prediction. Opposite misses cancel in the mean error, but not in MAE."""
    gifts = datasets.gifts()
    names, actual = list(gifts["gift"]), gifts["actual"].to_numpy(float)

    def compute(**guesses: float) -> Numbers:
        predicted = np.array([guesses[name] for name in names], float)
        error = actual - predicted
        mean_error, mae = both_scores(actual, predicted)
        too_low, too_high = error[error > 0].sum(), -error[error < 0].sum()
        if mae == 0:
            sentence = "Every guess is exactly right. This is the only way to get an MAE of 0."
        elif too_low == 0 or too_high == 0:
            way = "low" if too_high else "high"
            sentence = f"No guess is too {way}, so nothing cancels: the scores have the same size."
        else:
            sentence = (
                f"In all, the guesses are {dollars(too_low, 0)} too low and {dollars(too_high, 0)} "
                f"too high. These cancel {'completely' if too_low == too_high else 'in part'} in "
                "the mean error. MAE counts them all."
            )
        errors = zip(names, error, strict=True)
        readout = {f"Error: {name}": dollars(e, 0, signed=True) for name, e in errors}
        readout |= {"Mean error": dollars(mean_error, signed=True), "MAE": dollars(mae)}
        return Numbers(
            readout=readout, sentence=sentence, predicted=predicted, mean_error=mean_error, mae=mae
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2, 1])
        ax.set(xlim=(-0.5, 2.5), ylim=(0, 400), xlabel="Gift", ylabel="Cost (dollars)")
        ax.plot(names, actual, "_", color="black", markersize=40, mew=2, label="actual cost")
        misses = Sticks(ax, linewidth=4, animated=True)
        handles = [Handle(ax, name) for name in names]
        handles[0].set_label("your guess")
        ax.legend(loc="upper center", ncols=2, markerscale=0.7, borderaxespad=0)
        move_bars = two_bars(summary, (-190, 190), "dollars")

        def move(now: Numbers) -> None:
            misses.place(range(3), actual, range(3), now.predicted)
            for place, handle in enumerate(handles):
                handle.place(place, now.predicted[place])
            move_bars(now)

        return move

    starts = zip(names, gifts["predicted"].tolist(), strict=True)
    return Explorer(
        title="Three guesses, two scores",
        alt="Each gift's actual cost and your guess, beside bars for the mean error and MAE.",
        controls={n: Slider(f"Guess for the {n} ($)", 20, 340, start, 5) for n, start in starts},
        compute=compute,
        draw=draw,
    )


def shifted_prices() -> Explorer:
    """Add one amount to 200 real predictions. MAE grows either way; the mean error says which."""
    sales = datasets.house_predictions().sample(200, random_state=0)
    actual, predicted = sales["actual"].to_numpy() / 1000, sales["forest"].to_numpy() / 1000

    def compute(shift: float) -> Numbers:
        error = actual - (predicted + shift)
        mean_error, mae = both_scores(actual, predicted + shift)
        too_low, too_high = int((error > 0).sum()), int((error < 0).sum())
        if abs(mean_error) < mae / 4:
            lean = "The misses mostly cancel, so the mean error is small. MAE shows their size."
        else:
            way = "low" if mean_error > 0 else "high"
            lean = f"The sign of the mean error shows that the model leans {way}. MAE has no sign."
        return Numbers(
            readout={
                "Mean error": dollars(1000 * mean_error, 0, signed=True),
                "MAE": dollars(1000 * mae, 0),
            },
            sentence=f"{too_low} predictions are too low and {too_high} are too high. {lean}",
            error=error,
            mean_error=mean_error,
            mae=mae,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2, 1])
        reach = np.abs(actual - predicted).max() + 70
        ax.set(xlim=(0.9 * predicted.min(), 1.05 * predicted.max()), ylim=(-reach, reach))
        ax.set(xlabel="The model's own prediction (thousands of dollars)")
        ax.set(ylabel="Error (thousands of dollars)")
        ax.axhline(0, color="black", linewidth=0.8)
        ax.text(0.02, 0.98, "↑ predicted too low", va="top", transform=ax.transAxes)
        ax.text(0.02, 0.03, "↓ predicted too high", transform=ax.transAxes)
        dots = Dots(ax, size=4, animated=True)
        move_bars = two_bars(summary, (-70, 70), "thousands of dollars")

        def move(now: Numbers) -> None:
            dots.place(predicted, now.error)
            move_bars(now)

        return move

    return Explorer(
        title="Push 200 house prices up or down",
        alt="The errors of 200 house predictions around 0, beside bars for the mean error and MAE.",
        controls={"shift": Slider("Add to each (thousands of dollars)", -60, 60, 0)},
        compute=compute,
        draw=draw,
    )
