"""Tasks from a teacher's file, starting with the example in the docs."""

import re
from pathlib import Path

import pytest

from regmetrics_lessons.display import InputError
from regmetrics_lessons.practice import NumberTask, bank
from tests.practice.helpers import judge, judge_code

DOCS = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")
(EXAMPLE,) = [code for code in re.findall(r"```python\n(.*?)```", DOCS, re.S) if "TASKS" in code]


def load(code):
    Path("mine.py").write_text(code, encoding="utf-8")
    return bank.from_file(Path("mine.py"))


def test_the_documented_tasks_work_and_get_the_general_slips_free():
    shortfall, taxi_error, _ = tasks = load(EXAMPLE)
    for task in tasks:
        assert judge_code(task, task.problem("hw1").solution, "hw1").status == "correct"
        assert judge_code(task, task.problem("hw1").starter, "hw1").status == "not_attempted"
    assert re.match(r"A taxi cost \$\d+, and", taxi_error.problem("hw1").prompt)
    assert judge(shortfall, lambda a, b: max(a - b)).mistake == "negative"
    assert judge(shortfall, lambda a, b: round(max(*(a - b), 0))).mistake == "rounded"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("TASKS =", "tasks =", "must set TASKS"),
        ('name="taxi_error"', 'name="shortfall"', '"shortfall" is taken'),
        ('name="taxi_error"', 'name="taxi error"', "must be a Python name"),
        ("lesson=2", "lesson=99", "must be 0 to 1"),
        (", right=True", "", "exactly one option"),
        ("y_pred: (y_true - y_pred).max(),", "y_pred: max(*(y_true - y_pred), 0),", "never tell"),
        ("TASKS = [", "TASKS = = [", "SyntaxError"),
    ],
)
def test_a_fault_in_the_file_is_named(old, new, complaint):
    assert old in EXAMPLE
    with pytest.raises(InputError, match=f"mine.py.*{complaint}"):
        load(EXAMPLE.replace(old, new))


@pytest.mark.parametrize("right", [42, lambda: 42])
def test_a_number_task_may_have_a_fixed_answer(right):
    task = NumberTask(
        name="rows", lesson=1, title="Rows", prompt="In {}?", right=right, solution="rows = 42"
    )
    assert [judge(task, answer, "hw1").status for answer in (42, 41)] == ["correct", "incorrect"]
