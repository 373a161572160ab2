"""Many marks as one path. A browser draws that far faster than an element for each mark."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .style import BLUE, GREY


class Sticks(Line2D):
    """Separate straight lines. `Sticks(ax).place(x0, y0, x1, y1)`; takes any line's keywords."""

    def __init__(self, ax: Axes, **style: Any) -> None:
        usual: dict[str, Any] = {"color": GREY, "linewidth": 1.5, "solid_capstyle": "butt"}
        super().__init__([], [], snap=False, **usual)
        self.set(**style)
        ax.add_line(self)

    def place(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> None:
        x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
        self.set_data(np.stack([x0, x1, gap], -1).ravel(), np.stack([y0, y1, gap], -1).ravel())


class Dots(Line2D):
    """Round dots, each a very short line with round ends. `Dots(ax).place(x, y)`."""

    def __init__(
        self, ax: Axes, size: float = 6, color: str = BLUE, label: str = "", **style: Any
    ) -> None:
        super().__init__([], [], linewidth=size, color=color, solid_capstyle="round", snap=False)
        self.set(**style)
        ax.add_line(self)
        self.view = ax.viewLim
        self.place([], [])
        if label:  # a legend would show this line as a thick stroke, so give it a stand-in
            ax.plot([], [], "o", markersize=max(size, 5), color=color, label=label)

    def place(self, x: ArrayLike, y: ArrayLike) -> None:
        self.points = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.points
        hair = 1e-6 * self.view.width  # a line of no length at all would be left out of a PNG
        self.set_data(np.c_[x, x + hair, x * np.nan].ravel(), np.repeat(y, 3))
        self.get_path().should_simplify = False
        super().draw(renderer)
