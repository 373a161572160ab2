"""What must hold of every task in the bank."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from regmetrics_lessons.lessons import LESSONS, modules
from regmetrics_lessons.metrics import METRICS
from regmetrics_lessons.practice import bank
from regmetrics_lessons.practice.seeded_numbers import Draw
from tests.practice.helpers import judge, judge_code, name_of, run, tasks_of
from tools.build_cheat_sheet import WORDS

SEEDS = range(200)


def every(*kinds):
    return pytest.mark.parametrize("task", tasks_of(*kinds), ids=name_of)


@every()
def test_the_solution_passes_on_200_seeds(task):
    for seed in SEEDS:
        verdict = judge_code(task, task.problem(seed).solution, seed)
        assert verdict.status == "correct", (seed, verdict)


@every()
def test_the_starting_code_is_not_attempted(task):
    for seed in (0, 1, "a teacher's seed"):
        problem = task.problem(seed)
        variables = run(f"{problem.starter}\n{problem.example}")
        assert judge(task, variables[task.name], seed).status == "not_attempted"


@every("function")
def test_each_wrong_formula_gets_its_own_message(task):
    assert len({mistake.name for mistake in task.known_mistakes}) >= 6
    for mistake, seed in product(task.known_mistakes, range(3)):
        names = list(task.problem(seed).key.cases[0])

        def answer(*values, formula=mistake.formula, names=names):
            return np.float64(formula(**dict(zip(names, values, strict=True))))

        verdict = judge(task, answer, seed)
        assert (verdict.mistake, verdict.message) == (mistake.name, mistake.message), seed
        assert verdict.status == "incorrect"


@every("number")
def test_each_wrong_number_gets_its_own_message(task):
    assert len(task.mistakes) >= 2
    for seed in SEEDS:
        right, *results = task.problem(seed).key
        assert judge(task, round(right, task.decimals), seed).status == "correct"
        for mistake, result in zip(task.mistakes, results, strict=True):
            verdict = judge(task, result, seed)
            assert (verdict.status, verdict.message) == ("incorrect", mistake.message), seed


@every("choice")
def test_each_option_gets_its_own_message_under_the_letter_shown(task):
    right_letters, seen = set(), set()
    for seed in range(40):
        shown = dict(re.findall(r"^- \*\*(\w)\.\*\* (.*)$", task.problem(seed).prompt, re.M))
        seen.add(task.situation(seed).prompt)
        for option in task.situation(seed).options:
            (letter,) = [letter for letter, text in shown.items() if text == option.text]
            verdict = judge(task, letter, seed)
            assert (bool(verdict), verdict.message) == (option.right, option.why)
            right_letters |= {letter} if option.right else set()
    assert len(right_letters) >= 4 and len(seen) == len(task.situations) >= 2
    assert len({option.why for option in task.all_options}) == len(task.all_options)


@every("choice")
def test_a_stored_first_draw_always_gives_the_first_situation(task):
    pinned = replace(task, attempt=1)
    assert {pinned.situation(seed).prompt for seed in range(20)} == {task.prompt}
    assert task.situation(0).prompt == task.prompt


def test_the_right_option_cannot_be_told_by_its_length():
    longest = shortest = 0
    situations = [situation for task in tasks_of("choice") for situation in task.situations]
    for situation in situations:
        (right,) = [len(option.text) for option in situation.options if option.right]
        others = [len(option.text) for option in situation.options if not option.right]
        assert 0.65 * min(others) <= right <= 1.25 * max(others), situation.prompt
        longest, shortest = longest + (right > max(others)), shortest + (right < min(others))
    assert max(longest, shortest) <= len(situations) / 3


@pytest.mark.parametrize("task", bank.QUIZ, ids=name_of)
def test_a_quiz_task_is_quick_and_stays_out_of_its_lessons_notebook(task):
    assert task.minutes <= 1 and task not in bank.of_lesson(task.lesson)
    names = "|".join(re.escape(metric.facts.name) for metric in METRICS)
    assert not re.search(rf"\b({names})(?!\w)", f"{task.name} {task.title}", re.I)


@every("construct")
def test_each_rule_can_be_the_one_that_is_broken(task):
    variables = run(task.problem().solution)
    y_true = variables["y_true"]
    error, rows = np.array(variables[task.name]) - y_true, np.arange(len(y_true))
    tries = [y_true + error * scale + shift for scale in (0, 0.3, 1, 9) for shift in (0, 7, rows)]
    tries += [
        variables.get("y_pred", y_true),
        0 * y_true + y_true.max(),
        y_true + error * (rows > 3),
    ]
    broken = {(v.mistake, v.message) for v in (judge(task, answer) for answer in tries) if not v}
    assert broken == {(rule.name, rule.message) for rule in task.rules}


@every("number", "construct")
def test_a_practice_answer_does_not_carry_over(task):
    answer = run(task.problem().solution)[task.name]
    passes = sum(bool(judge(task, answer, seed)) for seed in SEEDS[1:])
    assert passes <= (0 if task.kind == "number" else 6)


@every("function")
def test_the_inputs_come_from_the_seed_and_the_visible_example_is_none_of_them(task):
    one, other = (task.problem(seed) for seed in (1, 2))
    assert one.request["calls"][2] != other.request["calls"][2]
    assert one.example == other.example


@every()
def test_the_wording_is_complete(task):
    problem = task.problem()
    assert len(task.hints) >= 2 and task.situation(0).takeaway
    assert not re.search(r"\{\w+\}", problem.prompt + problem.starter + problem.solution)
    assert not re.search(r"^ ", problem.prompt, re.M)
    assert all(text.count("`") % 2 == 0 for text in [problem.prompt, *task.hints])
    assert max(map(len, (problem.starter + "\n" + problem.solution).splitlines())) <= 100


@every()
def test_no_metric_is_used_before_its_lesson(task):
    problem = task.problem()
    options = [text for o in getattr(task, "all_options", ()) for text in (o.text, o.why)]
    options += [text for s in getattr(task, "others", ()) for text in (s.prompt, *s.hints)]
    text = " ".join([problem.prompt, problem.solution, task.takeaway, *task.hints, *options])
    for metric in METRICS:
        if WORDS[metric.__name__]["lesson"] > task.lesson:
            assert not re.search(rf"\b({metric.facts.name}|{metric.__name__})(?!\w)", text)


def test_every_lesson_has_five_tasks_of_mixed_kinds():
    for lesson in LESSONS[1:]:
        tasks = bank.of_lesson(lesson.number)
        assert len(tasks) >= 5 and len({task.kind for task in tasks}) >= 3, lesson


def test_names_are_unique_and_no_starter_overwrites_another_answer():
    names = Counter(task.name for module in modules("tasks") for task in module.TASKS)
    names += Counter(task.name for task in bank.QUIZ)
    assert max(names.values()) == 1
    for task in tasks_of():
        assert run(task.problem().solution).keys() & names.keys() == {task.name}


def test_the_promised_function_tasks_are_there():
    promised = [
        "mae",
        "mse",
        "rmse",
        "medae",
        "max_error",
        "rmsle",
        "r2",
        "explained_variance",
        "mape",
        "smape",
    ]
    for name in promised:
        assert bank.find(name).problem().starter.startswith(f"def {name}(y_true, y_pred):")
    assert bank.find("pinball").kind == "function"


@every("function")
def test_a_rounded_result_never_passes(task):
    right = run(task.problem().solution)[task.name]
    for places in (0, 2, 4):
        assert judge(task, lambda *values, n=places: round(right(*values), n)).status == "incorrect"


def test_a_seed_gives_the_same_numbers_on_every_machine():
    """Assignments store only their seed, so these values must never change."""
    draw = Draw("hw1/mae")
    drawn = [draw.whole(1, 1000), *draw.wholes(3, 1, 99), *draw.reals(2, 0, 1), *draw.signs(2)]
    assert drawn == [973, 9, 15, 40, 0.83, 0.357, 1, -1]


def test_what_the_real_data_tasks_say_they_show_holds_on_every_seed():
    for seed in SEEDS[:50]:
        for name in ("minutes_saved", "rush_hour_bias", "saving"):
            assert bank.find(name).problem(seed).key[0] > 0, (name, seed)
        rows = run(bank.find("saving").problem(seed).starter)
        misses = {
            model: abs(rows["y_true"] - rows[model]).mean() for model in ("usual", "generous")
        }
        assert misses["generous"] > misses["usual"]
