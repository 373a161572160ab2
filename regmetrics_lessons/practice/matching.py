"""Naming a mistake: finding the wrong formula that behaves like the learner's function."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regmetrics_lessons.practice.chance import Values
from regmetrics_lessons.practice.mistakes import RESCALED, Formula, Mistake, Slips, evaluate

ENOUGH = 3  # on fewer results than this, a match could be luck
ROUNDED = (
    "rounded",
    "The result is rounded. Return it in full, and round only when you show it to someone.",
)
CONSTANT = (
    "constant",
    "Your function gives the same result whatever it is given. Work it out from the arguments, "
    "not from a typed-in number or from arrays elsewhere in the notebook.",
)
REMEMBERS = (
    "remembers",
    "The same input gave two different results. Start any total or list afresh inside the "
    "function, so that nothing is left over from the last call.",
)
SWAPPED = "`y_true` and `y_pred` have changed places. For this metric, the order matters."
FACTOR = (
    "factor",
    "The result is always the same multiple of the right one. Look for a stray factor.",
)
OFFSET = "offset", "The result is always off by the same amount. Look for a stray `+` or `-`."
NOT_FINITE = (
    "not_finite",
    "The result is NaN or infinite. Look for a division by 0, the root of a negative number, or "
    "the logarithm of 0 or less.",
)


def same(a: float, b: float, within: float = 1e-6) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=within) or (math.isnan(a) and math.isnan(b))


def swap(formula: Formula) -> Formula:
    return lambda y_true, y_pred, **rest: formula(y_true=y_pred, y_pred=y_true, **rest)


def last_steps(right: Formula) -> Iterator[Mistake]:
    """One step too many or too few at the end, which can happen to any formula."""

    def then(name: str, change: Callable[[float, int], float], message: str) -> Mistake:
        def formula(**case: object) -> float:
            return change(right(**case), np.size(next(iter(case.values()))))  # type: ignore[arg-type]

        return Mistake(name, formula, message)

    yield then("times_rows", lambda x, n: x * n, "This is too large by the number of rows.")
    yield then(
        "over_rows", lambda x, n: x / n, "This is divided by the number of rows once too often."
    )
    yield then("squared", lambda x, n: x**2, "This is the square of the right result.")
    yield then("root", lambda x, n: np.sqrt(x), "This is the square root of the right result.")
    yield then("absolute", lambda x, n: abs(x), "The result can be negative. Keep its sign.")
    yield then(
        "clipped", lambda x, n: max(x, 0), "The result can be negative. Do not stop it at 0."
    )
    yield then("capped", lambda x, n: min(x, 1), "The result can be above 1. Do not stop it at 1.")
    yield then("one_minus", lambda x, n: 1 - x, "This is 1 minus the right result.")
    yield then("upside_down", lambda x, n: 1 / x, "The division is upside down.")


@dataclass(frozen=True, eq=False)
class Matcher:
    right: Formula
    mistakes: list[Mistake]
    slips: Slips | None
    cases: list[Values]
    expected: list[float]

    def name(self, results: list[float]) -> tuple[str, str] | None:
        """The name and message of the simplest story that fits every result."""
        results, again = results[: len(self.cases)], results[len(self.cases) :]
        if again and not same(again[0], results[0]):
            return REMEMBERS
        if len(results) < min(ENOUGH, len(self.cases)) or all(map(same, results, self.expected)):
            return None
        if len(set(results)) == 1 < len(results) and math.isfinite(results[0]) and results[0]:
            return CONSTANT
        if not any(map(math.isfinite, results)):
            return self._search(self._simple, results) or NOT_FINITE
        if not any(results):
            return self._search(self._simple, results) or CONSTANT
        return self._match(results) or self._pattern(results)

    def _match(self, results: list[float]) -> tuple[str, str] | None:
        if found := self._search(self._simple, results):
            return found
        places = next((p for p in range(7) if all(round(x, p) == x for x in results)), None)
        within = 1e-6 if places is None else 0.999 * 10**-places
        if all(same(a, b, within) for a, b in zip(results, self.expected, strict=False)):
            return ROUNDED
        for slip in RESCALED:
            if all(
                same(a, slip.formula(b), within)
                for a, b in zip(results, self.expected, strict=False)
            ):
                return slip.name, slip.message
        # A mistake may also be rounded or rescaled. The learner hears of one thing at a time.
        for group in ("_simple", "_pairs"):
            for factor in [1, *(slip.formula(1) for slip in RESCALED)]:
                unscaled = [result / factor for result in results]
                if found := self._search(getattr(self, group), unscaled, within / abs(factor)):
                    return found
        return None

    def _pattern(self, results: list[float]) -> tuple[str, str] | None:
        got, expected = np.array(results), np.array(self.expected[: len(results)])
        if not np.isfinite(got).all():
            return NOT_FINITE
        for gaps, pattern in [(got / expected, FACTOR), (got - expected, OFFSET)]:
            if len(gaps) >= ENOUGH and np.allclose(gaps, gaps[0]):
                return pattern
        return None

    def _search(
        self, suspects: list[tuple[Mistake, float]], results: list[float], within: float = 1e-6
    ) -> tuple[str, str] | None:
        for mistake, probe in suspects:
            if same(probe, results[self._probe], within) and all(
                same(evaluate(mistake.formula, case), result, within)
                for case, result in zip(self.cases, results, strict=False)
            ):
                return mistake.name, mistake.message
        return None

    @property
    def _probe(self) -> int:
        """The case on which every suspect is tried once and for all. Few get past it."""
        return min(ENOUGH, len(self.cases)) - 1

    def _probed(self, mistakes: list[Mistake]) -> list[tuple[Mistake, float]]:
        return [(m, evaluate(m.formula, self.cases[self._probe])) for m in mistakes]

    @cached_property
    def _simple(self) -> list[tuple[Mistake, float]]:
        swapped = []
        if {"y_true", "y_pred"} <= self.cases[0].keys():
            suspects = [Mistake("swapped", self.right, SWAPPED), *self.mistakes]
            swapped = [Mistake(m.name, swap(m.formula), m.message) for m in suspects]
        return self._probed([*self.mistakes, *swapped, *last_steps(self.right)])

    @cached_property
    def _pairs(self) -> list[tuple[Mistake, float]]:
        return self._probed(list(self.slips.pairs()) if self.slips else [])
