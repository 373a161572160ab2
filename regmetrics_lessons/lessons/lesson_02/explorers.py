"""Lesson 02: squared errors, MSE and RMSE."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

import regmetrics_lessons as rm
from regmetrics_lessons import datasets
from regmetrics_lessons.display import dollars, fixed, percent
from regmetrics_lessons.drawing import BLUE, GREEN, PURPLE, Sticks
from regmetrics_lessons.explore import Explorer, Handle, Numbers, Slider

__all__ = ["share_the_error", "walk_or_fly"]


def square(ax: Axes, color: str, label: str = "") -> Rectangle:
    """A tinted square that will be moved with `set_bounds`."""
    made = Rectangle((0, 0), 0, 0, fc=to_rgba(color, 0.3), ec=color, lw=1.5, label=label)
    made.set_animated(True)
    ax.add_patch(made)
    return made


def share_the_error() -> Explorer:
    """Share $110 of error among three gifts. MAE holds still, and the squares do not."""
    actual = datasets.gifts().set_index("gift")["actual"][["coat", "headphones", "bicycle"]]
    costs, total = actual.to_numpy(float), 110

    def compute(coat: float, share: float) -> Numbers:
        headphones = (total - coat) * share / 100
        sizes = np.array([coat, headphones, total - coat - headphones])
        mae = rm.mean_absolute_error(costs, costs - sizes)
        mse = rm.mean_squared_error(costs, costs - sizes)
        rmse = rm.root_mean_squared_error(costs, costs - sizes)
        if sizes.max() == total:
            effect = "One gift has all of the error. RMSE can go no higher."
        elif np.ptp(sizes) <= 2:
            effect = "They are almost equal, so RMSE has come down to meet MAE."
        else:
            effect = (
                f"The biggest makes up {percent(sizes.max() / total, 1)} of MAE, "
                f"and {percent(sizes.max() ** 2 / (3 * mse), 1)} of MSE."
            )
        first, second, third = (dollars(size) for size in sizes)
        return Numbers(
            readout={"MAE": dollars(mae), "MSE (dollars²)": fixed(mse), "RMSE": dollars(rmse)},
            sentence=f"The misses are {first}, {second} and {third}. {effect}",
            sizes=sizes,
            mae=mae,
            rmse=rmse,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, average = figure.subplots(1, 2)
        for panel in (ax, average):
            panel.set(xlim=(0, 115), ylim=(-16, 115), aspect="equal")
            panel.set(xticks=[0, 55, 110], yticks=[0, 55, 110])
        ax.set(title="Coat, headphones, bicycle")
        ax.set(xlabel="Misses, end to end (dollars)", ylabel="Miss (dollars)")
        average.set(title="The average square", xlabel="Side (dollars)", ylabel="Side (dollars)")
        squares = [square(ax, color) for color in (BLUE, GREEN, PURPLE)]
        mean_square = square(average, "grey", "area MSE, side RMSE")
        side = total / 3
        outline = [0, side, side], [side, side, 0]
        average.plot(*outline, "--", color="black", linewidth=1.5, label="side MAE")
        average.legend(loc="upper left")
        stalk = Sticks(ax, linestyle=":", animated=True)
        corner = Handle(ax, "coat", along="x")
        joint = Handle(ax, "share", along="x", marker="o", markersize=9)

        def move(now: Numbers) -> None:
            ends = np.cumsum(now.sizes)
            for patch, end, size in zip(squares, ends, now.sizes, strict=True):
                patch.set_bounds(end - size, 0, size, size)
            mean_square.set_bounds(0, 0, now.rmse, now.rmse)
            corner.place(ends[0], ends[0])
            joint.place(ends[1], -11)  # below the squares, where the diamond cannot cover it
            stalk.place(ends[1], -11, ends[1], 0)
            joint.convert = lambda x: 100 * (x - ends[0]) / max(total - ends[0], 1)

        return move

    return Explorer(
        title="Share $110 of error among three gifts",
        alt="Three misses drawn as squares in a row, beside one square of their average area.",
        controls={
            "coat": Slider("Miss on the coat ◆ ($)", 0, total, 60),
            "share": Slider("Headphones' share of the rest ● (%)", 0, 100, 60, 5),
        },
        compute=compute,
        draw=draw,
    )


def walk_or_fly() -> Explorer:
    """Two errors make a point on a map. L1 walks there by the streets, and L2 flies."""

    def compute(east: float, north: float) -> Numbers:
        errors, perfect = [east, north], [0, 0]
        mae = rm.mean_absolute_error(errors, perfect)
        rmse = rm.root_mean_squared_error(errors, perfect)
        walk, flight = 2 * mae, np.sqrt(2) * rmse
        if east == north == 0:
            sentence = "Both predictions are perfect, so there is nowhere to go."
        elif east == 0 or north == 0:
            sentence = "All of the error is in one gift. Flying saves nothing: L2 equals L1."
        elif east == north:
            sentence = (
                f"The misses are equal. Flying saves {1 - flight / walk:.0%} of the walk, "
                "the most that it can, and RMSE equals MAE."
            )
        else:
            sentence = f"Flying cuts the corner, and saves {1 - flight / walk:.0%} of the walk."
        scores = {"Walk (L1)": walk, "Flight (L2)": flight, "MAE": mae, "RMSE": rmse}
        return Numbers(
            readout={name: dollars(score) for name, score in scores.items()},
            sentence=sentence,
            east=east,
            north=north,
            walk=walk,
            flight=flight,
        )

    def draw(figure: Figure) -> Callable[[Numbers], None]:
        ax, lengths = figure.subplots(1, 2)
        ax.set(xlim=(-5, 75), ylim=(-12, 75), aspect="equal")
        ax.set(xticks=range(0, 71, 10), yticks=range(0, 71, 10))
        ax.set(xlabel="Miss on the first gift (dollars)", ylabel="Miss on the second (dollars)")
        ax.grid(color="grey", alpha=0.3)
        ax.plot(0, 0, "*", color="black", markersize=15, label="no error at all")
        ax.legend(loc="upper left", bbox_to_anchor=(0, 1.13), borderaxespad=0)
        lengths.set(xlim=(0, 145), ylim=(-1, 2), xlabel="Length of the route (dollars)")
        lengths.set_yticks([1, 0], ["walk (L1)", "flight (L2)"])
        walk, flight = (
            [panel.plot([], [], animated=True, **style)[0] for panel in (ax, lengths)]
            for style in (
                {"color": BLUE, "linewidth": 5, "solid_capstyle": "butt"},
                {"color": "black", "linewidth": 2, "linestyle": "--"},
            )
        )
        corner = Handle(ax, "east", along="x", marker="o", markersize=9)
        end = Handle(ax, "north")

        def move(now: Numbers) -> None:
            walk[0].set_data([0, now.east, now.east], [0, 0, now.north])
            walk[1].set_data([0, now.walk], [1, 1])
            flight[0].set_data([0, now.east], [0, now.north])
            flight[1].set_data([0, now.flight], [0, 0])
            corner.place(now.east, -7.5)  # below the street, where the diamond cannot cover it
            end.place(now.east, now.north)

        return move

    return Explorer(
        title="Two ways to measure the distance from perfect",
        alt="Two misses as a point on a street map, with the walk and the straight flight to it.",
        controls={
            "east": Slider("Miss on the first gift ● ($)", 0, 70, 40, 5),
            "north": Slider("Miss on the second gift ◆ ($)", 0, 70, 30, 5),
        },
        compute=compute,
        draw=draw,
    )
