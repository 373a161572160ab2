"""An explorer is a pure function from control values to numbers, plus a drawing of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure

from regmetrics_lessons.display import WIDGET, render
from regmetrics_lessons.drawing import show

from .controls import Choice, Slider
from .live import Live
from .scene import Numbers, Scene


@dataclass(frozen=True, repr=False)
class Explorer:
    """Leave one as the last line of a cell to see it.

    `compute` takes each control's value by name. `draw` draws on a figure once, marks what will
    move with `animated=True`, and returns a function that moves those parts to given numbers.
    """

    title: str
    alt: str  # what the picture shows, for a reader who cannot see it
    controls: Mapping[str, Slider | Choice]
    compute: Callable[..., Numbers]
    draw: Callable[[Figure], Callable[[Numbers], None]]

    def numbers(self, **values: Any) -> Numbers:
        """The numbers with the named controls moved, and the others where they start."""
        starts = {name: control.start for name, control in self.controls.items()}
        return self.compute(**starts | values)

    def scene(self) -> Scene:
        """The figure, ready to be drawn at any position of the controls."""
        return Scene(self.draw, self.numbers(), self.alt)

    def __repr__(self) -> str:
        controls = "; ".join(f"{c.label}: {c.start}" for c in self.controls.values())
        numbers = self.numbers()
        readout = "; ".join(f"{label}: {value}" for label, value in numbers.readout.items())
        return "\n".join([self.title, controls, readout, numbers.sentence])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live explorer, and a still picture and text for wherever that cannot run."""
        scene = self.scene()
        picture = show(scene.figure, self.alt)
        data, metadata = picture._repr_mimebundle_()
        values = {"title": self.title, "picture": picture, "numbers": self.numbers()}
        data["text/html"] = render("explorer_still.html", **values)
        live = Live(self.title, self.controls, self.compute, scene)
        data[WIDGET] = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
        return data | {"text/plain": repr(self)}, metadata
