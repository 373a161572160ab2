"""The first half of checking: run a learner's answer, and write down what it did.

Nothing here knows a right answer, so it can run beside a student's code. The request and the
record are plain JSON. `outcomes.py` reads the record back.
"""

import dis
import inspect
import io
import linecache
import numbers
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from decimal import Decimal
from types import CodeType, FrameType
from typing import Any

import numpy as np

Json = dict[str, Any]

MOST_CHARACTERS = 300
MOST_NUMBERS = 200
READY_MADE = ("regmetrics_lessons.metrics", "sklearn.metrics")
OUTSIDE = ("regmetrics_lessons.", "IPython.", "numpy.", "sklearn.")  # never the learner's code


def observe(answer: object, request: Json) -> Json:
    """Record the answer and, if the request has inputs for it, what each call gave.

    An answer that was never defined is `...`. Only KeyboardInterrupt gets out of here.
    """
    record: Json = {"answer": attempt(lambda: answer), "calls": []}
    if not (callable(answer) and request["calls"]):
        return record
    record["untouched"] = is_untouched(answer, request)
    for inputs in request["calls"]:
        outcome = attempt(lambda inputs=inputs: call(answer, inputs, record))  # type: ignore[misc]
        record["calls"].append(outcome)
        if outcome["kind"] == "error":
            break
    return record


def attempt(action: Callable[[], object]) -> Json:
    """Run something quietly, and describe its result or its exception."""
    printed = ShortText()
    with (
        redirect_stdout(printed),
        redirect_stderr(printed),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            outcome = describe(action())
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome = describe_error(error)
    return outcome | {"printed": printed.getvalue()}


class ShortText(io.StringIO):
    """Keeps the start of what is written to it, so that a flood of output costs no memory."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_CHARACTERS - self.tell()])
        return len(text)


def call(function: Callable[..., object], inputs: list[list[Any]], record: Json) -> object:
    """Call by position, on fresh arrays: the learner may rename the arguments, or change them."""
    values = {name: np.array(v, dtype=float) if isinstance(v, list) else v for name, v in inputs}
    named = inspect.getfullargspec(function).kwonlyargs if inspect.isfunction(function) else []
    keywords = {name: values.pop(name) for name in named if name in values}
    if record["calls"]:
        return function(*values.values(), **keywords)
    with ready_made_results() as results:
        result = function(*values.values(), **keywords)
    record["borrowed"] = any(result is other for other in results)
    return result


@contextmanager
def ready_made_results() -> Iterator[list[object]]:
    """Collect what our metrics and scikit-learn's return, under whatever name they are called."""
    results = []

    def watch(frame: FrameType, event: str, value: object) -> None:
        module = str(frame.f_globals.get("__name__"))
        if event == "return" and isinstance(value, float) and module.startswith(READY_MADE):
            results.append(value)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield results  # type: ignore[misc]
    finally:
        sys.setprofile(before if callable(before) else None)


def describe(value: Any) -> Json:
    """Numbers travel as text, because JSON has no NaN and no infinity."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if value is ... or value is None:
        return {"kind": "blank" if value is ... else "none"}
    if is_number(value):
        return {"kind": "number", "numbers": [repr(float(value))]}
    if isinstance(value, str):
        return {"kind": "text", "text": value[:MOST_CHARACTERS]}
    if isinstance(value, list | tuple | range | np.ndarray) or hasattr(type(value), "to_numpy"):
        rows = np.array(value[: MOST_NUMBERS + 1], dtype=object)
        items = rows.ravel()[: MOST_NUMBERS + 1].tolist()
        if any(item is ... for item in items):
            return {"kind": "blank"}
        if all(map(is_number, items)):
            return {"kind": "numbers", "numbers": [repr(float(item)) for item in items]}
    kind = "function" if callable(value) else "other"
    return {"kind": kind, "type": type(value).__name__[:MOST_CHARACTERS]}


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool)


def describe_error(error: BaseException) -> Json:
    """An exception, with the last line of the learner's own that it passed through."""
    line = (error.text or "") if isinstance(error, SyntaxError) else ""
    theirs = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if theirs is None and not str(frame.f_globals.get("__name__")).startswith(OUTSIDE):
            theirs = frame.f_globals
        if frame.f_globals is theirs:
            line = linecache.getline(frame.f_code.co_filename, number)
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    fields = {"type": type(error).__name__, "text": str(text), "line": line.strip()}
    return {"kind": "error"} | {key: value[:MOST_CHARACTERS] for key, value in fields.items()}


def is_untouched(function: object, request: Json) -> bool:
    """Whether the function is still the starting code, apart from comments and layout."""
    if not inspect.isfunction(function):
        return False
    starter: dict[str, Any] = {}
    exec(request["starter"], starter)
    return operations(function.__code__) == operations(starter[request["name"]].__code__)


def operations(code: CodeType) -> list[object]:
    """What the code does, without the details that vary with where it was compiled."""
    return [
        operations(op.argval) if isinstance(op.argval, CodeType) else repr(op.argval)
        for op in dis.get_instructions(code)
        if op.opname not in ("NOP", "PUSH_NULL") and op.opcode not in dis.hasjrel
    ]
