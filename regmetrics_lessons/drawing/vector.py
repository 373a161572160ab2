"""Draw a figure, or some of its artists, as SVG that is safe to put inside a page."""

import io
import os
import re
import secrets
from collections.abc import Iterable

from markupsafe import Markup
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from regmetrics_lessons.display import render

from .picture import show

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Renderer(RendererSVG):
    """Leaves out the group that matplotlib puts around each artist."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


def shapes(figure: Figure, artists: Iterable[Artist], prefix: str) -> Markup:
    """SVG elements for these artists, in points. `prefix` keeps their ids apart on a page."""
    width, height = figure.bbox.size
    out = io.StringIO()
    renderer = Renderer(width, height, out, metadata=NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()

    # matplotlib opens with a style rule that would reach the whole page.
    body = out.getvalue().split("</defs>", 1)[1].removesuffix("</svg>\n")
    body = re.sub(r"<!--.*?-->", "", body, flags=re.DOTALL)
    for count, name in enumerate(re.findall(r' id="([^"]+)"', body)):
        for use in (' id="{}"', "url(#{})", 'href="#{}"'):
            body = body.replace(use.format(name), use.format(f"{prefix}-{count}"))
    body = body.replace("#000000", "currentColor")
    return Markup(body.replace("#ffffff", "var(--jp-layout-color0, Canvas)"))


def unique_prefix() -> str:
    return f"r{secrets.token_hex(3)}"


def svg(figure: Figure, alt: str = "") -> str:
    """The whole figure. Without `alt`, it is hidden from screen readers."""
    if os.environ.get("REGMETRICS_PNG"):  # set for the saved lessons: GitHub drops inline SVG
        return show(figure, alt).__html__()
    figure.set_dpi(72)  # SVG counts in points
    body = shapes(figure, [figure], unique_prefix())
    return render("figure.html", box=figure.bbox, shapes=body, alt=alt)
