"""The parts of the web edition that need no browser. web/tests has the rest."""

import json
import re
from math import prod

import pytest

from regmetrics_lessons import explore
from regmetrics_lessons.display import InputError
from regmetrics_lessons.lessons import LESSONS
from regmetrics_lessons.practice import bank
from web import WEB, assets, build, course, frames, in_browser, lessons, pages
from web.writing import relink


def test_a_file_of_frames_gives_back_every_position():
    explorer = explore.walk_or_fly()
    scene, values = explorer.scene(), frames.positions(explorer, "")
    file = json.loads(frames.draw_all(explorer, scene, values).file)
    (first, across), (second, down) = values.items()
    panels, _, words = file["frames"][3 * len(down) + 5]
    frame = scene.frame(explorer.numbers(**{first: across[3], second: down[5]}))
    assert len(file["frames"]) == len(across) * len(down)
    assert file["parts"][words[-1]] == frame.sentence
    drawn = ["".join(file["parts"][tag] for tag in panel) for panel in panels]
    assert drawn == [frames.compact(shapes) for shapes in frame.moving]


def test_coarser_steps_keep_the_ends_the_start_and_what_the_lesson_names():
    explorer = explore.beat_the_baseline()
    values = frames.positions(explorer, "Set all three to 177.")
    assert prod(map(len, values.values())) <= frames.MOST_FRAMES
    for name, slider in explorer.controls.items():
        assert {slider.low, slider.high, slider.start, 177} <= set(values[name])
        assert 178 not in values[name]


def test_only_coordinates_are_rounded():
    svg = '<path d="M 1.26 -3.456\nL 2 4.01" style="opacity: 0.25" transform="scale(0.011)"/>'
    assert frames.compact(svg) == svg.replace("1.26 -3.456\nL 2 4.01", "1.2 -3.4 L 2 4.0")


def test_a_cell_shows_what_jupyter_would_in_order():
    assert lessons.run("print('a')\ndisplay(1)\nprint('b')\n1 + 1", {}) == ["a\n", 1, "b\n", 2]
    assert lessons.run("x = 1", {}) == []


def test_links_to_notebooks_become_links_to_pages():
    before = "[a](02_b.ipynb#c) [d](../exercises/02_b.ipynb) [e](https://example.org/f.ipynb)"
    after = "[a](02_b.md#c) [d](/exercises/02_b.md) [e](https://example.org/f.ipynb)"
    assert relink(before) == after


def test_the_outline_has_every_lesson_and_task_once():
    entries = course.entries()
    assert [entry.stem for entry in entries if not entry.is_quiz] == [one.stem for one in LESSONS]
    assert sorted(task.name for entry in entries for task in entry.tasks) == sorted(bank.TASKS)
    assert entries[1].question and course.outline()[1].title


def test_each_round_is_different_and_the_first_is_the_notebooks():
    task = bank.find("delivery_mae")
    starters = [one["starter"] for one in pages.rounds(task)]
    assert starters[0] == task.problem().starter and len(set(starters)) == pages.ROUNDS
    assert len(pages.rounds(bank.find("mae"))) == 1


@pytest.mark.parametrize(
    ("code", "library"),
    [
        ("import pandas", "pandas"),
        ("x = pd.Series([1])", "pandas"),
        ("datasets.houses()", "pandas"),
        ("rm.scorecard(a, b)", "pandas"),
        ("def f():\n    from sklearn.metrics import r2_score", "scikit-learn"),
        ("import matplotlib.pyplot as plt", "matplotlib"),
        ("pd = 1  # pandas\nx = pd + len('import pandas')", None),
        ("def f(pd): return pd", None),
        ("x = = 2", None),
    ],
)
def test_absent_libraries_are_named(code, library):
    assert in_browser.absent_library(code) == library


def test_only_functions_and_imports_come_from_further_up_the_page():
    above = [
        "import math\ndef gap(): return math.ceil(-37000)\nraise SystemExit",
        "house_error = 1",
    ]
    assert in_browser.verdict_on("house_error", 0, "house_error = gap()", above)
    assert in_browser.verdict_on("house_error", 0, "pass", above).status == "not_attempted"


def test_a_folder_with_other_things_in_it_is_refused(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for out in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(InputError, match="holds something else"):
            build.build(out)


def test_a_new_build_removes_only_what_the_old_one_wrote(tmp_path):
    out = tmp_path / "out"
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.html").write_text(name)
        build.check_free(out)
        build.publish(tmp_path / name, out)
        (out / "CNAME").touch()
    assert {path.name for path in out.iterdir()} == {"new.html", "CNAME", build.RECEIPT}


def test_a_missing_npm_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="Install Node.js"):
        assets.tool("npm", "ci")


def test_every_library_is_pinned_and_no_registry_is_named():
    wanted = json.loads((WEB / "package.json").read_text(encoding="utf-8"))["dependencies"]
    locked = json.loads((WEB / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    assert locked.pop("")["dependencies"] == wanted
    assert all(re.fullmatch(r"[\d.]+", version) for version in wanted.values())
    assert all("integrity" in one and "resolved" not in one for one in locked.values())
