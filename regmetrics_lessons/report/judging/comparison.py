"""Is one model really better? The paired bootstrap interval for a difference in any metric."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.display import NOISE, Refusal, number
from regmetrics_lessons.metrics.engine.inputs import Array, check_option

from ..choosing.layout import Clue, repeated_cases
from ..scoring.measure import Best, Measure, Rows, as_codes, checked_rows
from ..showing.parts import Part, Pictures, Shown, SmallPrint, plots
from .evidence import Units, find_units, margin, row_order

FEW_ROWS = 30
DRAWS_AT_ONCE = 2**15  # row numbers held at a time, unless one resample needs more
TEST_LUCK = "It covers the luck of the test rows, not the luck of training."


@dataclass(repr=False, eq=False)
class Comparison(Shown):
    """The first model's score minus the second's, and how much of that could be luck."""

    metric: str
    best: Best | None
    names: tuple[str, str]
    scores: tuple[float, float]
    rows: int
    low: float = math.nan
    high: float = math.nan
    confidence: float = 0.95
    # One for each resample on which the metric had a value.
    differences: Array = field(default_factory=lambda: np.empty(0))
    undefined: int = 0  # the resamples on which it had none
    units: str = ""  # what was counted as evidence, if not single rows: "91 groups"
    is_a_maximum: bool = False  # whether the metric is the worst miss
    noise: float = 0.0  # what rounding alone can make of no difference

    def __post_init__(self) -> None:
        self.noise = max(self.noise, 1e-12 * max(map(abs, self.scores)))
        self.low, self.high = self._denoised(self.low), self._denoised(self.high)

    def _denoised(self, value: float) -> float:
        return 0.0 if abs(value) <= self.noise else value

    @property
    def difference(self) -> float:
        return self._denoised(self.scores[0] - self.scores[1])

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def better(self) -> str | None:
        """The model that the interval favours, if it favours one."""
        if not self.excludes_zero or self.best not in ("lowest", "highest"):
            return None
        return self.names[(self.low > 0) == (self.best == "lowest")]

    @property
    def sentence(self) -> str:
        first, second = self.names
        if math.isnan(self.difference):
            return f"{self.metric} is undefined on these rows, so it cannot compare the models."
        found = (
            f"{self.metric} is {number(self.scores[0])} for {first} and {number(self.scores[1])} "
            f"for {second}: a difference of {number(self.difference)}"
        )
        if math.isnan(self.low):
            return f"{found}. There is no interval, because too many resamples gave no value."
        found += f" ({self.level} interval {number(self.low)} to {number(self.high)})."
        if self.low == self.high == 0:
            return f"{found} These rows show no difference, though other rows might."
        if not self.excludes_zero:
            return (
                f"{found} The interval includes 0, so these {self.rows:,} rows do not settle "
                f"which has the lower {self.metric}. That does not show that the two are equal."
            )
        claim = f"{self.better} does better" if self.better else None
        claim = claim or f"{self.names[self.low > 0]} has the lower {self.metric}"
        return (
            f"{found} The interval excludes 0, which is evidence that {claim} on rows like these. "
            "Whether the gap is big enough to matter is for you to judge."
        )

    @property
    def level(self) -> str:
        return f"{self.confidence * 100:g}%"

    @property
    def cautions(self) -> list[str]:
        """Reasons to distrust this interval in particular."""
        found = []
        if self.undefined:
            found.append(
                f"{self.metric} was undefined on {self.undefined:,} of the "
                f"{self.undefined + len(self.differences):,} resamples. They are left out, so an "
                f"interval describes only the rest, and its {self.level} is not to be relied on."
            )
        if self.is_a_maximum:
            found.append(
                "Do not trust this interval: no resample can hold a miss worse than the worst one "
                "seen, so the bootstrap does not work for maximum error."
            )
        if self.best == "nearest zero":
            found.append(f"A lower {self.metric} is not a better one: the best is nearest 0.")
        if self.rows < FEW_ROWS and not self.units:
            found.append(f"With only {self.rows} rows, the interval is likely to be too narrow.")
        return found

    def plot(self, ax: Any) -> None:
        """Draw the resampled differences, the interval and 0 on a matplotlib Axes."""
        plots().resampled_differences(ax, self)

    def parts(self) -> list[Part]:
        picture = Pictures(lambda: [plots().comparison_picture(self)])
        drawn = [] if math.isnan(self.low) or not len(self.differences) else [picture]
        method = (
            f"The interval counts {self.units} as its evidence, since rows can miss together."
            if self.units
            else "The interval treats the rows as independent. If several come from one person, "
            "place or day, pass their labels as groups=."
        )
        return [self.sentence, *self.cautions, *drawn, SmallPrint(f"{method} {TEST_LUCK}")]


def compare(
    y_true: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    metric: Callable[..., Any] = rm.mean_absolute_error,
    *,
    names: tuple[str, str] = ("A", "B"),
    groups: ArrayLike | None = None,
    confidence: float | None = None,
    n_resamples: int = 2000,
    seed: int | None = 0,
    sample_weight: ArrayLike | None = None,
    best: Best | None = None,
    **options: Any,
) -> Comparison:
    """The metric for `a` minus the metric for `b`, with a paired bootstrap interval (95%).

    Each resample draws as many rows as there are, with replacement, and scores both models on
    those same rows. With `groups`, a label for each row, it draws whole groups. Without them, it
    draws blocks of consecutive rows if the errors run in streaks. `options` go to the metric;
    `best` gives the direction of a metric of your own.

    >>> result = compare([10, 20, 30, 40], [11, 22, 29, 38], [14, 17, 35, 44])
    >>> result.difference, result.high < 0
    (-2.5, True)
    """
    measure = Measure(metric, **options)
    if confidence is not None and "confidence" in measure.parameters.keys() - measure.options:
        raise Refusal(
            f"confidence= could be meant for {measure.plain} or for the comparison. Give the "
            f"metric its own with functools.partial(metric, confidence={confidence})."
        )
    confidence = 0.95 if confidence is None else confidence
    check_option("confidence", confidence, 0.5, 0.9999)
    check_option("n_resamples", n_resamples, 2, 10**7, whole=True)
    if best not in (None, "lowest", "highest") or isinstance(names, str) or len(names) != 2:
        raise Refusal('Pass two names, such as ("old", "new"), and best="lowest" or "highest".')
    rows = checked_rows(y_true, [(names[0], a), (names[1], b)], sample_weight)
    if len(rows.actual) < 2:
        raise Refusal("One row cannot be resampled. Pass at least two, and ideally 30 or more.")
    units = units_to_resample(groups, y_true, rows, measure)
    result = bootstrap(measure, rows, names, units, confidence, n_resamples, seed)
    result.best = best or result.best
    return result


def units_to_resample(groups: Any, y_true: Any, rows: Rows, measure: Measure) -> list[Units]:
    """`groups` is None, one column of labels, or a table with a column for each kind of group."""
    actual, *pair = (a.mean(axis=1) if a.ndim > 1 else a for a in (rows.actual, *rows.models))
    first, second = (actual - predicted for predicted in pair)
    signed = measure.facts and measure.facts.best == "nearest zero"
    gap = first - second if signed else abs(first) - abs(second)
    if groups is None:
        clues = row_order(rows.actual) + repeated_cases(actual, pair)
        return find_units(clues, gap, [first, second])
    units = []
    for column, labels in groups.items() if isinstance(groups, pd.DataFrame) else [("", groups)]:
        codes, names = as_codes(labels, "groups", y_true, rows.kept)
        if len(names) < 2:
            raise Refusal("One group cannot be resampled. Pass at least two, and ideally 20.")
        own = [Units(codes, f"{len(names):,} groups" + (f" ({column})" if column else ""))]
        if names.dtype.kind == "M":  # whole days may still run in streaks
            clue = Clue(str(column or "dates"), codes, in_order=True, expected=True)
            own += find_units([clue], gap, [first, second])
        if (coarsest := min(own, key=lambda each: each.codes.max())).codes.max() + 1 < len(codes):
            units.append(coarsest)
    return units


def without_interval(measure: Measure, rows: Rows, names: tuple[str, str]) -> Comparison:
    """The two scores on all rows: NaN, with a warning, where the metric has none."""
    scores = []
    weights = None if rows.weights is None else rows.weights[None]
    first, second = rows.models
    same = first.shape == second.shape and np.allclose(first, second, rtol=NOISE, atol=0)
    for predicted in rows.models:
        (score,), problem = measure.denoised(rows.actual[None], predicted[None], weights)
        if isinstance(problem, rm.Undefined):
            warnings.warn(rm.UndefinedMetricWarning(measure.name, str(problem)), stacklevel=4)
        elif problem:
            raise problem
        scores.append(float(score))
    return Comparison(
        measure.label(),
        measure.direction(),
        names,
        (scores[0], scores[1]),
        len(rows.actual),
        is_a_maximum=measure.facts is rm.max_error.facts,
        noise=math.inf if same else 0,
    )


def bootstrap(
    measure: Measure,
    rows: Rows,
    names: tuple[str, str],
    units: Sequence[Units],
    confidence: float = 0.95,
    count: int = 2000,
    seed: int | None = 0,
) -> Comparison:
    result = replace(without_interval(measure, rows, names), confidence=confidence)
    if math.isnan(result.difference):
        return result
    random = np.random.default_rng(seed)
    ways = [resample(measure, rows, each.codes, count, random) for each in units]
    ways = ways or [resample(measure, rows, None, count, random)]
    # Adding each way's deviations from the difference makes their variances add.
    differences = sum(ways[1:], ways[0]) - (len(ways) - 1) * result.difference
    defined = np.isfinite(differences)
    result = replace(result, differences=differences[defined], undefined=int((~defined).sum()))
    if defined.sum() <= count / 2:
        return result
    if not units:
        low, high = np.quantile(result.differences, [(1 - confidence) / 2, (1 + confidence) / 2])
        return replace(result, low=float(low), high=float(high))
    # The middle 95% of the resamples is too narrow when there are few units. Student's t is not.
    variances = [
        (way[defined].var() * (1 + 1 / each.codes.max()), each.codes)
        for way, each in zip(ways, units, strict=True)
    ]
    return with_margin(result, margin(variances, confidence), units)


def with_margin(result: Comparison, reach: float, units: Sequence[Units]) -> Comparison:
    low, high = result.difference - reach, result.difference + reach
    return replace(result, low=low, high=high, units=" and ".join(u.description for u in units))


def resample(
    measure: Measure, rows: Rows, codes: np.ndarray | None, count: int, random: np.random.Generator
) -> Array:
    """The difference on each of `count` resamples of rows, or of units; NaN where there is none."""
    size = len(rows.actual)
    at_once = max(DRAWS_AT_ONCE // size, 1) if codes is None else 1
    differences = []
    for done in range(0, count, at_once):
        if codes is None:
            drawn = random.integers(size, size=(min(at_once, count - done), size))
        else:
            units = codes.max() + 1
            times = np.bincount(random.integers(units, size=units), minlength=units)
            drawn = np.repeat(np.arange(size), times[codes])[None]
        actual = rows.actual.take(drawn, axis=0)
        weights = None if rows.weights is None else rows.weights.take(drawn)
        a, b = (measure.each(actual, p.take(drawn, axis=0), weights).values for p in rows.models)
        differences.append(a - b)
    return np.concatenate(differences)
