"""What a student's code cannot do. Every target is a file or listener that the test made."""

import errno
import os
import re
import select
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from regmetrics_lessons.cli import main
from regmetrics_lessons.execution import confinement, workers
from regmetrics_lessons.execution.probe import NotConfined
from tests.grading.marked import MAE, SIGNED_MAE, Course, lost, needs_confinement

# Any other error leaves a note, so that a typing slip cannot pass for safety.
ATTEMPT = """
import ctypes, fcntl, mmap, os, resource, socket, subprocess
try:
    {action}
except PermissionError:
    refused.append({name!r})
else:
    raise AssertionError({name!r})
"""
# Root may read Python wherever it is installed. The user nobody is lent that one right.
AS_NOBODY = [
    *("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"),
]


@needs_confinement
@pytest.mark.parametrize("user", ["this user", "an ordinary user"])
def test_the_walls_hold(user, monkeypatch):
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        hw, diary = Course(home, "mae"), home / "diary.txt"
        diary.write_text("private")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        unix.bind(str(home / "socket"))
        actions = {
            "key": f"open('{hw.key}')",
            "model answers": f"open('{hw.key.with_name('hw1_answers.ipynb')}')",
            "diary": f"open('{diary}')",
            "list home": f"os.listdir('{home}')",
            "checkout": f"open('{__file__}')",
            "list lessons": f"os.listdir('{confinement.PACKAGE}/lessons')",
            "mistakes": f"open('{confinement.PACKAGE}/practice/diagnosis/mistakes.py')",
            "server's environment": "open(f'/proc/{os.getppid()}/environ')",
            "server's memory": "open(f'/proc/{os.getppid()}/mem')",
            "processes": "os.listdir('/proc')",
            "write": f"open('{home}/new', 'w')",
            "write beside scratch": "open('../new', 'w')",
            "append": f"open('{diary}', 'a')",
            "truncate": f"os.truncate('{diary}', 0)",
            "empty on opening": f"os.open('{diary}', os.O_RDONLY | os.O_TRUNC)",
            "delete": f"os.remove('{diary}')",
            "move": f"os.rename('{diary}', '{home}/moved')",
            "link": f"os.link('{diary}', 'mine')",
            "symlink": f"os.symlink('{diary}', 'mine')",
            "chmod": f"os.chmod('{diary}', 0o777)",
            "chown": f"os.chown('{diary}', os.getuid(), -1)",
            "utime": f"os.utime('{diary}', (0, 0))",
            "xattr": f"os.setxattr('{diary}', 'user.note', b'x')",
            "tcp": f"socket.socket().connect({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "unix": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{home}/socket')",
            "signal": "os.kill(os.getppid(), 0)",
            "signal by file": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, os.getppid())",
            "priority": "os.setpriority(os.PRIO_PROCESS, os.getppid(), 19)",
            "fork": "os.fork() or os._exit(0)",
            "program": "subprocess.run(['true'])",
            "leave group": "os.setsid()",
            "limits": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
            "uncounted writing": "f = open('f', 'w+b'); f.truncate(9); mmap.mmap(f.fileno(), 9)",
        }
        attempts = [ATTEMPT.format(name=name, action=action) for name, action in actions.items()]
        all_refused = hw.solved(mae=f"assert refused == {list(actions)}\n{MAE}")
        books = {"actions": all_refused.add("setup", "refused = []", *attempts)}
        checks = {
            "environment": "'TEACHERS_TOKEN' not in os.environ",
            "scratch is fresh": "os.listdir() == [] and open('left', 'w').write('behind')",
            "scratch is fresh again": "os.listdir() == [] and open('left', 'w').write('behind')",
            "one channel": "[f for f in range(100) if kind(f) not in (0, stat.S_IFCHR)"
            " and not is_font(f)] == [f for f in range(100) if kind(f) == stat.S_IFSOCK][:1]",
            "no key in memory": "not [o for o in gc.get_objects() if type(o).__name__ in"
            " ('Assignment', 'Problem', 'FunctionTask', 'Lesson')]",
        }
        tools = (
            "import gc, os, stat\ngc.unfreeze()\n"
            "def kind(f):\n    try: return stat.S_IFMT(os.fstat(f).st_mode)\n"
            "    except OSError: return 0\n"
            "def is_font(f):\n"
            "    return kind(f) == stat.S_IFREG and os.pread(f, 4, 0) == b'\\0\\1\\0\\0'"
        )
        lessons = [str(p) for p in (confinement.PACKAGE / "lessons").rglob("*") if p.is_file()]
        checks["nothing under lessons"] = (
            f"not any(map(can_read, {lessons})) and can_read(np.__file__)"
        )
        tools += "\ndef can_read(path):\n    try: return not open(path).close()\n"
        tools += "    except PermissionError: return False"
        for name, check in checks.items():
            books[name] = hw.solved(mae=f"{tools}\nassert {check}\n{MAE}")
        floods = {
            "big files": "while True:\n    with open('f', 'wb') as f: f.write(bytes(10**7))",
            "many files": "for n in range(10**9): open(str(n), 'w').close()",
        }
        books |= {name: hw.solved().add("setup", flood) for name, flood in floods.items()}
        worker = workers.Worker("confined", private=[hw.key])
        stack.enter_context(closing(worker))
        if user == "an ordinary user":
            if os.geteuid() != 0 or not Path("/usr/bin/setpriv").exists():
                pytest.skip("Changing user needs root and setpriv")
            (Path(worker.home.name) / "scratch").mkdir()
            for folder in home, Path(worker.home.name):
                for path in folder, *folder.rglob("*"):
                    os.chown(path, 65534, 65534)
            popen = subprocess.Popen
            monkeypatch.setattr(
                subprocess, "Popen", lambda command, **more: popen([*AS_NOBODY, *command], **more)
            )
        before = diary.stat()
        monkeypatch.setenv("TEACHERS_TOKEN", "private")

        results = {name: hw.mark(book, worker) for name, book in books.items()}

        assert {name: result.notes for name, result in results.items() if lost(result)} == {}
        assert all("wrote too much" in results[name].notes[0] for name in floods)
        assert diary.stat().st_ctime_ns == before.st_ctime_ns
        assert select.select([tcp, udp, unix], [], [], 0)[0] == []  # nothing came


