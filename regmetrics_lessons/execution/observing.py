"""The first half of checking: run a learner's answer, and write down what it did.

Nothing here knows a right answer, so it can run beside a student's code. The request and the
record are plain JSON. `outcome.py` reads the record back.
"""

import ast
import inspect
import io
import linecache
import numbers
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from decimal import Decimal
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from . import ready_made

Json = dict[str, Any]
Function = Callable[..., Any]
Arguments = list[list[Any]]  # the arguments of one call, each as a name and a value

MOST_CHARACTERS = 300
MOST_NUMBERS = 200
OUTSIDE = ("regmetrics_lessons.", "IPython.", "numpy.", "sklearn.")  # never the learner's code


def observe(answer: object, request: Json) -> Json:
    """Record the answer and, if the request has inputs for it, what each call gave.

    An answer that was never defined is `...`. Only KeyboardInterrupt gets out of here.
    """
    record: Json = {"answer": attempt(lambda: answer), "calls": []}
    if not (callable(answer) and request["calls"]):
        return record
    record["untouched"] = is_untouched(answer, request["starter"])
    column: Function = as_array
    calls = call_on_each(answer, request["calls"], column)
    # `.abs()` gives such an error on an array. The web edition has no pandas to try instead.
    if calls[-1].get("type") in ("AttributeError", "TypeError") and has_pandas():
        again = call_on_each(answer, request["calls"], as_series)
        if suits_series(calls, again):
            column, calls = as_series, again
    if calls[-1].get("type") in ("AttributeError", "TypeError", "ValueError"):
        again = call_on_each(answer, request["calls"], list)  # `if not y_true:` needs a list
        if again[-1]["kind"] != "error":
            column, calls = list, again
    record |= {"calls": calls, "series": column is as_series, "lists": column is list}
    probes = request.get("probes", [])  # further calls, which go on after an exception
    record["probes"] = [attempt(partial(call, answer, inputs, column)) for inputs in probes]
    if request["metric"] and calls[0]["kind"] == "number":
        record["borrowed"] = is_borrowed(answer, request["metric"], request["calls"][0], column)
    return record


def call_on_each(function: Function, calls: list[Arguments], column: Function) -> list[Json]:
    """The outcomes, as far as the first exception."""
    outcomes = []
    for inputs in calls:
        outcomes.append(attempt(partial(call, function, inputs, column)))
        if outcomes[-1]["kind"] == "error":
            break
    return outcomes


def as_array(values: list[float]) -> Any:
    return np.array(values, dtype=float)


def has_pandas() -> bool:
    return attempt(lambda: import_module("pandas"))["kind"] != "error"


def as_series(values: list[float]) -> Any:
    return import_module("pandas").Series(values, dtype=float)


def suits_series(on_arrays: list[Json], on_series: list[Json]) -> bool:
    """Whether the function got further with Series, if only past one of their methods."""
    if len(on_series) > len(on_arrays) or on_series[-1]["kind"] != "error":
        return True
    missing = re.match(r"'numpy.ndarray' object has no attribute '(\w+)'", on_arrays[-1]["text"])
    return missing is not None and hasattr(as_series([]), missing[1])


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


def call(function: Function, inputs: Arguments, column: Function) -> object:
    """Call by position, on fresh columns: the learner may rename the arguments, or change them."""
    values = {name: column(v) if isinstance(v, list) else v for name, v in inputs}
    named = inspect.getfullargspec(function).kwonlyargs if inspect.isfunction(function) else []
    keywords = {name: values.pop(name) for name in named if name in values}
    return function(*values.values(), **keywords)


def is_borrowed(function: Function, metric: str, inputs: Arguments, column: Function) -> bool:
    """Whether the result changes when the ready-made metric does. A cross-check's does not."""
    usual = attempt(partial(call, function, inputs, column))
    held = {"function": function}  # it may be the ready-made metric itself
    with ready_made.skewed([metric], held, getattr(function, "__globals__", {})):
        skewed = attempt(partial(call, held["function"], inputs, column))
    return skewed["kind"] == "number" and skewed["numbers"] != usual.get("numbers")


def describe(value: Any) -> Json:
    """Numbers travel as text, because JSON has no NaN and no infinity."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if value is ... or value is None:
        return {"kind": "blank" if value is ... else "none"}
    if is_plain_number(value):
        return {"kind": "number", "numbers": [repr(float(value))]}
    if isinstance(value, str):
        return {"kind": "text", "text": value[:MOST_CHARACTERS]}
    if isinstance(value, list | tuple | range | np.ndarray) or hasattr(type(value), "to_numpy"):
        rows = np.array(value[: MOST_NUMBERS + 1], dtype=object)
        items = rows.ravel()[: MOST_NUMBERS + 1].tolist()
        if any(item is ... for item in items):
            return {"kind": "blank"}
        if all(map(is_plain_number, items)):
            shown = [repr(float(item)) for item in items]
            return {"kind": "numbers", "numbers": shown, "type": type(value).__name__}
    kind = "function" if callable(value) else "other"
    return {"kind": kind, "type": type(value).__name__[:MOST_CHARACTERS]}


def is_plain_number(value: object) -> bool:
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
    # Python 3.13 has a private name for the SyntaxError of code that stops short.
    kind = type(error).__name__.replace("_IncompleteInputError", "SyntaxError")
    fields = {"type": kind, "text": str(text), "line": line.strip()}
    return {"kind": "error"} | {key: value[:MOST_CHARACTERS] for key, value in fields.items()}


def is_untouched(function: Function, starter: str) -> bool:
    """Whether the function is still the starting code, apart from comments and layout."""
    try:
        written = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except Exception:  # it has no source to read, so it is not the starting code
        return False
    return ast.dump(written) in map(ast.dump, ast.parse(starter).body)
