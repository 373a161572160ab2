"""Still pictures with alternative text, for notebooks."""

import base64
import io
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from PIL import Image

from regmetrics_lessons.display import render

from .panels import narrow_if_one_column, panels
from .style import styled

DPI = 100


class Picture(NamedTuple):
    figure: Figure
    image: Image.Image
    parts: list[Image.Image]  # its panels, from left to right
    alt: str

    @property
    def png(self) -> bytes:
        return as_png(self.image)

    def __repr__(self) -> str:
        return f"[Picture: {self.alt}]"

    def __html__(self) -> str:
        """An <img> for each panel. They wrap like words, and need no style sheet to do so."""
        images = [(base64.b64encode(as_png(part)).decode(), part.width) for part in self.parts]
        return render("picture.html", images=images, alt=self.alt)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # JupyterLab reads no alternative text from a PNG output, so offer HTML as well.
        data = {"text/html": self.__html__(), "image/png": base64.b64encode(self.png).decode()}
        return data, {"image/png": {"alt": self.alt}}


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png")
    return file.getvalue()


def figure(rows: int = 1, columns: int = 1, height: float = 3.3, **options: Any) -> Any:
    """Like `plt.subplots`, in the course's look: `fig, ax = figure()`."""
    with styled():
        made = Figure()
        made.set_figheight(height)
        axes = made.subplots(rows, columns, **options)
    narrow_if_one_column(made)
    for ax in made.axes:  # a panel that shares its scale may be stacked, so it needs its own
        ax.tick_params(labelleft=True)
    return made, axes


def show(figure: Figure, alt: str) -> Picture:
    """A figure as a picture. `alt` says what it shows, for a reader who cannot see it."""
    file = io.BytesIO()
    with styled():
        boxes, scale = panels(figure), DPI / figure.dpi
        figure.savefig(file, format="png", dpi=DPI, pil_kwargs={"compress_level": 0})
    # 256 colours are plenty for a plot, and take a third of the space in a saved notebook.
    image = Image.open(file).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    parts = [image.crop((box.x0 * scale, 0, box.x1 * scale, image.height)) for box in boxes]
    return Picture(figure, image, parts, alt)
