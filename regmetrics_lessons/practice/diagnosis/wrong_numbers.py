"""What to say of a number that is neither right nor one of its task's own mistakes."""

import math
from collections.abc import Sequence

import numpy as np

from ..verdict import Verdict, wrong
from .catalogues import general
from .mistakes import Mistake


def verdict_on(
    answer: float,
    right: float,
    decimals: int,
    tolerance: float,
    rarer: Sequence[tuple[Mistake, float]],
) -> Verdict:
    """`rarer` holds more mistakes, each with its result. They may coincide by chance."""
    if not math.isfinite(answer):
        return wrong(*general.NOT_FINITE)
    for step in general.RESCALED:
        if abs(answer - step.formula(right, None)) <= abs(step.formula(tolerance, None)):
            return wrong(step.name, step.message)
    if answer and answer in [round(right, places) for places in range(decimals)]:
        return wrong("rounded", "This is rounded too far. Keep more decimal places.")
    if abs(answer - right) <= 5 * tolerance:
        advice = "If you round, do so only at the end."
        return wrong("nearly", f"This is close, but not close enough. {advice}")
    steps = [(step, step.formula(np.float64(right), None)) for step in general.ARITHMETIC]
    for mistake, result in [*rarer, *steps]:
        # One number can match by chance, so this is offered as a possibility.
        if abs(answer - result) <= tolerance:
            return wrong(mistake.name, f"Here is one way to get this number. {mistake.message}")
    return Verdict("incorrect", "That is not the number. Go through it one step at a time.")
