"""Lesson 04: the guess, and the line, that each metric likes best."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons.display import fixed
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, PURPLE, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["fit_a_line", "one_guess_for_all", "pull_the_line"]

# Seven made-up taxi trips.
KM = np.array([1, 3, 4, 6, 8, 9, 10], float)
MINUTES = np.array([8, 10, 11, 19, 21, 33, 25], float)
ODD = 5  # the position of the trip that met a traffic jam


def one_guess_for_all() -> Explorer:
    """Slide one guess for five waits along three curves. Each has its lowest point elsewhere."""
    judges = [rm.mean_absolute_error, rm.mean_squared_error, rm.max_error]
    names, most = ["MAE", "MSE", "Max error"], 30

    def scores(waits: Array, guess: float) -> list[float]:
        return [metric(waits, np.full(5, guess)) for metric in judges]

    @cache
    def curves(longest: float) -> tuple[Array, Array, Array, Array]:
        """The waits, each metric's best guess, and its score at many guesses."""
        waits = np.array([1, 2, 3, 10, longest], float)
        best = np.array([np.median(waits), waits.mean(), (waits.min() + waits.max()) / 2])
        guesses = np.unique([*range(0, most + 1, 2), *waits[waits < most], *best])
        return waits, best, guesses, np.array([scores(waits, guess) for guess in guesses]).T

    def compute(guess: float, longest: float) -> Numbers:
        waits, best, guesses, heights = curves(longest)
        centres = ["median", "mean", "midrange"]
        verdicts = [
            f"{name} is at its lowest: this is the {centre}."
            if np.isclose(guess, target)
            else f"{name} wants a {'higher' if target > guess else 'lower'} guess."
            for name, centre, target in zip(names, centres, best, strict=True)
        ]
        now = scores(waits, guess)
        labels = ["MAE (min)", "MSE (min²)", "Max error (min)"]
        return Numbers(
            readout={label: fixed(score) for label, score in zip(labels, now, strict=True)},
            sentence=" ".join(verdicts),
            guess=guess,
            waits=waits,
            scores=now,
            guesses=guesses,
            heights=heights,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, *panels = figure.subplots(2, 2).T.flat
        ax.set(xlim=(-1, 51), ylim=(-0.6, 1.6), xlabel="Wait (minutes)")
        ax.set_yticks([0, 1], ["waits", "guess"])
        ax.plot([1, 2, 3, 10], [0] * 4, "o", color=BLUE)
        guess = Handle(ax, "guess", along="x")
        longest = Handle(ax, "longest", along="x", marker="o", markersize=9, color=BLUE)
        lines, marks = [], []
        for name, panel, top in zip(names, panels, [28, 720, 53], strict=True):
            panel.set(
                xlim=(-2, most + 2), ylim=(0, top), xticks=[0, 10, 20, 30], xlabel="Guess (minutes)"
            )
            panel.set(ylabel=f"{name}\n({'min²' if name == 'MSE' else 'min'})")
            lines += panel.plot([], [], color=BLUE, animated=True)
            marks += panel.plot([], [], "D", color=ORANGE, mec="black", ms=7, animated=True)
        drops = [Sticks(panel, linestyle=":", animated=True) for panel in panels]

        def move(now: Numbers) -> None:
            guess.place(now.guess, 1)
            longest.place(now.waits[-1], 0)
            for i, height in enumerate(now.heights):
                lines[i].set_data(now.guesses, height)
                marks[i].set_data([now.guess], [now.scores[i]])
                lowest = now.guesses[height.argmin()]
                drops[i].place(lowest, 0, lowest, height.min())

        return move

    return Explorer(
        title="One guess for five waits",
        alt="Five waits and one guess, with curves of MAE, MSE and maximum error by guess.",
        controls={
            "guess": Slider("Your guess ◆ (minutes)", 0, most, 8, 0.1),
            "longest": Slider("The longest wait ● (minutes)", 11, 50, 50),
        },
        compute=compute,
        draw=draw,
    )


def least_squares(x: Array, y: Array) -> tuple[float, float]:
    """The slope and intercept of the line with the lowest MSE."""
    slope, intercept = np.polyfit(x, y, 1)
    return slope, intercept


def least_absolute(x: Array, y: Array) -> tuple[float, float]:
    """The slope and intercept of a line with the lowest MAE.

    There is always such a line through two of the points, so try every pair.
    """
    first, second = np.nonzero(x[:, None] < x)
    slopes = (y[second] - y[first]) / (x[second] - x[first])
    intercepts = y[first] - slopes * x[first]
    maes = [rm.mean_absolute_error(y, b + a * x) for a, b in zip(slopes, intercepts, strict=True)]
    best = np.round(maes, 9).argmin()  # so that rounding does not choose between tied lines
    return slopes[best], intercepts[best]


def trip_axes(ax: Axes, km: float, minutes: float) -> None:
    ax.set(xlim=(0, km), ylim=(0, minutes), xlabel="Distance (km)", ylabel="Time (minutes)")


def fit_a_line() -> Explorer:
    """Set a line's slope and intercept by hand. No line is best for both MAE and RMSE."""
    judges = {"MAE": rm.mean_absolute_error, "RMSE": rm.root_mean_squared_error}
    fits = least_absolute(KM, MINUTES), least_squares(KM, MINUTES)
    lowest = [m(MINUTES, b + a * KM) for m, (a, b) in zip(judges.values(), fits, strict=True)]
    far = 11  # the distance in km at which the line ends, and its slope can be dragged

    def compute(slope: float, intercept: float) -> Numbers:
        predicted = intercept + slope * KM
        scores = [metric(MINUTES, predicted) for metric in judges.values()]
        if np.isclose(scores[0], lowest[0]):
            verdict = "No line has a lower MAE. Another has a lower RMSE."
        elif np.isclose(scores[1], lowest[1]):
            verdict = "No line has a lower RMSE. Another has a lower MAE."
        else:
            verdict = "Both scores can go lower."
        line = f"Your line predicts {intercept:.1f} minutes, plus {slope:.1f} for each km."
        return Numbers(
            readout={name: f"{fixed(s)} min" for name, s in zip(judges, scores, strict=True)},
            sentence=f"{line} {verdict}",
            ends=[intercept, intercept + slope * far],
            predicted=predicted,
            scores=scores,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2, 1])
        trip_axes(ax, far + 0.3, 45)
        ax.set_xlim(left=-0.4)
        ax.plot(KM, MINUTES, "o", color=BLUE, markersize=7, label="a trip")
        misses = Sticks(ax, animated=True, label="its miss")
        (line,) = ax.plot([], [], color="black", animated=True)
        ax.legend(loc="upper left")
        start, end = Handle(ax, "intercept", marker="o", markersize=9), Handle(ax, "slope")
        bars = summary.bar(list(judges), 0, width=0.5, color=GREY, animated=True)
        floors = Sticks(summary, color="black", linewidth=2, animated=True, label="lowest possible")
        floors.place([-0.4, 0.6], lowest, [0.4, 1.4], lowest)
        summary.set(
            xlim=(-0.5, 1.5),
            ylim=(0, 17),
            yticks=[0, 5, 10, 15],
            xlabel="Metric",
            ylabel="Score (minutes)",
        )
        summary.legend(loc="upper center", fontsize=10, borderaxespad=0, handlelength=1.2)

        def move(now: Numbers) -> None:
            line.set_data([0, far], now.ends)
            misses.place(KM, MINUTES, KM, now.predicted)
            start.place(0, now.ends[0])
            end.place(far, now.ends[1])
            end.convert = lambda height: (height - now.ends[0]) / far
            for bar, score in zip(bars, now.scores, strict=True):
                bar.set_height(score)

        return move

    return Explorer(
        title="Fit a line to seven taxi trips",
        alt="Seven trips' times against their distances, with a line, beside its MAE and RMSE.",
        controls={
            "slope": Slider("Slope ◆ (minutes for each km)", 1, 3, 1.2, 0.1),
            "intercept": Slider("Intercept ● (minutes)", 0, 10, 8, 0.5),
        },
        compute=compute,
        draw=draw,
    )


