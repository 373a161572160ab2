"""Known wrong formulas, and making many of them from a few slips."""

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import combinations, groupby, islice, product
from typing import Any, NamedTuple

import numpy as np

from ..seeded_numbers import Values

Formula = Callable[..., Any]
EXACT = 1e-6


@dataclass(frozen=True)
class Mistake:
    """A wrong formula, and what to tell whoever's answer behaves like it.

    The message appears in graded feedback, so it must not hold the answer's value.
    """

    name: str
    formula: Formula
    message: str


class Named(NamedTuple):
    """What is wrong with an answer: a short name, and what to tell the learner."""

    name: str
    message: str


class Slips:
    """The mistakes made by getting one part of a formula wrong, or two.

    The formula takes its parts as keywords, with the right ones as defaults:

        def mae(y_true, y_pred, size=np.abs, average=np.mean):
            return average(size(y_true - y_pred))

        Slips(mae, average=[Mistake("sum", np.sum, "Divide by the number of rows.")])

    Where two slips fit the same results the first is named, so list the likelier parts first.
    """

    def __init__(self, formula: Formula, **parts: Sequence[Mistake]) -> None:
        self.formula, self.parts = formula, parts

    def __iter__(self) -> Iterator[Mistake]:
        for part, slips in self.parts.items():
            for slip in slips:
                yield Mistake(
                    slip.name, partial(self.formula, **{part: slip.formula}), slip.message
                )

    def pairs(self) -> Iterator[Mistake]:
        """Two slips at once. To keep a check quick, each comes in its first two forms only."""
        likely = {
            part: [slip for _, ways in groupby(slips, lambda s: s.name) for slip in islice(ways, 2)]
            for part, slips in self.parts.items()
        }
        for one, other in combinations(likely, 2):
            for a, b in product(likely[one], likely[other]):
                formula = partial(self.formula, **{one: a.formula, other: b.formula})
                message = f"It behaves as if it had two slips. (1) {a.message} (2) {b.message}"
                yield Mistake(f"{a.name}+{b.name}", formula, message)


def evaluate(formula: Formula, values: Values) -> float:
    """A wrong formula may well take the root of a negative number. That gives NaN."""
    try:
        return float(formula(**values))
    except (ArithmeticError, ValueError):
        return math.nan


def evaluate_safely(formula: Formula, values: Values) -> float:
    """Two slips at once, or an input that the task never foresaw, may break a formula any way."""
    try:
        return float(formula(**values))
    except Exception:
        return math.nan


def same(a: float, b: float, share: float = EXACT, within: float = EXACT) -> bool:
    return math.isclose(a, b, rel_tol=share, abs_tol=within) or (math.isnan(a) and math.isnan(b))


@contextmanager
def quietly() -> Iterator[None]:
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        yield
