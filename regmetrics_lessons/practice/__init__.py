"""Questions for the lessons, and exercises that name your mistake.

Each name is loaded on first use. A lesson that only asks a question stays quick to start, and a
process that only observes a student's answers never holds the task bank.
"""
# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .asking import Option, ask
    from .choices import ChoiceTask, Situation
    from .diagnosis.mistakes import Mistake
    from .functions import FunctionTask
    from .learner import check, hint, solution, use_numbers
    from .sets import review
    from .standings import placement, progress
    from .tasks import ConstructTask, NumberTask, Rule
    from .written import WrittenTask

_NAMES = {
    "asking": ["ask", "Option"],
    "learner": ["check", "hint", "solution", "use_numbers"],
    "standings": ["progress", "placement"],
    "sets": ["review"],
    "functions": ["FunctionTask"],
    "diagnosis.mistakes": ["Mistake"],
    "choices": ["ChoiceTask", "Situation"],
    "tasks": ["ConstructTask", "NumberTask", "Rule"],
    "written": ["WrittenTask"],
}
__all__ = [name for names in _NAMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _NAMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    """Tab completion offers these, though they are not loaded yet."""
    return sorted({*globals(), *__all__})
