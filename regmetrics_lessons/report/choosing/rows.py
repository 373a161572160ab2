"""The rows to score: from one table or two, and without those that a model was trained on."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal, counted, listed
from regmetrics_lessons.metrics import Array

from ..options import Options
from ..reading import names
from ..reading.cells import as_labels
from ..reading.files import Source
from .columns import ChosenColumns
from .not_data import Caution, data_rows


class TableRows(NamedTuple):
    values: Array  # the actual values first, then each column of predictions
    rest: pd.DataFrame  # the other columns, by each row's number or id


def rows_to_score(
    sources: list[Source],
    ids: list[str],
    choice: ChosenColumns,
    options: Options,
    cautions: list[Caution],
) -> TableRows:
    """`ids` names the column that joins each table, if there are two."""
    left, right = sources[0], sources[-1]
    if not ids:
        return TableRows(*data_rows(left, [choice.actual, *choice.predicted()], options, cautions))
    truth, rest = data_rows(left, [choice.actual], options, cautions)
    values, theirs = data_rows(right, choice.predicted(), options, cautions)
    labels = as_labels(rest[ids[0]]).astype(object)
    places = match_ids(left, labels, right, theirs[ids[1]], cautions)
    values = np.where(places[:, None] >= 0, values[places], np.nan)
    return TableRows(np.column_stack([truth, values]), rest.set_axis(labels))


def match_ids(
    left: Source, left_ids: np.ndarray, right: Source, right_ids: pd.Series, cautions: list[Caution]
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
            which = f"{len(lone):,} ({listed(lone, 5)})"
            said = f"Unmatched ids, found only in {table.name} and left out: {which}."
            cautions.append(Caution("some ids are in one file only", said))
    return places


def without_training(rows: TableRows, options: Options, cautions: list[Caution]) -> TableRows:
    """Training rows flatter the model that memorises them. Asking for their groups keeps them."""
    for column, cells in rows.rest.items():
        trained = training_rows(column, cells)
        if trained.any() and not any(names.same_name(column, name) for name in options.by):
            said = (
                f"{counted(trained.sum(), 'row')} that {column!r} marks as training data are left "
                f"out, since the models have seen them. To score them too, pass "
                f"{options.spelled('by', column)}."
            )
            cautions.append(Caution("training rows are left out", said))
            return TableRows(rows.values[~trained], rows.rest[~trained])
    return rows


def training_rows(column: str, cells: pd.Series) -> np.ndarray:
    """Those labelled `train` beside `test`, or flagged as in `is_train`. None unless both are."""
    none = np.zeros(len(cells), dtype=bool)
    if cells.head(1000).astype(str).nunique() > 5:
        return none
    labels, flag = as_labels(cells), names.part_of_split(column)
    parts = [names.part_of_split(label) for label in labels.categories]
    if flag:
        other = "test" if flag == "train" else "train"
        meanings = dict.fromkeys(["true", "1", "yes"], flag)
        meanings |= dict.fromkeys(["false", "0", "no"], other)
        parts = [meanings.get(label.casefold()) for label in labels.categories]
    return (np.array(parts) == "train")[labels.codes] if {"train", "test"} <= {*parts} else none
