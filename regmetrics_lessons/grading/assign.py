"""Make an assignment: choose its tasks, try them in the real grader, and write its files."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import chdir, closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from regmetrics_lessons.display import InputError, unknown
from regmetrics_lessons.execution import confinement
from regmetrics_lessons.execution.notebook import Cell
from regmetrics_lessons.execution.run import Run
from regmetrics_lessons.execution.workers import Worker
from regmetrics_lessons.practice import bank
from regmetrics_lessons.practice.notebook_cells import IMPORTS
from regmetrics_lessons.practice.tasks import Task
from regmetrics_lessons.practice.written import course_questions

from . import notebooks
from .assignment import FIRST_COLUMNS, LAST_COLUMNS, Assignment, Version, course_task, version_seeds
from .keys import key, load
from .marking import mark
from .result import Result
from .submissions import Submission

MOST_DATA = 50 * 10**6
TRIAL_SECONDS = 10
TAKEN = {*FIRST_COLUMNS, *LAST_COLUMNS, "own_notes", "homework"}


@contextmanager
def in_data_folder(data: Sequence[Path]) -> Iterator[None]:
    """Work in a folder that holds the data files and nothing else, as the grader will."""
    if sum(file.stat().st_size for file in data) > MOST_DATA:
        raise InputError(
            f"The data files come to more than {MOST_DATA // 10**6} MB. Use fewer rows."
        )
    if len({file.name.casefold() for file in data}) < len(data):
        raise InputError("Two data files have the same name. Rename one.")
    with TemporaryDirectory(prefix="regmetrics-") as folder:
        for file in data:
            shutil.copyfile(file, Path(folder, file.name))
        with chdir(folder):
            yield


def choose_tasks(
    lessons: str,
    names: str,
    task_file: Path | None,
    written: bool = False,
    data: Sequence[Path] = (),
) -> list[Task]:
    """The tasks that `--lessons`, `--tasks`, `--task-file` and `--written` ask for, each once."""
    own = own_tasks(task_file, data) if task_file else {}
    tasks = bank.in_lessons(lessons)
    tasks += [own.get(name) or course_task(name) for name in names.replace(",", " ").split()]
    if written:
        covered = {task.lesson for task in tasks if task.name not in own}
        if not covered:
            raise InputError("--written adds each lesson's question. Give --lessons too.")
        tasks += [task for task in course_questions().values() if task.lesson in covered]
    chosen = []
    for task in [*tasks, *own.values()]:
        if about := getattr(task, "about", ""):  # the task whose numbers it asks to explain
            chosen.append(own.get(about) or course_task(about))
        chosen.append(task)
    if not chosen:
        raise InputError("Say which tasks to set, as in --lessons 1-5 or --tasks mae,rmse.")
    return list(dict.fromkeys(chosen))


def own_tasks(task_file: Path, data: Sequence[Path]) -> dict[str, Task]:
    task_file = task_file.resolve()
    try:
        with in_data_folder(data):
            tasks = bank.from_file(task_file)
    except InputError as error:
        if isinstance(error.__cause__, FileNotFoundError) and task_file.is_file():
            raise InputError(f"{error}. Give that file with --data, and open it by name.") from None
        raise
    for task in tasks:
        # Only when assigning: a stored assignment keeps its own task if the course gains the name.
        if task.name in bank.TASKS or task.name in course_questions():
            raise InputError(f'The course has a task called "{task.name}". Rename yours.')
        if task.name in TAKEN or task.name.endswith("_comment"):
            raise InputError(f'The gradebook or the handout uses "{task.name}". Rename the task.')
    return {task.name: task for task in tasks}


def listing(tasks: list[Task]) -> str:
    everything = [*bank.TASKS.values(), *course_questions().values()]
    tasks = tasks or sorted(everything, key=lambda task: task.lesson)
    width = max(len(task.name) for task in tasks)
    return "\n".join(f"{t.lesson:02}  {t.name:{width}}  {t.kind:9}  {t.title}" for t in tasks)


def points_for(tasks: list[Task], weights: str) -> dict[str, float]:
    """`weights` is as "mae=2,rmse=0.5"."""
    points: dict[str, float] = dict.fromkeys((task.name for task in tasks), 1)
    for part in weights.replace(",", " ").split():
        if not (match := re.fullmatch(r"(\w+)=(\d+\.?\d*|\.\d+)", part)):
            raise InputError(f'Write points as in --points mae=2,rmse=0.5, not as "{part}".')
        if match[1] not in points:
            raise unknown("task in this assignment", match[1], points)
        points[match[1]] = int(match[2]) if match[2].isdigit() else float(match[2])
    if not sum(points.values()):
        raise InputError("No task would be worth any points. Change --points.")
    return points


def create(
    folder: Path,
    tasks: list[Task],
    weights: str,
    task_file: Path | None,
    data: Sequence[Path] = (),
    per_student: bool = False,
    trial: bool = True,
) -> list[Path]:
    """Write the handout, the key, the other private files and the data. Returns them so ordered."""
    name, seed = folder.resolve().name, 2**62 + secrets.randbits(62)
    copy = task_file and folder / f"{name}_tasks.py"
    versions = {
        t.name: [Version(t, one) for one in version_seeds(t, seed, per_student)] for t in tasks
    }
    points = points_for(tasks, weights)
    made = Assignment(
        name, secrets.token_hex(6), seed, versions, points, copy, [*data], per_student
    )
    with in_data_folder(data):
        files = {
            f"{name}.ipynb": notebooks.handout(made).encode(),
            f"{name}.toml": key(made).encode(),
            f"{name}_answers.ipynb": notebooks.filled_in(made, solved=True).encode(),
        }
    if task_file and copy:
        files[copy.name] = task_file.read_bytes()
    for file in data:
        if file.name in files:
            raise InputError(f"The assignment needs the name {file.name}. Rename the data file.")
    # A data file may be in the assignment's folder already.
    to_copy = [file for file in data if file.resolve() != (folder / file.name).resolve()]
    refuse_to_overwrite(*(folder / file for file in [*files, *(f.name for f in to_copy)]))
    if trial:
        with in_data_folder(data):
            write_new({Path(file): content for file, content in files.items()})
            try_out(load(Path(f"{name}.toml")))
    public = {folder / file.name: file.read_bytes() for file in to_copy}
    write_new(
        {folder / file: content for file, content in files.items()} | public,
        public=[folder / f"{name}.ipynb", *public],
    )
    return [folder / file for file in [*files, *(file.name for file in data)]]


def try_out(assignment: Assignment) -> None:
    """Refuse a task whose solution earns nothing, or whose starting code earns its points."""
    with closing(Worker("unconfined" if confinement.obstacle() else "confined")) as worker:

        def marked(solved: bool) -> Result:
            content = notebooks.filled_in(assignment, solved).encode()
            trial = Submission("trial", file="trial.ipynb", open=lambda: BytesIO(content))
            return mark(trial, assignment, worker, TRIAL_SECONDS)

        model, blank = marked(solved=True), marked(solved=False)
        for task in (task for task in assignment.tasks if task.kind != "written"):
            verdict = model.verdict(task.name)
            if not verdict:
                said = model.doubts if verdict is None else [verdict]
                details = [*(each.message for each in said), *model.notes[:1]]
                raise refusal(task, "its solution earns nothing", *details)
            if blank.verdict(task.name):
                raise refusal(task, "its starting code already earns the points")
            if len(assignment.versions[task.name]) > 1:
                try_every_version(assignment, task, worker)


def try_every_version(assignment: Assignment, task: Task, worker: Worker) -> None:
    """Run each version's solution, after the earlier tasks' functions, which it may call."""
    earlier = assignment.tasks[: assignment.tasks.index(task)]
    code = [
        IMPORTS,
        *(t.problem(assignment.seed).solution for t in earlier if t.kind == "function"),
    ]
    versions = assignment.versions[task.name]
    cells = [Cell("code", one) for one in [*code, *(one.problem.solution for one in versions)]]
    run = Run(cells, {task.name: {"calls": []}}, TRIAL_SECONDS, assignment.data)
    worker.run(run)
    records = {value.step.place[0]: value.record for value in run.values}
    for cell, version in enumerate(versions, len(code)):
        if not (verdict := version.judge(records.get(cell))):
            why = "its solution earns nothing with some students' numbers"
            raise refusal(task, why, verdict.message, f"\n\n{version.problem.solution}")


def refusal(task: Task, why: str, *details: str) -> InputError:
    return InputError(" ".join([f'"{task.name}" cannot be set: in the grader, {why}.', *details]))


def refuse_to_overwrite(*paths: Path) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise InputError(f"{path} is already there, and is kept. Move it, or change --out.")


def write_new(files: dict[Path, bytes], public: Sequence[Path] = ()) -> None:
    """Write all of the files or none. Those that are not public are for their owner alone."""
    refuse_to_overwrite(*files)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o666 if path in public else 0o600, exist_ok=False)
        path.write_bytes(content)
