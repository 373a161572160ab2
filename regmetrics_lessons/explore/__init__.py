"""Explorers: pictures and numbers that follow a slider. See docs/explorers.md to write one."""

from regmetrics_lessons.drawing import figure as figure
from regmetrics_lessons.drawing import show as show

from .controls import Choice as Choice
from .controls import Handle as Handle
from .controls import Slider as Slider
from .controls import Steps as Steps
from .explorer import Explorer as Explorer
from .explorer import Numbers as Numbers
from .lessons import *  # noqa: F403
from .own_numbers import playground as playground
