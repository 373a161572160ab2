"""The report on a table of predictions: read, choose columns, score, judge, show."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from regmetrics_lessons.display import InputError, Refusal, printable, render
from regmetrics_lessons.files.writing import write_whole

from .choosing.predictions import choose_predictions
from .judging.findings import find_all
from .judging.lead import comparisons
from .options import Options
from .reading.files import read_tables
from .scoring.all_models import INTERVAL_METRICS, Scoring
from .scoring.deciding_metric import REPORTED, find_metric, prepare_metric
from .showing.opening import opening_sentences
from .showing.parts import Part, Shown
from .showing.sections import sections

TITLE = "Regression report"


class Report(Shown):
    """Displays in full. `answer`, `scorecard`, `findings` and `comparisons` hold its parts."""

    def __init__(self, options: Options) -> None:
        metric = find_metric(options)
        tables = read_tables(options)  # 1. read
        self.data = choose_predictions(tables, options)  # 2. choose
        del tables  # a large file need not stay in memory twice
        self.scoring = Scoring(self.data, prepare_metric(metric, self.data, options))  # 3. score
        self.scorecard, self.ranking = self.scoring.card, self.scoring.ranking
        self.comparisons = comparisons(self.scoring)  # 4. judge
        found = list(find_all(self.scoring))
        self.findings = list(map(str, found))
        self.answer = " ".join(opening_sentences(self.scoring, self.comparisons, found))  # 5. show

    def parts(self) -> Iterable[Part]:
        return sections(self.scoring, self.answer, self.comparisons, self.findings)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. Each model's metrics are on all of its own rows."""
        data, scoring, card = self.data, self.scoring, self.scorecard
        deciding = scoring.deciding.metric

        def metrics(scores: Any, which: Sequence[Any] = (*REPORTED, deciding)) -> dict[str, Any]:
            return {m.__name__: finite(scores.get(m.facts.name, math.nan)) for m in which}

        models: dict[str, Any] = {}
        for name in data.models:
            model = scoring.models.get(name)
            rows, scores = (len(model.actual), model.scores) if model else (0, {})
            dropped = len(data.actual) - rows
            models[name] = {"rows": rows, "dropped": dropped, "metrics": metrics(scores)}
        for name, level, keep, _, scores in scoring.intervals:
            scores = metrics(scores, INTERVAL_METRICS)
            interval = {"level": level, "rows": int(keep.sum()), "metrics": scores}
            models[name].setdefault("intervals", []).append(interval)
        for name, losses in scoring.pinball.items():
            models[name]["pinball"] = {f"{share:g}": loss for share, loss in losses.items()}
        by: dict[str, Any] = {column: {} for column in data.by}
        for column, groups in by.items():
            for name in scoring.models:
                for group, (rows, scores) in scoring.groups(column, name).items():
                    groups.setdefault(group, {})[name] = {"rows": rows, "metrics": metrics(scores)}
        shared = int(scoring.shared.sum())
        return {
            "answer": self.answer,
            "models": models,
            "actual": data.actual_column,
            "shared_rows": shared,
            "baseline": {
                "guess": "mean of each series" if scoring.by_series else "mean",
                "rows": shared,
                "metrics": metrics({} if card is None else card[card.baseline_column]),
            },
            "comparisons": [
                {"leader": c.names[0], "other": c.names[1], "metric": deciding.__name__}
                | {key: finite(getattr(c, key)) for key in ("difference", "low", "high")}
                | {"units": c.units or "rows"}
                for c in self.comparisons
            ],
            "by": by,
            "findings": self.findings,
            "notes": [caution.in_full for caution in data.cautions] + data.notes,
        }

    def save(self, path: str | Path) -> None:
        """Write a self-contained page. It replaces an earlier report, and no other file."""
        path = Path(path).expanduser().resolve()
        try:
            if path.exists() and not is_report(path):
                raise Refusal(f"{path.name} exists and is not a report. Choose another name.")
            page = render("result.html", title=TITLE, parts=self.parts(), printable=printable)
            write_whole(path, page.encode(errors="replace"))
        except OSError as error:
            raise Refusal(f"The page cannot be saved as {path}: {error.strerror}.") from None


def is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(1000)
    page = start.lstrip().lower().startswith(b"<!doctype html>")
    return not start or page and f"<title>{TITLE}</title>".encode() in start


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def report(source: Any, *, html: str | Path | None = None, **options: Any) -> Report:
    """Judge the predictions in a CSV, Excel or Parquet file, a DataFrame or a dict of columns.

    Columns are found by their names and values, unless you give `actual` and `predicted`.
    `metric` decides which of several models leads, and `by` also scores each group. The other
    options are those of `regmetrics report` too: `predictions` with `on`, `alpha`, `train`,
    `seasonality`, `confidence`, `missing`, `decimal` and `sheet`.
    """
    try:
        result = Report(Options(source, **options))
    except InputError as error:  # as a Refusal, a notebook shows it without a traceback
        raise Refusal(str(error)) from None
    if html is not None:
        result.save(html)
    return result
