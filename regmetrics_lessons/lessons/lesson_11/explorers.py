"""Lesson 11: pinball loss and Huber loss."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons.display import fixed
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["huber_bend", "price_of_running_out"]


def price_of_running_out() -> Explorer:
    """Raise the price of being a loaf short, and the best order climbs through the quantiles."""
    demand = np.array([20, 22, 24, 26, 30, 33, 40, 44, 49], float)
    days = np.arange(1, len(demand) + 1)
    orders = np.r_[15, demand, 55]  # between these, the loss is a straight line

    def compute(price: float) -> Numbers:
        alpha = price / (price + 1)
        losses = np.array(
            [rm.mean_pinball_loss(demand, np.full(len(days), o), alpha=alpha) for o in orders]
        )
        tied = orders[np.isclose(losses, losses.min())]
        best = tied[0]
        enough = int((demand <= best).sum())
        tie = f" Any order up to {tied[-1]:.0f} does just as well." if len(tied) > 1 else ""
        return Numbers(
            readout={
                "α": fixed(alpha),
                "Best order": f"{best:.0f} loaves",
                "Days with enough": f"{enough / len(days):.0%} ({enough}/{len(days)})",
            },
            sentence=f"The best order is {best:.0f}: the smallest that is enough on at least "
            f"{alpha:.0%} of the days.{tie}",
            alpha=alpha,
            best=best,
            enough=enough,
            losses=losses,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, valley = figure.subplots(1, 2)
        short = Sticks(ax, color=ORANGE, linewidth=7, label="short", animated=True)
        spare = Sticks(ax, color=BLUE, linewidth=2, label="left over", animated=True)
        ax.plot(days, demand, "o", color="black", markersize=8, label="demand", animated=True)
        order = ax.axhline(0, color="black", linewidth=1.2, label="best order", animated=True)
        ax.set(xlim=(0.4, 9.6), ylim=(15, 62), xticks=days, yticks=range(20, 51, 10))
        ax.set(xlabel="Days, from quietest to busiest", ylabel="Loaves")
        ax.legend(loc="upper left", ncols=2, borderaxespad=0, columnspacing=1, handlelength=1.2)
        (curve,) = valley.plot(orders, 0 * orders, color=GREY, animated=True)
        (lowest,) = valley.plot([], [], "*", color="black", markersize=14, animated=True)
        valley.axvline(demand.mean(), color=GREY, linestyle=":", linewidth=1)
        valley.text(demand.mean() + 0.7, 19, "mean demand", va="top")
        valley.set(xlim=(15, 55), ylim=(0, 20), yticks=range(0, 21, 5))
        valley.set(xlabel="Order (loaves)", ylabel="Pinball loss (loaves)")

        def move(now: Numbers) -> None:
            short.place(days, now.best, days, np.maximum(demand, now.best))
            spare.place(days, now.best, days, np.minimum(demand, now.best))
            order.set_ydata([now.best, now.best])
            curve.set_ydata(now.losses)
            lowest.set_data([now.best], [now.losses.min()])

        return move

    return Explorer(
        title="How many loaves, when a leftover costs $1?",
        alt="Nine days' demand for bread with a line at the best order, beside a curve of pinball "
        "loss against the order, with a star at its lowest point.",
        controls={"price": Slider("Cost of being a loaf short ($)", 0.25, 9, 1, 0.25)},
        compute=compute,
        draw=draw,
    )


def huber_guess(values: Array, delta: float) -> float:
    """The guess with the lowest Huber loss: where the errors, capped at delta, average 0."""
    guess = float(np.median(values))
    while abs(pull := np.clip(values - guess, -delta, delta).mean()) > 1e-9:
        guess += pull
    return guess


def huber_bend() -> Explorer:
    """Move the point where Huber loss turns straight. Its best guess goes from median to mean."""
    values = np.array([1, 2, 3, 10, 50], float)
    mean, median = values.mean(), np.median(values)
    best_guesses = {delta: huber_guess(values, delta) for delta in range(1, 41)}
    sizes = np.arange(51)

    def loss(size: float, delta: float) -> float:
        return rm.mean_huber_loss([size], [0], delta=delta)

    def compute(delta: int) -> Numbers:
        best = best_guesses[delta]
        beyond = int((np.abs(values - best) > delta + 1e-6).sum())
        if beyond == 0:
            sentence = "Every miss is within δ, so all are squared. The best guess is the mean."
        else:
            place = "the median" if np.isclose(best, median) else "between the median and the mean"
            sentence = (
                f"{beyond} of the 5 misses {'is' if beyond == 1 else 'are'} beyond δ, where each "
                f"extra unit adds only {delta} to the loss. The best guess is {place}."
            )
        return Numbers(
            readout={
                "Best guess": fixed(best),
                "Loss for a miss of 1": fixed(loss(1, delta), 1),
                "For a miss of 50": fixed(loss(50, delta), 1),
            },
            sentence=sentence,
            delta=delta,
            best=best,
            far=loss(50, delta),
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, guesses = figure.subplots(1, 2)
        squares = np.array([loss(size, 50) for size in sizes.tolist()])
        ax.plot(sizes, squares, "--", color=GREY, linewidth=1.5, label="half the square")
        (curve,) = ax.plot([], [], color=BLUE, linewidth=2.5, label="Huber loss", animated=True)
        handle = Handle(ax, "delta", along="x", label="δ: straight from here")
        ax.set(xlim=(0, 50), ylim=(0, 1300), xlabel="Size of one miss", ylabel="Its loss")
        ax.yaxis.set_major_formatter("{x:,.0f}")
        ax.legend(loc="upper left", borderaxespad=0)
        guesses.plot(list(best_guesses), list(best_guesses.values()), color=BLUE)
        guesses.hlines([median, mean], 0, 41, color="black", linestyle=":", linewidth=1)
        guesses.text(1, mean + 0.4, "the mean: best for MSE")
        guesses.text(41, median - 0.4, "the median: best for MAE", ha="right", va="top")
        guesses.set(xlim=(0, 41), ylim=(0, 16), yticks=range(0, 16, 5), xlabel="δ")
        guesses.set(ylabel="Best guess for 1, 2, 3, 10, 50")
        (here,) = guesses.plot([], [], "o", color=BLUE, markersize=10, clip_on=False, animated=True)

        def move(now: Numbers) -> None:
            curved = slice(now.delta + 1)
            curve.set_data(np.r_[sizes[curved], sizes[-1]], np.r_[squares[curved], now.far])
            handle.place(now.delta, squares[now.delta])
            here.set_data([now.delta], [now.best])

        return move

    return Explorer(
        title="Where the square turns straight",
        alt="Huber loss follows a parabola up to δ and then runs straight. Beside it, the best "
        "guess rises from the median to the mean as δ grows.",
        controls={"delta": Slider("δ (delta) ◆", 1, 40, 10)},
        compute=compute,
        draw=draw,
    )
