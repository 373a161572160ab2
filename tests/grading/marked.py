"""Fill in a real handout as students do, and mark it with the real grader."""

import copy
import io
import json
from unittest import mock

import pytest

from regmetrics_lessons.execution import confinement
from regmetrics_lessons.grading import assign, keys
from regmetrics_lessons.grading.marking import mark
from regmetrics_lessons.grading.submissions import Submission
from regmetrics_lessons.practice import notebook_cells

MAE = "def mae(y_true, y_pred):\n    return np.mean(np.abs(y_true - y_pred))"
SIGNED_MAE = "def mae(y_true, y_pred):\n    return abs(np.mean(y_true - y_pred))"

needs_confinement = pytest.mark.skipif(
    bool(confinement.obstacle()), reason=f"Cannot confine code here: {confinement.obstacle()}"
)


class Course:
    """An assignment with a fixed seed."""

    def __init__(self, folder, tasks, task_file=None, data=(), per_student=False, points=""):
        chosen = assign.choose_tasks("", tasks, task_file, data=data)
        with (
            mock.patch("secrets.randbits", return_value=2027),
            mock.patch("secrets.token_hex", return_value="3f9c2a7be410"),
        ):
            self.handout, self.key, *_ = assign.create(
                folder / "hw1", chosen, points, task_file, data, per_student, trial=False
            )
        self.assignment = keys.load(self.key)

    def blank(self, student_id=""):
        return Notebook(self.assignment, self.handout, student_id)

    def solved(self, student_id="", **answers):
        """Every task right, except those whose last lines are given. None leaves one blank."""
        book = self.blank(student_id)
        for task in self.assignment.tasks:
            if answers.get(task.name, "") is not None and task.kind != "written":
                book.answer(task.name, answers.get(task.name))
        return book

    def mark(self, work, worker, seconds=60, student="ada"):
        """`work` is a Notebook, a script's text, or a notebook file's bytes."""
        name = "hw1.py" if isinstance(work, str) else "hw1.ipynb"
        content = work if isinstance(work, bytes) else str(work).encode()
        submission = Submission(student, file=name, open=lambda: io.BytesIO(content))
        return mark(submission, self.assignment, worker, seconds)


def lost(result):
    assert result.score is not None, result.doubts
    answers = result.answers.items()
    return [name for name, answer in answers if answer.verdict is not None and not answer.verdict]


def reasons(result):
    return [doubt.kind for doubt in result.doubts]


class Notebook:
    """Each edit returns the notebook. A cell is known by the id that the handout gave it."""

    def __init__(self, homework, path, student_id):
        self.homework, self.student_id = homework, student_id
        stored = json.loads(path.read_bytes())
        self.cells, self.metadata = stored["cells"], stored["metadata"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
        if student_id:
            self.replace("student", '"..."', repr(student_id))

    def __getitem__(self, label):
        return next(c for c in self.cells if c.get("id") in (label, f"{label}-answer"))

    def version(self, name):
        return self.homework.version(name, self.student_id)

    def solution(self, name):
        version = self.version(name)
        return version.problem.solution.removeprefix(version.given).strip()

    def right(self, name):
        key = self.version(name).problem.key
        return key[0] if isinstance(key, list) else next(k for k in key if key[k].right)

    def answer(self, name, code=None):
        version = self.version(name)
        placeholder = version.problem.starter.removeprefix(version.given).strip()
        return self.replace(name, placeholder, code or self.solution(name))

    def replace(self, label, old, new):
        assert old in self[label]["source"]
        self[label]["source"] = self[label]["source"].replace(old, new)
        return self

    def write(self, label, source):
        self[label]["source"] = source
        return self

    def add(self, after, *sources, text=False):
        make = notebook_cells.markdown_cell if text else notebook_cells.code_cell
        new = [make(f"new{len(self.cells) + n}", "") | {"source": s} for n, s in enumerate(sources)]
        place = self.cells.index(self[after]) + 1
        self.cells[place:place] = new
        return self

    def delete(self, *labels):
        for label in labels:
            self.cells.remove(self[label])
        return self

    def move(self, label, after):
        self.cells.remove(cell := self[label])
        self.cells.insert(self.cells.index(self[after]) + 1, cell)
        return self

    def ran(self, label, shown=None, count=7):
        """As saved after running without an error."""
        result = {"output_type": "execute_result", "data": {"text/plain": [shown]}}
        self[label].update(execution_count=count, outputs=[result] if shown else [])
        return self

    def ran_early(self, label):
        """As saved after running this cell first, and then the others from the top."""
        for count, cell in enumerate(self.cells, 2):
            if cell["cell_type"] == "code":
                self.ran(cell["id"], count=1 if cell is self[label] else count)
        return self

    def through_colab(self):
        """The cells get new ids, and the notebook loses its metadata."""
        book = copy.copy(self)
        book.cells = [{k: v for k, v in cell.items() if k != "id"} for cell in self.cells]
        book.cells = [c | {"metadata": {"id": f"Xy{n}"}} for n, c in enumerate(book.cells)]
        book.metadata = {"colab": {"provenance": []}}
        return book

    def code_only(self):
        book = self.through_colab()
        book.cells = [cell for cell in book.cells if cell["cell_type"] == "code"]
        return book

    def __str__(self):
        return json.dumps({"cells": self.cells, "metadata": self.metadata, "nbformat": 4})

    def script(self, from_):
        parts = (
            ['# -*- coding: utf-8 -*-\n"""hw1.ipynb\n\nMade by Colab.\n"""']
            if from_ == "colab"
            else []
        )
        for number, cell in enumerate(self.cells):
            source = cell["source"]
            commented = "\n".join(f"# {line}" for line in source.split("\n"))
            if cell["cell_type"] == "code":
                marker = {"colab": "", "jupyter": f"# In[{number}]:\n\n\n", "vscode": "# %%\n"}
                parts.append(marker[from_] + source)
            else:
                forms = {"colab": f'"""{source}\n"""', "vscode": f"# %% [markdown]\n{commented}"}
                parts.append(forms.get(from_, commented))
        # Colab runs neighbouring text cells together.
        return "\n\n".join(parts).replace('\n"""\n\n"""', "\n\n") + "\n"
