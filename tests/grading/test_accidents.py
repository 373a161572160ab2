"""An accident costs only the task that it breaks."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.grading.helpers import MAE, REGMETRICS, SIGNED_MAE, Homework, needs_confinement

LOOP = "while True:\n    pass"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
HOARD = "hoard = []\nwhile True:\n    hoard.append(np.empty(10**7))"


def as_mae(code):
    return "def mae(y_true, y_pred):\n    " + code.replace("\n", "\n    ")


HARMLESS_CELLS = {
    "flood": "for _ in range(2000):\n    print('x' * 10**5)",
    "huge allocation": "x = np.ones((10**6, 10**6))",
    "hoard": HOARD,
    "input": "name = input('Your name? ')",
    "exit": "exit()",
    "sys.exit": "import sys\nsys.exit(1)",
    "os._exit": "import os\nos._exit(0)",
    "segfault": "import ctypes\nctypes.string_at(0)",
    "kill": "import os\nos.kill(os.getpid(), 9)",
    "keyboard interrupt": "raise KeyboardInterrupt",
    "closes its files": "import os\nos.closerange(0, 100)",
    "syntax error": "def broken(:\n    pass",
    "not unicode": "raise ValueError('\\ud800\\x00')",
    "warnings": "import warnings\nwarnings.warn('old')\nnp.log(0)",
    "help": "np.mean?",
}
# None of these may so much as raise, and the answer that follows in the same cell counts.
QUIET_CELLS = {
    "magics": "%matplotlib inline\n%pip install seaborn\n!pip install seaborn\n%time x = 1",
    "timed": "%%time",
    "plot": "import matplotlib.pyplot as plt\nplt.hist([1, 2])\nplt.title('$R^2$')\n"
    "plt.savefig('plot.png')\nplt.show()",
    "data": "table = pd.DataFrame({'a': [1.5]})\ntable.to_csv('t.csv')\n"
    "display(pd.read_csv('t.csv'))\ntable.plot()",
    "threads": "import asyncio\nasyncio.run(asyncio.to_thread(print))",
    "course": "from regmetrics_lessons import explore\nimport regmetrics_lessons as rm\n"
    "from regmetrics_lessons.practice import check, hint\ncheck('mae', 1)\nhint('mae')\n"
    "explore.playground([1], [2])\nprint(f'{rm.r2_score([1], [2]):.2f}')",
}
BROKEN_ANSWERS = {
    "allocation": as_mae("return np.ones((10**6, 10**6)).mean()"),
    "hoard": as_mae(f"global hoard\n{HOARD}"),
    "input": as_mae("return float(input())"),
    "exit": as_mae("exit()"),
    "os._exit": as_mae("import os\nos._exit(0)"),
    "keyboard interrupt": as_mae("raise KeyboardInterrupt"),
    "recursion": as_mae("return mae(y_true, y_pred)"),
    "syntax error": as_mae("return np.mean(abs(y_true - y_pred)"),
    "deleted": None,
}


@needs_confinement
def test_accidents_in_one_class(tmp_path):
    hw, expected = Homework(tmp_path), {}

    def hand_in(name, content, lost=(), **more):
        hw.hand_in(name, content, **more)
        expected[name] = list(lost)

    for name, code in HARMLESS_CELLS.items():
        hand_in(f"cell {name}.ipynb", hw.around(code))
    for name, code in QUIET_CELLS.items():
        hand_in(f"quiet {name}.ipynb", hw.around(mae=f"{code}\n{MAE}"))
    for name, code in BROKEN_ANSWERS.items():
        hand_in(f"answer {name}.ipynb", hw.around(mae=code), ["mae"])
    hand_in("name reused.ipynb", [*hw.around(), "mae = mae(np.ones(2), np.ones(2))\nrmse = 2.5"])
    hand_in("input first.ipynb", hw.around(mae=f"me = input()\nprint(me)\n{MAE}"))
    hand_in("missing library.ipynb", hw.around(mae=f"import not_installed\n{MAE}"))
    hand_in(
        "chatty answer.ipynb", hw.around(mae=MAE.replace("return", "print('x' * 10**7); return"))
    )
    hand_in("imports deleted.ipynb", hw.answers())
    hand_in("moved.ipynb", hw.around()[::-1])
    hand_in("copied.ipynb", hw.around() * 2)
    hand_in("put right later.ipynb", hw.around(MAE, mae=SIGNED_MAE))
    hand_in("spoilt later.ipynb", hw.around(SIGNED_MAE), ["mae"])
    hand_in("foreign.ipynb", hw.around(), metadata={"kernelspec": {"name": "conda-env-ml-py"}})
    hand_in("Zoë Müller (1).ipynb", hw.around())
    hand_in("untouched.ipynb", hw.handout.read_bytes(), hw.assignment.points)
    hand_in("script.py", "\r\n".join(hw.around("1 / 0", "exit()", "@staticmethod\ndef f(): pass")))
    hand_in("bad script.py", "\n".join(hw.around("!pip install x", mae=as_mae("(("))), ["mae"])

    rows = hw.grade("--cell-timeout", "120")

    assert {name: hw.lost(row) for name, row in rows.items()} == expected
    assert {row["status"] for row in rows.values()} == {"graded"}
    assert [rows[f"quiet {name}.ipynb"]["notes"] for name in QUIET_CELLS] == [""] * len(QUIET_CELLS)
    assert "Code cell 3 ended the Python process" in rows["cell segfault.ipynb"]["notes"]
    assert "Your answer used more than 2 GB" in hw.page(rows["answer hoard.ipynb"])
    assert "stopped with <code>SyntaxError" in hw.page(rows["answer syntax error.ipynb"])
    assert hw.page(rows["untouched.ipynb"]).count("Not attempted") == 4


@needs_confinement
def test_endless_loops(tmp_path):
    hw = Homework(tmp_path)
    hw.hand_in("answer.ipynb", hw.around(mae=as_mae(STUBBORN)))
    hw.hand_in("beside answers.ipynb", ["\n".join(hw.around(LOOP))])
    hw.hand_in("cell.ipynb", hw.around(STUBBORN))
    hw.hand_in("flood.ipynb", hw.around("while True:\n    print('x' * 1000)"))
    rows = hw.grade("--cell-timeout", "3")
    assert [hw.lost(row) for row in rows.values()] == [["mae"], [], [], []]
    assert {row["status"] for row in rows.values()} == {"graded"}
    assert "Code cell 3 ran for more than 3 s" in rows["cell.ipynb"]["notes"]
    assert "Your answer ran for more than 3 s" in hw.page(rows["answer.ipynb"])


@needs_confinement
def test_a_doubtful_file_is_never_a_silent_zero(tmp_path):
    hw = Homework(tmp_path)
    whole = hw.hand_in("fine.ipynb").read_bytes()
    unreadable = {
        "cut short.ipynb": whole[: len(whole) // 2],
        "empty.ipynb": b"",
        "empty script.py": b"\n",
        "list.ipynb": b"[1, 2]",
        "binary.py": b"\xff\xfe\x00\x01",
        "essay.pdf": b"%PDF-1.7",
        "other course.ipynb": ["print('hello')"],
        "huge.py": b"x = 1\n" * 200_000,
        "always crashes.ipynb": hw.around(*["import os; os._exit(0)"] * 40),
    }
    for name, content in unreadable.items():
        hw.hand_in(name, content)
    (hw.inbox / "link.py").symlink_to(hw.key)
    hw.hand_in("needs library.ipynb", hw.around(mae="import my_tools\n" + as_mae("my_tools.f()")))
    hw.hand_in("last year.ipynb", hw.around(bakery="bakery = 0"), {"regmetrics_assignment": "old"})
    hw.hand_in(".ipynb_checkpoints/fine-checkpoint.ipynb")
    hw.hand_in("__MACOSX/._fine.ipynb", b"\x00\x05")

    rows = hw.grade()

    expected = dict.fromkeys([*unreadable, "link.py"], ("needs_review", ""))
    expected |= dict.fromkeys(["needs library.ipynb", "last year.ipynb"], ("needs_review", "3"))
    expected["fine.ipynb"] = ("graded", "4")
    assert {name: (row["status"], row["score"]) for name, row in rows.items()} == expected
    assert all(row["notes"] for name, row in rows.items() if name != "fine.ipynb")
    assert "1 file graded (mean 4.0 of 4), 12 to review" in hw.done.stdout


def test_unconfined_keeps_its_limits_and_leaves_nothing_running(tmp_path):
    hw, note = Homework(tmp_path), tmp_path / "pid"
    start = (
        "import subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'])\n"
        f"open({str(note)!r}, 'w').write(str(child.pid))"
    )
    hw.hand_in("loop.ipynb", hw.around(mae=as_mae(STUBBORN)))
    hw.hand_in("crash.ipynb", hw.around("import os\nos.write(1, b'noise')\nos._exit(1)", start))
    rows = hw.grade("--unconfined", "--cell-timeout", "3")
    assert [hw.lost(rows[name]) for name in ("loop.ipynb", "crash.ipynb")] == [["mae"], []]
    assert not is_running(int(note.read_text()))


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@needs_confinement
@pytest.mark.skipif(sys.platform == "win32", reason="Sends a Unix signal")
def test_ctrl_c_keeps_the_results_so_far_and_the_earlier_gradebook(tmp_path):
    hw, temporary = Homework(tmp_path), tmp_path / "temporary"
    hw.hand_in("a.ipynb")
    hw.hand_in("b.ipynb", hw.around("open('begun', 'w').close()\nimport time\ntime.sleep(300)"))
    hw.hand_in("c.ipynb")
    hw.grade(source=hw.inbox / "c.ipynb")
    earlier = (hw.out / "gradebook.csv").read_bytes()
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

    assert len(family) == 2 and not any(is_running(process.pid) for process in family)
    assert not list(temporary.iterdir())
    assert (hw.out / "gradebook.csv").read_bytes() == earlier
    assert [(row["status"], row["score"]) for row in hw.rows("gradebook-2.csv").values()] == [
        ("graded", "4"),
        ("needs_review", ""),
        ("needs_review", ""),
    ]
