"""Ways to sum up a column. With weights, a row of weight 2 counts as two rows.

Without weights, `mean`, `minus_its_mean` and `median` also work down each column of a table.
"""

import numpy as np

from .engine.inputs import Array, Weights


def mean(values: Array, weights: Weights = None) -> float:
    """The total, shared out equally."""
    if weights is None:
        return values.sum(axis=0) / len(values)
    return (values * weights).sum() / weights.sum()


def minus_its_mean(values: Array, weights: Weights = None) -> Array:
    """How far each value lies above or below the mean of them all."""
    # Starting from one of the values changes nothing on paper, but it keeps rounding from
    # inventing a spread among values that are equal, or hiding one among values that nearly are.
    distance = values - values[0 if weights is None else weights.argmax()]
    distance -= mean(distance, weights)
    return distance


def median(values: Array, weights: Weights = None) -> float:
    """The middle value, or halfway between the two middle values."""
    if values.ndim > 1:
        return np.median(values, axis=0)  # type: ignore[return-value]
    return quantile(values, 0.5, weights)


def quantile(values: Array, share: float, weights: Weights = None) -> float:
    """The value that has this share of the rows below it; on a tie, halfway between two."""
    if share in (0, 1):
        return values.max() if share else values.min()
    # Split the sorted rows as near to that share as they allow.
    if weights is None:
        count = min(max(round(share * len(values)), 1), len(values))
        ordered, below = np.partition(values, count - 1), count / len(values)
    else:
        order = np.argsort(values)
        ordered, shares = values[order], weights[order] / weights.sum()
        count = int(np.abs(shares.cumsum() - share).argmin()) + 1
        below = shares[:count].sum()
    last_below = ordered[count - 1]
    first_above = ordered[count:].min() if count < len(values) else last_below
    if abs(below - share) < 1e-14:  # a tie, though summed weights may be off by rounding
        return (last_below + first_above) / 2
    return last_below if below > share else first_above
