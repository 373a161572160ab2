"""A scorecard as its reader sees it: the best scores marked, and every gap explained."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from regmetrics_lessons.display import NOISE, Table, TableCell, number
from regmetrics_lessons.metrics import UNCERTAINTY

from ..showing.parts import Part, Shown, SmallPrint
from .measure import Best, badness

UNRANKED = {metric.facts.name for metric in UNCERTAINTY if metric.facts.best is None}
STAR = "★"
MOST_GROUPS, WORST_GROUPS = 12, 5
TIED = 1e-12  # scores that are this close, relative to their size, share a mark


class Scorecard(Shown, pd.DataFrame):
    """A DataFrame of numbers that displays with marks and notes.

    Anything worked out from it, such as `card.round(2)`, is an ordinary DataFrame.
    """

    _metadata = ["directions", "titles", "problems", "reasons"]
    _metadata += ["baseline_column", "mean_guess", "target_size"]
    directions: dict[str, Best | None]
    titles: dict[str, str]  # each metric's name, with its options
    problems: dict[tuple[str, str], Exception]  # why the cell for (metric, model) is NaN
    reasons: dict[tuple[str, str], str]  # the same, in words
    baseline_column: str | None
    mean_guess: str | None  # in words, if the baseline is a mean of the actual values
    target_size: float

    def winners(self, metric: str, among: list[str] | None = None) -> list[str]:
        """The columns with the best score, or best mean over groups: several if they tie."""
        scores = self._scores(metric)[among or self.columns]
        (marks,) = self._marks(metric, overall(scores).to_frame().T)
        return list(scores.columns[marks])

    def _scores(self, metric: str) -> pd.DataFrame:
        """Groups by models. Without groups, there is one row."""
        if self.index.nlevels == 1:
            return self.loc[[metric]]
        return self[self.index.get_level_values(0) == metric].droplevel(0)

    def _marks(self, metric: str, scores: pd.DataFrame) -> np.ndarray:
        """Which cells hold the best score of their row."""
        best, values = self.directions.get(metric), scores.to_numpy(copy=True)
        if self.mean_guess and best == "nearest zero":  # the mean has no bias, by definition
            values[:, scores.columns == self.baseline_column] = np.nan
        if best is None:
            return np.zeros(values.shape, dtype=bool)
        bad = badness(values, best)
        least = np.fmin.reduce(bad, axis=1, keepdims=True)
        noise = NOISE * self.target_size if best == "nearest zero" else 0
        slack = np.maximum(TIED * abs(least), noise)
        return (bad <= least + slack) & (np.isfinite(bad).sum(axis=1, keepdims=True) > 1)

    def cells(self, metric: str, scores: pd.Series, footnotes: dict[str, int]) -> list[TableCell]:
        """One row of scores. Each new reason for a gap is added to `footnotes`."""
        (marks,) = self._marks(metric, scores.to_frame().T)
        cells = []
        for model, text, mark in zip(scores.index, told_apart(scores, marks), marks, strict=True):
            if (reason := self.reasons.get((metric, model))) and np.isnan(scores[model]):
                text = f"n/a [{footnotes.setdefault(reason, len(footnotes) + 1)}]"
            cells.append(TableCell(f"{STAR} {text}" if mark else text, best=bool(mark)))
        return cells

    def parts(self) -> Iterator[Part]:
        footnotes: dict[str, int] = {}
        metrics, grouped = self.index.unique(0), self.index.nlevels > 1
        rows: list[list[str | TableCell]] = []
        for metric in metrics:
            best = self.directions.get(metric) or ("neither" if metric in UNRANKED else "not known")
            cells = self.cells(metric, overall(self._scores(metric)), footnotes)
            rows.append([self.titles.get(metric, str(metric)), best.replace("zero", "0"), *cells])
        if grouped:
            count = len(self.index.unique(1))
            yield f"The mean of the {count:,} groups' scores, with each group counting the same:"
        yield Table(["metric", "best is", *map(str, self.columns)], rows)
        if grouped:
            yield from self.each_group("MAE" if "MAE" in metrics else metrics[0], footnotes)
            yield from self._gaps(metrics)
            yield SmallPrint(
                f'For every group and metric, use card.loc["{metrics[-1]}"] and the like.'
            )
        if any(cell.best for row in rows for cell in row if isinstance(cell, TableCell)):
            yield SmallPrint(f"{STAR} marks the best score in each row; ties share it.")
        if self.mean_guess and self.baseline_column in self.columns:
            note = (
                f"The baseline always guesses {self.mean_guess}. "
                "It has seen the answers, which a real model cannot."
            )
            if "nearest zero" in self.directions.values():
                note += " Its mean error is 0 by definition, and earns no mark."
            yield SmallPrint(note)
        yield from self.explained(footnotes)

    def explained(self, footnotes: dict[str, int]) -> Iterator[SmallPrint]:
        for reason, mark in footnotes.items():
            names = dict.fromkeys(m for (m, _), why in self.reasons.items() if why == reason)
            yield SmallPrint(f"[{mark}] {', '.join(names)}: {reason}")

    def each_group(self, metric: str, footnotes: dict[str, int]) -> Iterator[Part]:
        """One metric in every group, or in the worst few of many."""
        scores, title = self._scores(metric), self.titles.get(metric, metric)
        wins = [f"{count:,}" for count in self._marks(metric, scores).sum(axis=0)]
        count, best = len(scores), self.directions.get(metric)
        if count > MOST_GROUPS:
            models = scores.drop(columns=[self.baseline_column], errors="ignore")
            leader = badness(overall(models), best or "lowest").fillna(np.inf).idxmin()
            worst = badness(scores[leader], best or "lowest").nlargest(WORST_GROUPS)
            scores = scores.loc[worst.index]
            how = "worst" if best else "highest"
            yield f"{title} in the {len(worst)} groups where it is {how} for {leader}:"
        else:
            yield f"{title} in each group:"
        rows: list[Sequence[str | TableCell]] = [
            [str(group).removesuffix(" 00:00:00"), *self.cells(metric, row, footnotes)]
            for group, row in scores.iterrows()
        ]
        if best and len(self.columns) > 1:
            rows.append([f"groups won, of {count:,}", *wins])
        yield Table([str(self.index.names[1]), *map(str, self.columns)], rows)

    def _gaps(self, metrics: Sequence[str]) -> Iterator[SmallPrint]:
        for metric in metrics:
            scores = self._scores(metric).dropna(axis=1, how="all")
            if count := int(scores.isna().any(axis=1).sum()):
                reason = self.reasons.get((metric, scores.isna().any().idxmax()), "")
                yield SmallPrint(
                    f"The means of {metric} leave out {count:,} of the groups: {reason}"
                )

    def _repr_html_(self) -> str:
        return (Shown if self._is_scores() else pd.DataFrame)._repr_html_(self)

    def __repr__(self) -> str:
        return (Shown if self._is_scores() else pd.DataFrame).__repr__(self)

    def _is_scores(self) -> bool:
        """False once its owner has put something else in it, such as a column of remarks."""
        return self.index.is_unique and self.columns.is_unique and all(self.dtypes == np.float64)


def overall(scores: pd.DataFrame) -> pd.Series:
    """Each model's mean over the same groups: those that every model with scores could score."""
    return scores.dropna(axis=1, how="all").dropna().mean().reindex(scores.columns)


def told_apart(scores: pd.Series, marks: np.ndarray) -> list[str]:
    """Round the scores, but not so far that a loser looks the same as a winner."""
    losers = ~scores.isin(scores[marks]).to_numpy()  # the baseline may tie, and get no mark
    for digits in range(4, 13):
        texts = np.array([number(score, digits) for score in scores])
        if not set(texts[marks]) & set(texts[losers]):
            break
    return texts.tolist()