def pull_the_line() -> Explorer:
    """Move one trip, and see which of two fitted lines goes after it."""
    others = np.delete(KM, ODD), np.delete(MINUTES, ODD)
    far = 23

    def compute(minutes: float, km: float) -> Numbers:
        x, y = np.append(others[0], km), np.append(others[1], minutes)
        squares, absolute = least_squares(x, y), least_absolute(x, y)
        if np.isclose(absolute[1] + absolute[0] * km, minutes):
            effect = "The lowest-MAE line runs right through it."
        else:
            effect = "The lowest-MAE line misses it, and runs through two or more of the others."
        return Numbers(
            readout={
                "Slope, lowest MSE": fixed(squares[0]),
                "Slope, lowest MAE": fixed(absolute[0]),
            },
            sentence=f"This trip is recorded as {km:g} km in {minutes:g} minutes. {effect}",
            trip=(km, minutes),
            squares=squares,
            absolute=absolute,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax = figure.subplots()
        trip_axes(ax, far, 63)
        ax.plot(*others, "o", color="black")
        guide = Sticks(ax, linestyle=":", animated=True)
        lines = [
            ax.plot([], [], dash, color=color, label=label, animated=True)[0]
            for dash, color, label in [
                ("-", BLUE, "least squares (lowest MSE)"),
                ("--", PURPLE, "least absolute deviations (lowest MAE)"),
            ]
        ]
        figure.legend(loc="outside upper center", fontsize=10, labelspacing=0.2)
        trip, foot = Handle(ax, "minutes"), Handle(ax, "km", along="x", marker="^")

        def move(now: Numbers) -> None:
            for line, (slope, intercept) in zip(lines, [now.squares, now.absolute], strict=True):
                line.set_data([0, far], [intercept, intercept + slope * far])
            km, minutes = now.trip
            guide.place(km, 0, km, minutes)
            trip.place(km, minutes)
            foot.place(km, 0)

        return move

    return Explorer(
        title="One odd trip, two fitted lines",
        alt="Six taxi trips and one that moves, with the lines of lowest MSE and lowest MAE.",
        controls={
            "minutes": Slider("Its time ◆ (minutes)", 10, 60, 33),
            "km": Slider("Its distance ▲ (km)", 9, 22, 9),
        },
        compute=compute,
        draw=draw,
    )
