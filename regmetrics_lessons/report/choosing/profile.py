"""What a table's columns look like, by their names and by a sample of their values."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.metrics import Array

from ..options import Options
from ..reading import names
from ..reading.cells import as_floats, reads_as_number, usual_mark
from ..reading.files import Source

PROFILED_ROWS = 2000


class Column:
    """`values` come from rows all through the table. They are NaN in a column of text."""

    def __init__(self, name: str, values: Array) -> None:
        self.name, self.values, self.known = name, values, values[np.isfinite(values)]
        self.role, self.subject = names.role(name), names.subject(name)
        self.words = set(names.words(name))
        # "Naive (last month)" does. So does forest_area, which is why the values must agree.
        self.sounds_like_a_model = names.plain(name) != "model" and self.words & names.MODEL_WORDS

    def is_derived(self, target: "Column | None" = None) -> bool:
        """Whether it is about the values, as prediction_error is. The target's words are exempt."""
        return bool(names.DERIVED & (self.words - target.words if target else self.words))

    def counts_rows(self) -> bool:
        values, steps = self.known, np.diff(self.known)
        if self.role == "predicted" or len(values) < 2 or (values % 1).any():
            return False
        if self.role:  # Obs may have gaps, where rows were held out
            rises = (steps > 0).all() and values[0] <= len(values)
            return bool(rises and self.words & names.ROW_NUMBERS)
        return values[0] in (0, 1) and bool((steps == 1).all())

    @cached_property
    def size(self) -> float:
        return typical_size(self.known)

    @cached_property
    def spread(self) -> float:
        """The distance that a constant guess would have."""
        return typical_size(self.known - np.median(self.known)) if len(self.known) else 0

    def distance_to(self, other: "Column") -> float:
        return typical_size(self.values - other.values)

    def is_copy_of(self, other: "Column") -> bool:
        return self.distance_to(other) <= 1e-12 * other.size < np.inf

    def is_on_scale_of(self, target: "Column") -> bool:
        return self.distance_to(target) <= max(3 * target.spread, 0.6 * target.size)


class Profile:
    def __init__(self, source: Source, options: Options) -> None:
        self.source, self.options = source, options
        sample = source.frame.iloc[:: len(source.frame) // PROFILED_ROWS + 1]
        self.numeric = {name: cells for name, cells in sample.items() if holds_numbers(name, cells)}
        mark = options.decimal or usual_mark(self.numeric.values()) or "."
        blank = np.full(len(sample), np.nan)
        self.columns = {
            name: Column(name, as_floats(cells, mark) if name in self.numeric else blank)
            for name, cells in sample.items()
        }

    def named(self, name: str, option: str) -> Column:
        """The column that the user named, in any letter case, or counted from 1."""
        if name in self.columns:
            return self.columns[name]
        found = [column for column in self.columns.values() if names.same_name(column.name, name)]
        if not found and name.isdecimal() and 0 < int(name) <= len(self.columns):
            return list(self.columns.values())[int(name) - 1]
        if len(found) != 1:
            raise self.ask(f"There is no single column called {name!r}", option)
        return found[0]

    def ask(self, problem: str, *options: str) -> Refusal:
        source = self.source
        value = "COLUMN" if source.has_header else "POSITION"
        how = " and ".join(self.options.spelled(option, value) for option in options)
        there = f"The columns are {listed(list(self.columns), 30)}."
        if not source.has_header:
            there = f"It has no header, so count its columns from 1 to {len(self.columns)}."
        return Refusal(f"{problem} in {source.name}. Pass {how}.\n{there}")

    def candidates(self, ids: Collection[str]) -> list[Column]:
        """The number columns that have a name, and do more than label or count the rows."""
        return [
            column
            for name, column in self.columns.items()
            if name in self.numeric and name not in ids and not column.counts_rows()
            if not name.startswith(("(column ", "Unnamed: "))
            if column.role == "predicted" or not np.isnan(column.values).all()
        ]


def holds_numbers(name: str, cells: pd.Series) -> bool:
    """A column called just "actual" counts as one, so that its text is reported as an error."""
    if cells.dtype.kind in "fiu" or name.casefold() in names.ACTUAL | names.PREDICTED:
        return True
    filled = cells.dropna().head(50)
    return sum(map(reads_as_number, filled)) >= (1 if names.role(name) else max(len(filled) / 2, 1))


def typical_size(values: Array) -> float:
    """The mean size, with the largest twentieth cut down so that bad records cannot decide it."""
    sizes = np.abs(values[np.isfinite(values)])
    return float(sizes.clip(max=np.quantile(sizes, 0.95)).mean()) if len(sizes) else np.inf


def names_of(columns: list[Column]) -> list[str]:
    return [column.name for column in columns]
