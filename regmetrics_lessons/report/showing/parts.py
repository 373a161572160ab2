"""What a result displays: paragraphs, tables and pictures, as HTML and as text."""

import importlib
import textwrap
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from regmetrics_lessons.display import Table, line_width, printable, render


class SmallPrint(NamedTuple):
    small_print: str


class Pictures(NamedTuple):
    draw: Callable[[], list[str]]  # called only for HTML
    caption: str = ""


class Section(NamedTuple):
    title: str
    parts: list["Part"]
    folded: bool = False


Part: TypeAlias = str | SmallPrint | Table | Pictures | Section


class Shown:
    """Displays its `parts()` in a notebook and in a terminal."""

    def parts(self) -> Iterable[Part]:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return str(render("result.html", parts=self.parts(), printable=printable, title=None))

    def __repr__(self) -> str:
        return "\n\n".join(paragraphs(self.parts()))


def paragraphs(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Section):
            if body := list(paragraphs(part.parts)):
                yield from [f"{printable(part.title)}\n{'-' * len(part.title)}", *body]
        elif isinstance(part, Table):
            yield str(part)
        elif not isinstance(part, Pictures):
            words = printable(part.small_print if isinstance(part, SmallPrint) else part)
            yield textwrap.fill(words, min(line_width(), 100), break_on_hyphens=False)


def plots() -> Any:
    """Imported only when a picture is drawn, so that text never waits for matplotlib."""
    return importlib.import_module("regmetrics_lessons.report.plots")
