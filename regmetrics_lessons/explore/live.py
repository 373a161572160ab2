"""The widgets around a scene. Each move sends one message: the picture, values and words."""

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets

from .controls import Slider
from .scene import Scene

if TYPE_CHECKING:
    from .explorer import Explorer

HERE = Path(__file__).parent
STYLE = f"<style>{(HERE / 'live.css').read_text(encoding='utf-8')}</style>"


class Pointer(anywidget.AnyWidget):
    """Tells Python where a grip has been dragged to. The sliders work without it."""

    _esm = (HERE / "pointer.js").read_text(encoding="utf-8")
    drag: traitlets.List[Any] = traitlets.List().tag(sync=True, echo_update=False)


class Live(ipywidgets.VBox):
    def __init__(self, explorer: "Explorer", scene: Scene) -> None:
        self.explorer, self.scene = explorer, scene
        self.inputs = {name: control.widget() for name, control in explorer.controls.items()}
        for widget in self.inputs.values():
            widget.observe(self.redraw, "value")
        self.reset = ipywidgets.Button(description="Reset", tooltip="Put every control back")
        self.reset.on_click(self.start_again)
        self.pointer = Pointer()
        self.pointer.observe(self.follow, "drag")
        self.moving = ipywidgets.HTML()
        self.redraw()

        title = ipywidgets.HTML(f"{STYLE}<b>{escape(explorer.title)}</b>")
        super().__init__(
            [
                ipywidgets.HBox([title, self.reset]).add_class("rm-heading"),
                *self.inputs.values(),
                ipywidgets.Box([ipywidgets.HTML(scene.still), self.moving]).add_class("rm-layers"),
                ipywidgets.Box([self.pointer]).add_class("rm-pointer"),
            ]
        )
        self.add_class("rm-explorer").add_class("mathjax_ignore")

    def redraw(self, _: Any = None) -> None:
        try:
            numbers = self.explorer.numbers(**{n: w.value for n, w in self.inputs.items()})
            readout = "".join(
                f"<div><dt>{escape(label)}</dt><dd>{escape(value)}</dd></div>"
                for label, value in numbers.readout.items()
            )
            words = f"<dl>{readout}</dl><p>{escape(numbers.sentence)}</p>"
            self.moving.value = self.scene.frame(numbers) + words
        except Exception as error:  # JupyterLab would hide it in the log console
            problem = escape(f"{type(error).__name__}: {error}")
            self.moving.value = f'<p role="alert">This position cannot be drawn. {problem}</p>'

    def start_again(self, _: Any) -> None:
        for name, widget in self.inputs.items():
            widget.value = self.explorer.controls[name].start

    def follow(self, change: Any) -> None:
        name, value = self.scene.dragged(*change.new)
        slider = self.explorer.controls[name]
        if isinstance(slider, Slider):
            self.inputs[name].value = slider.nearest(value)
