"""The plots that show what one number hides. Each draws on the Axes that you give it."""

from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from regmetrics_lessons.display import InputError, number, printable
from regmetrics_lessons.drawing import BLUE, GREY, ORANGE, PANEL_WIDTH, Dots, styled, svg
from regmetrics_lessons.metrics.engine.inputs import Array, as_pair

if TYPE_CHECKING:
    from .judging.comparison import Comparison

MOST_DOTS = 1000  # past this, dots hide each other, so rows are counted in the cells of a grid
CELLS = 90
Span = tuple[float, float]


def predicted_against_actual(ax: Axes, y_true: ArrayLike, y_pred: ArrayLike) -> None:
    """Actual across, predicted up. Perfect predictions lie on the dashed line."""
    actual, predicted = one_column(y_true, y_pred)
    ends = [*span(actual), *span(predicted)]
    both = min(ends), max(ends)
    scatter(ax, actual, predicted, both, both)
    ax.plot(both, both, "--", color="black", linewidth=1)
    ax.set(xlabel="actual", ylabel="predicted")


def residuals(ax: Axes, y_true: ArrayLike, y_pred: ArrayLike) -> None:
    """Each error against its prediction. A good model leaves a shapeless band around 0."""
    actual, predicted = one_column(y_true, y_pred)
    error = actual - predicted
    reach = max(map(abs, span(error)))
    scatter(ax, predicted, error, span(predicted), (-reach, reach))
    ax.axhline(0, linestyle="--", color="black", linewidth=1)
    ax.set(xlabel="predicted", ylabel="error (actual − predicted)")


def one_column(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    actual, predicted = as_pair(y_true, y_pred)
    if actual.ndim > 1:
        raise InputError("A plot shows one target. Pass one column at a time.")
    return actual, predicted


def span(values: Array) -> Span:
    """An axis for all the values, unless a few wild ones would squash a crowd into a corner."""
    low, high = values.min(), values.max()
    if len(values) > MOST_DOTS:
        first, last = np.quantile(values[:: len(values) // 50_000 + 1], [0.005, 0.995])
        if 0 < (width := last - first) < (high - low) / 5:
            low, high = max(low, first - width / 2), min(high, last + width / 2)
    margin = 0.06 * (high - low) if high - low > 1e-12 * abs(high) else 0.1 * abs(high) or 1
    return low - margin, high + margin


def scatter(ax: Axes, x: Array, y: Array, across: Span, up: Span) -> None:
    if len(x) <= MOST_DOTS:
        Dots(ax, size=float(np.interp(len(x), [20, 200, 1000], [7, 4.5, 2.5]))).place(x, y)
    else:
        density(ax, x, y, across, up)
    ax.set(xlim=across, ylim=up)
    label_ticks(ax)


def density(ax: Axes, x: Array, y: Array, across: Span, up: Span) -> None:
    """Shade each cell by its rows, on a log scale on which a single row still shows."""
    column, row = (
        np.clip((values - low) * (CELLS / (high - low)) + 1, 0, CELLS + 1).astype(int)
        for values, (low, high) in ((x, across), (y, up))
    )
    # The outer ring of cells collects the rows that are off the axes.
    counts = np.bincount(row * (CELLS + 2) + column, minlength=(CELLS + 2) ** 2)
    counts = counts.reshape(CELLS + 2, CELLS + 2)
    inner = counts[1:-1, 1:-1].copy()
    picture = np.empty((CELLS, CELLS, 4))
    picture[..., :3] = to_rgb(BLUE)
    picture[..., 3] = (inner > 0) * (
        0.3 + 0.7 * np.log(inner.clip(1)) / np.log(max(inner.max(), 2))
    )
    ax.imshow(picture, origin="lower", extent=(*across, *up), aspect="auto", interpolation="none")
    key = "stronger colour: more rows"
    counts[1:-1, 1:-1] = 0
    if off := counts.sum():
        edge_y, edge_x = (np.clip((at - 0.5) / CELLS, 0, 1) for at in counts.nonzero())
        ax.plot(edge_x, edge_y, "x", color=ORANGE, transform=ax.transAxes, clip_on=False)
        key += f"    × off the axes: {off:,}"
    ax.annotate(key, (0.5, -0.3), xycoords=ax.xaxis.label, ha="center", va="top", size="small")


def label_ticks(ax: Axes, across: int = 4) -> None:
    """Numbers as people write them, never with an offset in the corner."""

    def tick(value: float, _: int) -> str:
        for size, name in ((1e9, "bn"), (1e6, "M")):
            if size <= abs(value) < 1e15:
                return f"{number(value / size, 12)}{name}"
        return number(value, 12)

    for axis, most in ((ax.xaxis, across), (ax.yaxis, 6)):
        axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 2.5, 5, 10]))
        axis.set_major_formatter(FuncFormatter(tick))


def resampled_differences(ax: Axes, result: "Comparison") -> None:
    """A histogram of a comparison's resamples, with its interval above and a line at 0."""
    if np.isnan(result.low) or not len(result.differences):
        raise InputError(f"There is nothing to draw. {result.sentence}")
    ends = [result.low, result.high, result.differences.min(), result.differences.max()]
    low, high = span(np.array([0, *ends]))
    counts, edges = np.histogram(result.differences, bins=60, range=(low, high))
    ax.stairs(counts, edges, fill=True, color=GREY, alpha=0.6)
    above = [1.12 * counts.max()] * 2
    interval = f"{result.level} interval"
    ax.plot([result.low, result.high], above, "|-", color=BLUE, markersize=12, label=interval)
    ax.plot(result.difference, above[0], "o", color=ORANGE, label="difference on all rows")
    ax.axvline(0, linestyle="--", color="black", linewidth=1, label="no difference")
    first, second = result.names
    ax.set(xlim=(low, high), ylim=(0, 1.22 * counts.max()), ylabel="resamples")
    ax.set_xlabel(fill(f"{result.metric}: {first} − {second}", 50), parse_math=False)
    label_ticks(ax, across=5)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize="small")


def comparison_picture(result: "Comparison") -> str:
    alt = (
        f"Histogram of {len(result.differences):,} resampled differences in {result.metric}. The "
        f"{result.level} interval runs from {number(result.low)} to {number(result.high)}, and "
        f"{'excludes' if result.excludes_zero else 'includes'} 0."
    )
    with styled():
        figure = Figure(figsize=(PANEL_WIDTH, 3.2))
        resampled_differences(figure.subplots(), result)
        return svg(figure, alt)


def model_pictures(name: str, actual: Array, predicted: Array) -> list[str]:
    """Two pictures, so that they can go one above the other on a phone."""
    error = actual - predicted
    reach = f"The errors run from {number(error.min())} to {number(error.max())}."
    plots = {
        predicted_against_actual: "Predicted against actual",
        residuals: "Errors by prediction",
    }
    pictures = []
    with styled():
        for plot, what in plots.items():
            figure = Figure(figsize=(4.4, 3.5))
            plot(figure.subplots(), actual, predicted)
            alt = f"{what}, on {len(actual):,} rows, for {printable(name)}. {reach}"
            pictures.append(svg(figure, alt))
    return pictures
