"""Name the steps of a formula, so that `explain` can show them."""

import sys
from contextvars import ContextVar
from types import CodeType
from typing import Any, NamedTuple, TypeVar

Value = TypeVar("Value")


class Step(NamedTuple):
    name: str
    value: Any
    code: CodeType  # the function that took the step
    variables: dict[str, Any]  # that function's variables at that moment


recording: ContextVar[list[Step] | None] = ContextVar("recording", default=None)


def step(name: str, value: Value) -> Value:
    """Return the value unchanged. Inside `explain`, also write it down."""
    steps = recording.get()
    if steps is not None:
        caller = sys._getframe(1)
        steps.append(Step(name, value, caller.f_code, dict(caller.f_locals)))
    return value
