"""The handout and the key."""

import json
import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbclient import NotebookClient

from regmetrics_lessons.cli import main
from regmetrics_lessons.display import InputError
from regmetrics_lessons.execution import confinement
from regmetrics_lessons.execution.handout import NOT_FOR_HOMEWORK, PACKED, unpack
from regmetrics_lessons.grading import keys
from regmetrics_lessons.practice import Mistake, bank, learner
from regmetrics_lessons.practice.written import course_questions
from tests.grading.marked import MAE, SIGNED_MAE, Course, lost
from tools.kernels import KernelWithoutPorts

HERE = Path(__file__).parent
OWN_TASKS = """
import numpy as np
from regmetrics_lessons.practice import FunctionTask, Mistake, NumberTask

TASKS = [
    FunctionTask(
        name="total_miss", lesson=1, title="Total miss", prompt="Add up the misses.",
        right=lambda y_true, y_pred: np.abs(y_true - y_pred).sum(),
        mistakes=[Mistake("signed", lambda y_true, y_pred: (y_true - y_pred).sum(), "Signs!")],
        solution="def total_miss(y_true, y_pred):\\n    return abs(y_true - y_pred).sum()",
    ),
    NumberTask(name="best_r2", lesson=5, title="Best", prompt="The best R²?", right=1,
               solution="best_r2 = 1"),
]
"""
WITH_DATA = """
import pandas as pd
from regmetrics_lessons.practice import ConstructTask, NumberTask, Rule

TASKS = [
    NumberTask(
        name="tide_mae", lesson=1, title="Tides", prompt="The MAE from row {start} on?",
        draw=lambda draw: {"start": draw.whole(0, 3)},
        given='tides = pd.read_csv("tides.csv")[{start}:]',
        right=lambda start: pd.read_csv("tides.csv")[start:].eval("abs(a - p)").mean(),
        solution="tide_mae = (tides.a - tides.p).abs().mean()",
    ),
    ConstructTask(
        name="above", lesson=1, title="Above", prompt="Predict above every tide.",
        draw=lambda draw: {"y_true": draw.wholes(2, 1, 9)}, solution="above = [99, 99]",
        rules=[Rule("low", lambda answer: min(answer) > pd.read_csv("tides.csv").a.max(), "Low.")],
    ),
]
"""
TIDES = "a,p\n1,9\n2,4\n7,7\n5,6\n9,2\n"


@pytest.fixture(autouse=True)
def trials_share_one_worker(request, monkeypatch):
    """Starting a worker takes most of an `assign`. The test of every task starts its own."""
    if "every_task" not in request.node.name and not confinement.obstacle():
        shared = SimpleNamespace(run=request.getfixturevalue("worker").run, close=lambda: None)
        monkeypatch.setattr("regmetrics_lessons.grading.assign.Worker", lambda mode: shared)


def assign(folder, *options):
    return main(["assign", "--out", str(folder), *map(str, options)])


def test_the_handout_holds_nothing_private(tmp_path, monkeypatch):
    # With a few seeds, a hidden column of three round numbers equals an example's by chance.
    monkeypatch.setattr("secrets.randbits", lambda bits: 2027)
    assert assign(tmp_path / "hw1", "--lessons", "1-5", "--points", "mae=2.5") == 0
    made = keys.load(tmp_path / "hw1/hw1.toml")
    handout = nbformat.read(tmp_path / "hw1/hw1.ipynb", 4)
    nbformat.validate(handout)
    assert {task.lesson for task in made.tasks} == {1, 2, 3, 4, 5}
    assert made.total == len(made.tasks) + 1.5
    text = "\n".join(cell.source for cell in handout.cells)
    assert "(2.5 points)" in text and "solution" not in text
    packed = repr(unpack(PACKED.search(text)["outlines"]))
    assert str(made.seed) not in json.dumps(handout) + packed
    assert not re.search(r"(?<!\.)\b(check|hint|solution)\(", text)
    for task in made.tasks:
        problem = task.problem(made.seed)
        assert problem.starter in text and problem.example in text
        assert problem.solution not in text + packed
        for call in problem.request["calls"][2:]:
            assert str(call[0][1]) not in text + packed


