"""Lesson 09: choosing a metric."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import dollars, fixed
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE
from regmetrics_lessons.explore import Choice, Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["trimmed_prices", "who_is_asking"]

MODELS = ["linear", "tree", "forest"]


def share_too_high(actual: Array, predicted: Array) -> float:
    """The lender's metric: the share of prices that are more than 10% too high."""
    return float(np.mean(predicted > 1.1 * actual))


class Client(NamedTuple):
    metric_name: str
    metric: Callable[[Array, Array], float]
    penalty: Callable[[Array, Array], float]  # what the metric averages over the rows
    written: Callable[[float], str]
    worry: str


CLIENTS = {
    "dealer": Client(
        "RMSE",
        rm.root_mean_squared_error,
        rm.mean_squared_error,
        lambda score: dollars(score, 0),
        "Big misses in dollars hurt most, whatever the house is worth.",
    ),
    "website": Client(
        "RMSLE",
        rm.root_mean_squared_log_error,
        rm.mean_squared_log_error,
        lambda score: fixed(score, 4),
        "The same miss in dollars hurts far more on a cheap house.",
    ),
    "lender": Client(
        "the share too high",
        share_too_high,
        share_too_high,
        lambda score: f"{score:.1%}",
        "A price more than 10% too high hurts, and a price that is too low is free.",
    ),
}


def who_is_asking() -> Explorer:
    """Pick a client. The predictions stay the same, but the penalty and the winner change."""
    houses = datasets.house_predictions()
    actual = houses["actual"].to_numpy(float)
    errors = np.linspace(-60, 60, 121)  # thousands of dollars

    def judge(client: Client) -> Numbers:
        scores = np.array([client.metric(actual, houses[name].to_numpy(float)) for name in MODELS])
        penalties = np.array(
            [
                [client.penalty(np.array([price]), np.array([price - 1000 * e])) for e in errors]
                for price in (150_000, 400_000)
            ]
        )
        winner = MODELS[scores.argmin()]
        return Numbers(
            readout=dict(zip(MODELS, map(client.written, scores), strict=True)),
            sentence=f"{client.worry} The metric is {client.metric_name}, and {winner} wins.",
            winner=winner,
            behind=100 * (scores / scores.min() - 1),
            penalties=penalties / penalties.max(),
        )

    verdicts = {name: judge(client) for name, client in CLIENTS.items()}

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, race = figure.subplots(1, 2, width_ratios=[5, 4])
        ax.set(xlim=(-60, 60), ylim=(-0.05, 1.4), yticks=[0, 0.5, 1], title="What one miss costs")
        ax.set(xlabel="Error (thousands of dollars)\n← too high        too low →")
        ax.set(ylabel="Penalty (1 = the worst shown)")
        (cheap,) = ax.plot(errors, errors, color=BLUE, linewidth=4, label=r"\$150,000 house")
        (dear,) = ax.plot(errors, errors, "--", color="black", label=r"\$400,000 house")
        ax.legend(loc="upper right", fontsize=10, borderaxespad=0)
        cheap.set_animated(True)
        dear.set_animated(True)

        bars = race.barh(MODELS, 0, height=0.55, color=GREY, animated=True)
        race.set(xlim=(-10, 115), ylim=(2.5, -0.5), title="Who wins (★)")
        race.set(xlabel="Score: % worse than the winner's", ylabel="Model")
        (star,) = race.plot([], [], "*", color=ORANGE, markersize=22, mec="black", animated=True)

        def move(now: Numbers) -> None:
            cheap.set_ydata(now.penalties[0])
            dear.set_ydata(now.penalties[1])
            for bar, behind in zip(bars, now.behind, strict=True):
                bar.set_width(behind)
            star.set_data([0], [MODELS.index(now.winner)])

        return move

    return Explorer(
        title="Best for whom?",
        alt="A client's penalty for each size of error, beside how far each model trails the best.",
        controls={"client": Choice("Who is asking?", list(CLIENTS), "dealer")},
        compute=lambda client: verdicts[client],
        draw=draw,
    )


def trimmed_prices() -> Explorer:
    """Cut all of the forest's prices. The lender's metric falls to 0 while MAE soars."""
    houses = datasets.house_predictions()
    actual, tree, forest = (houses[name].to_numpy(float) for name in ("actual", "tree", "forest"))

    def scores(predicted: Array) -> tuple[float, float]:
        """In per cent, and in thousands of dollars."""
        mae = rm.mean_absolute_error(actual, predicted)
        return 100 * share_too_high(actual, predicted), mae / 1000

    rival = scores(tree)
    curves = np.array([scores(forest * (1 - cut / 100)) for cut in range(51)])

    def compute(cut: int) -> Numbers:
        too_high, mae = curves[cut]
        if too_high >= rival[0]:
            sentence = "The forest has the lower MAE, but the tree is too high less often."
        elif mae < rival[1]:
            sentence = "The trimmed forest beats the tree on both scores."
        else:
            sentence = (
                "The lender's metric approves of every further cut, but the prices are now "
                "further from the truth than the tree's. Only MAE notices."
            )
        readout = {"Share too high": f"{too_high:.1f}%", "MAE": dollars(1000 * mae, 0)}
        return Numbers(readout=readout, sentence=sentence, cut=cut, too_high=too_high, mae=mae)

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        panels = [
            ("The lender's metric", "Share too high (%)", 25),
            ("A second metric, as a guard", "MAE (thousands of dollars)", 100),
        ]
        handles = []
        for ax, curve, level, (title, label, top) in zip(
            figure.subplots(1, 2), curves.T, rival, panels, strict=True
        ):
            ax.set(xlim=(-2, 52), ylim=(0, top), title=title, ylabel=label)
            ax.set(xlabel="Cut in every price (%)")
            ax.plot(curve, color=BLUE, label="forest, after the cut")
            ax.axhline(level, color=GREY, linestyle="--", label="tree")
            ax.legend(loc="upper center", fontsize=10, borderaxespad=0)
            handles.append(Handle(ax, "cut", along="x"))

        def move(now: Numbers) -> None:
            handles[0].place(now.cut, now.too_high)
            handles[1].place(now.cut, now.mae)

        return move

    return Explorer(
        title="Please the lender without a better model",
        alt="The share of prices that are too high falls, and MAE rises, as every price is cut.",
        controls={"cut": Slider("Cut the forest's prices by ◆ (%)", 0, 50, 0)},
        compute=compute,
        draw=draw,
    )
