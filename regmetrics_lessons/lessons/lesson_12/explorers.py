"""Lesson 12: deviances and D²."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import apart_from, fixed, number
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Dots
from regmetrics_lessons.drawing.axes import against_actual
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider, Steps

__all__ = ["night_forecasts", "tweedie_power"]

POWERS = [0, *(tenths / 10 for tenths in range(10, 21))]  # no power between 0 and 1 is defined
NAMES = {0: "Squared error", 1: "The Poisson deviance", 2: "The gamma deviance"}
SKILLS: dict[str, Callable[..., Any]] = {
    "R²": rm.r2_score,
    "D² absolute": rm.d2_absolute_error_score,
    "D² Poisson": partial(rm.d2_tweedie_score, power=1),
    "D² gamma": partial(rm.d2_tweedie_score, power=2),
}


def tweedie_power() -> Explorer:
    """Turn up the power, and the blame moves from the busy hours to the quiet ones."""
    hours = datasets.bike_predictions()
    actual, predicted = hours["actual"].to_numpy(float), hours["boosting"].to_numpy()
    thirds = np.array_split(np.argsort(predicted, kind="stable"), 3)
    # With each hour as a column of its own, the metric gives each hour's deviance.
    each_hour = partial(
        rm.mean_tweedie_deviance, actual[None], predicted[None], multioutput="raw_values"
    )

    def compute(power: float) -> Numbers:
        loss = each_hour(power=power)
        quiet, medium, busy = shares = [100 * loss[rows].sum() / loss.sum() for rows in thirds]
        if busy > 1.5 * quiet:
            verdict = "listens far more to the busy hours than to the quiet ones"
        elif quiet > 1.5 * busy:
            verdict = "listens far more to the quiet hours than to the busy ones"
        else:
            verdict = "gives quiet and busy hours a roughly equal say"
        name = NAMES.get(int(power)) if power % 1 == 0 else f"A power of {power}"
        return Numbers(
            readout={
                "Quiet hours": f"{quiet:.0f}%",
                "Medium hours": f"{medium:.0f}%",
                "Busy hours": f"{busy:.0f}%",
                "Mean deviance": number(rm.mean_tweedie_deviance(actual, predicted, power=power)),
            },
            sentence=f"{name} {verdict}. The forecasts have not changed.",
            shares=shares,
            worst=np.argsort(loss)[-40:],
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[1.5, 1])
        ax.set(xscale="log", yscale="log")
        against_actual(ax, 0.8, 900, "bikes, log scale")
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_ticks([1, 10, 100], ["1", "10", "100"])
        Dots(ax, 2, GREY, label="one hour").place(actual, predicted)
        worst = Dots(ax, 7, ORANGE, label="the 40 costliest", animated=True)
        ax.legend(loc="lower right", borderaxespad=0.1, labelspacing=0.2, handletextpad=0.4)
        bars = summary.bar(["quiet", "medium", "busy"], 0, width=0.6, color=BLUE, animated=True)
        summary.axhline(100 / 3, color="black", ls="--", lw=1, label="equal shares", animated=True)
        summary.legend(loc="upper left", borderaxespad=0.1)
        summary.set(ylim=(0, 85), xlabel="Hours, in thirds", ylabel="Share of the total loss (%)")

        def move(now: Numbers) -> None:
            worst.place(actual[now.worst], predicted[now.worst])
            for bar, share in zip(bars, now.shares, strict=True):
                bar.set_height(share)

        return move

    return Explorer(
        title="Which hours get the blame?",
        alt="Predicted against actual bike rentals with the 40 costliest hours marked, beside "
        "bars for the share of the loss from quiet, medium and busy hours.",
        controls={"power": Steps("Tweedie power", POWERS, 0)},
        compute=compute,
        draw=draw,
    )


def night_forecasts() -> Explorer:
    """Spoil the quietest forecasts. Four skill scores disagree about how much was lost."""
    hours = datasets.bike_predictions()
    actual, forecast = hours["actual"].to_numpy(float), hours["boosting"].to_numpy()
    night = (hours["hour"] < 6).to_numpy()
    by_hour = hours.groupby("hour")[["actual", "boosting"]].mean()
    usual = by_hour["boosting"].to_numpy()
    before = np.array([skill(actual, forecast) for skill in SKILLS.values()])

    def compute(extra: int) -> Numbers:
        predicted = forecast + extra * night
        scores = np.array([skill(actual, predicted) for skill in SKILLS.values()])
        if extra == 0:
            sentence = "Each score is the share of its own baseline's loss that the model removes."
        else:
            change = [apart_from(d, 0, decimals=3, signed=True) for d in scores - before]
            sentence = (
                f"Adding {extra} to each night-time forecast changes R² by {change[0]}, "
                f"and D² gamma by {change[3]}."
            )
        return Numbers(
            readout={name: fixed(score) for name, score in zip(SKILLS, scores, strict=True)},
            sentence=sentence,
            scores=scores,
            profile=usual + extra * (np.arange(24) < 6),
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[1, 1.1])
        ax.bar(by_hour.index, by_hour["actual"], color=GREY, alpha=0.5, label="actual")
        (line,) = ax.plot([], [], color=ORANGE, label="forecast", animated=True)
        handle = Handle(ax, "extra", convert=lambda y: y - usual[4])
        ax.set(xlim=(-1, 24), ylim=(0, 400), xticks=range(0, 24, 6))
        ax.set(xlabel="Hour of the day", ylabel="Average rentals (bikes)")
        ax.legend(loc="upper left", borderaxespad=0.1, labelspacing=0.2)
        names = [name.replace(" ", "\n") for name in SKILLS]
        bars = summary.bar(names, 0, width=0.6, color=BLUE, animated=True)
        summary.plot(names, before, "_", color="black", ms=36, mew=1.5, label="at the start")
        summary.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, markerscale=0.5)
        summary.set(xlim=(-0.5, 3.5), ylim=(0, 1), ylabel="Share of baseline's loss removed")
        summary.tick_params(axis="x", labelsize=10)

        def move(now: Numbers) -> None:
            line.set_data(range(24), now.profile)
            handle.place(4, now.profile[4])
            for bar, score in zip(bars, now.scores, strict=True):
                bar.set_height(score)

        return move

    return Explorer(
        title="Spoil the night-time forecasts",
        alt="Average actual and forecast rentals for each hour of the day, beside bars for R² "
        "and for D² under absolute error, the Poisson deviance and the gamma deviance.",
        controls={"extra": Slider("Add before 6 am ◆ (bikes)", 0, 80, 0, 2)},
        compute=compute,
        draw=draw,
    )
