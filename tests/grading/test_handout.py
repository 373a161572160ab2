"""A student's own numbers, written answers, and the check before handing in."""

import json
import random

import nbformat
import pytest
from nbclient import NotebookClient

from regmetrics_lessons.cli import main
from regmetrics_lessons.execution.handout import PACKED, unpack
from regmetrics_lessons.grading import own_numbers
from regmetrics_lessons.grading.result import Answer, Result
from regmetrics_lessons.grading.submissions import Submission
from regmetrics_lessons.practice.verdict import Verdict
from regmetrics_lessons.practice.written import course_questions
from tests.grading.marked import SIGNED_MAE, Course, lost, reasons
from tests.grading.test_marking import FORMS
from tools.kernels import KernelWithoutPorts

WRITTEN = next(name for name, task in course_questions().items() if task.lesson == 1)
NUMBERS = ["house_error", "delivery_mae", "house_mae"]
PROSE = "The misses don't cancel.\n\nSo it is 2 or <b>more</b>."


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    tasks = f"{','.join(NUMBERS)},mae,mean_error,cancelling,bakery,{WRITTEN}"
    return Course(tmp_path_factory.mktemp("own"), tasks, per_student=True)


def typed(hw, student_id, numbers_of):
    book = hw.blank(numbers_of)
    return hw.solved(student_id, **{name: f"{name} = {book.right(name)}" for name in NUMBERS})


def test_one_handout_gives_each_student_questions_of_their_own(hw, worker):
    ada, bo = (hw.mark(typed(hw, who, who), worker) for who in ("ada1", "bo2"))
    assert [(lost(one), one.doubts) for one in (ada, bo)] == [([], [])] * 2
    assert ada.answers["house_error"].question != bo.answers["house_error"].question
    assert ada.answers["delivery_mae"].given != bo.answers["delivery_mae"].given
    assert len({hw.blank(f"s{n}").right("bakery") for n in range(30)}) == 4
    assert lost(hw.mark(typed(hw, "bo2", "ada1"), worker)) == NUMBERS


def test_the_handout_holds_no_seed_formula_or_answer(hw):
    text = "\n".join(cell["source"] for cell in hw.blank().cells)
    everything = text + repr(unpack(PACKED.search(text)["outlines"]))
    assert str(hw.assignment.seed) not in everything
    assert not any(hw.blank().solution(n) in everything for n in ["mae", "house_mae"])
    assert not any(point in everything for point in hw.assignment.tasks[-1].criteria)
    rights = [one.problem.key[0] for one in hw.assignment.versions["house_mae"]]
    assert not any(f"{right:.1f}" in everything for right in rights)


@pytest.mark.parametrize("form", FORMS)
def test_own_numbers_and_prose_survive_every_way_of_saving(form, hw, worker):
    result = hw.mark(FORMS[form](hw.solved("ada1").write(WRITTEN, PROSE)), worker)
    assert (lost(result), result.doubts, result.student_id) == ([], [], "ada1")
    assert (result.answers[WRITTEN].text, result.answers[WRITTEN].verdict) == (PROSE, None)


def test_prose_is_found_wherever_under_its_heading_it_was_typed(hw, worker):
    beside = hw.solved("a").replace(WRITTEN, ".*", f".*{PROSE}")
    for book in (
        beside,
        hw.solved("a").add(WRITTEN, PROSE, text=True),
        hw.solved("a").add(WRITTEN, PROSE),
    ):
        assert hw.mark(book, worker).answers[WRITTEN].text == PROSE
    blank = hw.mark(hw.solved("a"), worker)
    assert (blank.answers[WRITTEN].text, blank.doubts) == ("", [])
    assert reasons(hw.mark(hw.solved("a").add("check", PROSE * 2, text=True), worker)) == [
        "misplaced"
    ]


def test_an_id_is_the_same_however_it_is_typed(hw, worker):
    for plain, spelling in ("ab12", '"ab12"\nstudent_id = " AB 12"'), ("2027001", "2027001"):
        book = typed(hw, plain, plain).write("student", f"student_id = {spelling}")
        result = hw.mark(book.delete("outlines"), worker)
        assert (lost(result), result.doubts, result.student_id) == ([], [], plain)


