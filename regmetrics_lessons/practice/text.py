"""What the exercises show: HTML in a notebook, and text anywhere else."""

import re
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from regmetrics_lessons.display import Table, render, without_noise
from regmetrics_lessons.execution.outcome import Outcome

from .seeded_numbers import Values


def running_shell() -> Any:
    """IPython, if this is a notebook. It is never imported just to find that out."""
    return sys.modules["IPython"].get_ipython() if sys.modules.get("IPython") else None


class Showable:
    """Shown at once, wherever it stands in a cell, and not again if it is the last line."""

    def show(self) -> Self:
        shell = running_shell()
        if shell and vars(self).get("shown_in") != shell.execution_count:
            vars(self)["shown_in"] = shell.execution_count
            shell.display_pub.publish({"text/plain": repr(self), "text/html": self._repr_html_()})
        return self

    def _ipython_display_(self) -> None:
        self.show()

    def _repr_html_(self) -> str:
        raise NotImplementedError


class Line(NamedTuple):
    heading: str = ""
    text: str = ""  # the only mark-up is `code` between backticks
    code: str = ""
    label: str = ""
    link: str = ""


@dataclass(frozen=True, repr=False)
class Note(Showable):
    lines: Sequence[Line]
    table: Table | None = None

    def __repr__(self) -> str:
        parts = []
        for line in self.lines:
            parts += [" ".join(filter(None, [line.heading, line.text, line.label])), line.code]
        return "\n".join(filter(None, [*parts, str(self.table or "")]))

    def _repr_html_(self) -> str:
        return str(render("practice_note.html", note=self))


def as_code(value: object, floats: bool = False) -> str:
    """`floats` spares the learner an array of whole numbers, in which 2.5 would turn into 2."""
    if not isinstance(value, np.ndarray):
        return repr(value.item() if isinstance(value, np.generic) else value)
    numbers = str([int(x) if x == int(x) else x for x in value.tolist()])
    wrapped = textwrap.fill(numbers, 64, subsequent_indent="    ")
    return f"np.array({wrapped}, dtype=float)" if floats else f"np.array({wrapped})"


def largest(values: Values) -> float:
    """The size against which rounding noise is judged."""
    arrays = [np.asarray(value) for value in values.values()]
    return max((float(np.abs(a).max(initial=0)) for a in arrays if a.dtype.kind in "if"), default=1)


def shown(outcome: Outcome, values: Values) -> str:
    numbers = tuple(without_noise(x, largest(values)) for x in outcome.numbers)
    return "a function" if outcome.kind == "function" else str(replace(outcome, numbers=numbers))


def plain_dollars(markdown: str) -> str:
    """Outside `code`, keep a dollar sign from starting a formula.

    It takes both guards: a backslash for Markdown, and an element of its own for MathJax.
    """
    return re.sub(r"(`+)[^`]*\1|\\?\$", lambda m: m[0] if m[1] else r"<span>\$</span>", markdown)