def test_each_assignment_has_its_own_numbers_and_none_is_overwritten(tmp_path, capsys):
    for name in "a", "b":
        assert assign(tmp_path / name, "--tasks", "mae") == 0
    a, b = (keys.load(tmp_path / name / f"{name}.toml") for name in "ab")
    assert len({str(bank.find("mae").problem(seed).request) for seed in (0, a.seed, b.seed)}) == 3
    (tmp_path / "a/a.ipynb").unlink()
    assert assign(tmp_path / "a", "--tasks", "rmse") == 2
    assert "already there" in capsys.readouterr().err
    assert {path.name for path in (tmp_path / "a").iterdir()} == {"a.toml", "a_answers.ipynb"}
    assert keys.key(keys.load(tmp_path / "a/a.toml")) == keys.key(a)


@pytest.mark.parametrize(
    "options, message",
    [
        ("", "Say which tasks"),
        ("--tasks rsme", 'Did you mean "rmse"'),
        ("--lessons 5-1", "a range such as"),
        ("--lessons 1-99", "not a lesson"),
        ("--tasks mae --points r2=2", "no task in this assignment"),
        ("--tasks mae --points mae=-1", "Write points as"),
        ("--tasks mae --points mae=0", "worth any points"),
        ("--task-file missing.py", "could not be loaded"),
        ("--tasks mae --data missing.csv", "No such file"),
    ],
)
def test_a_bad_request_writes_nothing(options, message, tmp_path, capsys):
    assert assign(tmp_path / "hw1", *options.split()) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("format = 2", "format = 3", "later release"),
        ("seed = 4", "seed = 5", "no longer the task that was handed out"),
        ("seed = ", "sead = ", '"seed" is missing'),
        ("points = 1", "points = 1,5", "not TOML"),
        ("points = 1", 'points = "1"', "wrong kind of value"),
        ("points = 1", "points = nan", "0 or more"),
        ('"rmse"', '"mae"', "twice"),
        ("per_student = false", "per_student = true", "no longer the task"),
        ("data = []", 'data = ["gone.csv"]', "gone.csv is missing"),
    ],
)
def test_a_damaged_key_is_refused(old, new, message, tmp_path):
    key = Course(tmp_path, "mae,rmse,delivery_mae").key
    key.write_text(key.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=message):
        keys.load(key)


def test_a_changed_task_is_noticed_and_a_reworded_one_is_not():
    mae, by_hand, bakery, cancelling = map(
        bank.find, ["mae", "delivery_mae", "bakery", "cancelling"]
    )
    changes = [
        (mae, {"right": lambda y_true, y_pred: 1.001 * mae.right(y_true, y_pred)}),
        (mae, {"cases": lambda draw: mae.cases(draw)[::-1]}),
        (by_hand, {"decimals": 5}),
        (replace(bakery, attempt=1), {"options": [*bakery.options[1:], bakery.options[0]]}),
        (cancelling, {"rules": cancelling.rules[:1]}),
    ]
    for task, change in changes:
        original = keys.fingerprint(task, 7)
        assert keys.fingerprint(replace(task, **change), 7) != original, change
        reworded = replace(task, title="New", prompt=f"{task.prompt} Take your time.")
        assert keys.fingerprint(reworded, 7) == original


def test_a_stored_format_1_assignment_grades_as_it_always_has(tmp_path, worker):
    """Teachers hold keys like this one. If a task's numbers must change, give it a new name."""
    hw = Course(tmp_path, "mae")
    hw.assignment = stored = keys.load(HERE / "format1.toml")

    def earned(script):
        return [name for name, a in hw.mark(script, worker).answers.items() if a.verdict]

    worked = "\n".join(task.problem(stored.seed).solution for task in stored.tasks)
    assert earned(worked) == list(stored.points)
    answers = (HERE / "format1_answers.txt").read_text("utf-8")
    assert earned(answers) == ["house_error", "delivery_mae", "mae", "cancelling", "bakery"]
    assert hw.mark(answers, worker).score == 6.5
    assert earned(f"{MAE}\ndelivery_mae = {bank.find('delivery_mae').problem().key[0]}") == ["mae"]


