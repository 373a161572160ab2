"""Explorers and still pictures as HTML: SVG that follows the theme, in panels that can stack."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from regmetrics_lessons.display import fixed
from regmetrics_lessons.drawing import Picture, styled
from regmetrics_lessons.drawing.panels import panels
from regmetrics_lessons.drawing.vector import shapes
from regmetrics_lessons.explore import Choice, Explorer, Slider, Steps
from web import frames
from web.writing import TEMPLATES, render, write_packed

TEMPLATES.filters["compact"] = lambda svg: Markup(frames.compact(svg))
TOP = "{top}/"  # conf.py replaces this with the way from each page to the top of the site


def live(explorer: Explorer, name: str, text: str, source: Path) -> Markup:
    """Write the explorer's frames, and return the HTML that shows them. `text` is around it."""
    scene = explorer.scene()
    scene.prefix = f"{name}-"
    values = frames.positions(explorer, text)
    drawn = frames.draw_all(explorer, scene, values)
    file = write_packed(source / "extra" / "frames", name, drawn.file)
    return render(
        "live.html",
        name=name,
        title=explorer.title,
        address=f"{TOP}frames/{file.name}",
        controls=[described(key, c, values[key]) for key, c in explorer.controls.items()],
        scene=scene,
        frame=scene.frame(explorer.numbers()),
        longest_sentence=drawn.longest_sentence,
    )


def described(name: str, control: Slider | Choice, values: list[Any]) -> dict[str, Any]:
    decimals = control.decimals if isinstance(control, Slider) else None
    return {
        "name": name,
        "label": control.label,
        "slides": isinstance(control, Slider | Steps),
        "start": values.index(control.start),
        "options": [str(value) for value in values],
        "labels": [str(v) if decimals is None else fixed(v, decimals) for v in values],
    }


def left_in_jupyter(explorer: Explorer) -> Markup:
    """An explorer of the reader's own numbers cannot be drawn ahead, so it stays as it starts."""
    scene = explorer.scene()
    frame = scene.frame(explorer.numbers())
    return render("playground.html", title=explorer.title, scene=scene, frame=frame, top=TOP)


def still(picture: Picture, name: str) -> Markup:
    figure = picture.figure
    figure.set_dpi(72)  # SVG counts in points
    with styled():
        boxes = panels(figure)
        figure.set_layout_engine("none")
        whole = shapes(figure, [figure], name)
    return render("still.html", name=name, boxes=boxes, whole=whole, alt=picture.alt)
