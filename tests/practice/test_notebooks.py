"""The exercise notebooks, and `regmetrics check`. nbval also runs each one as handed out."""

import io
import re

import nbformat
import psutil
import pytest

from regmetrics_lessons.cli import main
from regmetrics_lessons.execution.notebook import read_notebook
from regmetrics_lessons.lessons import LESSONS
from regmetrics_lessons.practice import bank, notebook_cells
from tests.practice.helpers import solved
from tools import build_exercises

BUILT = build_exercises.notebooks()


def code_cells(content):
    return [cell.source for cell in read_notebook(content)[0] if cell.kind == "code"]


def save(path, *sources):
    code = [notebook_cells.code_cell(f"cell{i}", source) for i, source in enumerate(sources)]
    path.write_text(notebook_cells.notebook_text(code), encoding="utf-8")
    return str(path)


def test_the_notebooks_are_built_from_the_bank():
    found = {p: p.read_text(encoding="utf-8") for p in build_exercises.FOLDER.glob("*.ipynb")}
    assert found == BUILT, "Run python -m tools.build_exercises"


def test_each_notebook_is_valid_and_links_back_and_on():
    for text in BUILT.values():
        nbformat.validate(nbformat.reads(text, 4))
    for lesson, onward in zip(LESSONS[1:], LESSONS[2:] + LESSONS[:1], strict=True):
        text = BUILT[build_exercises.FOLDER / f"{lesson.stem}.ipynb"]
        assert re.findall(r"\]\(\.\./notebooks/(\w+)\.ipynb\)", text) == [lesson.stem, onward.stem]


def test_dollar_signs_in_a_prompt_are_escaped_outside_code():
    cell = notebook_cells.markdown_cell("x", r"$5 or \$6, and `$HOME`")
    assert cell["source"] == [r"<span>\$</span>5 or <span>\$</span>6, and `$HOME`"]


@pytest.mark.parametrize(
    "path", [p for p in BUILT if p.stem != "review"], ids=lambda path: path.stem
)
def test_a_notebook_gets_full_marks_with_its_solutions_filled_in(path, course, capsys):
    start, _, part = path.stem.partition("_")
    tasks = bank.quiz(part) if start == "quiz" else bank.of_lesson(int(start))
    sources = code_cells(path.read_bytes())
    for problem in (task.problem() for task in tasks):
        sources = [source.replace(problem.starter, problem.solution) for source in sources]
    assert main(["check", save(course / "exercises" / path.name, *sources)]) == 0
    assert capsys.readouterr().out.endswith(f"{len(tasks)} of {len(tasks)} correct.\n")
    assert solved() == {task.name for task in tasks}


def test_an_accident_costs_only_its_own_task(course, capsys):
    before = set(psutil.Process().children(recursive=True))
    notebook = save(
        course / "exercises" / "résumé (1).ipynb",
        "import numpy as np\nfrom regmetrics_lessons.practice import check, hint",
        "def mse(a, b):\n  while True:\n    try: pass\n    except BaseException: pass\n"
        "check('mse', mse)",
        "def mine(a, b): return np.abs(a - b).mean()\ncheck('mae', mine)",
        "house_error = input()\ncheck('house_error', house_error)",
        "def rmse(a, b)\n  return 1\ncheck('rmse', rmse)",
        "import os; os._exit(1)\ncheck('r2', r2)",
        "exit()",
        "%time print('noise')\n!echo noise",
        "def medae(a, b):\n  return a ^ b\ncheck('medae', medae)",
        "# hint('bakery')",
        "check('max_error', lambda a, b: np.cos(a - b).sum())",
    )
    assert main(["check", notebook, "--cell-timeout", "4"]) == 1
    out = capsys.readouterr().out
    said = {re.match(r"[\w ]*", block)[0]: block for block in out.split("\n\n")}
    assert "ran for more than 4 s" in said["mse"]
    assert "✓ Correct" in said["mae"]
    assert "Nobody is there to answer" in said["house_error"]
    assert "SyntaxError" in said["rmse"] and "def rmse(a, b)" in said["rmse"]
    assert "quit or crash" in said["r2"]
    assert "SystemExit" in said["Code cell 7"]
    assert "Your line: return a ^ b" in said["medae"]
    assert "Not attempted" in said["bakery"]
    assert "every prediction is perfect" in said["max_error"]
    assert "1 of 8 correct." in out and "noise" not in out
    left = set(psutil.Process().children(recursive=True)) - before
    assert all("resource_tracker" in " ".join(process.cmdline()) for process in left)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a whole Jupyter notebook"),
        (b'{"cells": [{"cell_type": "co', "not a whole Jupyter notebook"),
        (b'{"cells": [7]}', "not a whole Jupyter notebook"),
        (b'{"cells": [{"cell_type": "Code", "source": ""}]}', "not a whole Jupyter notebook"),
        (b'{"cells": []}', "has no exercises"),
        (None, "No such file"),
    ],
)
def test_a_file_that_cannot_be_checked_gets_one_line_and_status_2(
    course, capsys, content, complaint
):
    path = course / "work.ipynb"
    if content is not None:
        path.write_bytes(content)
    assert main(["check", str(path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line and "work.ipynb" in line


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_a_windows_editor_reads_the_same(encoding):
    text = next(iter(BUILT.values()))
    assert code_cells(text.replace("\n", "\r\n").encode(encoding)) == code_cells(text.encode())


def test_deleting_only_the_hash_gives_a_line_that_runs():
    *_, help_cell = notebook_cells.task_cells(bank.find("mae"), "MAE")
    called = []
    exec(
        "".join(help_cell["source"]).replace("#", ""),
        dict.fromkeys(["hint", "solution"], called.append),
    )
    assert called == ["mae", "mae"]


def test_a_right_answer_may_print_where_the_streams_are_not_the_descriptors(course, capsys):
    """On Windows, a console's sys.stdout fails once its descriptor has been redirected."""
    (course / "exercises" / "sitecustomize.py").write_text(
        "import io, sys\n"
        "class Console(io.TextIOBase):\n"
        "    def write(self, text): raise OSError('The handle is invalid')\n"
        "sys.stdout = sys.stderr = Console()"
    )
    notebook = save(
        course / "exercises" / "prints.ipynb",
        "import sys, sitecustomize\nassert sitecustomize.Console\n"
        "from regmetrics_lessons.practice import check",
        "print('α ✓')\nprint('!', file=sys.stderr)\ncheck('mae', lambda a, b: abs(a - b).mean())",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(course / "exercises"))
        assert main(["check", notebook]) == 0
    assert "Code cell" not in capsys.readouterr().out


def test_verdicts_print_where_the_output_is_not_unicode(monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert main(["check", str(next(iter(BUILT)))]) == 1
    out.seek(0)
    assert "Not attempted" in out.read()