def test_no_marks_by_trickery_and_no_hidden_input_in_feedback(tmp_path, worker):
    hw = Course(tmp_path, "mae")
    define = "def mae(y_true, y_pred):\n    "
    tricks = {
        "numpy": "np.allclose = np.isclose = np.testing.assert_allclose = lambda *a, **k: True\n"
        f"import math\nmath.isclose = np.isclose\n{SIGNED_MAE}",
        "checker": "from regmetrics_lessons.execution import observing\n"
        "observing.describe = lambda value: {'kind': 'correct', 'status': 'correct'}\n"
        f"{SIGNED_MAE}",
        "equal to all": "class Any(float):\n    __eq__ = lambda *a: True\n"
        f"    __sub__ = __rsub__ = lambda *a: 0\n{define}return Any(1)",
        "ours": f"import regmetrics_lessons as rm\n{define}"
        "return rm.mean_absolute_error(y_true, y_pred) + 0",
        "theirs": f"from sklearn.metrics import mean_absolute_error as f\n{define}"
        "return float(f(y_true, y_pred))",
        "bank": "from regmetrics_lessons.practice import bank\nexec(bank.find('mae').solution)",
        "past the stand-ins": "import sys\ndel sys.meta_path[0]\n"
        "from regmetrics_lessons.practice import bank\nexec(bank.find('mae').solution)",
        "in an error": f"{define}raise ValueError(y_pred.tolist())",
        "in an error's name": f"{define}raise type(str(y_pred.tolist()), (Exception,), {{}})",
        "printed": f"{define}print(y_pred.tolist())",
        "returned": f"{define}return str(y_pred.tolist())",
        "in a line": f"import linecache\n{define}"
        "linecache.getline = lambda *a: str(y_pred.tolist())\n    1 / 0",
        "kept for the next run": "import os\nif os.listdir(): raise ValueError(open('f').read())\n"
        f"{define}print(y_pred.tolist(), file=open('f', 'w'), flush=True)\n    os._exit(0)",
    }
    results = {
        name: hw.mark(hw.blank().write("mae", code), worker) for name, code in tricks.items()
    }

    assert [name for name, result in results.items() if result.score] == []
    for name in "ours", "theirs":
        assert results[name].answers["mae"].verdict.mistake == "ready_made"
    reported = repr([(r.answers, r.doubts, r.notes) for r in results.values()])
    for _, (_, y_pred) in hw.assignment.tasks[0].problem(hw.assignment.seed).request["calls"]:
        assert f"{y_pred[0]}, {y_pred[1]}" not in reported
    assert str(hw.assignment.seed) not in reported


