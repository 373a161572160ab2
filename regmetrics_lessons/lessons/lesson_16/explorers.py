"""Lesson 16: coverage, width, the interval score and CRPS."""

from collections.abc import Callable
from math import ceil
from statistics import NormalDist

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import fixed
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Dots, Sticks
from regmetrics_lessons.explore import Choice, Explorer, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["coverage_by_time_of_day", "spread_the_draws", "widen_the_band"]


def bell(count: int) -> Array:
    """Numbers that fill a bell curve evenly, with a standard deviation of about 1."""
    return np.array([NormalDist().inv_cdf((i + 0.5) / count) for i in range(count)])


def deliveries() -> tuple[Array, Array]:
    """Actual and predicted minutes for 40 made-up deliveries, with no bias."""
    predicted = np.linspace(35, 55, 40)
    mixed = np.argsort(np.sin(np.arange(40) ** 2))  # every position once, in no visible order
    return predicted + 4.7 * bell(40)[mixed], predicted


def widen_the_band() -> Explorer:
    """Widen and shift an 80% interval. The interval score is lowest in between."""
    actual, predicted = deliveries()
    rows, widths = np.arange(1, 41), range(0, 41, 2)

    def band(width: float, shift: float) -> Array:
        return np.column_stack([predicted + shift - width / 2, predicted + shift + width / 2])

    def score(width: float, shift: float) -> float:
        return rm.mean_interval_score(actual, band(width, shift), confidence=0.8)

    def compute(width: int, shift: int) -> Numbers:
        lower, upper = band(width, shift).T
        above, below = int((actual > upper).sum()), int((actual < lower).sum())
        coverage, total = rm.interval_coverage(actual, band(width, shift)), score(width, shift)
        if above + below == 0:
            sentence = "Every delivery is inside the band, so the score is just the width."
        else:
            sentence = (
                f"Of 40 deliveries, {above} fell above the band and {below} below it. That adds "
                f"a charge of {fixed(total - width, 1)} to the width."
            )
        return Numbers(
            readout={
                "Coverage": f"{coverage:.1%}",
                "Width": f"{width} min",
                "Interval score": f"{fixed(total, 1)} min",
            },
            sentence=sentence,
            width=width,
            lower=lower,
            upper=upper,
            coverage=coverage,
            score=total,
            curve=[score(other, shift) for other in widths],
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, valley = figure.subplots(1, 2, width_ratios=[1.3, 1])
        edges = Sticks(ax, color=GREY, label="band", animated=True)
        inside = Dots(ax, 5, BLUE, label="inside", animated=True)
        (outside,) = ax.plot([], [], "x", color=ORANGE, mew=2, label="outside", animated=True)
        ax.set(xlim=(0, 41), ylim=(8, 92), yticks=range(20, 81, 20))
        ax.set(xlabel="Delivery", ylabel="Minutes")
        ax.legend(loc="upper left", ncols=3, borderaxespad=0, columnspacing=0.8, handlelength=1)
        (curve,) = valley.plot([], [], color=BLUE, label="interval score", animated=True)
        valley.plot(widths, widths, "--", color=GREY, linewidth=1, label="width alone")
        here = Dots(valley, 10, BLUE, clip_on=False, animated=True)
        valley.set(xlim=(0, 40), ylim=(0, 70), xlabel="Width (minutes)", ylabel="Score (minutes)")
        valley.legend(loc="upper right", borderaxespad=0, handlelength=1.2)

        def move(now: Numbers) -> None:
            ends = np.array([now.lower, now.upper])
            edges.place(rows[0], ends[:, 0], rows[-1], ends[:, -1])
            covered = (now.lower <= actual) & (actual <= now.upper)
            inside.place(rows[covered], actual[covered])
            outside.set_data(rows[~covered], actual[~covered])
            curve.set_data(widths, now.curve)
            here.place([now.width], [now.score])

        return move

    return Explorer(
        title="How wide should an 80% interval be?",
        alt="Forty delivery times around a band, with crosses for those outside it. Beside them, "
        "the interval score falls and then rises as the band gets wider.",
        controls={
            "width": Slider("Width (minutes)", 0, 40, 4, 2),
            "shift": Slider("Shift (minutes)", -5, 5, 0),
        },
        compute=compute,
        draw=draw,
    )


def conformal_margin(sizes: Array, percent: int) -> float:
    """The held-out miss that a new one stays within, this many times in 100."""
    return np.sort(sizes)[ceil((len(sizes) + 1) * percent / 100) - 1]


def coverage_by_time_of_day() -> Explorer:
    """One margin keeps its promise overall, and breaks it in the rush hours."""
    hours = datasets.bike_predictions()
    actual, predicted = hours["actual"].to_numpy(), hours["boosting"].to_numpy()
    size, calibration = np.abs(actual - predicted), (hours["day"] % 8 == 0).to_numpy()
    night, rush = (hours["hour"] < 6).to_numpy(), hours["hour"].isin([8, 17, 18]).to_numpy()
    parts = {"night": night, "other": ~night & ~rush, "rush": rush}
    shown = (hours["day"] == 164).to_numpy()
    one_margin, three_margins = "one for all", "one for each part"

    def compute(promise: int, margins: str) -> Numbers:
        margin = np.full(len(size), conformal_margin(size[calibration], promise))
        if margins == three_margins:
            for part in parts.values():
                margin[part] = conformal_margin(size[calibration & part], promise)
        band = np.column_stack([predicted - margin, predicted + margin])
        tested = {"all": ~calibration} | {name: ~calibration & p for name, p in parts.items()}
        coverage = {name: rm.interval_coverage(actual[r], band[r]) for name, r in tested.items()}
        return Numbers(
            readout={
                "All hours": f"{coverage['all']:.0%}",
                "Night": f"{coverage['night']:.0%}",
                "Rush hours": f"{coverage['rush']:.0%}",
            },
            sentence=f"You promised {promise}%. The band reaches {margin[night][0]:.0f} bikes to "
            f"each side at night, and {margin[rush][0]:.0f} in the rush hours.",
            promise=promise,
            coverage=coverage,
            band=band[shown],
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, shares = figure.subplots(1, 2, width_ratios=[1.2, 1])
        clock = hours["hour"].to_numpy()[shown]
        band = Sticks(ax, color=BLUE, linewidth=5, alpha=0.6, label="interval", animated=True)
        Dots(ax, 4, "black", label="actual", animated=True).place(clock, actual[shown])
        ax.set(xlim=(-1, 24), ylim=(-100, 750), xticks=range(0, 24, 6))
        ax.set(xlabel="Hour of one test day", ylabel="Rentals (bikes)")
        ax.legend(loc="upper left", borderaxespad=0, handlelength=1)
        bars = shares.bar(["all", *parts], 0, color=[GREY, BLUE, BLUE, BLUE], animated=True)
        line = shares.axhline(0, color="black", linestyle="--", label="promised", animated=True)
        shares.set(ylim=(0, 118), yticks=range(0, 101, 20))
        shares.set(xlabel="Part of the day", ylabel="Coverage, all test days (%)")
        shares.legend(loc="upper right", borderaxespad=0)

        def move(now: Numbers) -> None:
            band.place(clock, now.band[:, 0], clock, now.band[:, 1])
            line.set_ydata([now.promise, now.promise])
            for bar, share in zip(bars, now.coverage.values(), strict=True):
                bar.set_height(100 * share)

        return move

    return Explorer(
        title="Whose promise is kept?",
        alt="One day's bike rentals with an interval for each hour, beside bars of coverage for "
        "all hours, the night, the rush hours and the rest, against the promised level.",
        controls={
            "promise": Slider("Promised coverage (%)", 50, 95, 80, 5),
            "margins": Choice("Margin", [one_margin, three_margins], one_margin),
        },
        compute=compute,
        draw=draw,
    )


def spread_the_draws() -> Explorer:
    """Spread a forecast's draws. CRPS starts at MAE, and is lowest near the errors' own spread."""
    actual, predicted = deliveries()
    shape, spreads = bell(25) / bell(25).std(), np.arange(0, 15.5, 0.5)
    draws = {spread: predicted[:, None] + spread * shape for spread in spreads}
    scores = {spread: rm.mean_crps(actual, draws[spread]) for spread in spreads}
    mae, scatter = rm.mean_absolute_error(actual, predicted), float(np.std(actual - predicted))

    def compute(spread: float) -> Numbers:
        if spread == 0:
            sentence = "All 25 draws are the same number, so CRPS is just MAE."
        elif abs(spread - scatter) < 0.75:
            sentence = "The draws spread about as much as the errors do. CRPS is near its lowest."
        elif spread < scatter:
            sentence = "The draws spread less than the errors do: the forecast is too sure."
        else:
            sentence = "The draws spread more than the errors do: the forecast is too vague."
        return Numbers(
            readout={
                "CRPS": f"{fixed(scores[spread])} min",
                "MAE of the centre": f"{fixed(mae)} min",
                "Spread of the errors": f"{fixed(scatter, 1)} min",
            },
            sentence=sentence,
            spread=spread,
            crps=scores[spread],
            mae=mae,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, valley = figure.subplots(1, 2, width_ratios=[1.2, 1])
        rows = np.arange(1, 9)
        cloud = Dots(ax, 3.5, BLUE, label="draws", animated=True)
        ax.plot(rows, actual[::5], "_", color="black", ms=16, mew=2, label="actual", animated=True)
        ax.set(xlim=(0.4, 8.6), ylim=(0, 100), xticks=rows, yticks=range(0, 81, 20))
        ax.set(xlabel="Eight of the deliveries", ylabel="Minutes")
        ax.legend(loc="upper left", ncols=2, borderaxespad=0, columnspacing=1, handlelength=1.2)
        valley.plot(spreads, list(scores.values()), color=BLUE, label="CRPS")
        valley.axhline(mae, color=GREY, linestyle="--", linewidth=1, label="MAE")
        here = Dots(valley, 10, BLUE, clip_on=False, animated=True)
        valley.set(xlim=(0, 15), ylim=(0, 5), xlabel="Spread (minutes)", ylabel="Score (minutes)")
        valley.set_xticks(range(0, 16, 5))
        valley.legend(loc="lower right", borderaxespad=0.2)

        def move(now: Numbers) -> None:
            cloud.place(rows.repeat(len(shape)), draws[now.spread][::5].ravel())
            here.place([now.spread], [now.crps])

        return move

    return Explorer(
        title="How unsure should a forecast be?",
        alt="Columns of 25 draws around eight deliveries' actual times, beside a curve of CRPS "
        "that starts at the MAE, dips, and climbs past it as the draws spread.",
        controls={"spread": Slider("Spread of the draws (minutes)", 0, 15, 1, 0.5)},
        compute=compute,
        draw=draw,
    )
