"""One record: the teacher edits the gradebook, and everything else follows."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import psutil
import pytest

from regmetrics_lessons.grading import assign
from tests.grading.helpers import REGMETRICS, Homework, marks, needs_confinement, read_csv

ANA, BO = "ana_1_901_hw1.ipynb", "bo_2_902_hw1.ipynb"


@pytest.fixture
def hw(tmp_path, worker):
    """Ana has 3 of 4, having lost `mae`, and Bo has 4."""
    hw = Homework(tmp_path, worker=worker)
    hw.hand_in(ANA, hw.wrong())
    hw.hand_in(BO)
    hw.grade("--canvas", "Homework 1", "--canvas-points", 100)
    return hw


def uploaded(hw):
    return {row[0]: row[3] for row in read_csv(hw.out / "canvas.csv")[2:]}


def state(hw, file=ANA, **options):
    row = hw.grade(**options)[file]
    return row["status"], row["score"]


@pytest.mark.parametrize("edit", [{"score": "3.5"}, {"mae": "0,5"}, {"mae": ".5", "score": "3.50"}])
def test_an_edit_reaches_every_page_and_upload(hw, edit):
    hw.edit(ANA, comment="- Nearly.\nSee <me>", **edit)
    for _ in range(2):
        rows = hw.grade()
        assert marks(rows) == [("ana", "graded", "3.5"), ("bo", "graded", "4")]
        assert "3.5 of 4 points" in hw.text(rows[ANA]) and "- Nearly. See <me>" in hw.text(
            rows[ANA]
        )
        assert "lowest 3.5" in hw.text("class.html") and "mean 3.8 of 4" in hw.said
        assert uploaded(hw) == {"ana": "87.5", "bo": "100"}
    assert [path.name for path in hw.out.glob("gradebook*")] == ["gradebook.csv"]
    assert not (hw.out / "earlier").exists()


def test_grading_again_changes_nothing_that_people_read(hw):
    before = hw.files()
    hw.grade()
    assert {p.name for p, content in hw.files().items() if before[p] != content} == {"record.json"}


def test_edits_are_taken_in_without_the_submissions(hw):
    shutil.rmtree(hw.inbox)
    hw.edit(ANA, mae="1")
    assert state(hw, source=False) == ("graded", "4")


def test_emptying_a_cell_undoes_an_edit_and_an_emptied_score_is_held_back(hw):
    hw.edit(ANA, score="1", rmse="0", comment="Hm")
    assert state(hw) == ("graded", "1")
    hw.edit(ANA, score="", rmse="", comment="")
    assert state(hw) == ("graded", "3") and "Hm" not in hw.text(hw.rows()[ANA])
    hw.edit(ANA, score="")
    assert state(hw)[0] == "needs_review" and uploaded(hw) == {"bo": "100"}
    assert "No final score yet" in hw.text(hw.rows()[ANA])
    hw.edit(ANA, status="Graded")
    assert state(hw) == ("graded", "3")


@pytest.mark.parametrize(
    "without",
    [(), ["row"], ["file"], ["status", "notes", "comment", "rmse"], ["student", "lms_id", "score"]],
)
def test_sorted_rows_and_deleted_columns(hw, without):
    hw.edit(BO, comment="Neat")
    rows = hw.grade()
    rows[ANA]["mae"] = "0.5"
    hw.save([dict(reversed(row.items())) for row in reversed(rows.values())], without, ";")
    after = hw.grade()
    assert marks(after) == [("ana", "graded", "3.5"), ("bo", "graded", "4")]
    assert list(after[BO].items()) == list(rows[BO].items())


def test_a_heading_may_be_tidied_and_a_renamed_task_is_pointed_out(hw):
    rows = hw.rows()
    rows[ANA] |= {"Delivery MAE": "0", "Q1": "1"}
    rows[BO] |= {"Delivery MAE": "1", "Q1": "1"}
    hw.save(rows, without=["delivery_mae", "mae"])
    assert state(hw) == ("graded", "2") and "Put back 'mae'" in hw.said


def test_a_sum_formula_in_the_score_settles_no_doubt(hw):
    hw.edit(ANA, rmse="3")
    hw.grade()
    hw.edit(ANA, bakery="0", score="4")
    assert state(hw) == ("needs_review", "4") and "above the maximum" in hw.said


def test_a_deleted_row_or_gradebook_comes_back_with_its_edits(hw):
    hw.edit(ANA, score="2")
    hw.save([hw.grade()[BO]])
    assert state(hw) == ("graded", "2") and "Put back 1 row" in hw.said
    (hw.out / "gradebook.csv").unlink()
    assert state(hw) == ("graded", "2")
    hw.edit(ANA, status="not counted")
    assert state(hw)[0] == "not_counted" and uploaded(hw) == {"bo": "100"}
    assert [path.name for path in hw.out.glob("feedback/*")] == ["bo_2.html"]


def test_the_teachers_own_columns_and_notes_stay(hw):
    rows = hw.rows()
    rows[ANA] |= {"Seminar": "Tuesday", "notes": "Ill that week"}
    hw.save(rows)
    for _ in range(2):
        rows = hw.grade()
        assert (rows[ANA]["Seminar"], rows[ANA]["own_notes"]) == ("Tuesday", "Ill that week")
    assert "Ill" not in hw.text(rows[ANA])
    hw.save(rows, without=["Seminar"])
    rows = hw.grade()
    assert "Seminar" not in rows[ANA]


def test_work_on_paper_gets_its_row_from_a_scan_and_not_by_hand(hw):
    rows = hw.rows()
    hw.save([*rows.values(), {"student": "cy", "score": "2"}])
    assert "'cy'. If you added this row, delete it" in hw.refusal()
    hw.save(rows)
    hw.hand_in("cy.pdf", b"%PDF")
    hw.grade()
    hw.edit("cy.pdf", score="2", lms_id="3")
    assert "2 of 4 points" in hw.text(hw.grade()["cy.pdf"]) and uploaded(hw)["cy"] == "50"


def test_cells_that_excel_rewrites_are_not_edits(tmp_path, worker):
    hw, names = (
        Homework(tmp_path, worker=worker),
        ["007", "202700000001", "202700000002", "李", "王"],
    )
    for name in names:
        hw.hand_in(f"{name}.ipynb")
    rows = hw.grade()
    for row, saved in zip(rows.values(), ["7", "2.027E+11", "2.027E+11"], strict=False):
        row["student"] = saved
    rows["王.ipynb"]["score"] = "1"
    hw.save(rows, encoding="cp1252")
    assert marks(hw.grade()) == [(name, "graded", "1" if name == "王" else "4") for name in names]


@pytest.mark.parametrize(
    "edit, advice",
    [
        ({"score": "B+"}, "score is 'B+' for 'ana_1_901_hw1.ipynb'"),
        ({"mae": "-1"}, "0 or more"),
        ({"score": "75%"}, "number of points"),
        ({"status": "done"}, "Type one of 'graded'"),
        ({"max_score": "10"}, "points in the key"),
        ({"file": BO}, "sorted only some columns"),
    ],
)
def test_a_slip_in_the_gradebook_is_refused(hw, edit, advice):
    hw.edit(ANA, **edit)
    assert advice in hw.refusal()


def test_a_gradebook_that_cannot_be_matched_is_refused(hw):
    rows = hw.rows()
    hw.save(rows, without=["row", "file"])
    assert "needs its column" in hw.refusal()
    hw.save([*rows.values(), rows[ANA] | {"score": "1"}])
    assert "two rows" in hw.refusal()


def test_edits_saved_as_a_workbook_are_not_passed_over(hw):
    (hw.out / "gradebook.xlsx").write_bytes(b"PK")
    os.utime(hw.out / "gradebook.csv", (0, 0))
    assert "gradebook.xlsx is newer" in hw.refusal()


def test_a_copy_without_hidden_files_has_everything(hw, tmp_path):
    hw.edit(ANA, score="2")
    hw.grade()
    hw.edit(BO, rmse="0")
    hw.out = shutil.copytree(hw.out, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    assert marks(hw.grade()) == [("ana", "graded", "2"), ("bo", "graded", "3")]


def test_with_the_gradebook_alone_edits_are_kept_for_the_teacher_to_confirm(hw):
    hw.edit(ANA, score="2", comment="Late")
    hw.grade()
    (hw.out / "record.json").write_text("{")
    assert "is damaged" in hw.refusal()
    (hw.out / "record.json").unlink()
    rows = hw.grade()
    assert marks(rows) == [("ana", "needs_review", "2"), ("bo", "graded", "4")]
    assert rows[ANA]["comment"] == "Late"


def test_a_gradebook_that_excel_has_locked(hw):
    hw.edit(ANA, score="2")
    real = Path.open

    def locked(path, mode="r", *arguments, **options):
        if path.name == "gradebook.csv" and mode != "rb":
            raise PermissionError
        return real(path, mode, *arguments, **options)

    with mock.patch.object(Path, "open", locked):
        assert "Save and close it" in hw.refusal()
    assert state(hw) == ("graded", "2")


def test_a_copy_left_open_in_a_spreadsheet_may_be_saved_later(hw):
    still_open = hw.rows()
    hw.hand_in(ANA)
    hw.hand_in("cy_3_903_hw1.ipynb")
    hw.grade()
    for score in "1", "4":
        still_open[BO]["score"] = score
        hw.save(still_open)
        assert [row["score"] for row in hw.grade().values()] == ["4", score, "4"]
    still_open[ANA]["score"] = "3.5"  # typed for the file that has been replaced
    hw.save(still_open)
    assert state(hw) == ("needs_review", "3.5")


def test_an_edit_saved_while_grading_runs(hw):
    mark = hw.mark_once
    hw.mark_once = lambda *arguments: hw.edit(ANA, score="2") or mark(*arguments)
    assert state(hw) == ("graded", "2")


@pytest.mark.parametrize("files_written", range(5))
def test_being_killed_between_any_two_files_loses_nothing(hw, files_written):
    hw.edit(ANA, mae="0.5", notes="Asked")
    replaced, real = [], Path.replace

    def replace(path, target):
        if len(replaced) == files_written:
            raise SystemExit
        replaced.append(real(path, target))

    with mock.patch.object(Path, "replace", replace), pytest.raises(SystemExit):
        hw.run()
    hw.edit(BO, score="1")
    rows = hw.grade()
    assert uploaded(hw) == {"ana": "87.5", "bo": "25"} and rows[ANA]["own_notes"] == "Asked"
    assert "3.5 of 4" in hw.text(rows[ANA]) and not (hw.out / "earlier").exists()


def test_a_page_that_the_teacher_changed_is_kept(hw):
    (hw.out / "feedback/ana_1.html").write_text("Mine")
    hw.grade()
    assert (hw.out / "earlier/1/feedback/ana_1.html").read_text() == "Mine"
    assert "3 of 4" in hw.text("feedback/ana_1.html")


@pytest.mark.parametrize("edit", [{"score": "4"}, {"mae": "0.5"}])
def test_an_edit_goes_stale_when_the_points_change(hw, edit):
    hw.edit(ANA, **edit)
    hw.grade()
    hw.set_points("mae", 5)
    rows = hw.grade(source=hw.inbox / BO)
    assert rows[ANA]["status"] == "needs_review" and "points have changed" in rows[ANA]["notes"]
    assert uploaded(hw) == {"bo": "100"}
    hw.edit(ANA, status="graded")
    assert state(hw)[0] == "graded"
    hw.set_points("mae", 6)
    assert state(hw)[0] == "needs_review"
    hw.edit(ANA, **dict.fromkeys(edit, "6"))
    assert state(hw)[0] == "graded"


def test_an_edit_not_yet_taken_in_goes_stale_too(hw):
    hw.edit(ANA, score="4")
    hw.set_points("rmse", 5)
    assert state(hw) == ("needs_review", "4")


def test_other_tasks_points_leave_a_tasks_edit_alone(hw):
    hw.edit(ANA, mae="0.5")
    hw.set_points("rmse", 5)
    assert state(hw) == ("graded", "7.5")


@pytest.mark.parametrize(
    "edit", [{"score": "2"}, {"rmse": "0"}, {"comment": "Redo"}, {"status": "not_counted"}]
)
def test_an_edit_goes_stale_when_the_file_changes(hw, edit):
    hw.edit(ANA, **edit)
    hw.grade()
    hw.hand_in(ANA)
    assert state(hw)[0] == "needs_review" and "file has changed" in hw.rows()[ANA]["notes"]


def test_a_typed_score_is_raised_when_a_task_is_changed_under_it(hw):
    hw.edit(ANA, score="2")
    hw.grade()
    hw.edit(ANA, mae="1")
    assert state(hw) == ("needs_review", "2") and "add up to 4, not 3" in hw.said


@pytest.mark.parametrize("edit", [{"score": "5"}, {"mae": "2"}])
def test_a_score_above_the_maximum_is_raised_and_may_be_kept(hw, edit):
    hw.edit(ANA, **edit)
    assert state(hw) == ("needs_review", "5") and "above the maximum" in hw.said
    hw.edit(ANA, status="graded")
    assert state(hw) == ("graded", "5") and uploaded(hw)["ana"] == "125"


def test_a_file_that_could_not_be_graded_needs_a_score(hw):
    hw.hand_in(ANA, b"{")
    hw.grade()
    hw.edit(ANA, status="graded")
    assert state(hw) == ("needs_review", "") and "Type a score" in hw.said
    hw.edit(ANA, score="2")
    assert state(hw) == ("graded", "2")


def test_one_late_file_adds_to_the_results(hw):
    hw.edit(ANA, score="2")
    shutil.rmtree(hw.inbox)
    hw.grade(source=hw.hand_in("cy_LATE_3_903_hw1.ipynb"))
    rows = hw.grade(source=hw.hand_in("dee.ipynb"))
    assert [row["late"] for row in rows.values()] == ["no", "no", "yes", ""]
    assert "want of an id" in hw.said and len(list(hw.out.glob("feedback/*"))) == 4
    hw.edit("dee.ipynb", lms_id="4")
    hw.grade(source=False)
    assert uploaded(hw) == {"ana": "50", "bo": "100", "cy": "100", "dee": "100"}


@pytest.mark.parametrize("choice", [{"status": "graded"}, {"score": "3.5"}])
def test_a_second_file_that_scores_differently_is_the_teachers_choice(hw, choice):
    again = "ana_LATE_1_905_hw1-1.ipynb"
    rows = hw.grade(source=hw.hand_in(again, hw.solved(rmse=None, bakery=None)))
    assert [row["status"] for row in rows.values()] == ["needs_review"] * 2 + ["graded"]
    assert "Your answer" not in hw.text(rows[ANA]) and uploaded(hw) == {"bo": "100"}
    hw.edit(ANA, **choice)
    rows = hw.grade()
    assert (rows[ANA]["status"], rows[again]["status"]) == ("graded", "not_counted")
    assert again not in hw.text(rows[ANA]) and "ana" in uploaded(hw)
    hw.edit(again, status="graded")
    assert state(hw)[0] == "needs_review"
    hw.edit(ANA, status="not_counted")
    assert state(hw, again) == ("graded", "2")


def test_marking_a_task_does_not_choose_between_two_files(hw):
    again = "ana_1_905_hw1-1.ipynb"
    hw.grade(source=hw.hand_in(again))
    for file in ANA, again:
        hw.edit(file, bakery="0.5")
        assert state(hw, file)[0] == "needs_review" and "the one that counts" in hw.said
    hw.edit(again, status="graded")
    assert state(hw, again) == ("graded", "3.5") and uploaded(hw)["ana"] == "87.5"


def test_a_lone_name_that_may_be_canvass_is_asked_about(hw):
    rows = hw.grade(source=hw.hand_in(late := "hw_7_20270_jane.ipynb"))
    assert rows[late]["status"] == "needs_review" and "may be Canvas's" in hw.said
    hw.edit(late, student="jane")
    row = hw.grade(source=False)[late]
    assert (row["status"], row["lms_id"]) == ("graded", "") and len(uploaded(hw)) == 2


def test_marks_beside_an_older_record_are_kept_for_the_teacher_to_confirm(hw):
    older = (hw.out / "record.json").read_bytes()
    hw.edit(ANA, mae="0.5")
    hw.grade()
    (hw.out / "record.json").write_bytes(older)
    assert state(hw) == ("needs_review", "3.5") and "may be out of date" in hw.said
    (hw.out / "record.json").write_bytes(older.replace(b'"format": 2', b'"format": 3'))
    assert "later release" in hw.refusal()


@needs_confinement
def test_accents_under_an_ascii_locale(tmp_path, monkeypatch):
    hw = Homework(tmp_path, "mae")
    hw.hand_in("Zoë.ipynb")
    hw.hand_in("Zoé.ipynb")
    for name, value in ("LC_ALL", "C"), ("PYTHONUTF8", "0"), ("PYTHONCOERCECLOCALE", "0"):
        monkeypatch.setenv(name, value)
    rows = hw.grade()
    assert marks(rows) == [("Zoé", "graded", "1"), ("Zoë", "graded", "1")]
    assert "feedback for Zoë" in hw.text(rows["Zoë.ipynb"])


def test_files_that_score_the_same_count_once(hw):
    hw.hand_in("bo_2_903_copy.ipynb")
    hw.hand_in("bo_2_904_notes.pdf", b"%PDF")
    rows = hw.grade()
    assert marks(rows)[1:] == [("bo", "graded", "4"), ("bo", "not_counted", "4")]
    assert "notes.pdf" in rows[BO]["notes"]


@pytest.mark.parametrize(
    "first, second",
    [("a/sam", "b/sam"), ("mon/in/sam", "tue/in/sam"), ("Downloads/hw1", "Downloads/hw1")],
)
def test_a_later_file_of_the_same_name_may_be_another_students(tmp_path, worker, first, second):
    hw = Homework(tmp_path, worker=worker)
    hw.grade(source=hw.hand_in(f"{first}.ipynb", hw.wrong()))
    hw.grade(source=hw.hand_in(f"{second}.ipynb"))
    header, *rows = read_csv(hw.out / "gradebook.csv")
    assert [row[2:4] for row in rows] == [["needs_review", "3"], ["needs_review", "4"]]
    rows[0][0] = "Sam Lee"
    hw.save([dict(zip(header, row, strict=True)) for row in rows])
    hw.grade(source=False)
    assert "2 students graded" in hw.said and "3 of 4" in hw.text("feedback/Sam_Lee.html")


def test_a_file_that_has_moved_keeps_its_row(hw):
    hw.edit(ANA, score="2")
    (hw.inbox / "unzipped").mkdir()
    for name in ANA, BO:
        (hw.inbox / name).rename(hw.inbox / "unzipped" / name)
    assert marks(hw.grade()) == [("ana", "graded", "2"), ("bo", "graded", "4")]


def test_another_assignment_is_refused(hw, tmp_path):
    _, hw.key, *_ = assign.create(tmp_path / "b/hw1", hw.assignment.tasks, "", None, trial=False)
    assert "another assignment" in hw.refusal()


@needs_confinement
@pytest.mark.skipif(sys.platform == "win32", reason="Sends a Unix signal")
def test_ctrl_c_keeps_the_results_so_far_and_the_earlier_ones(tmp_path, worker):
    hw, temporary = Homework(tmp_path, worker=worker), tmp_path / "temporary"
    stuck = "open('begun', 'w').close()\nimport time\ntime.sleep(300)"
    hw.hand_in("a.ipynb")
    hw.hand_in("b.ipynb", hw.solved().add("mae", stuck))
    hw.grade(source=hw.hand_in("c.ipynb"))
    hw.edit("c.ipynb", score="2")
    temporary.mkdir()
    grader = subprocess.Popen(
        [*REGMETRICS, *hw.command("--jobs", "1", "--cell-timeout", "300")],
        env=os.environ | {"TMPDIR": str(temporary)},
        start_new_session=True,
    )
    try:
        while not list(temporary.glob("*/scratch/begun")):
            assert grader.poll() is None
            time.sleep(0.05)
        family = psutil.Process(grader.pid).children(recursive=True)
        os.killpg(grader.pid, signal.SIGINT)
        assert grader.wait(60) == 130
    finally:
        grader.terminate()

    assert family and not [p for p in family if p.is_running() and p.status() != "zombie"]
    assert not list(temporary.iterdir())
    assert marks(hw.rows()) == [
        ("a", "graded", "4"),
        ("b", "needs_review", ""),
        ("c", "graded", "2"),
    ]
