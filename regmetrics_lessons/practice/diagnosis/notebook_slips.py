"""Slips that show in the learner's cells and variables, and not in the answer itself."""

import ast
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

import numpy as np

from regmetrics_lessons.execution.variable_names import names_in, syntax_tree

from .catalogues.exceptions import CARET


def assigned_in(code: str) -> set[str]:
    return names_in(tree)[0] if (tree := syntax_tree(code)) else set()


def nearly(other: str, name: str) -> bool:
    """The same letters in another case or order, or a long name with a letter or two wrong."""
    one, two = (text.casefold().replace("_", "") for text in (other, name))
    close = len(two) > 5 and SequenceMatcher(None, one, two).ratio() > 0.85
    reordered = one[:1] == two[:1] and sorted(one) == sorted(two)
    return other != name and (reordered or close)


def equal(held: object, given: Any) -> bool:
    return isinstance(held, np.ndarray | int | float) and np.array_equal(held, given)


def statements_behind(name: str, cells: Sequence[str]) -> list[ast.stmt]:
    """Those that lead to the answer, in the last cell that set it."""
    setting = (cell for cell in reversed(cells) if name in cell and name in assigned_in(cell))
    needed, found = {name}, []
    for statement in reversed(ast.parse(next(setting, "")).body):
        sets, reads = names_in(statement)
        if sets & needed:
            needed |= sets | reads
            found.append(statement)
    return found[::-1]


def operator_slips(statements: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Arithmetic that Python reads in a way that beginners do not expect, each with its name."""
    for node in chain.from_iterable(map(ast.walk, statements)):
        match node:
            case ast.BinOp(op=ast.BitXor()):
                yield "caret", CARET
            case ast.BinOp(ast.BinOp(op=ast.Pow() | ast.Div()), ast.Add() | ast.Sub()):
                pass  # both sides are treated alike, as in a**2 - b**2
            case ast.BinOp(ast.Constant(1), ast.Sub()):
                pass  # the usual shape of a score
            case ast.BinOp(_, ast.Add() | ast.Sub(), ast.BinOp(last, ast.Pow())):
                yield "power_first", only_part(node, last, "raised to the power", "`**`")
            case ast.BinOp(_, ast.Add() | ast.Sub(), ast.BinOp(last, ast.Div())):
                yield "division_first", only_part(node, last, "divided", "`/`")


def only_part(whole: ast.AST, part: ast.AST, done: str, operator: str) -> str:
    return (
        f"In `{ast.unparse(whole)}`, only `{ast.unparse(part)}` is {done}, because {operator} "
        "comes before `+` and `-`. If you meant the whole of it, add parentheses."
    )
