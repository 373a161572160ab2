"""Lesson 07: unseen data, adjusted R² and folds."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import apart_from, dollars, fixed
from regmetrics_lessons.drawing import BLUE, GREEN, GREY, ORANGE, Dots, Sticks
from regmetrics_lessons.explore import Explorer, Numbers, Slider, Steps
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["noise_columns", "split_into_batches"]

FEATURES = ["living_area", "year_built", "basement_area", "garage_cars"]
TRAINING_ROWS, MOST_NOISE = 100, 60


def noisy_fits(houses: pd.DataFrame, seed: int) -> tuple[Array, Array]:
    """Shuffled prices, and a row of predictions for each number of noise columns from 0 up."""
    shuffled = houses.sample(frac=1, random_state=seed)
    price = shuffled["price"].to_numpy() / 1000
    noise = np.random.default_rng(seed).normal(size=(len(price), MOST_NOISE))
    columns = np.column_stack([np.ones(len(price)), shuffled[FEATURES], noise])
    # One QR factorisation gives the least-squares fit to the first k columns, for every k.
    q, r = np.linalg.qr(columns[:TRAINING_ROWS])
    slopes = np.cumsum(np.linalg.inv(r) * (price[:TRAINING_ROWS] @ q), axis=1)
    return price, slopes.T[len(FEATURES) :] @ columns.T


def noise_columns() -> Explorer:
    """Add random columns to a house-price model. It fits its own rows better, and others worse."""
    houses, n = datasets.houses(), TRAINING_ROWS
    errors, curves = {}, {}
    for seed in range(1, 7):
        price, fits = noisy_fits(houses, seed)
        errors[seed] = price[: 2 * n] - fits[:, : 2 * n]
        curves[seed] = np.array(
            [
                (
                    rm.r2_score(price[:n], fit[:n]),
                    rm.adjusted_r2_score(price[:n], fit[:n], n_features=len(FEATURES) + count),
                    rm.r2_score(price[n:], fit[n:]),
                )
                for count, fit in enumerate(fits)
            ]
        )

    def compute(noise: int, shuffle: int) -> Numbers:
        curve = curves[shuffle][: noise + 1]
        training, adjusted, test = curve[-1]
        if noise == 0:
            sentence = "Four real features and no noise. The model has little room to memorise."
        else:
            change = [apart_from(d, 0, decimals=3, signed=True) for d in curve[-1] - curve[0]]
            sentence = (
                f"Noise says nothing about prices, yet it has changed training R² by {change[0]}, "
                f"adjusted R² by {change[1]} and test R² by {change[2]}."
            )
        return Numbers(
            readout={
                "Training R²": fixed(training),
                "Adjusted R²": fixed(adjusted),
                "Test R²": fixed(test),
            },
            sentence=sentence,
            error=errors[shuffle][noise],
            curve=curve,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        seen, unseen, ax = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
        reach = 1.02 * np.abs(list(errors.values())).max()
        for panel, title in ((seen, "100 training rows"), (unseen, "100 test rows")):
            panel.set(title=title, xlim=(-2, n + 1), ylim=(-reach, reach))
            panel.set(xticks=[], xlabel="Houses", ylabel="Error (thousands of dollars)")
            panel.axhline(0, color="black", linewidth=0.8)
        training = Sticks(seen, color=BLUE, linewidth=1.1, animated=True)
        test = Sticks(unseen, color=ORANGE, linewidth=1.1, animated=True)
        looks = [("training", BLUE, "-"), ("adjusted", GREEN, ":"), ("test", ORANGE, "--")]
        lines = [
            ax.plot([], [], dash, marker="o", markevery=[-1], color=c, label=name, animated=True)[0]
            for name, c, dash in looks
        ]
        ax.set(xlim=(-3, MOST_NOISE + 3), ylim=(0, 1), xlabel="Noise columns", ylabel="R²")
        ax.legend(loc="lower left", borderaxespad=0.1, labelspacing=0.2, markerscale=0)

        def move(now: Numbers) -> None:
            training.place(range(n), 0, range(n), now.error[:n])
            test.place(range(n), 0, range(n), now.error[n:])
            for line, scores in zip(lines, now.curve.T, strict=True):
                line.set_data(range(len(scores)), scores)

        return move

    return Explorer(
        title="Feed the model random numbers",
        alt="The errors in house prices on training rows and on test rows, beside "
        "training, adjusted and test R² as noise columns are added.",
        controls={
            "noise": Slider("Noise columns", 0, MOST_NOISE, 0),
            "shuffle": Slider("Shuffle number", 1, len(errors), 1),
        },
        compute=compute,
        draw=draw,
    )


def split_into_batches() -> Explorer:
    """Cut the same 128 misses into ever more batches. Their average RMSE sinks to the MAE."""
    sales = datasets.house_predictions().sample(128, random_state=1)
    actual, predicted = sales["actual"].to_numpy() / 1000, sales["forest"].to_numpy() / 1000
    pooled = rm.root_mean_squared_error(actual, predicted)
    mae = rm.mean_absolute_error(actual, predicted)
    rmses = {  # one column for each batch, so that "raw_values" gives an RMSE for each
        count: rm.root_mean_squared_error(
            actual.reshape(count, -1).T, predicted.reshape(count, -1).T, multioutput="raw_values"
        )
        for count in (1, 2, 4, 8, 16, 32, 64, 128)
    }

    def compute(batches: int) -> Numbers:
        average = rmses[batches].mean()
        if batches == 1:
            sentence = "One batch holds every row, so its RMSE is the pooled RMSE."
        elif batches == 128:
            sentence = "The RMSE of one row is the size of its miss, so the average is now the MAE."
        else:
            sentence = (
                f"No prediction has changed, yet averaging {batches} RMSEs makes the model look "
                f"{1 - average / pooled:.1%} better."
            )
        return Numbers(
            readout={
                "Average of RMSEs": dollars(1000 * average, 0),
                "Pooled RMSE": dollars(1000 * pooled, 0),
                "MAE": dollars(1000 * mae, 0),
            },
            sentence=sentence,
            rmses=rmses[batches],
            average=average,
            pooled=pooled,
            mae=mae,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2, width_ratios=[2, 1])
        size = np.abs(actual - predicted)
        Dots(ax, 3.5, GREY, label="one miss").place(np.arange(128) + 0.5, size)
        levels = Sticks(ax, color=ORANGE, linewidth=3, label="RMSE of a batch", animated=True)
        ax.set(xlim=(-1, 129), ylim=(0, 1.05 * size.max()), xticks=range(0, 129, 32))
        ax.set(xlabel="House number", ylabel="Size of miss (thousands of dollars)")
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0)
        summary.bar("pooled\nRMSE", pooled, width=0.6, color=BLUE)
        (bar,) = summary.bar("average\nof RMSEs", 0, width=0.6, color=ORANGE, animated=True)
        summary.axhline(mae, color="black", linestyle="--", linewidth=1, animated=True)
        summary.text(1.38, mae + 0.5, "MAE")
        summary.set(xlim=(-0.5, 1.9), ylim=(0, 1.1 * pooled), ylabel="Score (thousands of dollars)")

        def move(now: Numbers) -> None:
            edges = np.linspace(0, 128, len(now.rmses) + 1)
            levels.place(edges[:-1], now.rmses, edges[1:], now.rmses)
            bar.set_height(now.average)

        return move

    return Explorer(
        title="The same misses, cut into batches",
        alt="The sizes of 128 misses with a line at each batch's RMSE, beside bars for the "
        "pooled RMSE and the average of the batches' RMSEs.",
        controls={"batches": Steps("Number of batches", list(rmses), 1)},
        compute=compute,
        draw=draw,
    )
