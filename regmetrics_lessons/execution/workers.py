"""Run a notebook in another process, watch it, and start again without whatever went wrong."""

import os
import shutil
import site
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import IO

import psutil

from regmetrics_lessons.display import InputError

from .confinement import DISK, MEMORY, PACKAGE
from .probe import prove_confinement
from .run import KILLED, OUT_OF_MEMORY, Run

# The runner starts in another folder, and on Gradescope the package is not installed.
RUNNER = f"""
import sys
sys.path.insert(0, {str(PACKAGE.parent)!r})
import regmetrics_lessons
del sys.path[0]
from regmetrics_lessons.execution.learner_process import main
main(*sys.argv[1:])
"""
START_UP_SECONDS = 300


class Stopped(Exception):
    """The teacher pressed Ctrl-C."""


class Worker:
    """Runs one notebook at a time, in a scratch folder that is emptied after each. Its `mode`:

    confined    fork from a preloaded server, then confine
    unconfined  a new Python each time, on any system
    nobody      the same, as the user nobody and with no network; only root can
    own         a new Python in the current folder, for the learner's own notebook

    Before its first notebook, a confined worker or nobody proves that `private` is out of reach.
    """

    def __init__(self, mode: str, stop: Event | None = None, private: Sequence[Path] = ()) -> None:
        self.mode, self.stop = mode, stop or Event()
        self.private = [path.resolve() for path in private]
        self.home = TemporaryDirectory(prefix="regmetrics-", ignore_cleanup_errors=True)
        self.server: subprocess.Popen[bytes] | None = None
        self.has_started = False

    def run(self, run: Run) -> None:
        if not self.has_started and self.mode in ("confined", "nobody"):
            prove_confinement(self.run_with_restarts, self.private)
        self.run_with_restarts(run)
        self.has_started = True

    def run_with_restarts(self, run: Run) -> None:
        """Start again after each accident, up to a limit on restarts and on total time."""
        allowance = 20 + 3 * len(run.requests)
        give_up = time.monotonic() + allowance * run.seconds + 60
        for _ in range(allowance):
            run.doing, run.why_it_ended = None, KILLED
            run.deadline = time.monotonic() + START_UP_SECONDS
            start = self.forked if self.mode == "confined" else self.spawned
            with start(run) as (process, scratch, send, receive):
                for file in run.files:
                    shutil.copyfile(file, scratch / file.name)
                talk = Thread(target=run.converse, args=(send, receive), daemon=True)
                talk.start()
                accident = self.watch(run, talk, process, scratch, give_up)
                doing = run.doing
            talk.join(5)
            if doing is None:
                raise self.failed_to_start()
            if run.finished or time.monotonic() > give_up:
                return
            run.accidents[doing] = accident or run.why_it_ended

    def watch(
        self, run: Run, talk: Thread, process: psutil.Process, scratch: Path, give_up: float
    ) -> str | None:
        while talk.is_alive():
            if self.stop.is_set():
                raise Stopped
            if time.monotonic() > min(run.deadline, give_up):
                return f"ran for more than {run.seconds:g} s"
            with suppress(psutil.Error):
                if run.doing and (accident := self.excess(process, scratch)):
                    return accident
            talk.join(0.05)
        return None

    def excess(self, process: psutil.Process, scratch: Path) -> str | None:
        if self.mode != "confined":
            family = [process, *process.children(recursive=True)]
            return OUT_OF_MEMORY if sum(p.memory_info().rss for p in family) > MEMORY else None
        # Counting writes catches deleted files too. The smallest write can take up a whole block.
        io = process.io_counters()
        if io.write_chars + 4096 * io.write_count > DISK or len(list(scratch.iterdir())) > 1000:
            return "wrote too much to files"
        return "started too many threads" if process.num_threads() > 100 else None

    Started = Iterator[tuple[psutil.Process, Path, IO[bytes], IO[bytes]]]

    @contextmanager
    def forked(self, run: Run) -> Started:
        scratch = Path(self.home.name, "scratch")
        if self.server is None or self.server.poll() is not None:
            scratch.mkdir(exist_ok=True)
            self.control, theirs = socket.socketpair()
            with theirs:
                self.server = self.launch(run, scratch, theirs.fileno(), subprocess.DEVNULL)
        ours, theirs = socket.socketpair()
        with ours, theirs:
            try:
                socket.send_fds(self.control, [run.libraries.encode()], [theirs.fileno()])
                process = psutil.Process(int(self.control.recv(32)))
            except (OSError, ValueError):
                raise self.failed_to_start() from None
            send, receive = ours.makefile("wb"), ours.makefile("rb")
        try:
            yield process, scratch, send, receive
        finally:
            with suppress(psutil.Error):
                process.kill()
            with suppress(OSError):
                self.control.send(b"-")  # the server replies when its child is gone
                self.control.recv(1)
            for file in scratch.iterdir():
                file.unlink()

    @contextmanager
    def spawned(self, run: Run) -> Started:
        with TemporaryDirectory(prefix="regmetrics-", ignore_cleanup_errors=True) as scratch:
            child = self.launch(run, Path(scratch), subprocess.PIPE, subprocess.PIPE)
            assert child.stdin and child.stdout
            try:
                yield psutil.Process(child.pid), Path(scratch), child.stdin, child.stdout
            finally:
                end(child)

    def launch(self, run: Run, scratch: Path, stdin: int, stdout: int) -> "subprocess.Popen[bytes]":
        """Start the runner, with none of the teacher's environment and no word of the key."""
        needed = ["SYSTEMROOT", "PATH"] if sys.platform == "win32" else []  # to find DLLs
        environment = {
            "PATH": os.defpath,
            **{name: os.environ.get(name, "") for name in needed},
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(scratch)),
            **dict.fromkeys(["MPLCONFIGDIR", "IPYTHONDIR"], self.home.name),
            **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MALLOC_ARENA_MAX"], "1"),
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "agg",
            "MPL_IGNORE_SYSTEM_FONTS": "1",
        }
        if self.mode == "own":
            scratch, environment = Path.cwd(), os.environ | {"MPLBACKEND": "agg"}
        with Path(self.home.name, "log").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", RUNNER, self.mode, run.libraries],
                stdin=stdin,
                stdout=stdout,
                stderr=log,
                cwd=scratch,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the grader, which then clears up
            )

    def failed_to_start(self) -> OSError:
        log = Path(self.home.name, "log").read_text(encoding="utf-8", errors="replace")
        return OSError(f"The process that runs notebooks did not start. {log[-1000:]}")

    def close(self) -> None:
        if self.server:
            end(self.server)
            self.control.close()
        self.home.cleanup()


def end(child: "subprocess.Popen[bytes]") -> None:
    """Kill a process and everything that it started."""
    with suppress(psutil.Error):
        for process in psutil.Process(child.pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(child.pid, 9)
    child.kill()
    child.wait()


def run_own_notebook(run: Run) -> Run:
    with closing(Worker("own")) as worker:
        worker.run(run)
    if not run.finished:
        raise InputError("The notebook ran too long, or crashed too often, to be checked.")
    return run
