"""The chosen columns as numbers, row by row, with notes on what was left out."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.metrics import Array

from ..options import Options
from ..reading import names
from ..reading.cells import as_labels
from ..reading.files import Source
from .columns import MAX_MODELS, ChosenColumns, choose_columns
from .groups import asked_groups, mixed_groups
from .layout import Layout, find_layout
from .long_table import model_column, model_labels, paired_cases
from .not_data import data_rows, zeros_are_doubtful
from .profile import Profile


@dataclass
class Predictions:
    source: str
    actual_column: str
    actual: Array  # NaN stands for a blank, here and below
    models: dict[str, Array]
    bounds: dict[str, dict[names.Bound, Array]]
    rest: pd.DataFrame  # the other columns
    label_name: str
    labels: dict[str, np.ndarray]  # for each model, how to find its rows again: numbers or ids
    notes: list[str]
    cautions: list[str]  # notes that change how the scores should be read
    by: dict[str, pd.Categorical] = field(default_factory=dict)
    layout: Layout = Layout([], None, [])


def choose_predictions(sources: list[Source], options: Options) -> Predictions:
    profiles = [Profile(source, options) for source in sources]
    left, right = profiles[0], profiles[-1]
    ids = [table.named(options.on, "on").name for table in (left, right) if options.on is not None]
    choice = choose_columns(left, right, ids, options)

    cautions: list[str] = []
    if ids:
        truth, rest = data_rows(left.source, [choice.actual], options, cautions)
        values, theirs = data_rows(right.source, choice.predicted(), options, cautions)
        labels = as_labels(rest[ids[0]]).astype(object)
        places = match_ids(left.source, labels, right.source, theirs[ids[1]], cautions)
        values = np.column_stack([truth, np.where(places[:, None] >= 0, values[places], np.nan)])
    else:
        columns = [choice.actual, *choice.predicted()]
        values, rest = data_rows(left.source, columns, options, cautions)
        labels = rest.index.to_numpy()
    rest = rest.reset_index(drop=True)
    name = " and ".join(source.name for source in sources)
    data = arranged(name, choice, values, rest, (*ids, "row")[0], labels, cautions)
    data.notes[:0] = [note for source in sources for note in source.notes]
    if np.isnan(data.actual).all():
        raise Refusal(f"No row of {name} has both an actual value and a prediction.")
    doubtful = (zeros_are_doubtful(data.actual, each) for each in data.models.values())
    if not options.missing and all(doubtful):
        raise Refusal(
            f"In {name}, {choice.actual!r} is 0 in rows where the predictions are far from it.\n"
            f"If 0 stands for a value that is not known, pass {options.spelled('missing', 0)}. "
            f"If it is real, pass {options.spelled('missing', 'none')}."
        )
    data.layout = find_layout(data.rest, data.actual, list(data.models.values()))
    data.by = asked_groups(data.rest, data.layout, left)
    unasked = data.rest.drop(columns=list(data.by), errors="ignore")
    for column, labels in mixed_groups(unasked, data.actual, options):
        data.by[column] = labels
        cautions.append(
            f"The overall scores mix every {column!r} ({listed(labels.categories, 4)}), "
            "so each is also scored on its own."
        )
    return data


def match_ids(
    left: Source, left_ids: np.ndarray, right: Source, right_ids: pd.Series, notes: list[str]
) -> np.ndarray:
    """Where each row on the left is found on the right, or -1."""
    ours, theirs = pd.Index(left_ids, dtype=object), pd.Index(as_labels(right_ids), dtype=object)
    for table, ids in ((left, ours), (right, theirs)):
        if "" in ids:
            raise Refusal(f"{table.name} has a row with no id. Give it one, or delete it.")
        if ids.has_duplicates:
            raise Refusal(
                f"{table.name} has repeated ids: {listed(ids[ids.duplicated()].unique(), 5)}. "
                "Keep one row for each id, or join on another column."
            )
    places = theirs.get_indexer(ours)
    if (places < 0).all():
        raise Refusal(
            f"No id is in both files: {left.name} has {listed(ours, 3)}, and {right.name} has "
            f"{listed(theirs, 3)}. Write them alike, or join on another column."
        )
    for table, lone in ((left, ours[places < 0]), (right, theirs.delete(places[places >= 0]))):
        if len(lone):
            notes.append(
                f"Unmatched ids, found only in {table.name} and left out: {len(lone):,} "
                f"({listed(lone, 5)})."
            )
    return places


def arranged(
    source: str,
    choice: ChosenColumns,
    values: Array,
    rest: pd.DataFrame,
    label_name: str,
    labels: np.ndarray,
    cautions: list[str],
) -> Predictions:
    """One row for each case. A long table has a row for each case and model, so it is spread."""
    actual, columns = values[:, 0], dict(zip(choice.predicted(), values.T[1:], strict=True))
    data = Predictions(
        source, choice.actual, actual, {}, {}, rest, label_name, {}, choice.notes, cautions
    )
    parts: dict[str, np.ndarray | slice] = {"": slice(None)}  # for each case, its row
    if column := model_column(rest, actual):
        models, rest = model_labels(rest[column]), rest.drop(columns=column)
        cases = paired_cases(models, actual, rest)
        if len(models.categories) * len(choice.models) > MAX_MODELS:
            raise Refusal(f"{column!r} names over {MAX_MODELS} models. Keep the rows of fewer.")
        places = np.full((len(models.categories), cases.max() + 1), -1)
        places[models.codes, cases] = np.arange(len(cases))
        first = np.unique(cases, return_index=True)[1]
        parts = {models.categories[at] or "(blank)": places[at] for at in pd.unique(models.codes)}
        if np.isnan(values[models == ""]).all():  # a footnote names no model
            parts.pop("(blank)", None)
        columns = {name: np.append(each, np.nan) for name, each in columns.items()}  # for row -1
        data.actual, data.rest = actual[first], rest.iloc[first]
        data.notes.append(f"Each value of {column!r} is scored as a model.")
    for prefix, rows in parts.items():
        for model, point in choice.models.items():
            name = prefix if prefix and len(choice.models) == 1 else f"{prefix} {model}".strip()
            data.models[name] = columns[point][rows] if point else np.full_like(data.actual, np.nan)
            data.labels[name] = labels[rows]
            own = choice.bounds.get(model, {})
            data.bounds[name] = {bound: columns[column][rows] for column, bound in own.items()}
    return data
