"""Imports run one way, and the package stays light to import."""

import ast
import subprocess
import sys
from collections import Counter
from importlib.util import resolve_name

import pytest

from regmetrics_lessons.execution import confinement
from tests.helpers import ROOT

PACKAGE = ROOT / "regmetrics_lessons"
SHARED = {"display", "files", "lessons"}  # of lessons/, only the index: see the next test
MAY_IMPORT = {
    "cli": {"grading", "practice", "report", "launch"},
    "lessons": {"explore", "practice", "report", "metrics", "datasets", "drawing"},
    "grading": {"practice", "execution", "metrics"},
    "practice": {"execution", "metrics", "datasets"},
    "explore": {"report", "metrics", "datasets", "drawing"},
    "report": {"metrics", "drawing"},
    "execution": set(),
    **{room: set() for room in ["metrics", "datasets", "drawing", "launch", "display", "files"]},
}
PARTS = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}


def imports(path):
    """The full name of everything that a file imports, inside functions too."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", sorted(PARTS))
def test_imports_run_one_way(part):
    files = PACKAGE.glob(f"{part}/**/*.py")
    names = [name.split(".") for path in files for name in imports(path)]
    ours = [name[1:] for name in names if name[0] == "regmetrics_lessons"]
    used = {name[0] if name and name[0] in PARTS else "metrics" for name in ours}
    assert used - SHARED - {part} <= MAY_IMPORT[part]
    assert not {name[0] for name in names} & {"sklearn", "scipy"}


def test_engines_find_lessons_through_the_index():
    engines = [path for path in PACKAGE.rglob("*.py") if not path.match("lessons/lesson_*/*")]
    assert not [path for path in engines for name in imports(path) if ".lessons.lesson_" in name]


def test_execution_can_reach_no_answer():
    """It imports not even the index of lessons, and nor does any room that students may use."""
    for room in confinement.OPEN_SUBPACKAGES:
        names = {name for path in PACKAGE.glob(f"{room}/**/*.py") for name in imports(path)}
        used = {name.split(".")[1] for name in names if name.startswith("regmetrics_lessons.")}
        assert used & PARTS <= {*confinement.OPEN_SUBPACKAGES, "files"}, room
    assert not {"lessons", "practice", "grading"} & {*confinement.OPEN_SUBPACKAGES}


def test_observing_needs_numpy_alone():
    """The web edition runs it where there is nothing else."""
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['pandas', 'IPython', 'psutil']))\n"
        "from regmetrics_lessons.execution import handout, observing\n"
        "request = {'calls': [[['a', [1]]]], 'starter': '', 'metric': ''}\n"
        "print(observing.observe(lambda a: a.abs(), request)['calls'][0]['type'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "AttributeError\n"


def test_every_module_has_a_room():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}


def test_importing_the_package_loads_numpy_alone():
    code = (
        "import sys, numpy; before = set(sys.modules); import regmetrics_lessons\n"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) - {"numpy"} == {"regmetrics_lessons"}


def test_no_two_functions_or_classes_of_the_engines_share_a_name():
    """Each lesson and each command repeats the shape of the others, so they are left out."""
    paths = [
        p
        for p in PACKAGE.rglob("*.py")
        if not {"lessons", "catalogues", "cli"} & {*p.relative_to(PACKAGE).parts}
    ]
    names = Counter(
        node.name
        for path in paths
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    assert {name for name, count in names.items() if count > 1} == {
        "main",
        "__dir__",
        "__getattr__",
    }
