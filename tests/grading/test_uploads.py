"""The files for Canvas and Moodle, in the shapes that their source code reads and writes."""

import io
import shutil
import zipfile

import nbformat
import pytest

from regmetrics_lessons.display import InputError
from regmetrics_lessons.files.writing import zipped
from regmetrics_lessons.grading import canvas, moodle
from regmetrics_lessons.grading.sheets import from_csv, to_csv
from tests.grading.helpers import Homework, read_csv

EXPORT = """\
Student,ID,SIS Login ID,Section,Homework 1 (501),Homework 10 (502),Current Score
,,,,Manual Posting,,
    Points Possible,,,,100.00,"1,000.00",(read only)
"Doe, Jane",20001,jdoe,A,,,
"Roy, Al",20002,aroy,A,55.00,,55.00
"Student, Test",1,test,A,,,
"""
WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Online text,Last modified (grade),Feedback comments
Participant 11,Zoë O'Müller,Submitted,,20.00,=1+1,-,
Participant 12,Sam Lee,Submitted,,20.00,,-,"- Good, mostly
- See me"
Participant 13,Sam Lee,Submitted,9.00,20.00,,-,
Participant 14,Kim,No submission,,20.00,,-,
Participant 15,Ana,Submitted,7.00,20.00,,-,
"""
GROUPS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 11,Zoë,Submitted,Team B,,20.00,-
Participant 12,Sam,Submitted,Team_A,,20.00,-
Participant 13,Kim,Submitted,Team_A,,20.00,-
Participant 14,Ana,Submitted,Team C,,20.00,-
"""
GERMAN = """\
ID;Vollständiger Name;ID-Nummer;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Kommentar
Teilnehmer/in11;Zoë Müller;501;;10,00;-;- gut
Teilnehmer/in12;Sam Lee;502;;10,00;-;
"""


@pytest.fixture
def hw(tmp_path, worker):
    return Homework(tmp_path, worker=worker)


def sheet(hw, text, encoding="utf-8-sig"):
    (path := hw.folder / "sheet.csv").write_text(text, encoding=encoding)
    return path


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas_is_scaled_to_its_export_and_checked_against_its_list(hw):
    hw.hand_in("group_1_20001_987654_hw1.ipynb", hw.wrong())
    hw.hand_in("royal_LATE_20002_987655_hw1.ipynb")
    hw.hand_in("left_20003_987656_hw1.ipynb")
    hw.hand_in("lee_20004_987657_hw1.ipynb", b"{")
    download = shutil.make_archive(hw.folder / "submissions", "zip", hw.inbox)
    hw.grade("--canvas", "homework 1", "--canvas-export", sheet(hw, EXPORT), source=download)
    assert read_csv(hw.out / "canvas.csv") == [
        ["Student", "ID", "Section", "Homework 1 (501)"],
        ["Points Possible", "", "", "100"],
        ["Doe, Jane", "20001", "", "75"],
        ["Roy, Al", "20002", "", "100"],
    ]
    assert "not in the Canvas export: 'left'" in hw.said and "upload yet for: 'lee'" in hw.said
    assert "one member): 'Student, Test'." in hw.said


def test_canvas_needs_its_maximum_once(hw):
    hw.hand_in("doe_1_901_hw1.ipynb", hw.wrong())
    assert "--canvas-points 100" in hw.refusal("--canvas", "Homework 1")
    hw.grade("--canvas", "Homework 1", "--canvas-points", "10")
    hw.grade("--canvas", "Homework 1")
    assert read_csv(hw.out / "canvas.csv")[1:] == [
        ["Points Possible", "", "", "10"],
        ["doe", "1", "", "7.5"],
    ]
    assert "How many points" in hw.refusal("--canvas", "Homework 2")


