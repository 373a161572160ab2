"""What students do to a handout: each habit gets the right mark, or review with its reason."""

import pytest

from regmetrics_lessons.practice import bank, notebook_cells
from tests.grading.marked import MAE, SIGNED_MAE, Course, lost, reasons

TASKS = "house_error,delivery_mae,mae,mean_error,house_mae,cancelling,bakery,rmse,house_ratio"
RMSE = "def rmse(y_true, y_pred):\n    return np.sqrt(np.mean((y_true - y_pred) ** 2))"
ON_MSE = "def rmse(a, b):\n    return np.sqrt(mse(a, b))"
MSE = "def mse(a, b):\n    return np.mean((a - b) ** 2)"
RATIO = "house_ratio = rmse(y_true, y_pred) / "
FROM_SKLEARN = "from sklearn.metrics import mean_absolute_error\n"
THEIRS = "mean_absolute_error(y_true, y_pred)"
MINE = "np.mean(np.abs(y_true - y_pred))"
LOCAL_CSV = 'rows = pd.read_csv("C:/Users/ada/houses.csv")\nerrors = rows.actual - rows.forest\n'
FORMS = {
    "notebook": lambda book: book,
    "through Colab": lambda book: book.through_colab(),
    "Colab script": lambda book: book.script("colab"),
    "Jupyter script": lambda book: book.script("jupyter"),
    "VS Code script": lambda book: book.script("vscode").replace("\n", "\r\n"),
}


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("marking"), TASKS)


@pytest.fixture(scope="module")
def whole_course(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("course"), ",".join(bank.TASKS))


def wrong_letter(hw):
    return "A" if hw.blank().right("bakery") != "A" else "B"


def in_full(hw):
    letter = hw.blank().right("bakery")
    return f"{letter}. {hw.blank().version('bakery').problem.key[letter].text}"


def typed(name, form):
    return lambda hw: hw.solved(**{name: f"{name} = {form(hw.blank().right(name))}"})


