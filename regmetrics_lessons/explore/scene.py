"""An explorer's figure as two SVG layers: one drawn once, and one drawn on every move."""

import textwrap
from collections.abc import Callable
from html import escape
from typing import Any

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from regmetrics_lessons.drawing import Picture, show, styled, svg

from .controls import Handle


class Scene:
    def __init__(
        self, draw: Callable[[Figure], Callable[[Any], None]], numbers: Any, alt: str
    ) -> None:
        self.alt = alt
        with styled():
            self.figure = Figure()
            self.move = draw(self.figure)
            moving = self.figure.findobj(lambda artist: artist.get_animated())
            for artist in moving:
                artist.set_in_layout(False)
            self.move(numbers)
            self.still = svg(self.figure, alt)
            self.figure.set_layout_engine("none")  # from here on, the axes stay where they are
        self.moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self.handles = [artist for artist in moving if isinstance(artist, Handle)]

    def frame(self, numbers: Any) -> str:
        """The moving layer, with an invisible grip over each point that can be dragged."""
        self.move(numbers)
        grips = ""
        for index, handle in enumerate(self.handles):
            to_figure = handle.get_transform() - self.figure.transFigure
            x, y = to_figure.transform(handle.get_xydata())[0]
            grips += (
                f'<span data-grip="{index}" class="along-{escape(handle.along)}" '
                f'style="left: {x:.2%}; bottom: {y:.2%}"></span>'
            )
        return f'<div class="rm-picture">{svg(self.figure, artists=self.moving)}{grips}</div>'

    def dragged(self, grip: int, x: float, y: float) -> tuple[str, float]:
        """The control and value that a grip asks for, at these fractions of the figure."""
        handle = self.handles[grip]
        point = (self.figure.transFigure - handle.get_transform()).transform((x, y))
        return handle.control, handle.convert(point["xy".index(handle.along)])

    def picture(self, caption: str) -> Picture:
        """Both layers as one still picture, with a caption below."""
        lines = [part for line in caption.splitlines() for part in textwrap.wrap(line, 96)]
        width, height = self.figure.get_size_inches()
        box = Bbox([[0, -0.2 - 0.17 * len(lines)], [width, height]])
        text = self.figure.text(0.02, -0.03, "\n".join(lines), va="top", size=9.5, parse_math=False)
        picture = show(self.figure, f"{self.alt} {' '.join(lines)}", bbox_inches=box)
        text.remove()
        return picture
