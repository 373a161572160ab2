"""matplotlib for pages: one look, SVG that follows the theme, and marks that are quick to draw."""

from .marks import Dots, Sticks
from .picture import Picture, figure, show
from .style import BLUE, GREEN, GREY, ORANGE, PURPLE, styled
from .vector import svg

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "PURPLE",
    "Dots",
    "Picture",
    "Sticks",
    "figure",
    "show",
    "styled",
    "svg",
]
