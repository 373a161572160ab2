"""Where the header of a table is, and what it calls the columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pandas as pd

from regmetrics_lessons.display import Refusal

from ..options import Options
from .cells import as_text, reads_as_number
from .names import role, same_name

MAX_COLUMNS, SAMPLE_ROWS = 20_000, 100
NumberedRow = tuple[int, list[Any]]  # its number, and its cells


def first_rows(rows: Iterable[list[Any]]) -> list[NumberedRow]:
    filled = ((number, cells) for number, cells in enumerate(rows, 1) if any(map(as_text, cells)))
    return [(number, cells[: MAX_COLUMNS + 1]) for number, cells in islice(filled, SAMPLE_ROWS)]


class Likeness(NamedTuple):
    """How much a row looks like a header. The fields are compared in this order."""

    known_names: int = -1
    has_numbers_below: bool = False
    rows_as_wide: int = 0


def find_header(sample: list[NumberedRow], options: Options) -> tuple[Likeness, int]:
    """The likeliest row, by its place in the sample."""
    widths = Counter(len(cells) for _, cells in sample)
    rows = [[text for cell in cells if (text := as_text(cell)[:200])] for _, cells in sample]
    best, place, rows_of_data = Likeness(), 0, 0
    for at, (texts, below) in enumerate(pairwise([*rows, []])):
        cells, numbers = sample[at][1], sum(map(reads_as_number, texts))
        if numbers > 1 and (best.known_names > 0 or best.has_numbers_below):
            rows_of_data += 1
            if rows_of_data > 3:
                break
            if best.known_names:
                continue
        known = known_names(texts, options)
        likeness = Likeness(known, any(map(reads_as_number, below)), widths[len(cells)])
        is_under_a_title = likeness == best and not (rows_of_data or numbers)
        is_repeat = at > place and texts == rows[place]
        if len(texts) > 1 and not is_repeat and (likeness > best or is_under_a_title):
            best, place = likeness, at
    return best, place


def known_names(texts: list[str], options: Options) -> int:
    asked = {name for name in (options.actual, options.on, *options.predicted) if name}
    asked -= {str(position) for position in range(1, len(texts) + 1)}
    found = {name for name in asked if any(same_name(name, text) for text in texts)}
    return len(found | set(map(role, texts)) - {None})


def header_of(name: str, sample: list[NumberedRow], options: Options) -> tuple[int, list[Any]]:
    """The number of the last row before the data, and the names. None stands for no name."""
    if not sample:
        raise Refusal(f"{name} is empty. It needs column names, and numbers under them.")
    likeness, at = find_header(sample, options)
    start, header = sample[at]
    if len(header) > MAX_COLUMNS:
        raise Refusal(f"{name} has over {MAX_COLUMNS:,} columns. Save only those to be scored.")
    body = [cells for _, cells in sample[at + 1 :]]
    if likeness.known_names < 1 and is_data(header, body):
        return start - 1, [None] * len(header)
    if has_row_numbers_from_r(header, body):
        return start, ["", *header]
    return start, with_row_above(header, sample[at - 1][1] if at else [])


def is_data(row: list[Any], body: list[list[Any]]) -> bool:
    """Whether it has numbers where the next row does. pandas names columns 0, 1, 2 and so on."""
    kinds, texts = list(map(reads_as_number, row)), list(filter(None, map(as_text, row)))
    is_like_next = not body or kinds == list(map(reads_as_number, body[0]))
    return any(kinds) and is_like_next and texts != list(map(str, range(len(texts))))


def has_row_numbers_from_r(header: list[Any], body: list[list[Any]]) -> bool:
    """R gives that column no cell in the header."""
    return len(body) > 2 and all(
        len(cells) == len(header) + 1 and as_text(cells[-1]) and cells[0] == str(count)
        for count, cells in enumerate(body, start=1)
    )


def with_row_above(header: list[Any], above: list[Any]) -> list[Any]:
    """Where names repeat, the row above may tell them apart: "Pears actual"."""
    texts, tops = (pd.Series(map(as_text, row), dtype=object) for row in (header, above))
    repeats = texts[texts != ""].duplicated().any()
    if not repeats or len(tops) != len(texts) or tops[tops != ""].nunique() < 2:
        return header
    return list(tops.mask(tops == "").ffill().fillna("") + " " + texts)  # cells may be merged


def distinct(header: Sequence[Any]) -> list[str]:
    """Give every column a name of its own."""
    seen: Counter[str] = Counter()
    names: dict[str, None] = {}
    for at, cell in enumerate(header, start=1):
        name = base = as_text(cell) or f"(column {at})"
        while name in names:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        names[name] = None
    return list(names)
