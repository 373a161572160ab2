"""The two or three sentences that open a report."""

from collections.abc import Iterator

import numpy as np

from regmetrics_lessons.display import counted, number, percent

from ..judging.comparison import Comparison
from ..judging.findings import Finding
from ..judging.lead import FEWEST_TO_COMPARE, against
from ..scoring.all_models import Scoring
from ..scoring.deciding_metric import Deciding
from ..scoring.marked_table import Scorecard


def in_full(deciding: Deciding) -> str:
    """The metric's name spelled out, such as "mean absolute scaled error (MASE)"."""
    name, label = deciding.metric.__name__, deciding.measure().label()
    return f"{name.replace('_', ' ')} ({label})" if name.endswith("error") else label


def opening_sentences(
    scoring: Scoring, leads: list[Comparison], findings: list[Finding]
) -> Iterator[str]:
    """Which model, by how much, how sure, and what to beware."""
    card, metric, ranking = scoring.card, scoring.deciding.name, scoring.ranking
    if not scoring.models:
        yield "There are only intervals or quantiles to score, and no single best guess."
    elif card is None:
        yield "The models share 0 rows, so they cannot be compared."
    elif unranked := [name for name in scoring.models if name not in ranking]:
        yield f"{metric} cannot score {', '.join(unranked)}, so no model is named the best."
        yield "Choose another metric."
    else:
        yield from verdict(scoring, card, leads)
    leader = ranking[0] if ranking else next(iter(scoring.models), "")
    beware = [
        finding.warning.format(model=leader, said=finding.models[leader])
        for finding in findings
        if finding.warning and leader in finding.models
    ]
    if card is not None and len(ranking) > 1 and card.winners(metric) == [card.baseline_column]:
        beware.insert(0, "no model beats the baseline, though that has seen the answers")
    beware += dict.fromkeys(caution.in_short for caution in scoring.data.cautions)
    if beware:
        yield f"Beware: {'; '.join(beware)}."


def verdict(scoring: Scoring, card: Scorecard, leads: list[Comparison]) -> Iterator[str]:
    """A lone model is set against the baseline."""
    metric, (leader, *others) = scoring.deciding.name, scoring.ranking
    baseline = f"always guessing {scoring.mean_guess}"
    rival, column = (others[0], others[0]) if others else (baseline, card.baseline_column)
    ours, theirs = card.loc[metric, leader], card.loc[metric, column]
    what = "average miss (MAE)" if metric == "MAE" else in_full(scoring.deciding)
    opening = f"The {what} of {leader} is {number(ours)}"
    if others:
        place = "shares the lead" if len(card.winners(metric, scoring.ranking)) > 1 else "leads"
        opening = f"{leader} {place}: its {what} is {number(ours)}"
    if np.isnan(theirs):
        yield f"{opening}."
        return
    gap = gap_in_words(ours, theirs) if card.directions[metric] == "lowest" else "against"
    yield f"{opening}, {gap} the {number(theirs)} of {rival}."
    if (count := int(scoring.shared.sum())) < FEWEST_TO_COMPARE:
        yield f"With only {counted(count, 'row')}, that could easily be luck."
    elif others:
        yield how_sure(leads, "The lead is real")
    else:
        pair = scoring.models[leader].predicted, scoring.baseline(scoring.shared)
        yield how_sure([against(scoring, (leader, baseline), pair)], "That is more than luck")


def gap_in_words(ours: float, theirs: float) -> str:
    if theirs <= 0 or number(ours) == number(theirs):
        return "against"
    share = 1 - ours / theirs
    return f"{percent(share, 2 if share < 0.02 else 0)} less than" if share > 0 else "worse than"


def how_sure(leads: list[Comparison], claim: str) -> str:
    unsettled = [lead for lead in leads if lead.better is None]
    closest = (unsettled or leads)[0]
    evidence = f"judged on {closest.units or counted(closest.rows, 'row')}"
    if not unsettled:
        ends = " to ".join(map(number, sorted([abs(closest.low), abs(closest.high)])))
        return f"{claim}: {evidence}, the gap is {ends} (95% interval)."
    rivals = [lead.names[1] for lead in unsettled]
    named = " or ".join(rivals if len(rivals) < 4 else [rivals[0], f"{len(rivals) - 1} others"])
    return f"That could be luck: {evidence}, it is not clearly different from {named}."
