import json
import subprocess
import sys
from pathlib import Path

import pytest

from regmetrics_lessons.practice import bank, check, progress, solved
from tests.practice.helpers import run


def solve(name):
    return check(name, run(bank.find(name).problem().solution)[name])


def test_progress_counts_by_lesson_and_says_what_is_next():
    assert "Next: “One error”, in `exercises/01_errors_and_mae.ipynb`" in repr(progress())
    solve("house_error"), solve("mae"), check("delivery_mae", -1)
    assert f"solved 2 of {len(bank.TASKS)}" in repr(progress())
    assert "2 of 7  ● ○ ● ○" in repr(progress())
    assert "Next: “MAE by hand”" in progress()._repr_html_()


def test_a_solved_task_stays_solved_and_the_end_is_noticed():
    for name in bank.TASKS:
        solve(name)
    check("mae", ...)
    assert "whole course" in repr(progress())


def test_nothing_is_written_until_something_is_solved(course):
    check("mae", ...), check("mae", lambda a, b: 1), progress()
    assert not (course / solved.STORE).exists()


def test_progress_is_the_same_from_either_folder(course, monkeypatch):
    solve("mae")
    for folder in (course, course / "notebooks"):
        monkeypatch.chdir(folder)
        assert solved.names() == {"mae"}
    stored = json.loads((course / solved.STORE / "mae.json").read_text(encoding="utf-8"))
    assert stored == {"format": 1, "solved": True}


def test_two_notebooks_at_once_lose_nothing_and_a_restart_keeps_it():
    code = (
        "from regmetrics_lessons.practice import solved\nfor i in range(50): solved.add(f'{}{{i}}')"
    )
    both = [subprocess.Popen([sys.executable, "-c", code.format(prefix)]) for prefix in "ab"]
    assert [process.wait() for process in both] == [0, 0]
    assert len(solved.names()) == 100


def test_a_write_cut_short_loses_nothing(monkeypatch):
    def cut_short(path, text, encoding):
        path.write_bytes(text[:5].encode())
        raise KeyboardInterrupt

    solve("mae")
    monkeypatch.setattr(Path, "write_text", cut_short)
    with pytest.raises(KeyboardInterrupt):
        solve("mse")
    assert solved.names() == {"mae"}


@pytest.mark.parametrize("damage", [b"", b'{"form', b"\xff\x00\xfe", b"[1]", b"{}"])
def test_a_damaged_file_costs_one_tick_until_that_task_is_checked_again(course, damage):
    solve("mae"), solve("mse")
    (course / solved.STORE / "mae.json").write_bytes(damage)
    assert solved.names() == {"mse"}
    assert solve("mae") and solved.names() == {"mae", "mse"}


def test_a_store_that_cannot_be_written_does_not_block_checking(course):
    (course / solved.STORE).write_text("a file, where the folder should be")
    verdict = solve("mae")
    assert verdict.status == "correct" and "could not be saved" in repr(verdict)
    assert "solved 1 of" in repr(progress())
