"""What every lesson must do. nbval compares their outputs; these tests check the rest."""

import ast
import re

import nbformat
import pytest
import sklearn.metrics

import regmetrics_lessons as rm
from regmetrics_lessons.lessons import LESSONS
from tests.helpers import FENCE
from tools.build_lessons import NOTEBOOKS, source

pytestmark = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)

NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")


def built(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson.stem}.ipynb", as_version=4)


def text(notebook, kind):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def rounds_to(value, written):
    """Whether a value, rounded as far as the written number is, gives that number."""
    digits = written.replace(",", "")
    if "." in digits:
        unit = 10.0 ** -len(digits.split(".")[1])
    else:
        unit = 10.0 ** (len(digits) - len(digits.rstrip("0"))) if "," in written else 1
    return abs(value - float(digits)) <= unit * 0.5001


def test_the_notebook_matches_its_source(lesson):
    def cells(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    assert cells(built(lesson)) == cells(source(lesson)), "run python -m tools.build_lessons"


def test_the_heading_matches_the_course(lesson):
    assert text(source(lesson), "markdown").startswith(
        f"# {lesson}\n\n*About {lesson.minutes} minutes*"
    )


def test_saved_outputs_are_clean_and_pictures_are_described(lesson):
    notebook = built(lesson)
    assert "widgets" not in notebook.metadata
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    for output in outputs(notebook):
        assert output.output_type != "error" and output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 30


def test_links_lead_somewhere(lesson):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text(source(lesson), "markdown"))
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []
    if lesson.number > 0:
        assert f"../exercises/{lesson.stem}.ipynb" in links
    if lesson != LESSONS[-1]:
        assert f"{LESSONS[lesson.number + 1].stem}.ipynb" in links


def test_every_figure_in_the_prose_is_shown_by_a_cell(lesson):
    """A figure is a number with a decimal point or a thousands comma, outside a formula."""
    notebook = built(lesson)
    shown = text(notebook, "code").replace("_", "")
    for output in outputs(notebook):
        shown += "\n" + output.get("text", output.get("data", {}).get("text/plain", ""))
    values = {float(found.replace(",", "")) for found in NUMBER.findall(shown)}
    prose = re.sub(r"(?<!\\)\$\$?.+?\$\$?", "", FENCE.sub("", text(notebook, "markdown")))
    missing = [
        written
        for written in NUMBER.findall(prose)
        if not written.isdigit()
        and not any(rounds_to(v * scale, written) for v in values for scale in (1, 100))
    ]
    assert missing == []


def test_cells_run_twice_and_snippets_agree_with_us(lesson, monkeypatch, tmp_path):
    """A snippet's line that ends in `# number` must give that number."""

    def beside_ours(ours, theirs):
        def both(*args, **options):
            result = theirs(*args, **options)
            assert result == pytest.approx(ours(*args, **options))
            return result

        return both

    for metric in rm.METRICS:
        if hasattr(sklearn.metrics, metric.__name__):
            theirs = getattr(sklearn.metrics, metric.__name__)
            monkeypatch.setattr(sklearn.metrics, metric.__name__, beside_ours(metric, theirs))
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in source(lesson).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
            exec(cell.source, names)
            continue
        for snippet in filter(lambda code: "sklearn" in code, FENCE.findall(cell.source)):
            lines, own, claims = snippet.splitlines(), dict(names), 0
            for statement in ast.parse(snippet).body:
                claim = re.search(r"# (-?[\d,.]*\d)$", lines[statement.end_lineno - 1])
                if claim:
                    assert rounds_to(eval(ast.unparse(statement), own), claim[1]), claim[0]
                    claims += 1
                else:
                    exec(ast.unparse(statement), own)
            assert claims, "say what the snippet gives"
