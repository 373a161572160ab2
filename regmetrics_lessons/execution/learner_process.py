"""The program that runs a learner's code. It is given no seed and no expected value.

It and `Run.converse` exchange lines of JSON: first the cells, then a request for each function.
"""

import gc
import io
import json
import os
import random
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from . import confinement, ready_made, stand_ins
from .handout import Handout
from .run import SCIKIT_LEARN
from .session import Session
from .shell import Shell, do_nothing, new_shell


class Discard(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)


def discarded() -> io.TextIOWrapper:
    nowhere: Any = Discard()
    return io.TextIOWrapper(nowhere, encoding="utf-8", errors="replace")


def run_notebook(shell: Shell, receive: io.BufferedIOBase, send: io.BufferedIOBase) -> None:
    """Run one notebook. Never returns."""

    dumps, loads, leave = json.dumps, json.loads, os._exit  # the learner's code may replace them

    def say(message: dict[str, Any]) -> None:
        send.write(dumps(message).encode() + b"\n")
        send.flush()

    # A Windows console is not reached through the descriptors, so the streams go too.
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), discarded(), discarded()
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 (for the student's code: grading again gives the same scores)
    try:
        order = loads(receive.readline())
        session = Session(shell, say, order["watched"])
        with ready_made.skewed(order["skewed"]):
            for number, source in order["run early"]:
                session.define_early(number, source)
            for number, source, ran_cleanly, skip in order["cells"]:
                session.run_cell(number, source, ran_cleanly, skip)
            session.finish(order["end"])
            for line in receive:
                say({"observed": session.observe(**loads(line))})
    except MemoryError:
        say({"out of memory": True})
    finally:
        leave(0)


def load_libraries() -> None:
    """Do once, and before giving up any rights, what is slow and the same for everyone."""
    import matplotlib.pyplot as plt

    import_module("regmetrics_lessons.datasets")
    plt.plot([0, 1])  # matplotlib puts off some imports until its first use
    plt.gcf().canvas.draw()
    plt.close()


def load_scikit_learn() -> None:
    with suppress(ImportError):
        import_module("sklearn.metrics")


def fork_on_request(shell: Shell) -> None:
    """Fork a confined child for each channel that the grader sends, and kill it on request.

    Only the child reads the channel, so nothing of one student's is here for the next to find.
    """
    confine, control = confinement.prepare_rules(Path.cwd()), socket.socket(fileno=0)
    while True:
        gc.freeze()
        message, descriptors, *_ = socket.recv_fds(control, 1, 1)
        if not descriptors:
            return
        if message.decode() == SCIKIT_LEARN:
            load_scikit_learn()
        with socket.socket(fileno=descriptors[0]) as channel:
            if not (child := os.fork()):
                control.detach()
                confine()
                run_notebook(shell, channel.makefile("rb"), channel.makefile("wb"))
        try:
            control.send(str(child).encode())
            control.recv(1)  # also returns if the grader has died
        finally:
            os.kill(child, 9)
            os.waitpid(child, 0)
        control.send(b"-")


def main(mode: str, libraries: str) -> None:
    sys.stdout = discarded()
    if mode != "own":
        stand_ins.switch_off(confinement.closed_subpackages())
    # It would call every function of the student's, with nobody there to read the result.
    Handout.check = do_nothing  # type: ignore[method-assign]
    shell = new_shell()
    if mode == "confined":
        load_libraries()
        fork_on_request(shell)
        return
    receive, send = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    if libraries == SCIKIT_LEARN:
        load_scikit_learn()
    if mode == "nobody":
        load_libraries()
        confinement.become_nobody()
    elif mode == "own":
        sys.path.insert(0, "")  # as in Jupyter, files beside the notebook can be imported
    run_notebook(shell, receive, send)
