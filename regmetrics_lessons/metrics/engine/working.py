"""Write out a step's own line of code with the numbers filled in."""

import ast
import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from ..averages import mean, median, quantile
from .inputs import Array
from .steps import RecordedStep

Show = Callable[[float], str]

MOST_TERMS = 6
SUMMARIES = {
    np.sum: "sum",
    np.mean: "mean",
    mean: "mean",
    np.median: "middle",
    median: "middle",
    quantile: "quantile",
    np.max: "largest",
    np.min: "smallest",
}


def working(step: RecordedStep, show: Show) -> str:
    """For `step("RMSE", np.sqrt(mse))`, "√1,633.33". Empty for code that we cannot write out."""
    with suppress(Exception):  # a learner's function may hold anything, or have no source file
        expression = ast.parse(code_of(step.code, step.place), mode="eval").body
        # A later line may have changed an array, and then the working would not add up.
        if value_of(expression, step.variables) == step.value:
            text = FillIn(expression, step.variables, show).text()
            text = re.sub(r" \*\* 2(?![\d.])", "²", text)
            return text.replace("**", "^").replace("*", "×").replace("-", "−")
    return ""


@lru_cache
def code_of(code: CodeType, place: int) -> str:
    """The second argument of the call to `step` that stands at this place in a function."""
    first, last, start, end = list(code.co_positions())[place // 2]
    assert first and last
    lines = [line.encode() for line in linecache.getlines(code.co_filename)[first - 1 : last]]
    lines[-1] = lines[-1][:end]
    call: Any = ast.parse(b"".join(lines)[start:], mode="eval").body
    return ast.unparse(call.args[1])


def value_of(node: ast.expr, variables: dict[str, Any]) -> Any:
    return eval(ast.unparse(node), variables)


class FillIn(ast.NodeTransformer):
    """Replace each part of an expression with its value, or with how that value is worked out."""

    def __init__(self, whole: ast.expr, variables: dict[str, Any], show: Show) -> None:
        self.whole, self.variables, self.show = whole, variables, show

    def text(self) -> str:
        return ast.unparse(self.visit(self.whole))

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.Call) and (words := self.in_words(node)):
            return ast.Name(words if node is self.whole or words[0] == "√" else f"({words})")
        if isinstance(node, ast.expr) and not isinstance(node, ast.BinOp | ast.Constant):
            return ast.Name(self.term(float(value_of(node, self.variables))))
        return self.generic_visit(node)

    def in_words(self, call: ast.Call) -> str:
        """A root, or one of the usual summaries of a column. Empty for any other call."""
        function = value_of(call.func, self.variables)
        if function is np.sqrt:
            inside = FillIn(call.args[0], self.variables, self.show).text()
            return f"√({inside})" if " " in inside else f"√{inside}"
        if function not in SUMMARIES or any(word.arg != "axis" for word in call.keywords):
            return ""
        values, *rest = (value_of(argument, self.variables) for argument in call.args)
        word = f"{rest.pop(0)} quantile" if function is quantile else SUMMARIES[function]
        values, weights = np.asarray(values, dtype=float), rest[0] if rest else None
        if word == "sum":
            return self.terms(values, None, " + ")
        if word == "mean":
            total = len(values) if weights is None else weights.sum()
            return f"({self.terms(values, weights, ' + ')}) / {self.show(total)}"
        word = word if weights is None else f"weighted {word}"
        return f"{word} of {self.terms(np.sort(values))}"

    def terms(self, values: Array, weights: Array | None = None, between: str = ", ") -> str:
        """List the values, leaving out the middle of a long list."""

        def one(i: int) -> str:
            term = self.term(values[i])
            return term if weights is None else f"{self.show(weights[i])} × {term}"

        if len(values) <= MOST_TERMS:
            return between.join(map(one, range(len(values))))
        return between.join([one(0), one(1), one(2), "…", one(-1)])

    def term(self, value: float) -> str:
        text = self.show(value)
        return f"({text})" if text.startswith("−") else text