def test_a_handout_of_the_first_release_keeps_its_marks_and_its_rules(tmp_path, worker, capsys):
    hw = Course(tmp_path, "mae")
    hw.handout, hw.assignment = (
        HERE / "first_handout/hw1.ipynb",
        keys.load(HERE / "first_handout/hw1.toml"),
    )

    def worked(**changed):
        book = hw.blank()
        for name in hw.assignment.points:
            code = changed.get(name, book.solution(name))
            book.add(name, code) if code else None
        return hw.mark(book, worker)

    result = worked(delivery_mae="", mean_error="", bakery="")
    assert (lost(result), result.doubts) == (["delivery_mae", "mean_error", "bakery"], [])
    # That handout said that all ready-made metrics are switched off.
    ready_made = (
        "import regmetrics_lessons as rm\nhouse_mae = rm.mean_absolute_error(y_true, y_pred)"
    )
    assert lost(worked(house_mae=ready_made)) == ["house_mae"]
    assert main(["check", str(hw.handout)]) == 1
    assert "0 of 7 found" in capsys.readouterr().out


def test_the_practice_check_explains_itself_in_a_format_1_handout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    set_up = nbformat.read(HERE / "first_handout/hw1.ipynb", 4).cells[1].source
    for cell, is_handout in (set_up, True), (f"{set_up}\nimport math", False):
        history = [TransformerManager().transform_cell(cell).rstrip("\n")]  # as IPython keeps it
        monkeypatch.setattr(learner, "cells_run", history.copy)
        assert (learner.check("house_error", 1).message == NOT_FOR_HOMEWORK) == is_handout


def test_a_teachers_tasks_are_graded_from_their_copy(tmp_path, worker):
    mine = tmp_path / "my_tasks.py"
    mine.write_text(OWN_TASKS, encoding="utf-8")
    hw = Course(tmp_path, "mae", task_file=mine)
    mine.unlink()
    assert lost(hw.mark(hw.solved(), worker)) == []
    signed = "def total_miss(y_true, y_pred):\n    return (y_true - y_pred).sum()"
    result = hw.mark(hw.solved(total_miss=signed), worker)
    assert (
        lost(result) == ["total_miss"] and result.answers["total_miss"].verdict.message == "Signs!"
    )
    copy = hw.assignment.task_file
    copy.write_text(OWN_TASKS.replace("y_pred).sum(),", "y_pred).max(),", 1), encoding="utf-8")
    with pytest.raises(InputError, match="total_miss.*no longer"):
        keys.load(hw.key)


