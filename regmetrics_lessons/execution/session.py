"""The runner's side of a run: go through the cells, and report each step and each answer."""

import ast
import builtins
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from IPython.core.error import UsageError

from regmetrics_lessons.display import Refusal

from . import stand_ins
from .observing import Json, attempt, describe_error, observe
from .shell import Shell, Statement
from .variable_names import names_in

# Errors that the learner may never have seen: a library or file that is not here, `input`, `exit`,
# or a question that is asked for before the student's id is set.
LOCAL_ERRORS = (ImportError, OSError, EOFError, SystemExit, UsageError, Refusal)
MOST_CODE_SHOWN = 2000


class Session:
    """`watched` are the names of the answers."""

    def __init__(self, shell: Shell, say: Callable[[Json], None], watched: list[str]) -> None:
        self.shell, self.say, self.watched = shell, say, set(watched)
        self.variables: dict[str, Any] = shell.user_ns
        # Each value of an answer. A function has the variables that it was defined among.
        self.answers: list[tuple[object, dict[str, Any]]] = []
        self.first_values: dict[str, Any] = {}
        self.described: dict[str, Json] = {}
        self.carries_on = False  # past errors, because there was one that the learner never saw

    def define_early(self, number: int, source: str) -> None:
        """Run just the imports and functions of a cell, unless they would hide a built-in name."""
        self.say({"step": [number, 0]})
        before = dict(self.variables)
        with suppress(Exception):  # any error is reported when the cell's own turn comes
            for statement in self.shell.statements(source, number):
                defines = isinstance(statement.node, ast.Import | ast.ImportFrom | ast.FunctionDef)
                if defines and names_in(statement.node)[0].isdisjoint(dir(builtins)):
                    self.shell.run_statement(statement)
        # Report these names only when their own cell runs.
        self.described |= {name: self.describe(name) for name in self.variables.keys() - before}

    def run_cell(self, number: int, source: str, ran_cleanly: bool, skip: list[int]) -> None:
        """Announce each statement before it runs, so that a fatal one can be skipped next time.

        As in Jupyter, an error ends its cell. Once something has failed that may have worked for
        the learner, the grader may cause later errors too, so each costs only its own statement.
        Statement 0 stands for parsing the cell.
        """
        self.say({"step": [number, 0]})
        try:
            statements = [] if 0 in skip else self.shell.statements(source, number)
        except Exception as error:
            statements = []
            self.say({"error": describe_error(error), "unseen": ran_cleanly})
        has_ended = False
        for place, statement in enumerate(statements, 1):
            sets, reads = names_in(statement.node)
            code = statement.code[:MOST_CODE_SHOWN]
            self.say({"step": [number, place], "code": code, "sets": [*sets], "reads": [*reads]})
            if place in skip:
                self.carries_on = True
            elif has_ended:
                self.say({"not reached": True})
            else:
                has_ended = not (self.run(statement, sets, reads, ran_cleanly) or self.carries_on)
        self.first_values = self.variables | self.first_values

    def run(self, statement: Statement, sets: set[str], reads: set[str], ran_cleanly: bool) -> bool:
        """Returns whether the statement ran to its end."""
        before, stand_in_calls, succeeded = dict(self.variables), len(stand_ins.calls), True
        try:
            self.shell.run_statement(statement)
        except MemoryError:  # what filled the memory may still be holding it
            raise
        except BaseException as error:
            unseen = ran_cleanly or isinstance(error, LOCAL_ERRORS)
            self.say({"error": describe_error(error), "unseen": unseen})
            self.carries_on |= unseen
            succeeded = False
        if len(stand_ins.calls) > stand_in_calls and sets:
            self.say({"stood in": True})
            self.carries_on = True
        # Magics and `import *` set names that the statement does not show.
        changed = {n for n, value in self.variables.items() if before.get(n, self) is not value}
        if changed - sets - {"_"}:
            self.say({"also sets": [*changed]})
        now_set = changed | sets if succeeded else changed
        for name in sorted(self.watched & (now_set | reads) & self.variables.keys()):
            # Reading a list can change it, as `.append` does.
            if name in now_set or self.describe(name) != self.described.get(name):
                self.report(name)
        return succeeded

    def describe(self, name: str) -> Json:
        return attempt(lambda: self.variables[name])

    def report(self, name: str) -> None:
        answer = self.variables[name]
        self.answers.append((answer, dict(self.variables) if callable(answer) else {}))
        self.described[name] = self.describe(name)
        self.say({"answer": name, "is": self.described[name]})

    def finish(self, number: int) -> None:
        """Report each function once more: what it calls may have changed further down."""
        self.say({"step": [number, 0]})
        for name in sorted(self.watched):
            if callable(self.variables.get(name)):
                self.report(name)
        self.say({"finished": True})

    def observe(self, answer: int, request: Json) -> Json:
        """Try a function among the variables as they were when it was defined.

        A helper or an import that only comes further down is there too.
        """
        later = {n: value for n, value in self.first_values.items() if not hasattr(builtins, n)}
        function, variables = self.answers[answer]
        self.variables.clear()
        self.variables.update(later | variables)
        record = observe(function, request)
        if any(call.get("type") == "MemoryError" for call in record["calls"]):
            raise MemoryError
        return record