def test_a_missing_changed_or_shared_id_goes_to_review(hw, worker):
    missing = hw.mark(hw.solved(), worker)
    assert (reasons(missing), missing.score) == (["missing_id"], 2)
    changed = hw.solved("ada1")
    changed["bakery"]["outputs"] = [{"metadata": {"regmetrics_student_id": "ada"}}]
    assert reasons(hw.mark(changed, worker)) == ["changed_id"]
    handed_in = [("ada", "ada1"), ("ada", "ada1"), ("bo", "bo2"), ("cy", "BO2")]
    results = [hw.mark(hw.solved(id_.lower()), worker, student=who) for who, id_ in handed_in]
    own_numbers.shared_ids(results)
    assert list(map(reasons, results)) == [[], [], ["shared_id"], ["shared_id"]]


def test_a_classmates_numbers_are_traced_and_honest_slips_are_not(hw):
    luck, results = random.Random(1), []
    for number in range(200):
        student, answers = f"s{number}", {}
        for name in NUMBERS:
            own = hw.assignment.version(name, student).problem.key
            given = luck.choice(own[1:]) if luck.random() < 0.5 else own[0]  # a known mistake
            if number < 10:
                given = hw.assignment.version(name, f"s{number + 100}").problem.key[0]
            verdict = Verdict("correct" if given == own[0] else "incorrect", "")
            answers[name] = Answer(verdict, "", numbers=(given,))
        results.append(Result(Submission(student, file=""), answers, student_id=student))
    found = own_numbers.others_numbers(hw.assignment, results)
    pairs = {(one.student_id, other.student_id) for one, other, _ in found}
    planted = {(f"s{number}", f"s{number + 100}") for number in range(10)}
    assert len(pairs & planted) >= 9 and len(pairs - planted) <= 1


def unfinished(hw):
    book = hw.solved("ada1", mae=SIGNED_MAE, mean_error=None, house_error=None, bakery="bakery = 2")
    return book.answer("house_error", 'house_error = "-5"').add("cancelling", "cancelling = [1, 2]")


FOUND = [
    "● student_id: ada1",
    "○ house_error: '-5', but it should be one number",
    "● mae: a function that returns a number",  # though it is wrong
    "○ mean_error: still the starting code",
    "○ cancelling: [1, 2], but it should be a list of 4 numbers",
    "○ bakery: 2, but it should be one letter in quotes",
]


def test_check_on_a_handout_says_what_was_found_and_never_what_is_right(hw, tmp_path, capsys):
    (path := tmp_path / "hw1.ipynb").write_text(str(unfinished(hw).through_colab()), "utf-8")
    assert main(["check", str(path)]) == 1
    assert {*FOUND, f"○ {WRITTEN}: no answer"} <= set(capsys.readouterr().out.split("\n"))
    book = hw.solved("ada1", mae=SIGNED_MAE, house_error="house_error = 1").write(WRITTEN, PROSE)
    path.write_text(str(book), "utf-8")
    assert main(["check", str(path)]) == 0
    assert not list(tmp_path.glob(".regmetrics*"))


def test_the_handout_in_a_real_kernel(hw, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    practice = "from regmetrics_lessons.practice import check\ncheck('house_mae', house_mae)"
    ran = nbformat.from_dict(json.loads(str(unfinished(hw).add("check", practice))))
    NotebookClient(ran, kernel_manager_class=KernelWithoutPorts).execute()
    outputs = {cell.id: cell.get("outputs") for cell in ran.cells}
    question, value = outputs["delivery_mae-answer"]
    assert hw.blank("ada1").version("delivery_mae").given in question.data["text/markdown"]
    assert str(hw.blank("ada1").right("delivery_mae")) in value.data["text/plain"]
    assert set(FOUND) <= set("".join(output.text for output in outputs["check"]).split("\n"))
    assert "is for the practice notebooks" in ran.cells[-1].outputs[0].data["text/plain"]
