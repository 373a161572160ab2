"""An explorer is a pure function from control values to numbers, plus a drawing of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from matplotlib.figure import Figure

from .controls import Choice, Slider
from .live import Live
from .scene import Scene


class Numbers(SimpleNamespace):
    """What is true at one position of the controls.

    `readout` holds the live values, as text by label. `sentence` says what is happening, in at
    most 200 characters. Any other keyword is there for the drawing and the tests.
    """

    def __init__(self, *, readout: dict[str, str], sentence: str, **values: Any) -> None:
        super().__init__(readout=readout, sentence=sentence, **values)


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

    def __repr__(self) -> str:
        controls = "; ".join(f"{c.label}: {c.start}" for c in self.controls.values())
        return f"{self.title}\n{controls}\n{caption(self.numbers())}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live explorer, and a still picture and text for wherever that cannot run."""
        numbers = self.numbers()
        scene = Scene(self.draw, numbers, self.alt)
        still, metadata = scene.picture(caption(numbers))._repr_mimebundle_()
        live = Live(self, scene)._repr_mimebundle_()
        return live | still | {"text/plain": repr(self)}, metadata


def caption(numbers: Numbers) -> str:
    readout = "; ".join(f"{label}: {value}" for label, value in numbers.readout.items())
    return f"{readout}\n{numbers.sentence}"
