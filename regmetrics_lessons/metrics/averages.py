"""Ways to sum up a column. With weights, a row of weight 2 counts as two rows."""

import numpy as np

from .inputs import Array, Weights


def mean(values: Array, weights: Weights = None) -> float:
    """The total, shared out equally."""
    if weights is None:
        return values.sum() / len(values)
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
    return quantile(values, 0.5, weights)


def quantile(values: Array, share: float, weights: Weights = None) -> float:
    """The value that has this share of the rows below it; on a tie, halfway between two."""
    if weights is None:
        ordered = np.sort(values)
        slack = 1e-15 * len(values)
        ends = np.floor([share * len(values) - slack, share * len(values) + slack]).astype(int)
    else:
        order = np.argsort(values)
        ordered, so_far = values[order], np.cumsum(weights[order] / weights.max())
        slack = 1e-15 * so_far[-1] * np.sqrt(len(values))  # 10 × 0.05 is not quite 0.5 in float64
        ends = np.searchsorted(so_far, [share * so_far[-1] - slack, share * so_far[-1] + slack])
    return mean(ordered.take(ends, mode="clip"))
