"""The private key, which holds an assignment between `assign` and `grade`."""

import hashlib
import math
import re
import tomllib
from contextlib import chdir
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution.observing import observe
from regmetrics_lessons.practice import bank
from regmetrics_lessons.practice.choices import ChoiceTask
from regmetrics_lessons.practice.tasks import PRACTICE_SEED, NumberTask, Task

from .assignment import FORMAT, Assignment, Version, course_task, version_seeds


def key(assignment: Assignment) -> str:
    stored: dict[str, Any] = {
        "format": FORMAT,
        "release": version("regmetrics-lessons"),
        "name": assignment.name,
        "id": assignment.id,
        "seed": assignment.seed,
        "per_student": assignment.per_student,
        "data": [path.name for path in assignment.data],
    }
    if assignment.task_file:
        stored["task_file"] = assignment.task_file.name
    tables = [
        {
            "name": name,
            "points": assignment.points[name],
            "draws": " ".join(str(one.problem.attempt) for one in versions),
            "fingerprint": fingerprint_of_all(versions),
        }
        for name, versions in assignment.versions.items()
    ]
    warning = "# Keep this file private: its seed gives every answer. You may change the points.\n"
    # One by one, so that each task is a table of its own, which is easy to edit or delete.
    return "\n[[tasks]]\n".join([warning + tomli_w.dumps(stored), *map(tomli_w.dumps, tables)])


def fingerprint_of_all(versions: list[Version]) -> str:
    first, *others = (fingerprint(*one) for one in versions)
    return hashlib.sha256(" ".join([first, *others]).encode()).hexdigest()[:12] if others else first


def fingerprint(task: Task, seed: int | str) -> str:
    """Changes with a task's numbers, hidden inputs or right answer, but not with its wording."""
    problem = task.problem(seed)
    values = [value for call in problem.request["calls"] for _, value in call]
    words = re.findall(r"\b\d+", problem.prompt + " " + re.sub("#.*", "", problem.starter))
    if task.kind == "function":
        values += problem.key.expected
    elif isinstance(task, NumberTask):
        values += [problem.key[0], task.decimals]
    elif isinstance(task, ChoiceTask):
        words += [f"{task.all_options.index(o)} {o.right}" for o in problem.key.values()]
    elif task.kind == "written":
        words = []
    else:  # its rules are code, so see what they make of some answers
        y = np.asarray(problem.key["y_true"], dtype=float)
        tries = [y, y + 1, y * 2, y[::-1], y * 0 + y.mean(), y + (-1) ** np.arange(len(y)) * 7]
        words += [str(task.judge(observe(one, problem.request), seed).mistake) for one in tries]
    # Through asinh, large and small numbers alike keep about seven digits. It also moves round
    # numbers such as 0.5 off the points where the last bit could change how they are rounded.
    words += [f"{math.asinh(x):z.7f}" for value in values for x in np.ravel(value).tolist()]
    return hashlib.sha256(" ".join([task.kind, *words]).encode()).hexdigest()[:12]


class Fields:
    """One table of a key, which a teacher may have edited."""

    def __init__(self, table: Any, path: Path) -> None:
        self.table, self.path = table if isinstance(table, dict) else {}, path

    def get(self, name: str, kind: Any) -> Any:
        value = self.table.get(name)
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
            raise InputError(f'In {self.path}, "{name}" is missing or is the wrong kind of value.')
        return value


def load(path: Path) -> Assignment:
    """Read a key, and make sure that its tasks are still the ones that were handed out."""
    if path.is_dir() or path.suffix.lower() in (".ipynb", ".zip"):
        raise InputError(f"{path} is not a key. First give the .toml file that `assign` wrote.")
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not TOML saved as UTF-8: {error}") from None
    if (format_ := Fields(stored, path).get("format", int)) > FORMAT:
        raise InputError(f"{path} was made by a later release. Upgrade regmetrics-lessons.")
    if format_ == 1:
        stored = from_format_1(stored, path)
    folder = path.parent.resolve()
    with chdir(folder):  # a teacher's tasks open their data by its name
        return from_fields(Fields(stored, path), folder)


def from_format_1(stored: dict[str, Any], path: Path) -> dict[str, Any]:
    """It has no data files, and one draw of each task."""
    tasks = [Fields(table, path) for table in Fields(stored, path).get("tasks", list)]
    tables = [task.table | {"draws": str(task.get("draw", int))} for task in tasks]
    return stored | {"per_student": False, "data": [], "tasks": tables}


def from_fields(stored: Fields, folder: Path) -> Assignment:
    data = [folder / str(name) for name in stored.get("data", list)]
    if missing := [file for file in data if not file.is_file()]:
        raise InputError(f"The assignment's data file {missing[0]} is missing. Put it back.")
    task_file = folder / stored.get("task_file", str) if "task_file" in stored.table else None
    own = {task.name: task for task in bank.from_file(task_file)} if task_file else {}
    seed, path = stored.get("seed", int), stored.path
    versions, points = {}, {}
    for entry in (Fields(table, path) for table in stored.get("tasks", list)):
        name = entry.get("name", str)
        if name in points or seed == PRACTICE_SEED:
            raise InputError(f'{path} lists "{name}" twice, or has lost its seed.')
        points[name] = entry.get("points", int | float)
        if not 0 <= points[name] < math.inf:
            raise InputError(f'In {path}, the points for "{name}" must be 0 or more.')
        source = task_file if name in own else None
        versions[name] = as_handed_out(own.get(name) or course_task(name), entry, stored, source)
    if not sum(points.values()):
        raise InputError(f"{path} has no task that is worth any points.")
    name, id_ = stored.get("name", str), stored.get("id", str)
    per_student, format_ = stored.get("per_student", bool), stored.get("format", int)
    return Assignment(name, id_, seed, versions, points, task_file, data, per_student, format_)


def as_handed_out(task: Task, entry: Fields, stored: Fields, source: Path | None) -> list[Version]:
    """The task's versions. `source` is the teacher's file, unless the task is the course's."""
    draws = map(int, re.findall(r"\d+", entry.get("draws", str)))
    each_seed = version_seeds(task, stored.get("seed", int), stored.get("per_student", bool))
    pairs = zip(draws, each_seed, strict=False)
    versions = [Version(replace(task, attempt=draw), seed) for draw, seed in pairs]
    if not versions or fingerprint_of_all(versions) != entry.get("fingerprint", str):
        origin = source or f"regmetrics-lessons {stored.get('release', str)}"
        raise InputError(
            f'"{task.name}" is no longer the task that was handed out, so nothing was graded. Go '
            f"back to the seed, the data and the {origin} that made {stored.path}, or delete the "
            "task there."
        )
    return versions
