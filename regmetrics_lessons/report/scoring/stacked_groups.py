"""Many groups, scored in a few calls."""

from functools import cached_property
from typing import Any

import numpy as np

from regmetrics_lessons.metrics import Array, Weights

from .measure import Measure, Scores


class Groups:
    """Rows dealt into groups. Groups of one size are stacked, so that one call can score them."""

    def __init__(self, actual: Array, weights: Weights, codes: np.ndarray | None) -> None:
        self.count = 1 if codes is None else codes.max() + 1
        self.members = [np.zeros(1, dtype=int)]  # for each stack, the groups that are in it
        self.rows: list[Any] = [None]  # and their rows, unless it takes all rows in order
        if codes is not None:
            sizes = np.bincount(codes)
            runs = codes.reshape(-1, sizes[0]) if np.ptp(sizes) == 0 else None
            if runs is not None and (runs == runs[:, :1]).all():  # already stacked: copy nothing
                self.members, self.rows = [runs[:, 0]], [None]
            else:
                order, starts = np.argsort(codes, kind="stable"), sizes.cumsum() - sizes
                self.members = [np.flatnonzero(sizes == size) for size in np.unique(sizes)]
                self.rows = [order[starts[m, None] + np.arange(sizes[m[0]])] for m in self.members]
        self.actual = self.stacked(actual)
        self.histories: list[Any] = []  # each group's own training values, if they were given
        self.weights: Any = [None] * len(self.rows) if weights is None else self.stacked(weights)

    @cached_property
    def vary(self) -> bool:
        return all((actual != actual[:, :1]).any(axis=1).all() for actual in self.actual)

    def stacked(self, values: Array) -> list[Array]:
        whole = (self.count, -1, *values.shape[1:])
        return [values.reshape(whole) if rows is None else values[rows] for rows in self.rows]

    def means(self) -> list[Array]:
        """Predictions that always guess their group's mean."""
        guesses = []
        for actual, weights in zip(self.actual, self.weights, strict=True):
            if weights is not None and actual.ndim == 3:
                weights = np.broadcast_to(weights[..., None], actual.shape)
            first = actual[:, :1]  # starting from it keeps the mean of equal values exact
            mean = first + np.average(actual - first, axis=1, weights=weights, keepdims=True)
            guesses.append(np.broadcast_to(mean, actual.shape))
        return guesses

    def score(self, measure: Measure, stacks: list[Array], **options: Any) -> Scores:
        """The score of each group."""
        has_history = self.histories and "y_train" in measure.parameters
        values, first_problem = np.empty(self.count), None
        for at, members in enumerate(self.members):
            own = [self.histories[group] for group in members] if has_history else None
            numbers = self.actual[at], stacks[at], self.weights[at], own
            values[members], problem = measure.denoised(*numbers, **options)
            first_problem = first_problem or problem
        return Scores(values, first_problem)


def group_means(values: Array, codes: np.ndarray) -> Array:
    """For each row, the mean of its group."""
    return (np.bincount(codes, values) / np.bincount(codes).clip(1))[codes]
