"""The unit of evidence: single rows, whole groups, or stretches of time.

Rows that miss together tell you less than as many independent rows would. An interval must count
the customers or the weeks, not the rows.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regmetrics_lessons.metrics import Array

from ..choosing.layout import Clue
from ..choosing.predictions import Predictions
from ..reading.number_columns import kept_rows
from ..scoring.stacked_groups import group_means

# How many standard errors above chance the rows must agree, before we count them together.
MILD, STRONG = 1.6, 3.2
STREAKS_IN_A_BLOCK = 8  # so that one block's luck says almost nothing about the next one's


class Units(NamedTuple):
    codes: np.ndarray  # the unit of each row: 0, 1, 2...
    description: str


def row_order(actual: Array) -> list[Clue]:
    """The order of the rows may be time, unless someone has sorted them by their actual value."""
    steps = np.diff(actual, axis=0)
    if (steps >= 0).all() or (steps <= 0).all():
        # Sorted values are spaced by chance. A running total grows by similar steps.
        sizes = np.abs(steps.ravel())
        if len(sizes) and sizes.std() > 0.7 * sizes.mean():
            return []
    return [Clue("", np.arange(len(actual)), in_order=True)]


def clues_in(data: Predictions, keep: np.ndarray) -> list[Clue]:
    """The ways in which these rows of a report might miss together."""
    clues = []
    for clue in data.layout.clues:
        codes = kept_rows(clue.codes, keep)
        clues.append(clue._replace(codes=(np.bincount(codes) > 0).cumsum()[codes] - 1))
    in_time = any(c.in_order and c.expected and c.codes.max() + 1 == keep.sum() for c in clues)
    return clues if in_time else clues + row_order(kept_rows(data.actual, keep))


def find_units(
    clues: Sequence[Clue], signal: Array, errors: Sequence[Array] = (), fewest_blocks: int = 3
) -> list[Units]:
    """The units, in up to two ways at once, in which `signal` varies. Empty if rows are enough.

    `signal` is each row's part in the result. Streaks often show more clearly in the `errors`.
    """
    found: list[Units] = []
    signals = [clipped_and_centred(values) for values in (signal, *errors)] if clues else []
    while len(found) < 2:
        offers = [(c, units) for c in clues if (units := units_from(c, signals, fewest_blocks))]
        if not offers:
            break
        chosen, units = max(offers, key=lambda offer: variance_of_total(signals[0], offer[1].codes))
        found.append(units)
        # Take out what these units explain, and see whether any other way explains more.
        clues = [c for c in clues if c is not chosen and not (c.in_order and chosen.in_order)]
        codes = chosen.codes if chosen.codes.max() + 1 < len(signal) else units.codes
        if clues:  # rounded, or the last digits of what is left could pass for a pattern
            signals = [(values - group_means(values, codes)).round(12) for values in signals]
    return found


def units_from(clue: Clue, signals: list[Array], fewest_blocks: int) -> Units | None:
    sizes = np.bincount(clue.codes)
    bars = [MILD if clue.expected else STRONG] + [STRONG] * (len(signals) - 1)
    means = [np.bincount(clue.codes, values) / sizes for values in signals]
    if clue.in_order and (streakiness(means[0]) > bars[0] or any(map(plain_streaks, means[1:]))):
        count = max(int(len(sizes) / (STREAKS_IN_A_BLOCK * streak_length(means[0]))), fewest_blocks)
        rows = f"about {len(sizes) / count:,.0f} consecutive rows"
        kind = f"time ({clue.name})" if clue.name else rows
        return Units(clue.codes * count // len(sizes), f"{count:,} blocks of {kind}")
    if any(agreement(s, m, sizes) > bar for s, m, bar in zip(signals, means, bars, strict=True)):
        kind = "points in time" if clue.in_order else "groups"
        return Units(clue.codes, f"{len(sizes):,} {kind} ({clue.name})")
    return None


def clipped_and_centred(values: Array) -> Array:
    """Centred, and with the extremes pulled in so that one wild row cannot hide a pattern."""
    sample = values[:: len(values) // 10_000 + 1]
    low, high = np.quantile(sample, [0.02, 0.98])
    values = values.clip(low, high) - low
    return (values - values.mean()) / (high - low or 1)


def variance_of_total(signal: Array, codes: np.ndarray) -> float:
    """The variance of the signal's total, if these are the units."""
    totals = np.bincount(codes, signal - signal.mean())
    return float(totals @ totals * len(totals) / (len(totals) - 1))


def agreement(values: Array, means: Array, sizes: np.ndarray) -> float:
    """How far groups differ beyond chance: the F statistic, as a z score (Paulson's formula)."""
    groups, spare = len(sizes) - 1, len(values) - len(sizes)
    between = sizes @ (means - values.mean()) ** 2
    if not (groups and spare and between > 1e-18):
        return 0
    within = max(len(values) * values.var() - between, 1e-12 * between)
    root = (between / groups / (within / spare)) ** (1 / 3)
    a, b = 2 / (9 * groups), 2 / (9 * spare)
    return ((1 - b) * root - (1 - a)) / math.sqrt(a + b * root**2)


def autocorrelations(values: Array, most: int) -> Array:
    """The correlation of each value with the next one, with the one after that, and so on."""
    values = values - values.mean()
    lags = range(1, min(most, len(values) - 1) + 1)
    return np.array([values[lag:] @ values[:-lag] for lag in lags]) / (values @ values or 1)


def streakiness(values: Array) -> float:
    """How much neighbours agree beyond chance, as a z score. Faint, long streaks count too."""
    if len(values) < 6:
        return 0
    scores = (autocorrelations(values, 9) + 1 / len(values)) * math.sqrt(len(values))
    return max(scores[0], scores.sum() / 3 - 1)


def plain_streaks(errors: Array) -> bool:
    """Faint streaks in the errors leave almost none in their sizes, so only clear ones count."""
    return streakiness(errors) > STRONG and autocorrelations(errors, 1)[0] > 0.25


def streak_length(values: Array) -> float:
    """How many consecutive values are worth one independent value."""
    correlations = autocorrelations(values, 100)
    first = float(np.clip(correlations[0] + 2 / len(values), 0, 0.99))
    until_negative = correlations[np.cumprod(correlations > 0).astype(bool)]
    return max((1 + first) / (1 - first), 1 + 2 * until_negative.sum())


def margin(ways: Sequence[tuple[float, np.ndarray]], confidence: float = 0.95) -> float:
    """Half the width of a t interval, from a variance and the units' codes for each way."""
    variance, denominator = 0.0, 0.0
    for part, codes in ways:
        sizes = np.bincount(codes)
        worth = sizes.sum() ** 2 / (sizes @ sizes)  # unequal units are worth fewer equal ones
        variance += part
        denominator += part**2 / max(worth - 1, 1)
    if not denominator > 0:
        return math.sqrt(variance)
    freedom = variance**2 / denominator  # Satterthwaite's degrees of freedom
    return student_t(confidence, freedom) * math.sqrt(variance)


def student_t(confidence: float, freedom: float) -> float:
    """Student's t. Written as √freedom × tan(angle), its density is a power of the cosine."""
    freedom = min(freedom, 2000)
    angles = np.linspace(0, np.pi / 2, 4001)
    area = np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(confidence * area[-1], area, angles[1:]))
