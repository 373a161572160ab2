"""Explorers: pictures and numbers that follow a slider. See docs/explorers.md to write one.

Each lesson's explorers are here by name too, as in `explore.outlier()`.
"""

from types import SimpleNamespace
from typing import Any

from regmetrics_lessons.drawing import figure as figure
from regmetrics_lessons.drawing import show as show
from regmetrics_lessons.lessons import modules

from .controls import Choice as Choice
from .controls import Handle as Handle
from .controls import Slider as Slider
from .controls import Steps as Steps
from .explorer import Explorer as Explorer
from .explorer import Numbers as Numbers
from .own_data import playground as playground


def __getattr__(name: str) -> Any:
    if name == "lessons":  # lesson 06 calls `explore.lessons.lesson_06.four_correlations()`
        return SimpleNamespace(**{m.__name__.split(".")[-2]: m for m in modules("explorers")})
    for module in modules("explorers"):
        if name in module.__all__:
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *(name for module in modules("explorers") for name in module.__all__)]
