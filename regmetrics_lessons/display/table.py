"""The one table, as HTML and as text."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .console import line_width
from .html import render
from .words import printable


class TableCell(NamedTuple):
    text: str
    link: str = ""
    best: bool = False


class Table:
    """The first column names the rows. `text_columns` go to the left, and numbers to the right."""

    def __init__(
        self,
        header: Sequence[str],
        rows: Iterable[Sequence[str | TableCell]],
        text_columns: Collection[int] = (0,),
    ) -> None:
        cells = [[c if isinstance(c, TableCell) else TableCell(c) for c in row] for row in rows]
        self.header = [printable(name) for name in header]
        self.rows = [[c._replace(text=printable(c.text)) for c in row] for row in cells]
        self.text_columns = text_columns

    def __html__(self) -> str:
        """A template calls this for `{{ table }}`."""
        return render("table.html", table=self)

    def __str__(self) -> str:
        """Columns that do not fit across the terminal go on in another table below."""
        texts = [self.header, *([cell.text for cell in row] for row in self.rows)]
        names, *columns = (
            padded(column, left=index in self.text_columns)
            for index, column in enumerate(zip(*texts, strict=True))
        )
        tables = [names]
        for column in columns:
            if tables[-1] is not names and len(f"{tables[-1][0]}  {column[0]}") > line_width():
                tables.append(names)
            tables[-1] = [f"{line}  {cell}" for line, cell in zip(tables[-1], column, strict=True)]
        return "\n\n".join("\n".join(line.rstrip() for line in table) for table in tables)


def padded(cells: Sequence[str], left: bool) -> list[str]:
    sizes = [sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in s) for s in cells]
    gaps = [" " * (max(sizes) - size) for size in sizes]
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]
