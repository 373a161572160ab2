"""run.py with real environments and real pip, on a stand-in project that needs no network."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run
from tests.setup import stand_in_backend
from tests.setup.stand_in_backend import write_wheel

PYPROJECT = """
[build-system]
requires = []
build-backend = "stand_in_backend"
backend-path = ["."]

[tool.pytest.ini_options]
testpaths = ["tests", "notebooks"]
"""


def make_project(folder):
    (folder / "wheels").mkdir(parents=True)
    shutil.copy(run.__file__, folder)
    shutil.copy(stand_in_backend.__file__, folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "requirements.txt").write_text("pytest==1\n")
    write_wheel(folder / "wheels", "pytest")
    return folder


def call(project, *arguments, cwd=None):
    return subprocess.run(
        [sys.executable, project / "run.py", *arguments],
        cwd=cwd or project,
        env=os.environ | {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": "", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def echo(result):
    """The environment, folder and arguments that the final command was given."""
    assert result.returncode == 0, result.stderr
    environment, folder, arguments = json.loads(result.stdout.splitlines()[-1])
    return Path(environment), Path(folder), arguments


@pytest.fixture(scope="module")
def ready(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("ready") / "café course")
    assert "Installing the libraries" in call(project).stdout
    return project


def test_second_run_goes_straight_to_the_one_course_folder(ready, tmp_path):
    result = call(ready, cwd=tmp_path)
    assert echo(result) == (ready / ".venv", tmp_path, ["start", str(ready / "my-course")])
    assert len(result.stdout.splitlines()) == 1


def test_arguments_pass_through_and_local_files_shadow_nothing(ready, tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('shadowed')")
    result = call(ready, "report", "my file.csv", cwd=tmp_path)
    assert echo(result)[1:] == (tmp_path, ["report", "my file.csv"])


def test_runs_all_tests_from_anywhere_unless_given_a_path(ready, tmp_path):
    everything = ["-x", str(ready / "tests"), str(ready / "notebooks")]
    assert echo(call(ready, "test", "-x", cwd=tmp_path))[2][-3:] == everything
    (tmp_path / "test_a.py").touch()
    assert echo(call(ready, "test", "test_a.py::one", cwd=tmp_path))[2][-1] == "test_a.py::one"


def test_changed_requirements_are_installed_in_place(ready):
    (ready / ".venv" / "added-by-the-learner").touch()
    write_wheel(ready / "wheels", "extra", code="raise SystemExit(7)")
    (ready / "requirements.txt").write_text("pytest==1\nextra==1\n")
    echo(call(ready))
    assert subprocess.call([run.python_in(ready / ".venv"), "-m", "extra"]) == 7
    assert (ready / ".venv" / "added-by-the-learner").exists()


def test_a_second_run_leaves_an_install_under_way_alone(ready):
    with (ready / ".venv" / run.RECEIPT).open("a+") as receipt:
        run.lock(receipt)
        assert "Another run.py" in call(ready).stderr
    echo(call(ready))


def test_recovers_from_a_failed_install_and_a_move_and_spares_a_foreign_venv(tmp_path):
    project = make_project(tmp_path / "before")
    (project / ".venv").mkdir()
    (project / ".venv" / "pyvenv.cfg").write_text("mine")
    (project / "requirements.txt").write_text("pytest==2\n")
    failed = call(project)
    assert failed.returncode == 1
    assert "wheels folder lacks something" in failed.stderr

    (project / ".venv-course" / "half-written").touch()
    write_wheel(project / "wheels", "pytest", "2", code="raise SystemExit(5)")
    assert call(project, "test").returncode == 5
    assert not (project / ".venv-course" / "half-written").exists()

    project = project.rename(tmp_path / "after")
    moved = call(project)
    assert "Making a private Python environment" in moved.stdout
    assert echo(moved)[0] == project / ".venv-course"
    assert [path.read_text() for path in (project / ".venv").iterdir()] == ["mine"]


def test_an_environment_whose_python_has_gone_does_not_count(tmp_path):
    assert not run.works(run.python_in(tmp_path))


def test_missing_venv_module_names_the_fix(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda command: 1)
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        run.create(tmp_path)


def test_an_old_python_gets_a_plain_message(monkeypatch):
    source = Path(run.__file__).read_text(encoding="ascii")
    tree = ast.parse(source, feature_version=(3, 7))
    assert not any(isinstance(node, ast.JoinedStr | ast.AnnAssign) for node in ast.walk(tree))
    with monkeypatch.context() as old, pytest.raises(SystemExit, match="this is Python 3.9"):
        old.setattr(sys, "version_info", (3, 9, 18))
        exec(source, {})
