"""Lesson 18: how a loss trains a model, and the total after training on logarithms."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import fixed
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Dots
from regmetrics_lessons.explore import Explorer, Numbers, Slider, Steps
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["repair_the_total", "walk_downhill"]

VALUES = np.array([1, 2, 3, 10, 50], float)
START = 40.0
LOSSES = {"MSE": rm.mean_squared_error, "MAE": rm.mean_absolute_error}
GRADIENTS: dict[str, Callable[[float], float]] = {
    "MSE": lambda guess: -2 * (VALUES - guess).mean(),
    "MAE": lambda guess: -np.sign(VALUES - guess).mean(),
}


def descend(gradient: Callable[[float], float], first_step: float, steps: int) -> Array:
    """Every guess on the way. The losses differ in unit, so their first steps are made equal."""
    rate, path = first_step / gradient(START), [START]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))
    return np.array(path)


def walk_downhill() -> Explorer:
    """Follow the gradient of two losses. Under MSE the steps shrink, and under MAE they hop."""

    def compute(steps: int, first_step: int) -> Numbers:
        paths = {name: descend(slope, first_step, steps) for name, slope in GRADIENTS.items()}
        if steps == 0:
            sentence = "Both guesses start at 40. Downhill is to the left."
        else:
            squared, absolute = (abs(path[-1] - path[-2]) for path in paths.values())
            size = fixed(squared) if squared >= 0.01 else "less than 0.01"
            sentence = f"The last step was {size} under MSE, and {fixed(absolute)} under MAE."
            if paths["MAE"].min() < np.median(VALUES):
                sentence += " MAE's steps do not shrink to a stop at the median."
        return Numbers(
            readout={f"Guess under {name}": fixed(path[-1]) for name, path in paths.items()},
            sentence=sentence,
            paths=paths,
        )

    def heights(name: str, guesses: Array) -> list[float]:
        return [LOSSES[name](VALUES, np.full(5, guess)) for guess in guesses]

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        guesses, marks = np.arange(-5.0, 46), {}
        bottoms = {"MSE": ("mean", VALUES.mean()), "MAE": ("median", np.median(VALUES))}
        for ax, (name, (label, best)) in zip(figure.subplots(1, 2), bottoms.items(), strict=True):
            curve = heights(name, guesses)
            ax.plot(guesses, curve, color=GREY, linewidth=1.5)
            ax.axvline(best, color="black", linestyle=":", linewidth=1)
            ax.text(best + 1, max(curve), f"{label}, {best:g}", va="top")
            ax.set(xlim=(-5, 45), ylim=(0.8 * min(curve), 1.05 * max(curve)))
            ax.set(xlabel="Guess", ylabel=name)
            marks[name] = Dots(ax, 5, BLUE, animated=True), Dots(ax, 11, ORANGE, animated=True)

        def move(now: Numbers) -> None:
            for name, (trail, ball) in marks.items():
                path = now.paths[name]
                trail.place(path, heights(name, path))
                ball.place(path[-1:], heights(name, path[-1:]))

        return move

    return Explorer(
        title="Train one guess for 1, 2, 3, 10 and 50",
        alt="MSE against the guess is a smooth bowl, and MAE is made of straight lines with a "
        "corner at the bottom. A trail of dots walks down each.",
        controls={
            "steps": Slider("Steps taken", 0, 25, 1),
            "first_step": Steps("Length of the first step", [4, 7, 14], 7),
        },
        compute=compute,
        draw=draw,
    )


def repair_the_total() -> Explorer:
    """Scale up a model that was trained on logarithms. The total and RMSE gain, and RMSLE loses."""
    bikes, keys = datasets.bikes(), ["working_day", "hour"]
    bikes["log"] = np.log1p(bikes["rentals"])
    logs = bikes.query("split == 'train'").groupby(keys)["log"].mean()
    test = bikes.query("split == 'test'").join(np.expm1(logs).rename("forecast"), on=keys)
    actual, forecast = test["rentals"].to_numpy(), test["forecast"].to_numpy()
    by_hour = test.groupby("hour")[["rentals", "forecast"]].mean()
    raises = range(0, 41)
    scores = {
        name: np.array([metric(actual, forecast * (1 + percent / 100)) for percent in raises])
        for name, metric in [
            ("RMSE", rm.root_mean_squared_error),
            ("RMSLE", rm.root_mean_squared_log_error),
        ]
    }
    changes = {name: 100 * (curve / curve[0] - 1) for name, curve in scores.items()}

    def compute(percent: int) -> Numbers:
        total = round(100 * forecast.sum() * (1 + percent / 100) / actual.sum())
        if total == 100:
            sentence = "The predictions now add up to the real total, to the nearest per cent."
        else:
            side = "below" if total < 100 else "above"
            sentence = f"The predictions' total is {abs(total - 100)}% {side} the real one."
        return Numbers(
            readout={
                "Total": f"{total}%",
                "RMSE": fixed(scores["RMSE"][percent], 1),
                "RMSLE": fixed(scores["RMSLE"][percent], 3),
            },
            sentence=sentence,
            percent=percent,
            total=total,
            rmse=scores["RMSE"][percent],
            rmsle=scores["RMSLE"][percent],
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, curves = figure.subplots(1, 2)
        ax.bar(by_hour.index, by_hour["rentals"], color=GREY, alpha=0.5, label="actual")
        (line,) = ax.plot([], [], color="black", label="predicted", animated=True)
        ax.set(ylim=(0, 520), xticks=range(0, 24, 6))
        ax.set(xlabel="Hour of the day", ylabel="Mean rentals (bikes)")
        ax.legend(loc="upper left", borderaxespad=0, handlelength=1.2, labelspacing=0.2)
        curves.axhline(0, color="black", linewidth=0.8)
        dots = {}
        for name, color, dash in [("RMSE", BLUE, "-"), ("RMSLE", ORANGE, "--")]:
            curves.plot(raises, changes[name], dash, color=color, label=name)
            dots[name] = Dots(curves, 9, color, clip_on=False, animated=True)
        curves.set(xlim=(0, 40), xlabel="Predictions raised by (%)", ylabel="Change in score (%)")
        curves.legend(loc="upper left", borderaxespad=0, handlelength=1.5, labelspacing=0.2)

        def move(now: Numbers) -> None:
            line.set_data(by_hour.index, by_hour["forecast"] * (1 + now.percent / 100))
            for name, dot in dots.items():
                dot.place([now.percent], [changes[name][now.percent]])

        return move

    return Explorer(
        title="Raise a model that was trained on logs",
        alt="Mean rentals for each hour, with a line for the predictions. Beside them, RMSE dips "
        "and recovers as the predictions are raised, while RMSLE climbs.",
        controls={"percent": Slider("Raise every prediction by (%)", raises[0], raises[-1], 0)},
        compute=compute,
        draw=draw,
    )
