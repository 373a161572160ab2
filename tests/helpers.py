import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r"```python\n(.*?)```", re.DOTALL)


def run_example(code):
    """Run code as a cell, and return the value that it ends with."""
    *statements, last = map(ast.unparse, ast.parse(code).body)
    names = {}
    exec("\n".join(statements), names)
    return eval(last, names)
