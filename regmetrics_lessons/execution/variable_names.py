"""Which names some code sets, and which it reads."""

import ast
import re
import warnings

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def syntax_tree(code: str) -> ast.Module | None:
    """None if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def names_in(node: ast.AST) -> tuple[set[str], set[str]]:
    """The names that a statement sets or changes, and those that it reads."""
    sets, reads = set(), set()
    for child in ast.iter_child_nodes(node):
        child_sets, child_reads = names_in(child)
        sets |= child_sets
        reads |= child_reads
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            reads.add(name)
        case ast.Name(id=name) | ast.arg(arg=name):
            sets.add(name)
        case ast.alias():
            sets.add(node.asname or node.name.partition(".")[0])
        case ast.AugAssign():
            reads |= sets
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            sets.add(name)
        case _ if isinstance(node, SCOPES + COMPREHENSIONS):  # what is set inside stays inside
            return {node.name} if hasattr(node, "name") else set(), reads - sets
    return sets, reads


def names_set_in(code: str) -> list[str]:
    """The names that this seems to define or assign. It need not be Python that parses."""
    found = re.findall(r"^def +(\w+)|^(\w+) *(?::[^=\n]*)?=(?!=)", code, re.MULTILINE)
    return [function or variable for function, variable in found]