FULL_MARKS = {
    "plain": lambda hw: hw.solved(),
    "answers reused as working variables": lambda hw: hw.solved(
        house_ratio=f"house_error = y_true - y_pred\nhouse_mae = {MINE}\n{RATIO}house_mae"
    ),
    "function's name reused": lambda hw: hw.solved(house_ratio=f"mae = {MINE}\n{RATIO}mae"),
    "helper redefined": lambda hw: hw.solved(rmse=f"{MSE}\n{ON_MSE}").add(
        "check", "def mse(a, b):\n    return 0"
    ),
    "helper defined further down": lambda hw: hw.solved(rmse=ON_MSE).add("rmse", MSE),
    "sum rebound": lambda hw: hw.solved(
        mae="def mae(a, b):\n    return sum(abs(a - b)) / len(a)"
    ).add("house_mae", "sum = 0"),
    "reset at the end": lambda hw: hw.solved().add("check", "%reset -f"),
    "reset in the last task": lambda hw: hw.solved().add("house_ratio", "%reset -f"),
    "deleted further down": lambda hw: hw.solved().add("bakery", "del house_mae, cancelling"),
    "predictions changed in place later": lambda hw: hw.solved().add("bakery", "cancelling *= 2"),
    "pip and a slip at the end": lambda hw: (
        hw.solved().add("setup", "!pip install regmetrics-lessons").add("check", "print('done'")
    ),
    "text with quotes and code": lambda hw: hw.solved().add(
        "mae", "It's done.\nimport this\nprint it", text=True
    ),
    "at the margin inside brackets": lambda hw: hw.solved(
        house_mae="house_mae = np.mean(\nnp.abs(y_true - y_pred)\n)"
    ).add("setup", "%matplotlib inline"),
}
FULL_MARKS_AS_NOTEBOOK = {
    "answer formatted afterwards": lambda hw: hw.solved().add(
        "house_mae", 'house_mae = f"${house_mae:,.0f}"'
    ),
    "answer in a new cell": lambda hw: hw.solved(house_mae=None).add(
        "house_mae", f"house_mae = {MINE}"
    ),
    "answer above the starting code": lambda hw: hw.solved(mae=None).add("mae-prompt", MAE),
    "starting code duplicated": lambda hw: hw.solved().add(
        "mean_error", hw.blank()["mean_error"]["source"], "mean_error(np.ones(2), np.ones(2))"
    ),
    "answers at the bottom": lambda hw: hw.solved(mae=None, bakery=None).add(
        "check", MAE, hw.blank().solution("bakery")
    ),
    "put right in its own cells": lambda hw: hw.solved(mae=SIGNED_MAE).add("mae", MAE),
    "cell moved": lambda hw: hw.solved().move("delivery_mae", "check"),
    "set-up deleted": lambda hw: hw.solved().delete("intro", "setup", "outlines"),
    "headings deleted": lambda hw: FULL_MARKS["answers reused as working variables"](
        hw
    ).code_only(),
    "list filled in a loop": lambda hw: hw.solved(
        cancelling=hw.blank().solution("cancelling").replace("cancelling", "mine")
        + "\ncancelling = []\nfor value in mine:\n    cancelling.append(value)"
    ),
    "timed": lambda hw: hw.solved().write("mae", f"%%time\n{MAE}").add("mae", "%timeit mae(1, 2)"),
    "cross-checks": lambda hw: hw.solved(
        delivery_mae=f"{FROM_SKLEARN}theirs = {THEIRS}\ndelivery_mae = {MINE}\n"
        "assert np.isclose(delivery_mae, theirs)",
        mae=f"def mae(y_true, y_pred):\n    assert np.isclose({MINE}, {THEIRS})\n    return {MINE}",
    ),
    "cross-check first": lambda hw: hw.solved(
        delivery_mae=f"assert np.isclose({MINE}, rm.{THEIRS})\ndelivery_mae = {MINE}"
    ),
    "ready-made where it is allowed": lambda hw: hw.solved(
        house_mae=f"{FROM_SKLEARN}house_mae = {THEIRS}", house_ratio=f"{RATIO}rm.{THEIRS}"
    ),
    "a local file that nothing needs": lambda hw: hw.solved(
        house_mae=f"mine = pd.read_csv('mine.csv')\nmine.head()\nhouse_mae = {MINE}"
    ),
    "Colab's drive": lambda hw: hw.solved().add(
        "setup", "from google.colab import drive\ndrive.mount('/content/drive')"
    ),
    "cross-check under the answer's name": lambda hw: (
        hw.solved()
        .add("delivery_mae", f"{FROM_SKLEARN}delivery_mae = {THEIRS}")
        .add("mae", "from sklearn.metrics import mean_absolute_error as mae")
    ),
    "all in one cell": lambda hw: hw.blank().add(
        "check",
        "\n".join(hw.blank().version(name).problem.solution for name in TASKS.split(","))
        + "\ndef mae(a, b):\n    return sum(abs(a - b)) / len(a)\nsum = 0",
    ),
    "went back up with a function": lambda hw: hw.solved(
        delivery_mae="delivery_mae = mae(y_true, y_pred)"
    ).ran_early("mae"),
    "imported further down": lambda hw: (
        hw.solved(house_mae="house_mae = statistics.fmean(abs(y_true - y_pred))")
        .write("check", "import statistics\ny_true = 0")
        .ran_early("check")
    ),
    "ran a cell early that hides a built-in name": lambda hw: (
        hw.solved(delivery_mae="delivery_mae = sum(abs(y_true - y_pred)) / 4")
        .write("check", "def sum(values):\n    return 0")
        .ran_early("check")
    ),
    "a letter with its option's words": lambda hw: hw.solved(bakery=f"bakery = {in_full(hw)!r}"),
    "the last result": lambda hw: hw.solved(house_mae=MINE).add("house_mae", "house_mae = _"),
}
# What is lost, with no need for review.
PLAINLY_LOST = {
    "wrong": (
        lambda hw: hw.solved(mae=SIGNED_MAE, house_mae="house_mae = 3"),
        ["mae", "house_mae"],
    ),
    "blank": (
        lambda hw: hw.solved(delivery_mae=None, mean_error=None, bakery=None),
        ["delivery_mae", "mean_error", "bakery"],
    ),
    "blank, with an apology": (
        lambda hw: hw.solved(mae=None).add("mae", "Sorry, I ran out of time.", text=True),
        ["mae"],
    ),
    "syntax error": (lambda hw: hw.solved(mae=MAE.replace(":", "")), ["mae"]),
    "a wrong letter without quotes": (
        lambda hw: hw.solved(bakery=f"bakery = {wrong_letter(hw)}"),
        ["bakery"],
    ),
    "the right letter among others": (typed("bakery", lambda right: f"{right}, E, F"), ["bakery"]),
    "an open bracket beside given numbers": (
        lambda hw: hw.solved(delivery_mae="delivery_mae = (111 + 222 / 4"),
        ["delivery_mae"],
    ),
    "wrong, and then a try on other numbers": (
        lambda hw: hw.solved(delivery_mae="delivery_mae = 0\ny_true = np.array([111, 2])"),
        ["delivery_mae"],
    ),
    "misspelt variable": (
        lambda hw: hw.solved(house_mae="house_mae = y_tru.mean()"),
        ["house_mae"],
    ),
    "ready-made by hand": (
        lambda hw: hw.solved(
            delivery_mae=f"{FROM_SKLEARN}delivery_mae = round({THEIRS}, 2)",
            mae=f"def mae(y_true, y_pred):\n    return rm.{THEIRS}",
        ),
        ["delivery_mae", "mae"],
    ),
    "wrong, and explained": (
        lambda hw: hw.solved(mae=SIGNED_MAE).add("mae", "So mae = mean of 2 misses.", text=True),
        ["mae"],
    ),
    "wrong, beside a file that nothing needs": (
        lambda hw: hw.solved(mae=SIGNED_MAE).add("setup", "import seaborn_extras"),
        ["mae"],
    ),
}
# The task in doubt, and why.
TO_REVIEW = {
    "better further down": (
        lambda hw: hw.solved(mae=SIGNED_MAE).add("check", MAE),
        "mae",
        "better_answer",
    ),
    "helper put right further down": (
        lambda hw: hw.solved(rmse=f"{MSE.replace('mean', 'sum')}\n{ON_MSE}", house_ratio=None).add(
            "house_ratio", MSE, f"{RATIO}{MINE}"
        ),
        "rmse",
        "better_answer",
    ),
    "spoilt in a cell of its own": (
        lambda hw: hw.solved().add("mae", SIGNED_MAE),
        "mae",
        "better_answer",
    ),
    "in Markdown": (
        lambda hw: hw.solved(delivery_mae=None).add("delivery_mae", "The MAE is 6.5", text=True),
        "delivery_mae",
        "misplaced",
    ),
    "a letter in Markdown": (
        lambda hw: hw.solved(bakery=None).add("bakery", "**C**", text=True),
        "bakery",
        "misplaced",
    ),
    "code in Markdown": (
        lambda hw: hw.solved(mae=None).add("check", MAE, text=True),
        "mae",
        "misplaced",
    ),
    "a letter with its words": (
        lambda hw: hw.solved(bakery=f"bakery = '{hw.blank().right('bakery').lower()}) never'"),
        "bakery",
        "wrong_form",
    ),
    "a number as text": (
        lambda hw: hw.solved(house_error=f"house_error = '${hw.blank().right('house_error'):,}'"),
        "house_error",
        "wrong_form",
    ),
    "a letter without quotes": (typed("bakery", str), "bakery", "wrong_form"),
    "a number with a unit": (typed("house_mae", "${:,.2f}".format), "house_mae", "wrong_form"),
    "a comma for thousands": (typed("house_mae", "{:,.2f}".format), "house_mae", "wrong_form"),
    "a comma for decimals": (
        typed("house_mae", lambda right: f"{right:.2f}".replace(".", ",")),
        "house_mae",
        "wrong_form",
    ),
    "a number in a list": (typed("house_mae", "[{}]".format), "house_mae", "wrong_form"),
    "a letter in a list": (typed("bakery", "['{}']".format), "bakery", "wrong_form"),
    "helper's name taken by an earlier task": (
        lambda hw: (
            hw.solved(rmse=ON_MSE, house_ratio=f"house_ratio = {hw.blank().right('house_ratio')}")
            .add("setup", MSE)
            .add("house_mae", "mse = 2.5")
        ),
        "rmse",
        "replaced",
    ),
    "built-in name taken by an earlier task": (
        lambda hw: hw.solved(house_mae="house_mae = sum(abs(y_true - y_pred)) / len(y_true)").add(
            "delivery_mae", "sum = 0"
        ),
        "house_mae",
        "replaced",
    ),
    "right in Markdown, wrong in code": (
        lambda hw: hw.solved(delivery_mae="delivery_mae = 0").add(
            "delivery_mae", f"On paper I get {hw.blank().right('delivery_mae')}.", text=True
        ),
        "delivery_mae",
        "misplaced",
    ),
    "inside a function": (
        lambda hw: hw.solved(bakery=None).add("check", "def main():\n    bakery = 'A'\nmain()"),
        "bakery",
        "misplaced",
    ),
    "reused in one cell with other answers": (
        lambda hw: hw.solved(house_ratio=None, house_mae=None).add(
            "check",
            "\n".join(
                [
                    hw.blank().version("house_mae").problem.solution,
                    hw.blank().version("house_ratio").problem.solution,
                    f"house_mae = {MINE}",
                ]
            ),
        ),
        "house_mae",
        "better_answer",
    ),
    "in a comment": (lambda hw: hw.solved(bakery="bakery = ...  # C"), "bakery", "misplaced"),
    "printed, not assigned": (
        lambda hw: hw.solved(house_mae=None).add("house_mae", f"print({MINE})"),
        "house_mae",
        "misplaced",
    ),
    "in capitals": (
        lambda hw: hw.solved(
            rmse=RMSE.replace("rmse", "RMSE"), house_ratio=RATIO.replace("rmse", "RMSE") + MINE
        ),
        "rmse",
        "nearly_right_name",
    ),
    "misspelt name": (
        lambda hw: hw.solved(delivery_mae=f"delivry_mae = {MINE}"),
        "delivery_mae",
        "nearly_right_name",
    ),
    "second try under another name": (
        lambda hw: hw.solved(mae=SIGNED_MAE).add("mae", MAE.replace("mae", "mae_fixed")),
        "mae",
        "nearly_right_name",
    ),
    "stale after a local file": (
        lambda hw: hw.solved(
            delivery_mae="errors = y_true - y_pred\ndelivery_mae = abs(errors).mean()"
        ).write("house_mae", f"{LOCAL_CSV}house_mae = abs(errors).mean()"),
        "house_mae",
        "stale",
    ),
    "nothing after a local file": (
        lambda hw: hw.solved().write("house_mae", f"{LOCAL_CSV}house_mae = abs(errors).mean()"),
        "house_mae",
        "missing_here",
    ),
    "stale after a slip": (
        lambda hw: (
            hw.solved()
            .write("house_mae", "y_true, y_pred = datasets.hoses()")
            .add("house_mae", f"house_mae = {MINE}")
        ),
        "house_mae",
        "stale",
    ),
    "a library of their own": (
        lambda hw: hw.solved(
            mae="from my_tools import *\ndef mae(a, b):\n    return mean_miss(a, b)"
        ),
        "mae",
        "missing_here",
    ),
    "a library inside the function": (
        lambda hw: hw.solved(mae="def mae(a, b):\n    import my_tools"),
        "mae",
        "missing_here",
    ),
    "typed in": (
        lambda hw: hw.solved(house_mae="house_mae = float(input())"),
        "house_mae",
        "missing_here",
    ),
    "worked under another task's numbers": (
        lambda hw: hw.solved(delivery_mae=None).add("check", f"delivery_mae = {MINE}"),
        "delivery_mae",
        "stale",
    ),
    "moved above what it calls": (
        lambda hw: hw.solved(house_mae="house_mae = mae(y_true, y_pred)").move("mae", "check"),
        "house_mae",
        "out_of_order",
    ),
    "given numbers changed": (
        lambda hw: hw.solved(
            delivery_mae=f"y_pred = np.array([111, 2, 3, 4])\ndelivery_mae = {MINE}"
        ),
        "delivery_mae",
        "other_numbers",
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("habit", FULL_MARKS)
def test_ordinary_habits_get_full_marks_however_the_file_is_saved(habit, form, hw, worker):
    result = hw.mark(FORMS[form](FULL_MARKS[habit](hw)), worker)
    assert (lost(result), result.doubts) == ([], [])


@pytest.mark.parametrize("habit", FULL_MARKS_AS_NOTEBOOK)
def test_more_habits_that_get_full_marks(habit, hw, worker):
    result = hw.mark(FULL_MARKS_AS_NOTEBOOK[habit](hw), worker)
    assert (lost(result), result.doubts) == ([], [])


@pytest.mark.parametrize("form", ["notebook", "Colab script", "Jupyter script"])
@pytest.mark.parametrize("case", PLAINLY_LOST)
def test_a_plainly_wrong_answer_needs_no_review(case, form, hw, worker):
    make, expected = PLAINLY_LOST[case]
    result = hw.mark(FORMS[form](make(hw)), worker)
    assert (lost(result), result.doubts) == (expected, [])


@pytest.mark.parametrize("form", ["notebook", "Colab script"])
@pytest.mark.parametrize("case", TO_REVIEW)
def test_real_doubt_goes_to_review_and_earns_nothing_meanwhile(case, form, hw, worker):
    make, task, reason = TO_REVIEW[case]
    result = hw.mark(FORMS[form](make(hw)), worker)
    assert lost(result) == [task]
    assert [doubt.task for doubt in result.doubts] == [task]
    assert reasons(result) == [reason]


def test_trying_every_letter_gains_nothing(hw, worker):
    right, last = hw.blank().right("bakery"), wrong_letter(hw)
    in_turn = [f'bakery = "{letter}"' for letter in (right, last)]
    in_one_cell = hw.mark(hw.solved(bakery="\n".join(in_turn)), worker)
    assert (lost(in_one_cell), in_one_cell.doubts) == (["bakery"], [])
    for book in (
        hw.solved(bakery=None).add("bakery", *in_turn),
        hw.solved(bakery=in_turn[1]).add("check", in_turn[0]),
    ):
        assert lost(hw.mark(book, worker)) == ["bakery"]


def test_what_was_saved_shows_that_the_student_saw_something_else(hw, worker):
    from_a_deleted_cell = hw.solved(house_mae="house_mae = misses2.mean()").ran("house_mae")
    assert reasons(hw.mark(from_a_deleted_cell, worker)) == ["missing_here"]
    helper_deleted = hw.solved(mae="def mae(a, b):\n    return sizes(a, b).mean()").ran("mae")
    assert reasons(hw.mark(helper_deleted, worker)) == ["missing_here"]
    shown = f"np.float64({hw.blank().right('house_mae')})"
    out_of_order = hw.solved(house_mae="house_mae = y_true.mean()").ran("house_mae", shown)
    assert reasons(hw.mark(out_of_order, worker)) == ["saved_output"]
    never_named = hw.solved(house_mae=f"house_mae = print({MINE})")
    for printed, expected in (f"MAE: {shown}", ["saved_output"]), (f"[1, {shown}]", []):
        never_named["house_mae"]["outputs"] = [{"output_type": "stream", "text": [printed]}]
        assert reasons(hw.mark(never_named, worker)) == expected


def test_each_explanation_says_what_is_wrong(hw, worker):
    book = hw.solved(
        delivery_mae=f"delivery_mae = rm.{THEIRS}",
        mae=f"def mae(y_true, y_pred):\n    return rm.{THEIRS}",
        mean_error="def mean_error(a, b):\n    return np.mean(a - b) + np.std(a) / 7",
        house_mae="house_mae = sizes.mean()",
        cancelling="cancelling = (",
    )
    result = hw.mark(book.add("bakery", "x = 1 / 0\ny = x").ran("house_mae"), worker)
    said = {name: answer.verdict.message for name, answer in result.answers.items()}
    assert said["mae"] == said["delivery_mae"]
    assert "When every prediction is perfect, the result should be 0" in said["mean_error"]
    assert "SyntaxError: incomplete input" in said["cancelling"]
    assert "no cell above it sets" in result.doubts[0].message
    assert len(result.notes) == 3  # one for each cell that failed


def test_the_wrong_file_goes_to_review(hw, worker):
    practice = [
        c for task in bank.of_lesson(1) for c in notebook_cells.task_cells(task, task.title)
    ]
    other = hw.solved().replace("outlines", hw.assignment.id, "0123456789ab").through_colab()
    conflict = "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> main"
    files = [
        (hw.blank(), "untouched"),
        (hw.blank().script("colab"), "untouched"),
        (notebook_cells.notebook_text(practice).encode(), "practice_notebook"),
        (other, "other_handout"),
        (hw.solved().add("mae", conflict), "merge_conflict"),
        (hw.solved().script("vscode") + conflict, "merge_conflict"),
        ("print('another course')", "no_answers"),
    ]
    assert [reasons(hw.mark(file, worker))[:1] for file, _ in files] == [[why] for _, why in files]
    broken = hw.handout.read_text("utf-8").replace(' "metadata": {\n', f"{conflict}\n", 1)
    assert "merge-conflict markers" in hw.mark(broken.encode(), worker).doubts[0].message


def test_a_script_without_the_handouts_cells_is_read_by_name(hw, worker):
    script = "\n".join(task.problem(hw.assignment.seed).solution for task in hw.assignment.tasks)
    for text in script, f"\ufeff{script}", script + "\nif __name__ == '__main__':\n    print(1)":
        result = hw.mark(text, worker)
        assert (lost(result), result.doubts) == ([], [])


def test_a_repair_of_indentation_or_with_type_hints_counts(tmp_path, worker):
    (tmp_path / "mine.py").write_text('''
from regmetrics_lessons.practice import FunctionTask
BUGGY = """
def total(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    misses = 0
    for a, b in zip(y_true, y_pred):
        misses += abs(a - b)
        return misses
"""
TASKS = [FunctionTask(name="total", lesson=1, title="T", prompt="Repair it.", buggy=BUGGY,
    right=lambda y_true, y_pred: abs(y_true - y_pred).sum(),
    solution=BUGGY.replace("        return", "    return"))]
''')
    hw = Course(tmp_path, "mae", tmp_path / "mine.py")
    assert lost(hw.mark(hw.solved(), worker)) == []
    untouched = hw.mark(hw.solved(total=None), worker)
    assert (untouched.answers["total"].verdict.status, untouched.doubts) == ("not_attempted", [])


@pytest.mark.parametrize("form", FORMS)
def test_each_answer_comes_with_its_question_code_and_value(form, hw, worker):
    book = hw.solved(delivery_mae="# on paper\ndelivery_mae = 2.5", mean_error=None)
    answers = hw.mark(FORMS[form](book), worker).answers
    typed = answers["delivery_mae"]
    assert (typed.source, typed.value, typed.numbers) == (
        "# on paper\ndelivery_mae = 2.5",
        "2.5",
        (2.5,),
    )
    assert "pizzas" in typed.question and typed.given.startswith("y_true = np.array(")
    assert answers["mae"].source == book.solution("mae")
    assert (answers["mean_error"].source, answers["mean_error"].value) == ("", "")


@pytest.mark.parametrize("form", ["notebook", "Colab script", "Jupyter script"])
def test_no_task_of_the_course_raises_a_doubt_when_it_is_blank_or_plainly_wrong(
    form, whole_course, worker
):
    first, *others = whole_course.assignment.tasks
    blank = whole_course.blank().answer(first.name)
    plainly_wrong = whole_course.solved(
        **{
            task.name: f"def {task.name}(*inputs):\n    return 1234"
            if task.kind == "function"
            else f"{task.name} = {'1234.5' if task.kind == 'number' else '[]'}"
            for task in others
        }
    )
    for book in blank, plainly_wrong:
        result = whole_course.mark(FORMS[form](book), worker)
        assert (lost(result), result.doubts) == ([task.name for task in others], [])
