"""The model-written answers in answers.toml: each right one passes, and each wrong one is named."""

import textwrap
import tomllib
from pathlib import Path

import pytest

from regmetrics_lessons.practice import bank, check
from tests.practice.helpers import run

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))["answers"]
IMPORTS = """
import math, statistics, pandas as pd, regmetrics_lessons as rm
from fractions import Fraction
"""


def as_cell(task, code):
    starter = task.problem().starter
    if task.kind != "function":
        return starter.replace("...", code)
    body = code if "return" in code else f"return {code}"
    return f"{starter.splitlines()[0]}\n{textwrap.indent(body, '    ')}"


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda a: f"{a['task']}: {a.get('fault', 'right')}")
def test_an_answer_gets_its_verdict(answer):
    task = bank.find(answer["task"])
    verdict = check(task.name, run(IMPORTS + as_cell(task, answer["code"]))[task.name])
    assert verdict.status == ("incorrect" if "fault" in answer else "correct"), verdict
    assert verdict.mistake == answer.get("named"), verdict
