"""The sections of a report, from top to bottom."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from regmetrics_lessons.display import Table, counted, number, percent
from regmetrics_lessons.lessons import LESSONS

from ..judging.comparison import TEST_LUCK, Comparison
from ..reading.number_columns import kept_rows
from ..scoring.all_models import Scoring
from ..scoring.marked_table import STAR, Scorecard
from .opening import in_full
from .parts import Part, Pictures, Section, SmallPrint, plots

MOST_PLOTTED, MOST_WITH_WORST_ROWS, WORST_ROWS = 12, 3, 5
MAIN = {  # each metric's heading, and its meaning
    "MAE": ("mean absolute error (MAE)", "the average miss"),
    "RMSE": ("root mean squared error (RMSE)", "the miss, with big ones counting extra"),
    "R²": ("R² (1 is perfect)", "the share of the mean's squared error removed"),
    "Mean error": ("mean error (bias)", "the average of actual minus predicted"),
}


def sections(
    scoring: Scoring, opening: str, leads: list[Comparison], findings: list[str]
) -> Iterator[Part]:
    best_first = list(dict.fromkeys([*scoring.ranking, *scoring.models]))
    yield Section("In short", [opening])
    if scoring.models:
        yield Section("Scores", list(main_scores(scoring, best_first)))
    if scoring.intervals or scoring.pinball:
        yield Section("Intervals and quantiles", list(intervals(scoring)))
    nothing = f"No warning sign showed up, but one number can hide a lot. ({LESSONS[13]})"
    warnings: list[Part] = [*(caution.in_full for caution in scoring.data.cautions), *findings]
    yield Section("What stands out", warnings or [nothing])
    for column in scoring.data.by if scoring.shared.any() else ():
        yield Section(f"By {column}", list(by_group(scoring, column, best_first)))
    yield Section("What was read", list(what_was_read(scoring)))
    if leads:
        yield Section("Is the lead real?", list(lead_in_full(leads)), folded=True)
    if scoring.card is not None:
        fractions = SmallPrint("MAPE, sMAPE and WAPE are fractions: 0.1 means 10%.")
        agreement = disagreement(scoring.card, best_first) if len(best_first) > 1 else []
        yield Section("Every metric", [*scoring.card.parts(), fractions, *agreement], folded=True)
    if scoring.models:
        few = best_first if len(best_first) <= MOST_WITH_WORST_ROWS else best_first[:1]
        worst = [part for name in few for part in worst_rows(scoring, name)]
        yield Section("The worst rows", worst, folded=True)
        yield Section("Plots", list(model_plots(scoring, best_first)), folded=True)


def main_scores(scoring: Scoring, best_first: list[str]) -> Iterator[Part]:
    card, deciding = scoring.card, scoring.deciding.name
    third = "Mean error" if scoring.by_series else "R²"
    metrics = list(dict.fromkeys([deciding, "MAE", "RMSE", third]))[:3]
    shared = int(scoring.shared.sum())
    longer = {name: model for name, model in scoring.models.items() if len(model.actual) > shared}
    if card is not None:
        if longer:
            yield f"Models are compared on the {counted(shared, 'row')} that they share."
        order, footnotes = [*best_first, str(card.baseline_column)], dict[str, int]()
        columns = [card.cells(metric, card.loc[metric, order], footnotes) for metric in metrics]
        headings = [MAIN[m][0] if m in MAIN else in_full(scoring.deciding) for m in metrics]
        yield Table(["model", *headings], zip(order, *columns, strict=True))
        yield from card.explained(footnotes)
    key = [f"{m} is {MAIN[m][1]}" for m in metrics if m in MAIN]
    baseline = f"The baseline always guesses {scoring.mean_guess}."
    yield SmallPrint(f"{'. '.join(key)}. {STAR} marks the best. {baseline}")
    if longer:
        yield "On all of their own rows, which may differ from model to model:"
        rows = [
            [name, f"{len(model.actual):,}", *map(number, model.scores[metrics[:2]])]
            for name, model in longer.items()
        ]
        yield Table(["model", "rows", *metrics[:2]], rows)


def intervals(scoring: Scoring) -> Iterator[Part]:
    rows = []
    for model, level, _, _, scores in scoring.intervals:
        name = f"{model}, {level * 100:g}%" if level else model
        score = number(scores["Interval score"]) if level else "n/a"
        rows.append([name, f"{scores['Coverage']:.1%}", number(scores["Interval width"]), score])
    if rows:
        yield Table(["interval", "coverage", "width", "interval score"], rows)
        yield SmallPrint(
            "Coverage is the share of actual values inside, and should be near the stated level. "
            f"The interval score charges for width and for misses: lower is better. ({LESSONS[16]})"
        )
    if scoring.pinball:
        losses = [
            [model, f"{share:g}", number(loss)]
            for model, own in scoring.pinball.items()
            for share, loss in own.items()
        ]
        table = Table(["model", "quantile", "pinball loss"], losses)
        yield Section("Pinball loss at each quantile", [table], folded=bool(rows))


def by_group(scoring: Scoring, column: str, names: list[str]) -> Iterator[Part]:
    keep, data = scoring.shared, scoring.data
    models = {name: kept_rows(data.models[name], keep) for name in names}
    card = scoring.deciding_card(models, keep, by=data.by[column][keep])
    card.index.names = ["metric", column]
    footnotes: dict[str, int] = {}
    yield from card.each_group(scoring.deciding.name, footnotes)
    yield from card.explained(footnotes)


def what_was_read(scoring: Scoring) -> Iterator[Part]:
    data = scoring.data
    yield (
        f"Read {counted(len(data.actual), 'row')} from {data.source}. Actual values: "
        f"{data.actual_column}. Predictions: {', '.join(data.models)}."
    )
    for name in data.models:
        scored = len(scoring.models[name].actual) if name in scoring.models else 0
        if (dropped := len(data.actual) - scored) and (scored or not data.bounds[name]):
            yield (
                f"{name}: {counted(dropped, 'row')} left out for a blank or missing value, "
                f"and {scored:,} scored."
            )
    yield from map(SmallPrint, data.notes)


def lead_in_full(leads: list[Comparison]) -> Iterator[Part]:
    closest, rows = leads[0], []
    for lead in leads:
        interval = f"{number(lead.low)} to {number(lead.high)}"
        rows.append([lead.names[1], number(lead.difference), interval, lead.units or "single rows"])
    yield f"The {closest.metric} of {closest.names[0]}, minus that of each other model:"
    yield Table(["against", "difference", "95% interval", "judged on"], rows, (0, 2, 3))
    yield (
        "The lead is called real only if every interval excludes 0. The leader was picked from "
        f"{len(leads) + 1} models after looking at these rows, so any one margin tends to "
        f"flatter it. Confirm the winner on fresh rows. ({LESSONS[14]})"
    )
    yield from dict.fromkeys(caution for lead in leads for caution in lead.cautions)
    resampled = len(closest.differences) + closest.undefined
    method = f"bootstrap with {resampled:,} resamples" if resampled else "jackknife on all rows"
    yield SmallPrint(f"Method: a paired {method}. {TEST_LUCK}")


def disagreement(card: Scorecard, models: list[str]) -> Iterator[Part]:
    """Group the metrics by the model that each prefers."""
    favourites: dict[tuple[str, ...], list[str]] = {}
    for metric in card.index[card[models].notna().all(axis=1)]:
        favourites.setdefault(tuple(card.winners(metric, among=models)), []).append(metric)
    if unbeaten := [model for model in models if all(model in group for group in favourites)]:
        yield f"They agree: no metric prefers another model to {' or '.join(unbeaten)}."
        return
    for group, metrics in favourites.items():
        tied = " (tied)" if len(group) > 1 else ""
        yield f"{' and '.join(group)}{tied}: best on {', '.join(metrics)}."
    yield f"Choose the metric by what a miss costs you, not by who wins. ({LESSONS[9]})"


def worst_rows(scoring: Scoring, name: str) -> Iterator[Part]:
    model = scoring.models[name]
    if not model.scores["Max error"]:
        yield f"{name} has no misses."
        return
    error = model.actual - model.predicted
    labels = scoring.data.labels[name][model.keep]
    count = min(WORST_ROWS, int(np.count_nonzero(abs(error) > 1e-9 * abs(error).max())))
    worst = np.argpartition(-abs(error), count - 1)[:count]
    share = percent(np.square(error[worst]).sum() / np.square(error).sum())
    yield f"The biggest misses of {name}, which make {share} of its squared error:"
    rows = [
        [str(labels[at]), *(number(v[at], 5) for v in (model.actual, model.predicted, error))]
        for at in sorted(worst, key=lambda at: (-abs(error[at]), at))
    ]
    yield Table([scoring.data.label_name, "actual", "predicted", "error"], rows)


def model_plots(scoring: Scoring, names: list[str]) -> Iterator[Part]:
    def draw(name: str) -> list[str]:
        model = scoring.models[name]
        return plots().model_pictures(name, model.actual, model.predicted)

    guide = (
        "Perfect predictions lie on the dashed lines. In the errors, look for a curve, a funnel or "
        f"a lean to one side. Each plot has its own scale. ({LESSONS[13]})"
    )
    if len(names) > MOST_PLOTTED:
        guide += f" These are the best {MOST_PLOTTED} models."
    yield Pictures(list, guide)
    for name in names[:MOST_PLOTTED]:
        yield Section(name, [Pictures(partial(draw, name))])
