"""What can go wrong in any task, whatever its formula."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from regmetrics_lessons.metrics import METRICS
from regmetrics_lessons.practice.diagnosis.catalogues.parts import ways
from regmetrics_lessons.practice.diagnosis.mistakes import (
    Formula,
    Mistake,
    Named,
    evaluate_safely,
    same,
)
from regmetrics_lessons.practice.seeded_numbers import Values

ROUNDED = Named(
    "rounded",
    "The result has lost decimals, as it does with `round`, `int` or `//`. Return it in full, and "
    "round only when you show it to someone.",
)
NEARLY = Named(
    "nearly",
    "Something changes the result a little. Look for rounding along the way, or a small number "
    "that is added in.",
)
CONSTANT = Named(
    "constant",
    "Your function gave the same result for every input. Look for a typed-in number, an array "
    "from elsewhere in the notebook, or a value that cancels itself.",
)
REMEMBERS = Named(
    "remembers",
    "The same input gave two different results. Start any total or list afresh inside the "
    "function, so that nothing is left over from the last call.",
)
OUT_OF_RANGE = (
    "is NaN (not a number), infinite or enormous. Look for a division by 0, the root of a negative "
    "number, the logarithm of 0 or less, a stray `exp`, or the mean of no rows."
)
NOT_FINITE = Named("not_finite", f"The result {OUT_OF_RANGE}")
SOMETIMES_NOT_FINITE = Named("not_finite", f"On some of the inputs, the result {OUT_OF_RANGE}")


def rows(case: Values) -> int:
    return np.size(next(iter(case.values())))


def smallest(case: Values, size: Formula = np.positive) -> float:
    arrays = [value for value in case.values() if isinstance(value, np.ndarray)]
    return min((size(array).min() for array in arrays[:2]), default=np.inf)


# Kinds of input, the narrowest first. A function may fail on one of them and nowhere else.
KINDS_OF_INPUT: list[tuple[str, str, Callable[[Values], Any]]] = [
    ("negative_values", "some values are negative", lambda case: smallest(case) < 0),
    ("zeros", "a value is 0", lambda case: smallest(case, np.abs) == 0),
    ("small_values", "some values are below 1", lambda case: smallest(case) < 1),
    ("small_values", "some values are below 10", lambda case: smallest(case) < 10),
]
LENGTHS: list[tuple[str, str, Callable[[Values], Any]]] = [
    ("even_length", "the number of rows is even", lambda case: rows(case) % 2 == 0),
    ("odd_length", "the number of rows is odd", lambda case: rows(case) % 2 == 1),
    *(
        ("fixed_rows", f"there are more than {n} rows", lambda case, n=n: rows(case) > n)
        for n in (3, 5)
    ),
]

# The rest are steps at the very end. Each takes the result so far, and the first argument.
PERCENTAGE = Mistake(
    "percentage",
    lambda x, y: x * 100,
    "This is 100 times too large, as a percentage would be. Do not multiply by 100.",
)
SIGN = Mistake("sign", lambda x, y: -x, "The sign is the wrong way round.")
HUNDREDTH = Mistake(
    "hundredth", lambda x, y: x / 100, "This is 100 times too small. Do not divide by 100."
)
RESCALED = [PERCENTAGE, SIGN, HUNDREDTH]
# These need no rows, so they can happen to a number that was worked out by hand too.
ARITHMETIC = [
    Mistake("squared", lambda x, y: x**2, "There is a square too many, or a root too few."),
    Mistake("root", lambda x, y: np.sqrt(x), "There is a square root too many."),
    Mistake("one_minus", lambda x, y: 1 - x, "This is 1 minus what it should be."),
    Mistake("upside_down", lambda x, y: 1 / x, "This is 1 divided by what it should be."),
    Mistake("doubled", lambda x, y: x * 2, "This is 2 times too large. Look at each 2 and 0.5."),
    Mistake("halved", lambda x, y: x / 2, "This is half of what it should be. Look at each 2."),
]
NOT_AVERAGED = ways(
    "times_rows",
    "A division by the number of rows is missing.",
    lambda x, y: x * np.size(y),
    lambda x, y: x * np.size(y) ** 0.5,
)
LAST_STEPS = [
    *NOT_AVERAGED,
    Mistake(
        "over_rows",
        lambda x, y: x / np.size(y),
        "This divides by the number of rows once too often.",
    ),
    Mistake(
        "n_minus_1",
        lambda x, y: x * np.size(y) / np.float64(np.size(y) - 1),
        "This divides by one row too few.",
    ),
    *ARITHMETIC,
    Mistake("absolute", lambda x, y: abs(x), "The result can be negative. Keep its sign."),
    Mistake(
        "clipped", lambda x, y: np.maximum(x, 0), "The result is stopped at 0. Let it go below."
    ),
    Mistake(
        "capped", lambda x, y: np.minimum(x, 1), "The result is stopped at 1. Let it go above."
    ),
    *ways(
        "logarithm",
        "There is a logarithm too many, at the end.",
        lambda x, y: np.log(x),
        lambda x, y: np.log1p(x),
    ),
    *ways(
        "normalised",
        "The result is divided by the size or the spread of the actual values. Leave that out.",
        *(lambda x, y, f=f: x / f(y) for f in (np.mean, np.ptp, np.std, np.var, np.max, np.sum)),
    ),
]


def fitted_steps(got: list[float], expected: list[float], at: int) -> Iterator[Mistake]:
    """Last steps with a number in them, which the learner's own results supply."""
    factor, offset = np.float64(got[at]) / expected[at], got[at] - expected[at]
    message = f"The result is always {factor:.4g} times the right one. Look for a stray factor."
    yield Mistake("factor", lambda x, y: x * factor, message)
    message = "The result is always off by the same amount. Look for a stray `+` or `-`."
    yield Mistake("offset", lambda x, y: x + offset, message)
    # One result at an extreme could be anything. Two that are equal there show a limit.
    low = min(got) if got.count(min(got)) > 1 else -np.inf
    high = max(got) if got.count(max(got)) > 1 else np.inf
    message = "The result is stopped at a limit, as by `min`, `max` or `clip`. Leave it as it is."
    yield Mistake("clipped", lambda x, y: np.clip(x, low, high), message)


def swap(formula: Formula) -> Formula:
    return lambda y_true, y_pred, **rest: formula(y_true=y_pred, y_pred=y_true, **rest)


def mix_ups(right: Formula, known: list[Mistake], case: Values) -> Iterator[Mistake]:
    """Swapped arguments, and another metric altogether."""
    if not {"y_true", "y_pred"} <= case.keys():
        return
    message = "`y_true` and `y_pred` have changed places. For this metric, the order matters."
    yield Mistake("swapped", swap(right), message)
    for metric in (metric for metric in METRICS if not metric.defaults):
        yield Mistake(
            metric.__name__,
            lambda y_true, y_pred, metric=metric, **rest: metric(y_true, y_pred),
            f"This is another metric: {metric.facts.name}. Read the task again.",
        )
    symmetric = same(evaluate_safely(right, case), evaluate_safely(swap(right), case))
    also = "" if symmetric else " Also, `y_true` and `y_pred` have changed places."
    for mistake in known:
        yield Mistake(mistake.name, swap(mistake.formula), mistake.message + also)
