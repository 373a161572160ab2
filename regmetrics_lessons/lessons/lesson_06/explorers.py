"""Lesson 06: bias, explained variance and squared correlation."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, drawing
from regmetrics_lessons.display import dollars, fixed
from regmetrics_lessons.drawing import BLUE, GREEN, ORANGE, PURPLE, Dots, Picture, Sticks
from regmetrics_lessons.drawing.axes import against_actual
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider
from regmetrics_lessons.metrics.engine.inputs import Array

__all__ = ["bias_and_scatter", "shift_and_stretch"]

SCORES = {
    "R²": rm.r2_score,
    "Explained variance": rm.explained_variance_score,
    "Squared correlation": rm.squared_correlation,
}


def bias_and_scatter() -> Explorer:
    """Move the centre of 40 errors, and their spread. MSE is the sum of a part for each."""
    pattern = np.random.default_rng(1).normal(size=40)
    pattern = (pattern - pattern.mean()) / pattern.std()
    rows, actual = np.arange(1, 41), np.full(40, 200.0)

    def compute(bias: float, scatter: float) -> Numbers:
        error = bias + scatter * pattern
        mse = rm.mean_squared_error(actual, actual - error)
        rmse = rm.root_mean_squared_error(actual, actual - error)
        if bias == 0 and scatter == 0:
            sentence = "No bias and no scatter: every guess is exactly right."
        elif bias == 0:
            sentence = "With no bias, RMSE equals the standard deviation of the errors."
        elif scatter == 0:
            sentence = "Every guess misses by the same amount. The whole of the MSE is bias."
        else:
            way = "Raising" if bias > 0 else "Lowering"
            sentence = (
                f"RMSE is above the standard deviation of the errors. {way} every guess "
                f"by {dollars(abs(bias), 0)} would take {bias**2} off the MSE."
            )
        return Numbers(
            readout={
                "Bias²": fixed(bias**2, 0),
                "Variance": fixed(error.var(), 0),
                "MSE": fixed(mse, 0),
                "Std. deviation": dollars(error.std()),
                "RMSE": dollars(rmse),
            },
            sentence=sentence,
            error=error,
            bias=bias,
            variance=error.var(),
            mse=mse,
            rmse=rmse,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, total = figure.subplots(1, 2, width_ratios=[2, 1])
        reach = 35 + 30 * np.abs(pattern).max()
        ax.set(xlim=(-2, 44), ylim=(-reach, reach), xlabel="Gift number", ylabel="Error (dollars)")
        ax.axhline(0, color="black", linewidth=0.8)
        around = Sticks(ax, color=BLUE, linewidth=1, animated=True)
        centre = Sticks(ax, color=ORANGE, linestyle="--", label="mean error", animated=True)
        dots = Dots(ax, size=5, animated=True)
        handle = Handle(ax, "bias")
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)
        (lower,) = total.bar("MSE", 0, color=BLUE, label="variance", animated=True)
        (upper,) = total.bar("MSE", 0, fill=False, ec=ORANGE, lw=2.5, label="bias²", animated=True)
        total.set(xlim=(-0.9, 0.9), ylim=(0, 1850), ylabel="Squared error (dollars²)")
        total.legend(
            loc="lower center",
            bbox_to_anchor=(0.4, 1),
            ncols=2,
            borderaxespad=0,
            handlelength=1,
            columnspacing=1,
        )

        def move(now: Numbers) -> None:
            around.place(rows, now.bias, rows, now.error)
            centre.place(-2, now.bias, 43, now.bias)
            dots.place(rows, now.error)
            handle.place(43, now.bias)
            lower.set_height(now.variance)
            upper.set(y=now.variance, height=now.bias**2, visible=now.bias != 0)

        return move

    return Explorer(
        title="The two parts of MSE",
        alt="Forty errors scattered around their mean, beside a bar for MSE in two parts: "
        "the variance of the errors, with the squared bias stacked on top.",
        controls={
            "bias": Slider("Bias: mean error ◆ ($)", -30, 30, 15),
            "scatter": Slider("Scatter: standard deviation ($)", 0, 30, 20),
        },
        compute=compute,
        draw=draw,
    )


def shift_and_stretch() -> Explorer:
    """Spoil 150 real predictions in two ways, and see which of three scores notices."""
    sales = datasets.house_predictions().sample(150, random_state=3)
    actual, forest = sales["actual"].to_numpy() / 1000, sales["forest"].to_numpy() / 1000

    def spoil(shift: float, stretch: float) -> Array:
        return np.asarray(forest.mean() + stretch * (forest - forest.mean()) + shift)

    def compute(shift: float, stretch: float) -> Numbers:
        predicted = spoil(shift, stretch)
        r2, explained, correlation = scores = [f(actual, predicted) for f in SCORES.values()]
        off_centre, off_scale = explained - r2 > 0.02, correlation - explained > 0.02
        if off_centre and off_scale:
            sentence = (
                "R² pays for both the shift and the stretch. Explained variance pays for the "
                "stretch alone. Squared correlation pays for neither."
            )
        elif off_centre:
            sentence = "Only R² notices the shift. The other two forgive a bias of any size."
        elif off_scale:
            way = "widely" if stretch > 1 else "narrowly"
            sentence = (
                f"The predictions are spread too {way}. R² and explained variance both notice. "
                "Squared correlation does not."
            )
        else:
            sentence = "With little bias and about the right stretch, the three nearly agree."
        readout = {"Mean error": dollars(1000 * rm.mean_error(actual, predicted), 0, signed=True)}
        readout |= {name: fixed(score) for name, score in zip(SCORES, scores, strict=True)}
        return Numbers(readout=readout, sentence=sentence, predicted=predicted, scores=scores)

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, summary = figure.subplots(1, 2)
        against_actual(ax, 0, 500, "thousands of dollars")
        ax.set(ylim=(spoil(-60, 2).min() - 20, spoil(60, 2).max() + 20))
        dots = Dots(ax, size=4, animated=True)
        handle = Handle(ax, "shift", convert=lambda y: y - forest.mean(), label="average house")
        ax.legend(loc="upper left", borderaxespad=0.2, markerscale=0.7, labelspacing=0.3)
        names = [name.replace(" ", "\n") for name in SCORES]
        bars = summary.bar(names, 0, width=0.6, color=[BLUE, GREEN, PURPLE], animated=True)
        summary.axhline(0, color="black", linewidth=0.8)
        summary.set(ylim=(-0.7, 1), ylabel="Score (1 is best)")

        def move(now: Numbers) -> None:
            dots.place(actual, now.predicted)
            handle.place(actual.mean(), now.predicted.mean())
            for bar, score in zip(bars, now.scores, strict=True):
                bar.set_height(score)

        return move

    return Explorer(
        title="Which score notices?",
        alt="Predicted against actual prices for 150 houses, beside bars for R², explained "
        "variance and squared correlation.",
        controls={
            "shift": Slider("Shift ◆ (thousands of dollars)", -60, 60, 0),
            "stretch": Slider("Stretch (times)", 0.1, 2.0, 1.0, 0.1),
        },
        compute=compute,
        draw=draw,
    )


def four_correlations() -> Picture:
    """Four clouds of made-up points, each titled with its correlation."""
    x, noise = np.random.default_rng(0).normal(size=(2, 60))
    noise -= np.polyval(np.polyfit(x, noise, 1), x)  # make the noise uncorrelated with x
    x, noise = x / x.std(), noise / noise.std()
    figure, axes = drawing.figure(1, 4, height=2.1)
    for ax, r in zip(axes, (1, 0.8, 0, -0.8), strict=True):
        ax.plot(x, r * x + np.sqrt(1 - r**2) * noise, "o", markersize=3.5, color=BLUE)
        ax.set(title=f"correlation {fixed(r, 1)}", xticks=[], yticks=[], xlabel="Actual")
    axes[0].set_ylabel("Predicted")
    return drawing.show(
        figure,
        "Four clouds of points. Correlation 1: a rising line. 0.8: a rising oval. "
        "0: a shapeless cloud. −0.8: a falling oval.",
    )
