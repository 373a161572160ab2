"""Name the steps of a formula, so that `explain` can show them."""

import copy
import sys
from contextvars import ContextVar
from types import CodeType
from typing import Any, NamedTuple, TypeVar

Value = TypeVar("Value")


class RecordedStep(NamedTuple):
    name: str
    value: Any
    code: CodeType  # the function that took the step,
    place: int  # where in that function,
    variables: dict[str, Any]  # and what its names stood for at that moment


recording: ContextVar[list[RecordedStep] | None] = ContextVar("recording", default=None)


def step(name: str, value: Value) -> Value:
    """Return the value unchanged. Inside `explain`, also write it down."""
    steps = recording.get()
    if steps is not None:
        caller = sys._getframe(1)
        variables = caller.f_globals | dict(caller.f_locals)
        kept = copy.copy(value)  # a later line may change the array
        steps.append(RecordedStep(str(name), kept, caller.f_code, caller.f_lasti, variables))
    return value
