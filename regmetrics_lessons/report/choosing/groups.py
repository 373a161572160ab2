"""The groups to score apart: those asked for, and those that would mislead if only pooled."""

from collections.abc import Iterator

import pandas as pd

from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.metrics import Array

from ..options import Options
from ..reading import names
from ..reading.cells import as_labels
from .layout import Layout, codes_of
from .long_table import repeats_the_cases
from .profile import PROFILED_ROWS, Profile

MOST_KINDS = 12


def asked_groups(rest: pd.DataFrame, layout: Layout, table: Profile) -> dict[str, pd.Categorical]:
    groups = {}
    times = next((clue.codes for clue in layout.clues if clue.name == "ds"), None)
    for name in table.options.by:
        is_horizon = names.same_name(name, "horizon") and name not in rest and "cutoff" in rest
        if is_horizon and times is not None:  # the first step after each cutoff, the second...
            runs = codes_of(*(rest[c].to_numpy() for c in ["cutoff", *layout.series_columns]))
            groups[name] = as_labels(pd.Series(times).groupby(runs).rank(method="dense"))
        elif (column := table.named(name, "by").name) in rest:
            groups[column] = as_labels(rest[column])
        else:
            raise Refusal(f"{column!r} is being scored, so it cannot also name the groups.")
    return groups


def mixed_groups(
    rest: pd.DataFrame, actual: Array, options: Options
) -> Iterator[tuple[str, pd.Categorical]]:
    """Training and test rows, the same cases under several settings, or unlike quantities."""
    for column, cells in rest.items():
        name = names.plain(column)
        if name in names.TARGET_NAMES and cells.dtype.kind == "O" and cells.nunique() > 1:
            raise Refusal(
                f"The column {column!r} names several targets ({listed(cells.dropna().unique(), 4)}"
                "), and scores that mix units mean nothing.\nKeep the rows of one. Or, if they "
                f"share a unit, pass {options.spelled('by', column)}."
            )
        is_named = name in names.SPLITS | names.MODEL_NAMES and 1 < cells.nunique() <= MOST_KINDS
        is_unlike = name not in names.SERIES and lie_apart(cells, actual)
        if is_named or is_unlike or repeats_the_cases(cells, actual):
            yield column, as_labels(cells)


def lie_apart(cells: pd.Series, actual: Array) -> bool:
    """Whether a few labels split the actual values by a wide gap, as different units would."""
    if cells.dtype.kind != "O":
        return False
    sample = slice(None, None, len(actual) // PROFILED_ROWS + 1)
    kinds = pd.Series(actual[sample]).groupby(as_labels(cells.iloc[sample]), observed=True)
    if kinds.ngroups > MOST_KINDS:
        return False
    spans = kinds.agg(["min", "max", "count"]).query("count >= 3").sort_values("min")
    gaps = spans["min"] - spans["max"].cummax().shift()
    return bool((gaps > (spans["max"] - spans["min"]).shift()).any())
