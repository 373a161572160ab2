"""`show_source`: a function's own code, ready to paste into a notebook and change."""

import ast
import inspect
from typing import Any, NamedTuple

from regmetrics_lessons.display import render

MODULE = "regmetrics_lessons.metrics"


class SourceCode(NamedTuple):
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_html_(self) -> str:
        from pygments import formatters, highlight, lexers

        html = highlight(self.code, lexers.PythonLexer(), formatters.HtmlFormatter(nowrap=True))
        return render("source.html", lines=html.splitlines(keepends=True))


def show_source(function: Any) -> SourceCode:
    """Show the code that runs when you call a metric, with the imports that it needs."""
    code = inspect.getsource(function).rstrip()
    if not function.__module__.startswith(f"{MODULE}.") or not hasattr(function, "facts"):
        return SourceCode(code)
    # The rest of our decorator holds facts for the scorecard, which a copy can do without.
    predicts = function.facts.predicts
    decorator = "@metric" if predicts == "value" else f'@metric(predicts="{predicts}")'
    code = decorator + "  # checks the inputs, and makes them arrays" + code[code.index("\ndef ") :]
    names = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    ours = sorted(names & function.formula.__globals__.keys() - {"np"})
    imports = ["import numpy as np"] if "np" in names else []
    imports.append(f"from {MODULE} import {', '.join(ours)}")
    return SourceCode("\n".join([*imports, "", "", code]))
