"""The chosen columns as numbers, row by row, with notes on what was left out."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.metrics import Array

from ..options import Options
from ..reading import names
from ..reading.files import Source
from .columns import MAX_MODELS, ChosenColumns, choose_columns
from .groups import asked_groups, mixed_groups
from .layout import COPIES, Layout, find_layout
from .long_table import model_column, model_labels, paired_cases
from .not_data import Caution, ask_about_zeros
from .profile import Profile
from .rows import TableRows, rows_to_score, without_training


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
    cautions: list[Caution]
    by: dict[str, pd.Categorical] = field(default_factory=dict)
    layout: Layout = Layout([], None, [])


def choose_predictions(sources: list[Source], options: Options) -> Predictions:
    profiles = [Profile(source, options) for source in sources]
    ids = [table.named(options.on, "on").name for table in profiles if options.on is not None]
    choice = choose_columns(profiles[0], profiles[-1], ids, options)
    cautions: list[Caution] = []
    rows = rows_to_score(sources, ids, choice, options, cautions)
    rows = without_training(rows, options, cautions)
    name = " and ".join(source.name for source in sources)
    data = arranged(name, choice, rows, ids[0] if ids else "row", cautions)
    data.notes[:0] = [note for source in sources for note in source.notes]
    if np.isnan(data.actual).all():
        raise Refusal(f"No row of {name} has both an actual value and a prediction.")
    ask_about_zeros(choice.actual, data.actual, data.models, options)

    data.layout = find_layout(data.rest, data.actual, list(data.models.values()))
    if any(clue.name == COPIES for clue in data.layout.clues):
        said = (
            "Some rows repeat others exactly, and each copy counts in the scores. Check any join."
        )
        cautions.append(Caution("some rows are copies of others", said))
    data.by = asked_groups(data.rest, data.layout, profiles[0])
    unasked = data.rest.drop(columns=list(data.by), errors="ignore")
    for column, labels in mixed_groups(unasked, data.actual, options):
        data.by[column] = labels
        mixed = f"scores mix every {column!r} ({listed(labels.categories, 4)})"
        said = f"The overall {mixed}, so each is also scored on its own."
        cautions.append(Caution(f"these {mixed}", said))
    return data


def arranged(
    source: str, choice: ChosenColumns, table: TableRows, label_name: str, cautions: list[Caution]
) -> Predictions:
    """One row for each case. A long table has a row for each case and model, so it is spread."""
    values, labels = table.values, table.rest.index.to_numpy()
    rest = table.rest.reset_index(drop=True)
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
        if (places >= 0).sum(axis=1).max() < 0.75 * len(first):
            said = "Rows are paired by their actual values, so give every model the very same ones."
            cautions.append(Caution("many rows have no match in another model", said))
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
