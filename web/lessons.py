"""Run a lesson's source, and write its page and its view for the lecture."""

import ast
import io
import re
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import jupytext
from markupsafe import Markup

from regmetrics_lessons.display import InputError
from regmetrics_lessons.drawing import Picture
from regmetrics_lessons.explore import Explorer
from regmetrics_lessons.lessons import Lesson
from regmetrics_lessons.metrics.engine.source import SourceCode
from regmetrics_lessons.practice.asking import Question
from web import ROOT, figures
from web.writing import block, highlighted, raw, relink, render, write, write_page

LEFT_OUT = "jupyter-only"  # the tag of a cell that is not true on the web


class Output(NamedTuple):
    html: str
    interactive: bool = False  # an explorer or a question, which gets a screen in the lecture


def cells_of(lesson: Lesson) -> list[Any]:
    path = ROOT / "notebooks" / "src" / f"{lesson.stem}.py"
    cells = jupytext.read(path, fmt="py:percent").cells
    return [cell for cell in cells if LEFT_OUT not in cell.metadata.get("tags", [])]


def run(code: str, variables: dict[str, Any]) -> list[Any]:
    """What Jupyter would show, in order: text that is printed, and values that are displayed."""
    shown: list[Any] = []
    printed = io.StringIO()

    def display(*values: Any) -> None:
        shown.extend([Printed(printed.getvalue()), *values])
        printed.seek(0)
        printed.truncate()

    statements = ast.parse(code).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    variables["display"] = display
    with redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), variables)
        display(last and eval(ast.unparse(last), variables))
    return [value for value in shown if value is not None and not is_blank(value)]


class Printed(str):
    """Text that a cell printed, which is shown without quotes."""


def is_blank(value: object) -> bool:
    return isinstance(value, Printed) and not value.strip()


def as_output(value: Any, code: str, name: str, text: str, source: Path) -> Output:
    """`name` is unique to the cell, and `text` is the lesson just before and after it."""
    if isinstance(value, Explorer):
        name = re.findall(r"explore\.(\w+)\(", code)[-1]
        if name == "playground":
            return Output(figures.left_in_jupyter(value))
        return Output(figures.live(value, name, text, source), interactive=True)
    if isinstance(value, Question):
        html = render("question.html", name=value.name, body=Markup(value._repr_html_()))
        return Output(html, interactive=True)
    if isinstance(value, Picture):
        return Output(figures.still(value, name))
    if isinstance(value, SourceCode):
        return Output(render("output.html", html=highlighted(value.code), text=""))
    if hasattr(value, "_repr_html_"):
        return Output(render("output.html", html=Markup(value._repr_html_()), text=""))
    text = value if isinstance(value, Printed) else repr(value)
    return Output(render("output.html", html="", text=text.rstrip()))


def only_calls(code: str) -> bool:
    """Whether a cell is just one call, such as `ask("cancel")`, and its imports."""
    return sum(not isinstance(s, ast.Import | ast.ImportFrom) for s in ast.parse(code).body) == 1


def write_lesson(lesson: Lesson, source: Path) -> Lesson:
    cells = cells_of(lesson)
    variables: dict[str, Any] = {"__name__": "__main__"}
    blocks, screens = [], []
    note = raw(render("has_run.html"))
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):  # a lesson may save a file
        for index, cell in enumerate(cells):
            if cell.cell_type != "code":
                is_text = cell.cell_type == "markdown"
                blocks.append(relink(cell.source) if is_text else block("text", cell.source))
                continue
            try:
                values = run(cell.source, variables)
            except Exception as error:
                raise InputError(f"{lesson} raised {error!r} in:\n\n{cell.source}") from error
            text = " ".join(near.source for near in cells[max(index - 1, 0) : index + 2])
            outputs = [
                as_output(value, cell.source, f"figure-{index}-{count}", text, source)
                for count, value in enumerate(values)
            ]
            interactive = [output.html for output in outputs if output.interactive]
            if not (interactive and only_calls(cell.source)):
                if note not in blocks:
                    blocks.append(note)
                blocks.append(block("python", cell.source))
            blocks += [raw(output.html) for output in outputs]
            screens += interactive

    write_page(source, lesson.stem, blocks)
    if screens:
        lecture = raw(render("screens.html", screens=screens))
        write_page(source, f"lecture/{lesson.stem}", ["---\nnosearch: true\n---", lecture])
    if lesson.number == 0:
        first = next(screen for screen in screens if "data-frames" in screen)
        write(source / "first_explorer.html", first.encode())
    return lesson