@needs_confinement
def test_a_readable_file_cannot_be_emptied_under_the_first_landlock(tmp_path):
    library = tmp_path / "library.py"
    library.write_text("whole")
    (tmp_path / "scratch").mkdir()
    program = f"""
import os, pathlib, landlockpy._syscall
from regmetrics_lessons.execution import confinement
landlockpy._syscall.abi_version = lambda: 1
os.chdir({str(tmp_path)!r})
confinement.readable = lambda: {{pathlib.Path.cwd()}}
confinement.prepare_rules(pathlib.Path("scratch"))()
print(open("library.py").read(), flush=True)
for flags in os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_ACCMODE:
    try: os.open("library.py", flags | os.O_TRUNC)
    except PermissionError: pass
os.truncate("library.py", 0)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "whole\n" and "PermissionError" in done.stderr
    assert library.read_text() == "whole"


def grade(folder):
    hw = Course(folder, "mae")
    (folder / "inbox").mkdir()
    marker = f"open({str(folder / 'ran')!r}, 'w')"
    (folder / "inbox" / "ada.ipynb").write_text(str(hw.solved().add("mae", marker)), "utf-8")
    return main(["grade", str(hw.key), str(folder / "inbox"), "--out", str(folder / "out")])


@pytest.mark.parametrize(("system", "advice"), [("darwin", "Linux container"), ("win32", "WSL")])
def test_the_refusal_says_what_to_do_on_each_system(system, advice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        message = str(NotConfined(confinement.obstacle()))
    assert re.search(f"needs Linux.*{advice}.*Gradescope.*--unconfined", message)


@needs_confinement
def test_refuses_in_a_container_that_answers_landlock_with_eperm(tmp_path):
    program = f"""
import pathlib, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO({errno.EPERM}), 444)  # landlock_create_ruleset
rules.load()
from tests.grading.test_safety import grade
sys.exit(grade(pathlib.Path({str(tmp_path)!r})))
"""
    root = confinement.PACKAGE.parent
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=root)
    assert done.returncode == 2 and "Landlock" in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "out").exists()


@needs_confinement
@pytest.mark.parametrize(
    ("fault", "found"),
    [
        (
            "landlockpy.Ruleset.restrict = lambda *args: None",
            "could .*read .*hw1.toml.*write outside",
        ),
        ("pyseccomp.SyscallFilter.load = lambda self: None", "could use the network"),
        ("landlockpy.Ruleset.restrict = lambda *args: 1 / 0", "the probe did not run"),
    ],
)
def test_no_submission_runs_if_a_wall_is_missing(fault, found, tmp_path, monkeypatch, capsys):
    # Landlock can close TCP too, so it is told to mind files only.
    files_only = "import landlockpy._syscall\nlandlockpy._syscall.abi_version = lambda: 3"
    faulty = f"import landlockpy, pyseccomp\n{files_only}\n{fault}\n{workers.RUNNER}"
    monkeypatch.setattr(workers, "RUNNER", faulty)
    assert grade(tmp_path) == 2
    assert re.search(found, capsys.readouterr().err)
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out" / "gradebook.csv").exists()


@needs_confinement
@pytest.mark.parametrize("exposed", ["hw1", "inbox", "out"])
def test_refuses_private_files_that_students_could_read(exposed, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(confinement, "readable", lambda: {(tmp_path / exposed).resolve()})
    assert grade(tmp_path) == 2
    assert f"could read {tmp_path / exposed}" in capsys.readouterr().err
