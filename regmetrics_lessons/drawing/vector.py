"""Draw a figure, or some of its artists, as SVG that is safe to put inside a page."""

import io
import re
import secrets
from collections.abc import Iterable
from html import escape

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Renderer(RendererSVG):
    """Leaves out the group that matplotlib puts around each artist."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


def svg(figure: Figure, alt: str = "", artists: Iterable[Artist] | None = None) -> str:
    """The figure without its animated artists, or else just the given artists.

    Without `alt`, the picture is hidden from screen readers.
    """
    figure.set_dpi(72)  # SVG counts in points
    width, height = figure.bbox.size
    out = io.StringIO()
    renderer = Renderer(width, height, out, metadata=NO_METADATA)
    for artist in [figure] if artists is None else artists:
        artist.draw(renderer)
    renderer.finalize()

    # matplotlib opens with a style rule that would reach the whole page, and repeats its ids.
    body = out.getvalue().split("</defs>", 1)[1]
    prefix = f"r{secrets.token_hex(3)}"
    for reference in (' id="', "url(#", 'href="#'):
        body = body.replace(reference, reference + prefix)
    body = body.replace("#000000", "currentColor")
    body = body.replace("#ffffff", "var(--jp-layout-color0, Canvas)")
    body = re.sub(r"<!--.*?-->", "", body, flags=re.DOTALL)
    role = f'role="img" aria-label="{escape(alt)}"' if alt else 'aria-hidden="true"'
    return (
        f'<svg viewBox="0 0 {width:g} {height:g}" {role} fill="currentColor" '
        f'stroke-linejoin="round" style="display: block; width: 100%">{body}'
    )
