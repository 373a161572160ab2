import json
import os
import subprocess
import sys
import time
from datetime import date, timedelta

import pytest

from regmetrics_lessons.cli import main
from regmetrics_lessons.practice import (
    bank,
    check,
    hint,
    history,
    placement,
    progress,
    review,
    solution,
    use_numbers,
)
from regmetrics_lessons.practice.schedule import standing
from tests.practice.helpers import miss, solve, solved


def how(name):
    return standing(history.tries(name)).solved


def as_the_first_release_saved_it(course, name, days_ago=0):
    path = course / history.STORE / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text('{"format": 1, "solved": true}')
    os.utime(path, (time.time() - days_ago * 86_400,) * 2)
    return path


def test_progress_tells_alone_from_helped_from_due(calendar):
    solve("house_error"), hint("delivery_mae"), solve("delivery_mae")
    solution("mae"), solve("mae"), miss("mean_error")
    assert f"solved 3 of {len(bank.TASKS)}" in repr(progress())
    assert "●\N{NBSP}1 solved alone, ◐\N{NBSP}2 solved with help" in repr(progress())
    assert "3 of 7  ● ◐ ◐ ○" in repr(progress()) and "due" not in repr(progress())
    calendar(1)
    assert "3 of 7  ● ↻ ↻ ↻" in repr(progress()) and "4 tasks due" in repr(progress())


def test_progress_links_to_the_next_thing_to_do(course, monkeypatch):
    assert "Next: “One error”, in `exercises/01_errors_and_mae.ipynb`" in repr(progress())
    assert "href" not in progress()._repr_html_()
    (course / "exercises" / "01_errors_and_mae.ipynb").touch()
    solve("house_error")
    monkeypatch.chdir(course / "notebooks")
    assert 'by hand”, in <a href="../exercises/01_errors_and_mae.ipynb"' in progress()._repr_html_()


def test_help_after_solving_changes_nothing_and_solving_alone_later_makes_up_for_help():
    solve("mae"), solution("mae"), miss("mae")
    solution("mse"), solve("mse")
    assert (how("mae"), how("mse")) == ("alone", "with help")
    use_numbers({"mse": 7})
    solve("mse")
    assert how("mse") == "alone"


def test_a_solved_task_stays_solved_and_the_end_is_noticed():
    for name in bank.TASKS:
        solve(name)
    check("mae", ...)
    assert "Nothing is left" in repr(progress())


def test_a_blank_or_a_slip_of_python_is_not_a_miss(course):
    check("mae", ...), check("mae", lambda a, b: a ^ b), check("bakery", 2), progress()
    assert not (course / history.STORE).exists()


def test_progress_is_the_same_from_any_folder(course, monkeypatch, calendar):
    solve("mae")
    for folder in (course, course / "notebooks"):
        monkeypatch.chdir(folder)
        assert solved() == {"mae"}
    one = {"seed": 0, "day": "2027-03-01", "missed": False, "helped": False, "solved": True}
    stored = json.loads((course / history.STORE / "mae.json").read_bytes())
    assert stored == {"format": 2, "solved": True, "tries": [one]}


def test_format_1_opens_whole_and_claims_nothing_about_help(course):
    paths = [as_the_first_release_saved_it(course, name, 21) for name in ("mae", "bakery")]
    assert solved() == {"mae", "bakery"} and how("mae") == "earlier"
    assert "✓\N{NBSP}2 solved before help was recorded" in repr(progress())
    assert standing(history.tries("mae")).is_due(date.today())
    assert [path.read_text() for path in paths] == ['{"format": 1, "solved": true}'] * 2


def test_format_1_keeps_its_tick_and_its_day_when_it_becomes_format_2(course):
    as_the_first_release_saved_it(course, "mae", 21)
    before = history.tries("mae")
    use_numbers({"mae": 7})
    miss("mae")
    assert history.read_progress("mae")[0] == 2 and history.tries("mae")[:1] == before
    assert before[0].day < date.today() - timedelta(19) and solved() == {"mae"}


@pytest.mark.parametrize("later", ['{"format": 3, "solved": false, "more": 1}', '{"format": 3}'])
def test_a_later_format_is_left_as_it_is(course, later):
    path = as_the_first_release_saved_it(course, "mae")
    path.write_text(later)
    assert "Upgrade" in repr(solve("mae")) and path.read_text() == later


def test_two_notebooks_at_once_lose_nothing_and_a_restart_keeps_it():
    code = "from regmetrics_lessons.practice import history\n"
    code += "for i in range(20): history.note(f'{}{{i}}', 0, solved=True)"
    both = [subprocess.Popen([sys.executable, "-c", code.format(prefix)]) for prefix in "ab"]
    assert [process.wait() for process in both] == [0, 0]
    assert all(history.tries(f"{prefix}{i}") for prefix in "ab" for i in range(20))


def test_a_write_cut_short_loses_nothing(monkeypatch):
    def cut_short(descriptor):
        raise KeyboardInterrupt

    solve("mae")
    use_numbers({"mae": 7})
    monkeypatch.setattr(os, "fsync", cut_short)
    with pytest.raises(KeyboardInterrupt):
        miss("mae")
    assert [one.seed for one in history.read_progress("mae")[1]] == [0]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"form',
        b"\xff\x00\xfe",
        b"[1]",
        b"{}",
        b'{"format": Infinity, "solved": true}',
        b'{"format": 2, "tries": [{"day": "soon"}]}',
        b'{"format": 2, "tries": [7]}',
        b'{"format": 2, "tries": [{"seed": 0, "day": "9999-12-31"}]}',
        b'{"format": 2, "tries": [{"seed": 0, "day": "2027-03-01", "solved": "no"}]}',
        b'{"format": 1, "solved": "yes"}',
    ],
)
def test_a_damaged_file_is_reported_and_kept_and_costs_one_task(course, damage):
    solve("mae"), solve("mse")
    (course / history.STORE / "mae.json").write_bytes(damage)
    assert solved() == {"mse"}
    for note in (progress(), review(), review(tasks="mse"), placement()):
        assert "on 1 task could not be read" in repr(note) and "'mae.json'" in repr(note)
    verdict = solve("mae")
    assert verdict and "mae.damaged-1" in repr(verdict) and solved() == {"mae", "mse"}
    assert (course / history.STORE / "mae.damaged-1").read_bytes() == damage
    assert "could not be read" not in repr(progress())


def test_help_and_the_command_report_damage_too_and_no_kept_file_is_replaced(course, capsys):
    solve("mae")
    for number, ask in enumerate((hint, solution), 1):
        (course / history.STORE / "mae.json").write_text(f"damage {number}")
        assert main(["review", "--tasks", "mse"]) == 0 and "mae.json" in capsys.readouterr().err
        assert f"mae.damaged-{number}" in repr(ask("mae"))
    kept = sorted((course / history.STORE).glob("*.damaged-*"))
    assert [path.read_text() for path in kept] == ["damage 1", "damage 2"]


def test_a_store_that_cannot_be_written_does_not_block_checking(course):
    (course / history.STORE).write_text("a file, where the folder should be")
    verdict = solve("mae")
    assert verdict.status == "correct" and "could not be saved" in repr(verdict)
    assert "solved 1 of" in repr(progress())
    (course / history.STORE).unlink()
    solve("mae")
    assert history.read_progress("mae")[1]
