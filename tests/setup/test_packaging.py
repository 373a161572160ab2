import re
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
COMPILED = (ROOT / "requirements.txt").read_text(encoding="utf-8")


def build(kind, folder):
    return ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=[kind])))


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_requirements_satisfy_pyproject(platform, python):
    def applicable(lines):
        system = {"sys_platform": platform, "python_full_version": f"{python}.9"}
        for requirement in map(Requirement, lines):
            if not requirement.marker or requirement.marker.evaluate(system):
                yield canonicalize_name(requirement.name), requirement.specifier

    pins = dict(applicable(re.findall(r"^\w.*", COMPILED, re.MULTILINE)))
    project = PYPROJECT["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    for name, allowed in applicable(wanted + PYPROJECT["build-system"]["requires"]):
        advice = f"{name}: compile requirements.txt again, with the command at its top"
        assert name in pins, advice
        assert str(pins[name]).removeprefix("==") in allowed, advice


def test_requirements_name_no_index():
    assert not re.search(r"://|^-", COMPILED, re.MULTILINE)


def test_one_folder_of_wheels_serves_every_patch_release_of_a_python():
    assert re.findall(r".*python_full_version \S+ '\d+\.\d+\.\d.*", COMPILED) == []


def test_an_editable_install_holds_no_copy_to_go_stale(tmp_path):
    with build("editable", tmp_path) as wheel:
        assert not [name for name in wheel.namelist() if name.startswith("regmetrics_lessons/")]


def test_the_wheel_alone_has_the_whole_course(tmp_path):
    site = tmp_path / "site"
    with build("standard", tmp_path) as wheel:
        wheel.extractall(site)
    assert len(list(site.iterdir())) == 2  # the package and its metadata

    def listing(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}

    # Run from inside the unpacked wheel, Python imports that and not the checkout.
    script = (
        "from regmetrics_lessons import cli, start;"
        "cli.main(['start', '--no-launch', '../mine']); print(start.ORIGINALS.name)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=site, text=True)
    assert output.split()[-1] == "originals"
    course = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/*.md")]
    course += ROOT.glob("exercises/*.ipynb")
    expected = {path.relative_to(ROOT) for path in course}
    assert listing(tmp_path / "mine") == expected
    assert listing(site / "regmetrics_lessons/originals") == expected
    assert listing(ROOT / "regmetrics_lessons") <= listing(site / "regmetrics_lessons")
