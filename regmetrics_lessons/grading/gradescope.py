"""A Gradescope autograder: the zip to upload, and the program that runs there."""

import json
import os
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution import confinement
from regmetrics_lessons.execution.probe import NotConfined
from regmetrics_lessons.execution.workers import Worker
from regmetrics_lessons.files.writing import zipped
from regmetrics_lessons.lessons import LESSONS

from .assignment import Assignment
from .keys import load
from .marking import mark
from .result import Result
from .submissions import Submission, find_submissions

KEY = Path("source/assignment.toml")
PINNED = [
    "numpy",
    "pandas",
    "matplotlib",
    "scikit-learn",
    "ipython",
    "psutil",
    "charset-normalizer",
]
UNPINNED = ["jinja2", "pygments", "tomli-w", "landlockpy>=0.2,<0.3", "pyseccomp>=0.1.2"]
# Gradescope unpacks the zip into source/, and copies run_autograder to the folder above it.
PREAMBLE = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
"""
SET_UP = f"""{PREAMBLE}
python3 -m pip install --quiet --target uv uv
export UV_PYTHON_INSTALL_DIR="$PWD/python"
uv/bin/uv venv --quiet --no-project --python {sys.version_info[0]}.{sys.version_info[1]} venv
export UV_COMPILE_BYTECODE="${{UV_COMPILE_BYTECODE:-1}}"
uv/bin/uv pip install --quiet --python venv -r source/requirements.txt
"""
RUN_AUTOGRADER = f"""{PREAMBLE}
# Where the kernel cannot confine it, a submission runs as the user nobody, and this keeps it out.
mkdir -p results
chmod -R go-rwx source results
chmod go+x source source/regmetrics_lessons
chmod -R go+rX source/regmetrics_lessons/{{{",".join(confinement.OPEN_SUBPACKAGES)}}}
export PATH="$PWD/venv/bin:$PATH" PYTHONPATH="$PWD/source"
exec python3 -P -m regmetrics_lessons.grading.gradescope
"""


def autograder(key: Path) -> bytes:
    """The zip carries this very package, and asks for the libraries that are installed here."""
    assignment = load(key)
    requirements = [*(f"{name}=={version(name)}" for name in PINNED), *UNPINNED]
    files: dict[str, str | bytes] = {
        "setup.sh": SET_UP,
        "run_autograder": RUN_AUTOGRADER,
        "requirements.txt": "\n".join(requirements) + "\n",
        "assignment.toml": key.read_bytes(),
    }
    for path in filter(None, [assignment.task_file, *assignment.data]):
        if path.name in files:
            raise InputError(f"Gradescope needs the name {path.name}. Rename the data file.")
        files[path.name] = path.read_bytes()
    for path in sorted(confinement.PACKAGE.rglob("*")):
        if path.is_file() and path.suffix not in (".pyc", ".ipynb"):
            files[path.relative_to(confinement.PACKAGE.parent).as_posix()] = path.read_bytes()
    return zipped(files, programs=["setup.sh", "run_autograder"])


def results_json(assignment: Assignment, results: list[Result]) -> dict[str, Any]:
    """Students see at once whether their file could be read, and their marks after the due date."""
    results.sort(key=lambda r: (r.score is None, r.submission.file != f"{assignment.name}.ipynb"))
    result, *others = results
    # A doubt about one task depends on its verdict, so it could be used to test answers early.
    lines = [f"Read {result.submission.file}.", *(d.message for d in result.doubts if not d.task)]
    if result.student_id:
        lines.append(f"Student id: {result.student_id}.")
    if others:
        lines.append(f"Not counted: {', '.join(other.submission.file for other in others)}.")
    if result.score is None:
        return {"score": 0, "output": "\n".join([*lines, "Put that right, and submit it again."])}
    tests = []
    for number, task in enumerate(assignment.tasks, 1):
        if (verdict := result.answers[task.name].verdict) is None:
            continue  # written answers are marked by hand, in Gradescope's own rubric
        doubts = [doubt.message for doubt in result.doubts if doubt.task == task.name]
        said = "Not attempted." if verdict.status == "not_attempted" else verdict.message
        advice = [said] if verdict else [said, f"See {LESSONS[task.lesson]}."]
        tests.append(
            {
                "name": f"{number}. {task.title}{' (needs review)' if doubts else ''}",
                "score": assignment.points[task.name] if verdict else 0,
                "max_score": assignment.points[task.name],
                "status": "passed" if verdict else "failed",
                "output": " ".join(advice + doubts),
                "visibility": "after_due_date",
            }
        )
    output = "\n".join(lines + result.notes)
    return {"output": output, "output_format": "text"} | (
        {"tests": tests} if tests else {"score": 0}
    )


def mark_in_mode(submissions: list[Submission], assignment: Assignment, mode: str) -> list[Result]:
    private = [KEY, *filter(None, [assignment.task_file])]
    with closing(Worker(mode, private=private)) as worker:
        return [mark(submission, assignment, worker, 10) for submission in submissions]


def mark_confined(assignment: Assignment, submissions: list[Submission]) -> list[Result]:
    """Where the kernel cannot confine a submission, root can still run it as the user nobody."""
    try:
        if obstacle := confinement.obstacle():
            raise NotConfined(obstacle)
        return mark_in_mode(submissions, assignment, "confined")
    except NotConfined:
        if os.geteuid() != 0:
            raise
        return mark_in_mode(submissions, assignment, "nobody")


def main() -> None:
    """Always write results: without them, Gradescope shows the student nothing."""
    try:
        assignment = load(KEY)
        with find_submissions(Path("submission"), assignment.name, leave_out=[]) as submissions:
            code = [one for one in submissions if one.is_code] or submissions
            outcome = results_json(assignment, mark_confined(assignment, code))
    except NotConfined as error:
        print(error, file=sys.stderr)
        message = "Not graded: code cannot be run safely here. Please tell your teacher."
        outcome = {"score": 0, "output": message}
    except (InputError, OSError) as error:
        outcome = {"score": 0, "output": f"Not graded: {error}"}
    Path("results/results.json").write_text(json.dumps(outcome, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
