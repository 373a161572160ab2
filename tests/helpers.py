import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r"```python\n(.*?)```", re.DOTALL)


def run_examples(page):
    """Run a page's Python examples as cells, and return the value that each ends with."""
    names, values = {}, []
    for example in FENCE.findall((ROOT / page).read_text(encoding="utf-8")):
        *statements, last = map(ast.unparse, ast.parse(example).body)
        exec("\n".join(statements), names)
        values.append(eval(last, names))
    return values
