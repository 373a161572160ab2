"""Numbers, words, tables and pages, as people read them."""
# ruff: noqa: F401

from .console import line_width, set_up_console
from .errors import InputError, Refusal, unknown
from .html import WIDGET, render, templates
from .numbers import NOISE, apart_from, dollars, fixed, number, percent, without_noise
from .table import Table, TableCell
from .words import counted, listed, printable
