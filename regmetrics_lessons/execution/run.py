"""One notebook on its way through the runner, and all that the runner said about it.

The learner's code runs inside the runner and could forge its messages, so none is trusted.
"""

import itertools
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from .confinement import MEMORY
from .notebook import Cell
from .observing import Json
from .outcome import Outcome, clean
from .variable_names import names_set_in

MOST_BYTES = 2**20  # of one message
MOST_MESSAGES = 100_000
SCIKIT_LEARN = "s"
KILLED = "made Python quit or crash"
OUT_OF_MEMORY = f"used more than {MEMORY // 2**30} GB of memory"

Place = tuple[int, int]  # a cell and a statement in it; statement 0 is the reading of the cell


@dataclass
class Step:
    """One statement."""

    place: Place
    code: str
    sets: set[str]
    reads: set[str]
    error: Outcome | None = None  # its own, or the one that ended its cell
    accident: str = ""  # why it was left out, such as "ran for more than 10 s"
    may_have_differed: bool = False  # it may have gone otherwise on the learner's computer

    @property
    def failed(self) -> bool:
        return bool(self.error or self.accident)

    @property
    def quoted(self) -> str:
        first_line = self.code.strip().partition("\n")[0]
        return f"`{clean(first_line[:60])}`"


@dataclass
class Value:
    """What one of the answers' names held after one step."""

    name: str
    step: Step
    outcome: Outcome
    record: Any  # as `observe` writes it, for the task to judge
    accident: str = ""  # why a function could not be tried
    borrowed: bool = False  # it rests on a ready-made metric that its task forbids


@dataclass
class Run:
    cells: list[Cell]
    requests: dict[str, Json]  # by the name of each answer, what to try on it
    seconds: float  # for each cell and each function
    files: Sequence[Path] = ()  # to lie beside the code
    skewed: Sequence[str] = ()  # ready-made metrics that are to give other results

    steps: list[Step] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    finished: bool = False
    # What is being run, and what cut earlier tries short: a place, or a place and a function.
    doing: tuple[Place, str] | None = None
    accidents: dict[tuple[Place, str], str] = field(default_factory=dict)
    deadline: float = 0
    why_it_ended: str = KILLED

    @property
    def libraries(self) -> str:
        """One letter that tells the runner whether to load scikit-learn, which is slow."""
        is_used = any("sklearn" in cell.source for cell in self.cells if cell.kind == "code")
        return SCIKIT_LEARN if is_used else "-"

    def first_failures(self) -> dict[int, Step]:
        """By the number of the code cell. A cell's later errors mostly follow from its first."""
        numbers = [*itertools.accumulate((cell.kind == "code" for cell in self.cells), initial=0)]
        failed = (step for step in reversed(self.steps) if step.failed)
        return dict(sorted({numbers[step.place[0]]: step for step in failed}.items()))

    def again(self, **changes: Any) -> "Run":
        """A new run of the same cells, which leaves out what cut this one short."""
        return replace(self, finished=False, accidents=dict(self.accidents), **changes)

    def converse(self, send: IO[bytes], receive: IO[bytes]) -> None:
        def say(message: Json) -> None:
            send.write(json.dumps(message).encode() + b"\n")
            send.flush()

        def hear() -> Json:
            message = json.loads(receive.readline(MOST_BYTES))
            if "out of memory" in message:
                self.why_it_ended = OUT_OF_MEMORY
                raise EOFError
            return message

        self.steps, self.values = [], []
        # A dead runner and a garbled message both end the conversation, at the current step.
        with suppress(Exception), send, receive:
            say(self.order())
            for count in itertools.count():
                if "finished" in (message := hear()):
                    break
                if count > MOST_MESSAGES:
                    return
                self.note(message)
            # Hidden inputs go out only now, so no message above can quote one.
            hung = set()
            for number, value in enumerate(self.values):
                request = self.requests.get(value.name)
                if request and request["calls"] and value.outcome.kind == "function":
                    self.doing = (value.step.place, value.name)
                    self.deadline = time.monotonic() + self.seconds
                    if self.doing in self.accidents:
                        value.accident = self.accidents[self.doing]
                        hung.add(value.name)
                    # Skip the final report of a function that has already timed out.
                    elif value.step.code or value.name not in hung:
                        say({"answer": number, "request": request})
                        value.record = hear()["observed"]
                        value.borrowed = value.record.get("borrowed") is True
            self.finished = True

    def order(self) -> Json:
        skipped = [place for place, function in self.accidents if not function]
        # The saved counts show which cells the learner ran before some cell above them.
        highest = list(itertools.accumulate((cell.count for cell in self.cells), max))
        return {
            "cells": [
                [number, cell.source, cell.ran_cleanly, [s for c, s in skipped if c == number]]
                for number, cell in enumerate(self.cells)
                if cell.kind == "code"
            ],
            "run early": [
                [number, cell.source]
                for number, cell in enumerate(self.cells)
                if 0 < cell.count < highest[number] and (number, 0) not in skipped
            ],
            "end": len(self.cells),
            "watched": list(self.requests),
            "skewed": list(self.skewed),
        }

    def note(self, message: Json) -> None:
        match message:
            case {"step": [int(cell), int(statement)]} if 0 <= cell <= len(self.cells):
                if not self.steps or self.steps[-1].place[0] != cell:
                    self.deadline = time.monotonic() + self.seconds
                place = (cell, statement)
                sets, reads = set(message.get("sets", [])), set(message.get("reads", []))
                step = Step(place, str(message.get("code", "")), sets, reads)
                step.accident = self.accidents.get((place, ""), "")
                step.may_have_differed = bool(step.accident) and self.cells[cell].ran_cleanly
                self.steps.append(step)
                self.doing = (place, "")
            case {"error": error, "unseen": bool(unseen)}:
                step = self.steps[-1]
                step.error, step.may_have_differed = Outcome.read(error), unseen
                if not step.code:  # the cell does not parse
                    step.code = self.cells[step.place[0]].source
                    step.sets = set(names_set_in(step.code))
            case {"not reached": _}:
                self.steps[-1].error = self.steps[-2].error
            case {"stood in": _}:
                self.steps[-1].may_have_differed = True
            case {"also sets": names}:
                self.steps[-1].sets.update(names)
            case {"answer": str(name), "is": outcome}:
                record = {"answer": outcome, "calls": []}
                self.values.append(Value(name, self.steps[-1], Outcome.read(outcome), record))
            case _:
                raise ValueError("The runner sent an unknown message.")