@pytest.mark.parametrize(
    "tasks, options, message",
    [
        (OWN_TASKS.replace("return abs(", "return ("), [], "total_miss.*earns nothing. Signs!"),
        (OWN_TASKS.replace("best_r2 = 1", "import mine; best_r2 = mine.x"), [], "best_r2.*'mine'"),
        (
            OWN_TASKS.replace(
                'Add up the misses.",', '", buggy="def total_miss(a, b): return sum(abs(a - b))",'
            ),
            [],
            "total_miss.*starting code already earns",
        ),
        (WITH_DATA, [], "tides.csv.*--data"),
        (
            WITH_DATA.replace("[99, 99]", "[99, 99 if sum(y_true) != 17 else 0]"),
            ["--data", "tides.csv", "--per-student"],
            "above.*earns nothing",
        ),
        (OWN_TASKS.replace("best_r2", "score"), [], "gradebook.*Rename"),
    ],
    ids=["wrong", "needs a library", "no bug", "no data", "fails for a few", "name taken"],
)
def test_a_task_that_would_not_work_is_refused(
    tasks, options, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbits", lambda bits: 2027)
    Path("mine.py").write_text(tasks, encoding="utf-8")
    Path("tides.csv").write_text(TIDES)
    assert assign("hw1", "--task-file", "mine.py", *options) == 2
    assert re.search(message, capsys.readouterr().err, re.DOTALL)
    assert not Path("hw1").exists()


def test_data_is_read_by_its_name_wherever_it_came_from(tmp_path, worker):
    (tmp_path / "mine.py").write_text(WITH_DATA, encoding="utf-8")
    (data := tmp_path / "tides.csv").write_text(TIDES)
    hw = Course(tmp_path, "mae", tmp_path / "mine.py", [data])
    data.unlink()
    spoils_it = hw.solved().add("check", "open('tides.csv', 'w').write('spoilt')")
    assert [lost(hw.mark(book, worker)) for book in (spoils_it, hw.solved())] == [[], []]
    (hw.key.parent / "tides.csv").write_text(TIDES.replace("9,2", "9,3"))
    with pytest.raises(InputError, match="tide_mae.*no longer.*the data"):
        keys.load(hw.key)


def test_every_task_of_the_course_can_be_set(tmp_path):
    assert assign(tmp_path / "all", "--tasks", ",".join([*bank.TASKS, *course_questions()])) == 0


def test_a_real_kernel_gives_the_same_scores(tmp_path, monkeypatch, worker):
    monkeypatch.chdir(tmp_path)
    hw = Course(tmp_path, "mae,rmse,r2,mean_error,house_mae,cancelling,bakery")
    tasks, seed = hw.assignment.tasks, hw.assignment.seed
    book = hw.solved(
        mae=SIGNED_MAE, rmse=f"1 / 0\n{hw.blank().solution('rmse')}", cancelling="cancelling = ("
    )
    book.write("r2", f"%%time\n{book.solution('r2')}")
    book.add("setup", "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    observe = (
        "import json\nfrom regmetrics_lessons.execution.observing import observe\n"
        f"requests = {[task.problem(seed).request for task in tasks]}\n"
        "print(json.dumps([observe(globals().get(r['name'], ...), r) for r in requests]))"
    )
    ran = nbformat.from_dict(json.loads(str(book.add("check", observe))))
    NotebookClient(ran, allow_errors=True, kernel_manager_class=KernelWithoutPorts).execute()
    records = json.loads(ran.cells.pop().outputs[0].text)
    in_kernel = [t.name for t, one in zip(tasks, records, strict=True) if not t.judge(one, seed)]
    result = hw.mark(json.dumps(ran).encode(), worker)
    assert lost(result) == in_kernel == ["mae", "rmse", "cancelling"] and not result.doubts


def test_a_teachers_task_outlives_a_later_course_task_of_its_name(tmp_path, monkeypatch, capsys):
    mine = tmp_path / "my_tasks.py"
    mine.write_text(OWN_TASKS, encoding="utf-8")
    assert assign(tmp_path / "old", "--task-file", mine) == 0
    monkeypatch.setitem(bank.TASKS, "total_miss", replace(bank.find("mae"), name="total_miss"))
    assert keys.load(tmp_path / "old/old.toml").tasks[0].title == "Total miss"
    assert assign(tmp_path / "new", "--task-file", mine) == 2
    assert "Rename yours" in capsys.readouterr().err


def test_a_stored_assignment_keeps_its_numbers_when_a_mistake_is_added(tmp_path, monkeypatch):
    hw = Course(tmp_path, "delivery_mae")
    task, seed = bank.find("delivery_mae"), hw.assignment.seed
    handed_out = task.problem(seed)
    unlucky = Mistake("new", lambda: handed_out.key[0], "It happens to give the right number.")
    later = replace(task, mistakes=[*task.mistakes, unlucky])
    assert later.problem(seed).starter != handed_out.starter
    monkeypatch.setitem(bank.TASKS, "delivery_mae", later)
    assert keys.load(hw.key).tasks[0].problem(seed).starter == handed_out.starter
