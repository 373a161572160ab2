"""Running a notebook's code as Jupyter would, one statement at a time and without a kernel.

`new_shell` changes the whole process, so call it only in a runner.
"""

import ast
import asyncio
import inspect
from typing import Any, NamedTuple

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Statement(NamedTuple):
    node: ast.stmt
    code: str
    file: str  # the name under which `linecache` holds its cell


class Shell(InteractiveShell):
    """IPython with no screen and no window."""

    def showtraceback(self, *args: object, **options: object) -> None:
        pass

    def enable_gui(self, gui: object = None) -> None:
        pass

    def ask_exit(self) -> None:
        raise SystemExit

    def statements(self, cell: str, number: int) -> list[Statement]:
        python = self.transform_cell(cell)
        history: Any = self.history_manager
        history.input_hist_parsed.append(python)
        file, lines = self.compile.cache(python, number), python.split("\n")
        return [
            Statement(node, "\n".join(lines[node.lineno - 1 : node.end_lineno]), file)
            for node in self.compile.ast_parse(python, file).body
        ]

    def run_statement(self, statement: Statement) -> None:
        node, flags = statement.node, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        with self.compile.extra_flags(flags):
            if isinstance(node, ast.Expr):
                code = self.compile(ast.Expression(node.value), statement.file, "eval")
            else:
                code = self.compile(ast.Module([node], []), statement.file, "exec")
        value = eval(code, self.user_ns)
        if code.co_flags & inspect.CO_COROUTINE:
            value = asyncio.run(value)
        if value is not None:
            self.user_ns["_"] = value


def do_nothing(*args: object, **options: object) -> None:
    pass


def new_shell() -> Shell:
    """A shell in which commands, installing and timing do nothing."""
    shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.system = do_nothing
    for magic in "pip", "conda", "mamba", "uv", "matplotlib", "timeit":
        shell.register_magic_function(do_nothing, "line_cell", magic)
    shell.builtin_trap.activate()  # `display` needs no import
    return shell