@pytest.mark.parametrize(
    "text, title, outcome",
    [
        (EXPORT, "Homework 10", 1000),
        (EXPORT.replace('"1,000.00"', '"1.000,00"'), "Homework 10 (502)", 1000),
        (EXPORT.replace("100.00", '"12,5"'), "Homework 1", 12.5),
        (EXPORT.replace("    Points Possible,", ",Points\xa0Possible"), "Homework 1", 100),
        (EXPORT, "Homework", "Give one of these"),
        (EXPORT.replace("Homework 10", "Homework 1"), "Homework 1", r"\(501\)', 'Homework 1 \(502"),
        (EXPORT.replace("100.00", "0.00"), "Homework 1", "Set its points"),
        (EXPORT.replace("100.00", '"1,000"'), "Homework 1", "is worth '1,000'"),
        (WORKSHEET, "Homework 1", "not an export"),
    ],
)
def test_the_maximum_in_a_canvas_export(text, title, outcome, tmp_path):
    (path := tmp_path / "export.csv").write_text(text, encoding="utf-8")
    if isinstance(outcome, str):
        pytest.raises(InputError, canvas.canvas_from_export, path, title).match(outcome)
    else:
        assert canvas.canvas_from_export(path, title).maximum == outcome


def test_an_upload_needs_the_systems_ids(hw):
    hw.hand_in("hw_1_2027_jane.ipynb")
    hw.hand_in("hw_1_2027_omar.ipynb")
    assert "download from Canvas" in hw.refusal("--canvas", "--canvas-points", 10)
    assert "download from Moodle" in hw.refusal("--moodle", sheet(hw, WORKSHEET))


