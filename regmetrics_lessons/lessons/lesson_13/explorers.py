"""Lesson 13: residual plots, subgroups and sample weights."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import dollars, fixed
from regmetrics_lessons.drawing import BLUE, ORANGE, Dots
from regmetrics_lessons.explore import Choice, Explorer, Numbers, Slider, Steps
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["hidden_patterns", "run_down_houses"]

DIAGNOSES = {
    "curve": "The model is too low at both ends and too high in the middle: it has missed a bend.",
    "funnel": "Misses grow with the prediction: RMSE overstates some and understates others.",
    "two groups": "One group is predicted too low and the other too high: a feature is missing.",
    "outlier": "One row has by far the biggest miss, and the rest are closer than RMSE suggests.",
}


def hidden_patterns() -> Explorer:
    """Arrange made-up errors into a pattern, while the mean error, RMSE and R² hold still."""
    predicted = np.linspace(30, 130, 120)
    random = np.random.default_rng(3)
    across = np.linspace(-1, 1, len(predicted))

    def levelled(error: Array) -> Array:
        """Take out any offset and slope, and scale to an RMSE of 5. That fixes R² as well."""
        error = error - np.polyval(np.polyfit(across, error, 1), across)
        return 5 * error / error.std()

    noise = levelled(random.normal(size=len(predicted)).clip(-2, 2))
    row, stray = np.arange(len(predicted)), 50 + noise[50:80].argmax()
    patterns = {
        "curve": levelled(across**2) + noise / 4,
        "funnel": noise * (across + 1.05) ** 1.5,
        "two groups": 5 * (-1.0) ** row + noise / 4,
        "outlier": 20 * (row == stray) + noise * 0.8,
    }

    def compute(strength: int, pattern: str) -> Numbers:
        share = strength / 100
        error = levelled((1 - share) * noise + share * levelled(patterns[pattern]))
        actual = predicted + error
        scores = {
            metric.facts.name: metric(actual, predicted)
            for metric in (rm.mean_error, rm.root_mean_squared_error, rm.r2_score)
        }
        if strength == 0:
            sentence = "A shapeless band around 0: the prediction tells you nothing of the error."
        elif strength < 70:
            sentence = "The errors are part noise and part pattern. The scores have not moved."
        else:
            sentence = f"{DIAGNOSES[pattern]} The scores have not moved."
        readout = {name: fixed(score, 3) for name, score in scores.items()}
        return Numbers(
            readout=readout, sentence=sentence, actual=actual, error=error, scores=scores
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        left, right = figure.subplots(1, 2, width_ratios=[2, 3])
        left.set(xlim=(5, 160), ylim=(5, 160), title="Predicted against actual")
        left.set(xlabel="Actual (made-up units)", ylabel="Predicted")
        left.axline((0, 0), slope=1, color="black", linestyle="--", linewidth=1)
        right.set(xlim=(25, 135), ylim=(-22, 32), title="Residual plot")
        right.set(xlabel="Predicted (made-up units)", ylabel="Error (actual − predicted)")
        right.axhline(0, color="black", linestyle="--", linewidth=1)
        pairs, errors = Dots(left, size=3.5, animated=True), Dots(right, size=5, animated=True)

        def move(now: Numbers) -> None:
            pairs.place(now.actual, predicted)
            errors.place(predicted, now.error)

        return move

    return Explorer(
        title="Same scores, different faults",
        alt="120 made-up predictions against their actual values, beside their residual plot.",
        controls={
            "strength": Slider("Strength of the pattern (%)", 0, 100, 100, 5),
            "pattern": Choice("Pattern", list(patterns), "curve"),
        },
        compute=compute,
        draw=draw,
    )


def run_down_houses() -> Explorer:
    """Give a small group more weight, until its misses show in the overall MAE."""
    houses = datasets.house_predictions()
    actual, run_down = houses["actual"].to_numpy(float), houses["condition"].to_numpy() <= 3
    models = {name: houses[name].to_numpy(float) for name in ("linear", "forest")}

    def compute(weight: int) -> Numbers:
        weights = np.where(run_down, weight, 1.0)
        share = 100 * weights[run_down].sum() / weights.sum()
        mae = {
            name: rm.mean_absolute_error(actual, predicted, sample_weight=weights)
            for name, predicted in models.items()
        }
        winner = min(mae, key=mae.__getitem__)
        readout = {"Run-down share": f"{share:.0f}%"}
        readout |= {f"MAE of {name}": dollars(score, 0) for name, score in mae.items()}
        sentence = (
            f"The {run_down.sum()} run-down houses have {share:.0f}% of the say, and {winner} has "
            "the lower MAE. No prediction has changed."
        )
        return Numbers(readout=readout, sentence=sentence, share=share, mae=mae, winner=winner)

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        axes = figure.subplots(1, 2)
        parts = {}
        for ax, (name, predicted) in zip(axes, models.items(), strict=True):
            ax.set(xlim=(0, 100), xlabel="Share of the total weight (%)", title=name)
            ax.set(ylim=(0, 48), yticks=range(0, 31, 10), ylabel="MAE (thousands of dollars)")
            heights = [
                rm.mean_absolute_error(actual[group], predicted[group]) / 1000
                for group in (run_down, ~run_down)
            ]
            bars = ax.bar([0, 0], heights, align="edge", color=[ORANGE, BLUE])
            bars[1].set_alpha(0.6)
            parts[name] = (*bars, ax.axhline(0, color="black", linestyle="--"))
            labels = ["run-down houses (left)", "the others (right)", "weighted MAE"]
            ax.legend(parts[name], labels, loc="upper right", fontsize=10, labelspacing=0.2)
        for artist in (*parts["linear"], *parts["forest"]):
            artist.set_animated(True)

        def move(now: Numbers) -> None:
            for name, (few, others, overall) in parts.items():
                few.set_width(now.share)
                others.set(x=now.share, width=100 - now.share)
                overall.set_ydata([now.mae[name] / 1000] * 2)

        return move

    return Explorer(
        title="Who gets a say in the score?",
        alt="For two models, each group's MAE as a bar as wide as its weight, and the overall MAE.",
        controls={
            "weight": Steps("Weight of a run-down house", [0, 1, 2, 5, 10, 20, 40, 100, 400], 1)
        },
        compute=compute,
        draw=draw,
    )
