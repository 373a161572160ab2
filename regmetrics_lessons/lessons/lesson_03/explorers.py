"""Lesson 03: outliers, the median absolute error and the maximum error."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import counted, fixed
from regmetrics_lessons.drawing import BLUE, GREEN, GREY, ORANGE, PURPLE, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["drag_an_outlier", "move_the_fence", "swap_the_winner"]

JUDGES = [rm.median_absolute_error, rm.mean_absolute_error, rm.root_mean_squared_error]
JUDGES += [rm.max_error]
NAMES = [metric.facts.name for metric in JUDGES]

# Nine made-up pizza deliveries, in minutes, and the errors of two apps.
DELIVERIES = np.array([22, 31, 18, 27, 25, 35, 20, 29, 24], float)
SHARP = np.array([1, -2, -1, 3, 0, -2, 1, 2, -3], float)
STEADY = np.array([6, -5, -7, 6, -5, 7, -6, 6, -6], float)
ODD = 4  # the position of the delivery whose prediction the reader moves


def sharp_guesses(miss: float) -> Array:
    """The Sharp app's predictions, with one of them this many minutes too high."""
    predicted = DELIVERIES - SHARP
    predicted[ODD] += miss
    return predicted


def four_scores(predicted: Array) -> Array:
    return np.array([metric(DELIVERIES, predicted) for metric in JUDGES])


