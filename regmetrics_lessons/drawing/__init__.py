"""matplotlib for pages: one look, SVG that follows the theme, and marks that are quick to draw."""
# ruff: noqa: F401

from .marks import Dots, Sticks
from .picture import Picture, figure, show
from .style import BLUE, GREEN, GREY, ORANGE, PANEL_WIDTH, PURPLE, styled
from .vector import svg
