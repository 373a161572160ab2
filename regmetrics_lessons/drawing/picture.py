"""Still pictures with alternative text, for notebooks."""

import base64
import io
from html import escape
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from PIL import Image

from .style import styled


class Picture(NamedTuple):
    png: bytes
    alt: str

    def __repr__(self) -> str:
        return f"[Picture: {self.alt}]"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # JupyterLab reads no alternative text from a PNG output, so offer an <img> as well.
        data = base64.b64encode(self.png).decode()
        html = f'<img alt="{escape(self.alt)}" src="data:image/png;base64,{data}">'
        return {"text/html": html, "image/png": data}, {"image/png": {"alt": self.alt}}


def figure(rows: int = 1, columns: int = 1, height: float = 3.3, **options: Any) -> Any:
    """Like `plt.subplots`, in the course's look: `fig, ax = figure()`."""
    with styled():
        made = Figure()
        made.set_figheight(height)
        return made, made.subplots(rows, columns, **options)


def show(figure: Figure, alt: str, **options: Any) -> Picture:
    """A figure as a picture. `alt` says what it shows, for a reader who cannot see it."""
    full, small = io.BytesIO(), io.BytesIO()
    with styled():
        figure.savefig(full, format="png", dpi=100, pil_kwargs={"compress_level": 0}, **options)
    # 256 colours are plenty for a plot, and take a third of the space in a saved notebook.
    Image.open(full).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(small, "png")
    return Picture(small.getvalue(), alt)
