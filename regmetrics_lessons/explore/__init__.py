"""Explorers: pictures and numbers that follow a slider. See docs/explorers.md to write one.

Each lesson's explorers are here by name too, as in `explore.outlier()`.
"""
# ruff: noqa: F401

from types import SimpleNamespace
from typing import Any

from regmetrics_lessons.drawing import figure, show
from regmetrics_lessons.lessons import modules

from .controls import Choice, Handle, Slider, Steps
from .explorer import Explorer
from .own_data import playground
from .scene import Numbers


def __getattr__(name: str) -> Any:
    if name == "lessons":  # lesson 06 calls `explore.lessons.lesson_06.four_correlations()`
        return SimpleNamespace(**{m.__name__.split(".")[-2]: m for m in modules("explorers")})
    for module in modules("explorers"):
        if name in module.__all__:
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *(name for module in modules("explorers") for name in module.__all__)]
