"""The assignment in Canvas: its title, its points and its class list."""

import re
from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path

from regmetrics_lessons.display import InputError, listed

from .record import Record
from .sheets import from_csv, to_number


@dataclass
class Canvas:
    """An assignment in Canvas, which stores a score as it is, whatever it was out of."""

    title: str
    maximum: float
    names: dict[str, str] = field(default_factory=dict)  # by id, if there was an export


def canvas_for(record: Record, options: Namespace) -> Canvas:
    """The maximum comes from an option or the last run. It has no default."""
    last = Canvas(**record.canvas) if record.canvas else None
    title = options.canvas or (last.title if last else record.name)
    if options.canvas_export:
        return canvas_from_export(options.canvas_export, title)
    if last and title in (last.title, last.title.rpartition(" (")[0]):
        return Canvas(last.title, options.canvas_points or last.maximum, last.names)
    if options.canvas_points:
        return Canvas(title, options.canvas_points)
    raise InputError(
        f"How many points is {title!r} worth in Canvas? Scores must be scaled to that. Add "
        "--canvas-export with the gradebook that Canvas exports, or as in --canvas-points 100."
    )


def canvas_from_export(path: Path, title: str) -> Canvas:
    header, *rows = ([" ".join(cell.split()) for cell in row] for row in from_csv(path))
    names = [name.casefold() for name in header]
    possible = [row for row in rows if "points possible" in map(str.casefold, row)]
    if not (possible and "id" in names):
        raise InputError(
            f"{path} is not an export of a Canvas gradebook: it needs a column ID and a row "
            "Points Possible. In Canvas, choose Grades, then Export."
        )
    column = assignment_column(path, header, title)
    maximum = points_possible(path, column, possible[0][header.index(column)])
    named = [at for at, name in enumerate(names) if name in ("student", "lastname", "firstname")]
    people = {}
    for row in rows:
        if id_ := row[names.index("id")].partition(".")[0]:
            people[id_] = ", ".join(row[at] for at in named)
    return Canvas(column, maximum, people)


def assignment_column(path: Path, header: list[str], title: str) -> str:
    """Canvas heads it with the title and a number: "Homework 1 (4711)"."""
    titles = {name: match[1] for name in header if (match := re.fullmatch(r"(.*) \(\d+\)", name))}
    found = [name for name in titles if title.casefold() in map(str.casefold, (name, titles[name]))]
    if len(found) != 1:
        raise InputError(
            f"{title!r} is not the title of one assignment in {path}. "
            f"Give one of these after --canvas: {listed(found or list(titles), 40)}."
        )
    return found[0]


def points_possible(path: Path, column: str, text: str) -> float:
    """Canvas writes two decimals, with the separators of the teacher's language."""
    maximum = to_number(re.sub(r"[.,\s](?=\d{3}[.,]\d\d$)", "", text))
    if not maximum > 0 or re.search(r"[.,]\d{3}$", text):
        raise InputError(
            f"In {path}, {column!r} is worth {text!r} points. Set its points in Canvas, "
            "and export again."
        )
    return maximum
