"""The widgets around a scene. Each move sends one message: the picture, values and words."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from regmetrics_lessons.display import render

from .controls import Choice, Slider
from .scene import Numbers, Scene


class Pointer(anywidget.AnyWidget):
    """Tells Python where a grip has been dragged to. The sliders work without it."""

    _esm = Path(__file__).with_name("pointer.js").read_text(encoding="utf-8")
    rows: "traitlets.List[int]" = traitlets.List().tag(sync=True)  # the control of each grip
    drag: "traitlets.List[Any]" = traitlets.List().tag(sync=True, echo_update=False)


class Live(ipywidgets.VBox):
    def __init__(
        self,
        title: str,
        controls: Mapping[str, Slider | Choice],
        compute: Callable[..., Numbers],
        scene: Scene,
    ) -> None:
        self.controls, self.compute, self.scene = controls, compute, scene
        self.inputs = {name: control.widget() for name, control in controls.items()}
        for widget in self.inputs.values():
            widget.observe(self.redraw, "value")
        self.reset = ipywidgets.Button(description="Reset", tooltip="Put every control back")
        self.reset.on_click(self.start_again)
        self.pointer = Pointer(rows=[list(controls).index(h.control) for h in scene.handles])
        self.pointer.observe(self.follow, "drag")
        self.moving = ipywidgets.HTML()
        self.redraw()

        heading = ipywidgets.HTML(render("explorer_title.html", title=title))
        still = ipywidgets.HTML(render("explorer_layer.html", scene=scene, frame=None))
        super().__init__(
            [
                ipywidgets.HBox([heading, self.reset]).add_class("rm-heading"),
                ipywidgets.Box(list(self.inputs.values())).add_class("rm-controls"),
                ipywidgets.Box([still, self.moving]).add_class("rm-layers"),
                ipywidgets.Box([self.pointer]).add_class("rm-pointer"),
            ]
        )
        self.add_class("rm-explorer").add_class("mathjax_ignore")

    def redraw(self, _: Any = None) -> None:
        try:
            numbers = self.compute(**{name: self.position(name) for name in self.inputs})
            frame = self.scene.frame(numbers)
            self.moving.value = render("explorer_layer.html", scene=self.scene, frame=frame)
        except Exception as error:  # JupyterLab would hide it in the log console
            problem = f"{type(error).__name__}: {error}"
            self.moving.value = render("explorer_fault.html", problem=problem)

    def position(self, name: str) -> Any:
        """A control's value. The browser can report a slider at 10 as 10.000000000000002."""
        control, value = self.controls[name], self.inputs[name].value
        if isinstance(control, Slider) and isinstance(value, float):
            return round(value, control.decimals + 6)
        return value

    def start_again(self, _: Any) -> None:
        for name, widget in self.inputs.items():
            widget.value = self.controls[name].start

    def follow(self, change: Any) -> None:
        name, value = self.scene.dragged(*change.new)
        slider = self.controls[name]
        if isinstance(slider, Slider):
            self.inputs[name].value = slider.nearest(value)
