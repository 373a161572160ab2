"""Numbers that several tasks draw in the same way: a few rows to do by hand, or real rows."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .seeded_numbers import Draw, Values, pair

FILES = Path(__file__).parents[1] / "datasets" / "files"
# These files hold predictions for the test rows of another, in which this column is the actual one.
HELD_OUT = {"house_predictions": ("houses", "price"), "bike_predictions": ("bikes", "rentals")}
IMPORT_TABLE = "from regmetrics_lessons.practice.given_rows import table\n"


def by_hand(rows: int) -> Callable[[Draw], Values]:
    """Round actual values, and small misses on both sides."""
    return lambda draw: pair(
        draw.wholes(rows, 20, 90, 5), draw.wholes(rows, 1, 14) * draw.signs(rows)
    )


def table(name: str) -> np.ndarray:
    """A dataset without pandas, to change as you like. `table("wind")["newark"]` is a column."""
    return read_table(name).copy()


@cache
def read_table(name: str) -> np.ndarray:
    columns = read_columns(name)
    if name in HELD_OUT:
        source, actual = HELD_OUT[name]
        features = read_columns(source)
        held_out = features.pop("split") == "test"
        test = {key: column[held_out] for key, column in features.items()}
        columns = {"actual": test.pop(actual)} | columns | test
    kinds = [(key, column.dtype) for key, column in columns.items()]
    return np.asarray(np.rec.fromarrays(list(columns.values()), dtype=kinds))


def read_columns(name: str) -> dict[str, np.ndarray]:
    """The first row of values says whether a column holds numbers, True and False, or text."""
    lines = (FILES / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    names, first = np.loadtxt(lines[:2], str, delimiter=",", quotechar='"', ndmin=2).tolist()
    kinds = [float if text.lstrip("-").replace(".", "", 1).isdigit() else "U40" for text in first]
    rows = np.loadtxt(lines[1:], list(zip(names, kinds, strict=True)), delimiter=",", quotechar='"')
    return {
        name: rows[name] == "True" if text in ("True", "False") else rows[name]
        for name, text in zip(names, first, strict=True)
    }


def given_columns(dataset: str, rows: str, **columns: str) -> dict[str, Any]:
    """A task's `given` and `plain_given`: some rows, such as "[{start}:]", and their columns."""
    with_pandas = [f"rows = datasets.{dataset}().iloc{rows}"]
    plain = [IMPORT_TABLE, f'rows = table("{dataset}"){rows}']
    for name, column in columns.items():
        with_pandas.append(f'{name} = np.array(rows["{column}"], dtype=float)')
        plain.append(f'{name} = rows["{column}"]')
    return {"given": "\n".join(with_pandas), "plain_given": "\n".join(plain)}


def real(dataset: str, **columns: str) -> dict[str, Any]:
    """A task's `draw` and given code for some of a dataset's rows, with a variable for each column.

    The rows are evenly spaced, because neighbours in these tables are alike.
    """

    def draw_rows(draw: Draw) -> Values:
        start, step = draw.whole(0, 99), draw.whole(3, 7)
        rows = read_table(dataset)[start::step]
        arrays = {name: np.array(rows[column], dtype=float) for name, column in columns.items()}
        return {"start": start, "step": step, "count": len(rows)} | arrays

    rows = "[{start}::{step}]  # {count} of the rows"
    return {"draw": draw_rows} | given_columns(dataset, rows, **columns)