def drag_an_outlier() -> Explorer:
    """Spoil one of nine predictions. Each metric climbs at its own rate, and one stops."""
    tolerance, most = 10, 60

    def compute(miss: float) -> Numbers:
        predicted = sharp_guesses(miss)
        scores = four_scores(predicted)
        if miss <= np.abs(SHARP).max():
            sentence = "This miss is no bigger than the worst of the others. Drag the diamond up."
        else:
            sentence = (
                "One more minute on this miss adds 1 to the maximum error, "
                f"{four_scores(sharp_guesses(miss + 1))[2] - scores[2]:.2f} to RMSE, "
                f"{1 / len(DELIVERIES):.2f} to MAE and nothing to the median absolute error."
            )
        readout = {name: f"{fixed(s)} min" for name, s in zip(NAMES, scores, strict=True)}
        within = (np.abs(DELIVERIES - predicted) <= tolerance).sum()
        readout[f"Within {tolerance} min"] = f"{within} of {len(DELIVERIES)}"
        return Numbers(
            readout=readout, sentence=sentence, miss=miss, predicted=predicted, scores=scores
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, curves = figure.subplots(1, 2)
        places = np.arange(1, 10)
        ax.set(xlim=(0.4, 9.6), ylim=(0, 90), xticks=places)
        ax.set(xlabel="Delivery", ylabel="Time (minutes)")
        ax.plot(places, DELIVERIES, "_", color="black", markersize=16, mew=2, label="actual")
        ax.plot(np.delete(places, ODD), np.delete(sharp_guesses(0), ODD), "o", label="predicted")
        ax.legend(loc="lower center", ncols=2, handletextpad=0.2, columnspacing=1, fontsize=10)
        stick = Sticks(ax, animated=True)
        handle = Handle(ax, "miss", convert=lambda minutes: minutes - DELIVERIES[ODD])

        misses = range(most + 1)
        paths = np.array([four_scores(sharp_guesses(miss)) for miss in misses]).T
        for name, path, color in zip(NAMES, paths, [GREEN, BLUE, PURPLE, GREY], strict=True):
            curves.plot(misses, path, color=color)
            curves.text(most + 3, path[-1], name, va="center", size=10)
        curves.set(xlim=(-2, most + 2), ylim=(-2, most + 3))
        curves.set(xlabel="Miss on delivery 5 (minutes)", ylabel="Score (minutes)")
        (dots,) = curves.plot([], [], "o", color="black", animated=True)

        def move(now: Numbers) -> None:
            stick.place(places[ODD], DELIVERIES[ODD], places[ODD], now.predicted[ODD])
            handle.place(places[ODD], now.predicted[ODD])
            dots.set_data([now.miss] * len(JUDGES), now.scores)

        return move

    return Explorer(
        title="One outlier among nine deliveries",
        alt="Nine delivery times and their predictions, beside a rising curve for each metric.",
        controls={"miss": Slider("Miss on delivery 5 ◆ (minutes)", 0, most, 3)},
        compute=compute,
        draw=draw,
    )


def swap_the_winner() -> Explorer:
    """One app's single miss grows, and the metrics turn against it one by one."""
    steady, most = four_scores(DELIVERIES - STEADY), 60

    def compute(miss: float) -> Numbers:
        sharp = four_scores(sharp_guesses(miss))
        sides = {
            "Sharp wins on": sharp < steady,
            "They tie on": sharp == steady,
            "Steady wins on": sharp > steady,
        }
        verdicts = [
            f"{verdict}: {', '.join(np.array(NAMES)[chosen])}."
            for verdict, chosen in sides.items()
            if chosen.any()
        ]
        pairs = zip(NAMES, sharp, steady, strict=True)
        return Numbers(
            readout={name: f"{fixed(a)} vs {fixed(b)}" for name, a, b in pairs},
            sentence=" ".join(["The scores are in minutes, with Sharp's first.", *verdicts]),
            miss=miss,
            lead=steady - sharp,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, winners = figure.subplots(2, 1, height_ratios=[4, 5])
        ax.set(xlim=(-1, most + 1), ylim=(-1.2, 11.5), xticks=[], ylabel="Misses")
        ax.set_yticks([7, 0], ["Sharp", "Steady"])
        for row, errors, color in [(7, np.delete(SHARP, ODD), BLUE), (0, STEADY, PURPLE)]:
            sizes = np.sort(np.abs(errors))
            equal_before = np.arange(len(sizes)) - np.searchsorted(sizes, sizes)
            ax.plot(sizes, row + 1.15 * equal_before, "o", color=color, markersize=5)

        misses = np.linspace(0, most, 4 * most + 1)
        leads = np.array([steady - four_scores(sharp_guesses(miss)) for miss in misses]).T
        for name, lead in zip(NAMES, leads, strict=True):
            swap = misses[lead >= 0].max()
            winners.barh(name, swap, color=BLUE, alpha=0.25)
            winners.barh(name, most - swap, left=swap, color=PURPLE, alpha=0.6)
            if swap > 10:  # a shorter strip has no room for the word
                winners.text(0.5, name, "Sharp", va="center", size=10)
            if swap < most:
                winners.plot([swap], [name], "|", color="black", markersize=17, mew=2)
                winners.text(swap + 1.3, name, "Steady", va="center", size=10)
        winners.set(xlim=ax.get_xlim(), ylim=(-0.6, 3.6))
        winners.set(xlabel="Size of the miss (minutes)", ylabel="Who wins")
        lines = [Sticks(panel, color=ORANGE, linewidth=2, animated=True) for panel in (ax, winners)]
        handle = Handle(ax, "miss", along="x")

        def move(now: Numbers) -> None:
            for line in lines:
                line.place(now.miss, -2, now.miss, 7)
            handle.place(now.miss, 7)

        return move

    return Explorer(
        title="Which app is better?",
        alt="The nine misses of two apps, above strips that show who wins under each metric.",
        controls={"miss": Slider("Sharp's odd miss ◆ (minutes)", 0, most, 5)},
        compute=compute,
        draw=draw,
    )


def move_the_fence() -> Explorer:
    """Move the outlier rule's upper fence over real wind readings, and see what it flags."""
    wind = datasets.wind()
    speed, top = wind["newark"].to_numpy(), 58
    day = (wind["time"].dt.day + wind["time"].dt.hour / 24).to_numpy()
    low, high = np.quantile(speed, [0.25, 0.75])
    drawn = np.minimum(speed, top)  # the corrupt reading is far off the top of the picture

    def compute(reach: float) -> Numbers:
        fence = round(high + reach * (high - low), 2)
        flagged = speed > fence
        real = int(flagged.sum()) - 1
        if real:
            others = counted(real, "real windy hour")
            sentence = f"The rule flags the impossible reading, and {others} with it."
        else:
            sentence = "The rule flags the impossible reading, and nothing else."
        return Numbers(
            readout={"Fence": f"{fixed(fence, 1)} mph", "Flagged": f"{real + 1} of {len(speed)}"},
            sentence=sentence,
            fence=fence,
            flagged=flagged,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax = figure.subplots()
        ax.set(xlim=(0.5, 30), ylim=(-1.5, top + 3), xticks=[1, 7, 14, 21, 28])
        ax.set(xlabel="Day of February 2013", ylabel="Wind at Newark (mph)")
        ax.axhspan(low, high, color=GREY, alpha=0.25, linewidth=0, label="middle half")
        ax.plot(day, drawn, color=BLUE, linewidth=0.9)
        ax.text(day[speed.argmax()] + 0.8, top, "1,048 mph, far off the top", va="center", size=10)
        fence = Sticks(ax, color="black", linestyle="--", animated=True, label="fence")
        (rings,) = ax.plot([], [], "o", ms=8, mfc="none", mec=ORANGE, mew=1.5, label="flagged")
        rings.set_animated(True)
        figure.legend(loc="outside upper center", ncols=3, columnspacing=1)
        handle = Handle(ax, "reach", convert=lambda mph: (mph - high) / (high - low))

        def move(now: Numbers) -> None:
            fence.place(0, now.fence, 30, now.fence)
            rings.set_data(day[now.flagged], drawn[now.flagged])
            handle.place(29.5, now.fence)

        return move

    return Explorer(
        title="Where does unusual begin?",
        alt="A month of hourly wind readings, with a ring around each one above a dashed fence.",
        controls={"reach": Slider("Fence ◆ (IQRs above the band)", 0.5, 4, 1.5, 0.25)},
        compute=compute,
        draw=draw,
    )
