"""The worked example in docs/grading.md, followed step by step."""

import re
import shlex
import zipfile
from pathlib import Path

from regmetrics_lessons.cli import main
from regmetrics_lessons.files.writing import zipped
from regmetrics_lessons.grading import keys
from regmetrics_lessons.grading.notebooks import WRITE_HERE
from regmetrics_lessons.grading.sheets import to_csv
from tests.grading.helpers import needs_confinement, read_csv
from tests.grading.marked import Notebook
from tests.helpers import ROOT

GUIDE = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
EXAMPLE = GUIDE.partition("## A worked example")[2].partition("\n## ")[0]
EXPORT = """\
Student,ID,SIS Login ID,Section,Homework 2 (77)
    Points Possible,,,,20.00
"Doe, Jane",11,jdoe,A,
"Roy, Al",12,aroy,A,
"""


@needs_confinement
def test_from_a_teachers_own_csv_to_the_upload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, language in ("tides.csv", "csv"), ("my_tasks.py", "python"):
        Path(name).write_text(re.search(f"(?s)```{language}\n(.*?)```", EXAMPLE)[1], "utf-8")
    assign, grade, upload = map(shlex.split, re.findall(r"(?m)^ +regmetrics (.*)", EXAMPLE))

    assert main(assign) == 0
    homework = keys.load(tmp_path / "hw2/hw2.toml")
    jane, al = (Notebook(homework, Path("hw2/hw2.ipynb"), name) for name in ("jdoe", "aroy"))
    jane.answer("total_miss").replace("harbour", WRITE_HERE, "Day 5: less water than promised.")
    al.answer("total_miss", 'total_miss = (tides["actual"] - tides["forecast"]).sum()')
    files = {"doejane_11_901_hw2.ipynb": str(jane), "royal_12_902_hw2.ipynb": str(al)}
    Path("submissions.zip").write_bytes(zipped(files))
    assert len({version.given for version in homework.versions["total_miss"]}) > 1

    assert main(grade) == 0
    assert "less water than promised" in Path("results/written/harbour.html").read_text("utf-8")
    header, *rows = read_csv(book := Path("results/gradebook.csv"))
    assert [row[2:4] for row in rows] == [["needs_review", "1"], ["needs_review", "0"]]
    for row, points in zip(rows, ["3", "0"], strict=True):
        row[header.index("harbour")], row[header.index("harbour_comment")] = points, "Seen."
    book.write_bytes(to_csv([header, *rows]))

    Path("Grades.csv").write_text(EXPORT, "utf-8")
    assert main(upload) == 0
    assert read_csv(Path("results/canvas.csv"))[2:] == [
        ["Doe, Jane", "11", "", "20"],
        ["Roy, Al", "12", "", "0"],
    ]
    with zipfile.ZipFile("results/canvas_feedback.zip") as feedback:
        assert feedback.namelist() == list(files)
        assert b"Take absolute values first" in feedback.read("royal_12_902_hw2.ipynb")
