"""Each lesson's written question."""

import pytest

from regmetrics_lessons.display import InputError
from regmetrics_lessons.lessons import LESSONS
from regmetrics_lessons.practice import WrittenTask, bank
from regmetrics_lessons.practice.written import course_questions
from tests.helpers import ROOT

QUESTIONS = course_questions()


def test_every_lesson_after_the_first_has_one():
    assert [task.lesson for task in QUESTIONS.values()] == [one.number for one in LESSONS[1:]]


@pytest.mark.parametrize("task", QUESTIONS.values(), ids=QUESTIONS)
def test_it_asks_about_numbers_that_differ_between_students(task):
    about = bank.find(task.about)
    assert about.lesson == task.lesson
    assert f"“{about.title}”" in " ".join(task.prompt.split())
    problems = [about.problem(seed) for seed in (1, 2, 3)]
    assert len({problem.prompt + problem.starter for problem in problems}) > 1
    assert len(task.criteria) == 3


def test_none_is_in_the_practice_exercises():
    exercises = "".join(path.read_text("utf-8") for path in ROOT.glob("exercises/*.ipynb"))
    assert not [name for name in QUESTIONS if name in bank.TASKS or name in exercises]


def test_a_rubric_is_one_text_or_a_list_and_never_empty():
    assert WrittenTask("why", 1, "Why?", "Say why.", "Says why.").criteria == ["Says why."]
    assert WrittenTask("why", 1, "Why?", "Say why.", ["a", "b"]).criteria == ["a", "b"]
    pytest.raises(InputError, WrittenTask, "why", 1, "Why?", "Say why.", " ").match("rubric")