def test_canvas_feedback_opens_under_the_name_of_the_file_handed_in(hw):
    hw.hand_in("doe_LATE_1_901_hw_2.ipynb", hw.wrong())
    hw.hand_in("roy_2_902_hw1.py", hw.solved().script("vscode"))
    hw.hand_in("kim_3_903_work.zip", zipped({"work/hw1.ipynb": str(hw.solved())}))
    hw.hand_in("lee_4_904_hw1.ipynb", b"{")
    hw.hand_in("anon_aB3x9_905_hw1.ipynb")
    hw.grade()
    files = unzipped(hw.out / "canvas_feedback.zip")
    assert set(files) == {path.name for path in hw.inbox.iterdir()} - {"lee_4_904_hw1.ipynb"}
    notebook = nbformat.reads(files["doe_LATE_1_901_hw_2.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    assert "3 of 4 points" in notebook.cells[0].outputs[0].data["text/html"]
    script = files["roy_2_902_hw1.py"].decode()
    assert "# 4 of 4 points" in script and all(line[0] == "#" for line in script.splitlines())
    assert b"feedback for kim" in unzipped(io.BytesIO(files["kim_3_903_work.zip"]))["feedback.html"]


def test_moodle_from_download_to_upload_and_again_after_a_regrade(hw):
    zoe = "Zoë OMüller_11_assignsubmission_file/hw1.ipynb"
    hw.hand_in(zoe, hw.wrong())
    hw.hand_in("Sam Lee_12_assignsubmission_file_/hw1.ipynb")
    hw.hand_in("Sam Lee_13_assignsubmission_file_hw1.ipynb", b"")
    hw.hand_in("Ana_15_assignsubmission_file/hw1.ipynb")
    hw.hand_in("Left_16_assignsubmission_file/hw1.ipynb")
    hw.grade("--moodle", worksheet := sheet(hw, WORKSHEET))
    before, after = read_csv(worksheet), read_csv(hw.out / "moodle.csv")
    assert [row[3] for row in after] == ["Grade", "15.00", "20.00", "9.00", "", "20.00"]
    assert "cancel" in after[1][7] and after[2][7] == before[2][7] and after[1][5] == "'=1+1"
    assert [row[:3] + row[6:7] for row in after] == [row[:3] + row[6:7] for row in before]
    assert "worksheet had for: 'Ana'" in hw.said and "(see lms_id): 'Left'" in hw.said

    feedback = unzipped(hw.out / "moodle_feedback.zip")
    assert [name.split("_", 4)[1:] for name in feedback] == [
        [id_, "assignsubmission", "file", "feedback.html"] for id_ in ("15", "16", "12", "11")
    ]
    assert (hw.out / hw.rows()[zoe]["feedback"]).read_bytes() == [*feedback.values()][-1]

    # Downloaded again: Moodle has taken the tags out, and the teacher has added to one comment.
    after[1][7] = after[1][7].replace("<p>", "\n").replace("</p>", "")
    after[5][7] += " Lovely."
    worksheet.write_bytes(to_csv(after))
    hw.edit(zoe, mae="1", comment="You were right.")
    hw.grade("--moodle", worksheet)
    again = read_csv(hw.out / "moodle.csv")
    assert again[1][3] == "20.00" and again[1][7] == "<p>4 of 4 points.</p><p>You were right.</p>"
    assert again[2:] == after[2:]

    hw.edit(zoe, score="5")
    hw.grade()
    hw.edit(zoe, status="graded")
    hw.grade()
    assert "no grade above the maximum: 'Zoë OMüller'" in hw.said


@pytest.mark.parametrize("text", [GROUPS, GROUPS.replace("Group,Grade,Maximum Grade", "A,B,C")])
def test_a_moodle_groups_grade_goes_to_its_members(hw, text):
    hw.hand_in("Team A_11_assignsubmission_file/hw1.ipynb", hw.wrong())
    hw.hand_in("Team B_12_assignsubmission_file/hw1.ipynb")
    hw.hand_in("Team D_14_assignsubmission_file/hw1.ipynb")
    hw.grade("--moodle", sheet(hw, text))
    assert [row[4] for row in read_csv(hw.out / "moodle.csv")[1:]] == [
        "20.00",
        "15.00",
        "15.00",
        "",
    ]
    assert "'Team D'" in hw.said


def test_a_moodle_name_may_follow_its_groups(hw):
    hw.hand_in("Team A-Sam_12_assignsubmission_file/hw1.ipynb")
    hw.hand_in("Team A-Kim_14_assignsubmission_file/hw1.ipynb")  # 14 is Ana
    hw.grade("--moodle", sheet(hw, GROUPS))
    assert [row[4] for row in read_csv(hw.out / "moodle.csv")[1:]] == ["", "20.00", "", ""]


def test_an_id_whose_name_does_not_fit_waits_for_the_teacher(hw):
    hw.hand_in("Team A_11_assignsubmission_file/hw1.ipynb")
    hw.hand_in("Participant_12_assignsubmission_file/hw1.ipynb", hw.wrong())  # blind marking
    hw.hand_in("kim.ipynb")
    hw.grade("--moodle", sheet(hw, WORKSHEET))
    assert [row[3] for row in read_csv(hw.out / "moodle.csv")[1:5]] == ["", "15.00", "9.00", ""]
    hw.edit("kim.ipynb", lms_id="14")
    hw.grade()
    assert read_csv(hw.out / "moodle.csv")[4][3] == "20.00"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_translated_worksheet(hw, encoding):
    hw.hand_in("Zoë Müller_11_assignsubmission_file/hw1.ipynb", hw.wrong())
    hw.grade("--moodle", sheet(hw, GERMAN, encoding))
    _, zoe, sam = read_csv(hw.out / "moodle.csv")
    assert zoe == ["Teilnehmer/in11", "Zoë Müller", "501", "7,50", "10,00", "-", "- gut"]
    assert sam[3] == ""


@pytest.mark.parametrize(
    "text", ["", EXPORT, WORKSHEET.replace("20.00", "Pass"), WORKSHEET.split("\n")[0]]
)
def test_not_a_worksheet(text, tmp_path):
    (path := tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="sheet.csv is not a"):
        moodle.Worksheet(from_csv(path), path)
