"""Is the leader of a report really ahead of the other models?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.metrics import Array

from ..reading.number_columns import kept_rows
from ..scoring.all_models import Scoring
from ..scoring.measure import Measure, Rows
from .comparison import Comparison, bootstrap, with_margin, without_interval
from .evidence import Units, clues_in, find_units, margin

FEWEST_TO_COMPARE = 10
FEWEST_FOR_PERCENTILES = 50  # with fewer rows, the middle 95% of the resamples is too narrow
MOST_TO_RESAMPLE, PILES = 5000, 50
# These are means over rows, so the score without a pile follows from the pile's own.
MEANS: list[Any] = [rm.mean_absolute_error, rm.mean_squared_error, rm.mean_pinball_loss]


def comparisons(scoring: Scoring) -> list[Comparison]:
    """The leader against each other model."""
    if scoring.shared.sum() < FEWEST_TO_COMPARE:
        return []
    ranked = {
        name: kept_rows(scoring.data.models[name], scoring.shared) for name in scoring.ranking
    }
    leader, *others = scoring.ranking or [""]
    return [against(scoring, (leader, name), (ranked[leader], ranked[name])) for name in others]


def against(scoring: Scoring, names: tuple[str, str], pair: Sequence[Array]) -> Comparison:
    """Compare two sets of predictions for the shared rows."""
    deciding, keep = scoring.deciding, scoring.shared
    actual, measure = kept_rows(scoring.data.actual, keep), deciding.measure()
    rows = Rows(actual, [deciding.inputs(predicted, keep) for predicted in pair], None, None)
    scale = 1 if deciding.scales is None else deciding.scales[keep, 0]
    first, second = ((actual - predicted) / np.where(scale, scale, np.inf) for predicted in pair)
    units = find_units(clues_in(scoring.data, keep), abs(first) - abs(second), [first, second])
    if not units and len(actual) < FEWEST_FOR_PERCENTILES:
        units = [Units(np.arange(len(actual)), "")]
    # A median can stand still while any one pile is left out, which would claim certainty.
    small = len(actual) <= MOST_TO_RESAMPLE and deciding.scales is None
    if small or deciding.metric is rm.median_absolute_error:
        result = bootstrap(measure, rows, names, units, count=500 if units else 2000)
    else:
        result = jackknife(measure, rows, names, units)
    return replace(result, best=deciding.metric.facts.best)


def jackknife(
    measure: Measure, rows: Rows, names: tuple[str, str], units: Sequence[Units]
) -> Comparison:
    """An interval from all the rows, at a fraction of the cost of resampling them.

    Deal the units at random into piles, and score the models without each pile in turn. How much
    the difference moves gives its standard error.
    """
    result, count, variances = without_interval(measure, rows, names), len(rows.actual), []
    for codes in [each.codes for each in units] or [np.arange(count)]:
        piles = (np.random.default_rng(0).permutation(codes.max() + 1) % PILES).astype("i1")[codes]
        order, sizes = np.argsort(piles, kind="stable"), np.bincount(piles)
        by_pile = measure.function in MEANS
        order = order if by_pile else np.tile(order, 2)  # twice round, so that slices can wrap
        actual, *pair = (values[order][None] for values in (rows.actual, *rows.models))
        gaps = np.empty(len(sizes))
        for at, (size, end) in enumerate(zip(sizes, sizes.cumsum(), strict=True)):
            part = slice(end - size, end) if by_pile else slice(end, end + count - size)
            a, b = (measure.each(actual[:, part], p[:, part]).values[0] for p in pair)
            gaps[at] = a - b
        without = (gaps @ sizes - gaps * sizes) / (count - sizes) if by_pile else gaps
        variances.append(((len(sizes) - 1) * without.var(), piles))
    return with_margin(result, margin(variances), units)
