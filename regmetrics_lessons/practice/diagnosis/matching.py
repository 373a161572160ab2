"""Naming a mistake: finding the wrong formula that behaves like the learner's function.

A candidate is the right formula or a wrong one, followed by any wrong last steps, such as × 100.
The one that fits most closely is named, and of those the simplest. It may fit only after rounding,
or only on ordinary inputs, and then the message says so.

Only the commonest last steps may follow a wrong formula. With all of them, some pairs would fit by
an accident of algebra, and name slips that the learner never made.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..seeded_numbers import Values
from . import properties
from .catalogues import general
from .mistakes import EXACT, Formula, Mistake, Named, Slips, evaluate_safely, same

ENOUGH = 3  # on fewer results than this, a match could be luck
CLOSE = 0.01
COARSE = 0.1  # results that are rounded by more than this share would fit too many formulas
Shortlist = tuple[list[Mistake], np.ndarray]  # formulas, and their results on one case


class Candidate(NamedTuple):
    formula: Mistake  # with no name, if it is the right one
    steps: Sequence[Mistake]


class Fit(NamedTuple):
    share: float  # of each result, by which the candidate may be off
    within: float
    everywhere: bool  # or only on inputs with no small or negative values
    also: Named | None  # what else the learner must be told


@dataclass(frozen=True, eq=False)
class Matcher:
    right: Formula
    mistakes: list[Mistake]
    slips: Slips | None
    cases: list[Values]
    expected: list[float]

    def name(self, results: list[float], probed: list[float]) -> Named | None:
        """What is wrong. `results` may stop short, at an exception, and `probed` may be empty."""
        got, again = results[: len(self.cases)], results[len(self.cases) :]
        if again and not same(again[0], got[0]):
            return general.REMEMBERS
        if len(got) <= self.typical or all(map(same, got, self.expected)):
            return None
        if len(set(got)) == 1 < len(got) and math.isfinite(got[0]):
            return general.CONSTANT
        if not any(map(math.isfinite, got)):
            return general.NOT_FINITE
        rounding = rounding_of(got)
        broken = properties.broken(self.right, self.changes, probed, rounding or EXACT)
        for fit in self._fits(got, rounding):
            for candidate in self._candidates(got, fit):
                if faults := self._faults(candidate, got, fit, broken):
                    return as_one_message(faults, "It behaves as if it had more than one slip.")
        if not all(abs(result) < 1e15 for result in got):
            return general.SOMETIMES_NOT_FINITE
        failed = [not same(a, b) for a, b in zip(got, self.expected, strict=False)]
        for name, words, has in general.LENGTHS:
            if not all(failed) and failed == list(map(has, self.cases)):
                return Named(name, f"Of the inputs tried, it is wrong just when {words}.")
        return (
            as_one_message(properties.most_telling(broken), "Here are two clues.")
            if broken
            else None
        )

    def _fits(self, got: list[float], rounding: float | None) -> Iterator[Fit]:
        """The ways in which a candidate may fit, the closest first."""
        for everywhere in (True, False):
            yield Fit(EXACT, EXACT, everywhere, None)
            if rounding:
                yield Fit(EXACT, rounding, everywhere, general.ROUNDED)
        yield from (Fit(CLOSE, rounding or 0.001, each, general.NEARLY) for each in (True, False))

    def _candidates(self, got: list[float], fit: Fit) -> Iterator[Candidate]:
        """Those that fit the typical case, simplest first. A loose fit needs a simple one."""
        right = ([Mistake("", self.right, "")], np.array([self.expected[self.typical]]))
        rescaled, steps = alone(general.RESCALED), alone(general.LAST_STEPS)
        in_percent = [(step, general.PERCENTAGE) for step in general.LAST_STEPS]
        size = float(np.median(np.abs(got)))
        stages: list[tuple[Shortlist, Any]] = [(right, [()])]
        if fit.within == EXACT or fit.within < COARSE * size:
            stages += [(self._single, [()]), (right, rescaled + steps), (self._single, rescaled)]
            stages += [(right, in_percent)]
        if fit.share == EXACT and fit.within <= max(CLOSE * size, EXACT):
            fitted = general.fitted_steps(got, self.expected, self.typical)
            stages += [(right, alone(fitted)), (self._double, [(), *rescaled])]
            stages += [(self._single, alone(general.NOT_AVERAGED))]
        target = got[self.typical]
        slack = max(fit.within, fit.share * abs(target))
        for (formulas, results), choices in stages:
            for ending in choices:
                ended = finished(results, ending, self.cases[self.typical])
                fitting = (
                    np.abs(ended - target) <= slack
                    if math.isfinite(target)
                    else ~np.isfinite(ended)
                )
                yield from (Candidate(formulas[index], ending) for index in np.flatnonzero(fitting))

    def _faults(
        self, candidate: Candidate, got: list[float], fit: Fit, broken: list[Named]
    ) -> list[Named]:
        """Everything that the candidate finds wrong, or nothing if it does not fit."""
        misfits = []
        for case, result in zip(self.cases, got, strict=False):
            value = finished(
                np.float64(evaluate_safely(candidate.formula.formula, case)), candidate.steps, case
            )
            if not same(value, result, fit.share, fit.within):
                misfits.append((case, same(value, result, CLOSE)))
                if fit.everywhere or general.smallest(case) >= 10:
                    return []
        faults = [
            Named(m.name, m.message)
            for m in [candidate.formula, *reversed(candidate.steps)]
            if m.name
        ]
        faults += [fit.also] if fit.also else []
        if not misfits:
            return faults
        if len(set(got)) - len(misfits) <= ENOUGH:
            return []
        if all(close for _, close in misfits):
            return [*faults, general.NEARLY]
        about_rows = [fault for fault in broken if fault.name in properties.ABOUT_ROWS]
        if about_rows or fit.also is general.NEARLY:  # an added number shows most on small values
            return faults + about_rows[:1]
        name, words, _ = next(
            kind for kind in general.KINDS_OF_INPUT if all(kind[2](case) for case, _ in misfits)
        )
        advice = "Look for a floor, a mask, an added number or a missing absolute value."
        return [*faults, Named(name, f"One slip shows only on inputs in which {words}. {advice}")]

    @cached_property
    def typical(self) -> int:
        """The index of the case that is used to shortlist the wrong formulas."""
        return min(ENOUGH, len(self.cases)) - 1

    @cached_property
    def changes(self) -> list[properties.Change]:
        return properties.changes(self.cases, self.cases[self.typical])

    def _shortlist(self, mistakes: list[Mistake]) -> Shortlist:
        return mistakes, np.array(
            [evaluate_safely(m.formula, self.cases[self.typical]) for m in mistakes]
        )

    @cached_property
    def _single(self) -> Shortlist:
        return self._shortlist(
            [*self.mistakes, *general.mix_ups(self.right, self.mistakes, self.cases[0])]
        )

    @cached_property
    def _double(self) -> Shortlist:
        return self._shortlist(list(self.slips.pairs()) if self.slips else [])


def alone(steps: Iterable[Mistake]) -> list[tuple[Mistake, ...]]:
    return [(step,) for step in steps]


def finished(result: Any, steps: Sequence[Mistake], case: Values) -> Any:
    for step in steps:
        result = step.formula(result, next(iter(case.values())))
    return result


def rounding_of(results: list[float]) -> float | None:
    """How far results with so few decimals may be from the ones that were rounded."""
    places = (p for p in range(7) if np.array_equal(np.round(results, p), results, equal_nan=True))
    return next((0.999 * 10**-p for p in places), None)


def as_one_message(faults: list[Named], opening: str) -> Named:
    if len(faults) == 1:
        return faults[0]
    numbered = " ".join(f"({i}) {fault.message}" for i, fault in enumerate(faults, 1))
    return Named(faults[0].name, f"{opening} {numbered}")
