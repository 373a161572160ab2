"""Finding the files, and whose they are."""

import random
import shutil
import zipfile
from pathlib import Path

import pytest

from regmetrics_lessons.display import InputError
from regmetrics_lessons.grading import submissions


def make_zip(path, names, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name in names:
            archive.writestr(name, "x = 1")
    return path


def found(source):
    with submissions.find_submissions(source, "hw1", leave_out=[]) as files:
        return [(one.student, one.lms_id, one.late) for one in files]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("doejane_LATE_12345_987654_hw1-1.ipynb", ("doejane", "12345", "yes")),
        ("doejane_12345_987654_hw_1_2_final.ipynb", ("doejane", "12345", "no")),
        ("doejane_12345_text.html", ("doejane", "12345", "no")),
        ("_12345_987654_hw1.ipynb", ("12345", "12345", "no")),
        ("LATE_anon_aB3x9_987654_hw1.ipynb", ("anon_aB3x9", "", "yes")),
        ("Jane Doe_123456_assignsubmission_file/hw1.ipynb", ("Jane Doe", "123456", "")),
        ("Jane Doe_123456_assignsubmission_file_/a_1_2_b.py", ("Jane Doe", "123456", "")),
        ("Jane Doe_123456_assignsubmission_file_hw1.ipynb", ("Jane Doe", "123456", "")),
        ("HW 1/Jane Doe_123456_assignsubmission_file/hw1.ipynb", ("Jane Doe", "123456", "")),
        ("hw1_jdoe_attempt_2027-01-30-15-30-10_answers.ipynb", ("jdoe", "", "")),
        ("jane_2027_01_30.ipynb", ("jane_2027_01_30", "", "")),
        ("jane/hw1.ipynb", ("jane", "", "")),
        ("download/class/jane.ipynb", ("jane", "", "")),
        ("download\\jane.IPYNB", ("jane", "", "")),
        ("Zoe\u0308 (1).ipynb", ("Zoë (1)", "", "")),
        ("../../jane.ipynb", ("jane", "", "")),
        ("/tmp/jane.ipynb", ("jane", "", "")),
    ],
)
def test_names(name, expected, tmp_path):
    clutter = ["__MACOSX/._a.ipynb", "a/.ipynb_checkpoints/a-checkpoint.ipynb", ".DS_Store"]
    assert found(make_zip(tmp_path / "all.zip", [name, *clutter])) == [expected]
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def test_accents_in_a_zip_that_does_not_declare_them(tmp_path):
    path = make_zip(tmp_path / "all.zip", ["Zo__.py"])
    plain = path.read_bytes()
    path.write_bytes(plain.replace(b"Zo__", "Zoë".encode()))
    assert found(path) == [("Zoë", "", "")]
    path.write_bytes(plain.replace(b"Zo__", "Zoëy".encode("cp437")))
    assert found(path) == [("Zoëy", "", "")]


def test_the_teachers_own_files_are_not_submissions(tmp_path):
    for name in "jane.py", "hw1.toml", "out/gradebook.csv":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    with submissions.find_submissions(
        tmp_path, "hw1", [tmp_path / "hw1.toml", tmp_path / "out"]
    ) as files:
        assert [one.file for one in files] == ["jane.py"]


def test_results_may_go_in_the_folder_above_the_submissions(tmp_path):
    (tmp_path / "inbox").mkdir()
    (tmp_path / "inbox/jane.py").touch()
    with submissions.find_submissions(tmp_path / "inbox", "hw1", leave_out=[tmp_path]) as files:
        assert [one.file for one in files] == ["jane.py"]


def test_limits(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w") as archive:
        archive.writestr("a.ipynb", "x")
        archive.getinfo("a.ipynb").file_size = 3 * 10**9
    with pytest.raises(InputError, match="limit of 2 GB"):
        found(tmp_path / "bomb.zip")
    monkeypatch.setattr(submissions, "MAX_FILE_BYTES", 4)
    for method, message in (zipfile.ZIP_DEFLATED, "larger than"), (zipfile.ZIP_BZIP2, "unusual"):
        with submissions.find_submissions(
            make_zip(tmp_path / "a.zip", ["a.py"], method), "hw1", []
        ) as files:
            pytest.raises(InputError, files[0].read).match(message)
    monkeypatch.setattr(submissions, "MAX_FILES", 1)
    with pytest.raises(InputError, match="more than 1 files"):
        found(make_zip(tmp_path / "many.zip", ["a.py", "b.py"]))


def test_nothing_to_grade(tmp_path):
    pytest.raises(InputError, found, tmp_path).match("holds no submissions")
    pytest.raises(InputError, found, tmp_path / "typo").match("does not exist")
    cut = make_zip(tmp_path / "cut.zip", ["a.py"])
    cut.write_bytes(cut.read_bytes()[:40])
    pytest.raises(InputError, found, cut).match("Download it again")


def owners_of(names, tmp_path, **known):
    with submissions.find_submissions(
        make_zip(tmp_path / "all.zip", names), "hw1", [], **known
    ) as files:
        by_file = {one.file: one for one in files}
    return [by_file[name] for name in names]


@pytest.mark.parametrize(
    "expected",
    [
        {"late/gus.ipynb": "gus", "late/hana.ipynb": "hana"},
        {"jane.ipynb": "jane", "late/gus.ipynb": "gus", "late/hana.ipynb": "hana"},
        {"jane.ipynb": "jane", "omar.py": "omar", "tuesday/gus.ipynb": "gus"},
        {"jane/hw1.ipynb": "jane", "late/gus.ipynb": "gus", "late/hana.ipynb": "hana"},
        {"jane/hw1.ipynb": "jane", "late/gus/hw1.ipynb": "gus", "late/hana/hw1.ipynb": "hana"},
        {"jane/hw1.ipynb": "jane", "tue/gus/hw1.ipynb": "gus", "tue/hana/hw1.ipynb": "hana"},
        {"jane/hw1.ipynb": "jane", "Late work/gus.ipynb": "gus"},
        {"jane/answers.ipynb": "jane", "omar/src/final.py": "omar", "omar/notes.pdf": "omar"},
        {"all/jane/hw1/hw1.ipynb": "jane", "all/omar/HW1.ipynb": "omar", "all/kim/a.pdf": "kim"},
        {"a/sam.py": "a/sam", "a/jo.py": "jo", "b/sam.py": "b/sam", "b/al.py": "al"},
        {"tue/hw1.ipynb": "tue", "tue/gus.ipynb": "gus", "tue/hana.ipynb": "hana"},
        {"hw1.ipynb": "hw1", "hw1 (1).ipynb": "hw1 (1)", "late/hw1.ipynb": "late/hw1"},
        {"jane.ipynb": "jane", "jane.pdf": "jane", "omar.ipynb.txt": "omar"},
        {"hw_1_2027_jane.py": "hw_1_2027_jane", "hw_1_2027_omar.py": "hw_1_2027_omar"},
        {f"hw_1_50{at}_{name}.py": f"hw_1_50{at}_{name}" for at, name in enumerate("abcdef")},
        {"hw_1_501_jo.py": "hw_1_501_jo", "lab_1_502_al.py": "lab_1_502_al"},
        {"hw_1_2027_jane.py": "hw_1_2027_jane", "omar.py": "omar", "kim.py": "kim"},
        {"hw_1_2027_jane.py": "hw_1_2027_jane", "omar.py": "omar"},
        {"HW_1_2027_Jane.py": "HW_1_2027_Jane"},
    ],
    ids=lambda expected: " ".join(expected),
)
def test_two_students_are_never_one(expected, tmp_path):
    files = owners_of(list(expected), tmp_path)
    assert {one.file: one.student for one in files} == expected
    assert not [one for one in files if one.lms_id or one.unsure]


def test_no_layout_joins_two_pieces_of_work_without_saying_so():
    chance = random.Random(2027)
    folders = ["", "", "late", "all", "tue", "jo", "al", "jo.zip", "src"]
    for _ in range(3000):
        paths = {
            (*filter(None, chance.sample(folders, 2)), chance.choice(["hw1", "gus", "v2"]) + ".py")
            for _ in range(chance.randint(2, 6))
        }
        if len({"/".join(path).replace(".zip", "") for path in paths}) == len(paths):
            sure = [
                one for one in submissions.owners_of(list(paths), "hw1").values() if not one.unsure
            ]
            assert len(set(sure)) == len(sure), paths


@pytest.mark.parametrize(
    "name, known, is_sure",
    [
        ("hw_1_2027_jane.py", {}, False),
        ("lab_3_20270130_jane.py", {"earlier": ["a_11_901_x.py", "b_12_902_x.py"]}, False),
        ("doe_13_903_mine.py", {"earlier": ["a_11_901_x.py", "b_12_902_x.py"]}, True),
        ("doe_13_903_mine.py", {"class_ids": ["13"]}, True),
        ("doe_LATE_13_903_mine.py", {}, True),
        ("doe_13_903_HW1-1.py", {}, True),
    ],
)
def test_a_lone_name_is_canvass_only_if_something_bears_that_out(name, known, is_sure, tmp_path):
    [one] = owners_of([name], tmp_path, **known)
    assert bool(one.unsure) != is_sure


@pytest.mark.parametrize(
    "names", [["hw_1_501_jane", "hw_1_502_omar"], ["doe_13_903_hw1", "doe_13_904_final"]]
)
def test_a_few_files_that_may_be_one_canvas_students_stay_apart_and_unsure(names, tmp_path):
    files = owners_of([f"{name}.py" for name in names], tmp_path)
    assert [one.identity for one in files] == [(name, "") for name in names]
    assert all("may be Canvas's" in one.unsure for one in files)


def test_a_later_file_is_read_with_the_earlier_ones(tmp_path):
    [omar] = owners_of(["hw_1_2027_omar.py"], tmp_path, earlier=["hw_1_2027_jane.py"])
    assert omar.identity == ("hw_1_2027_omar", "")


@pytest.mark.parametrize(
    "expected",
    [
        {"jane/hw1.ipynb": ("jane", False), "jane/gus.ipynb": ("jane", True)},
        {"jane/hw1.ipynb": ("jane", False), "jane/old/hw1.ipynb": ("jane", True)},
        {"jane/draft.ipynb": ("draft", True), "jane/final.ipynb": ("final", True)},
    ],
)
def test_a_folder_that_may_be_one_students_or_two_is_unsure(expected, tmp_path):
    files = owners_of([*expected, "omar/hw1.ipynb", "kim/hw1.ipynb"], tmp_path)
    assert [(one.student, bool(one.unsure)) for one in files[:-2]] == list(expected.values())


@pytest.mark.parametrize(
    "expected, class_ids",
    [
        ({"group_1_20001_987654_hw1.ipynb": "20001", "group_2_20002_987655_hw1.py": "20002"}, ()),
        ({"group_1_20001_987654_hw1.ipynb": "20001", "doe_20002_987655_hw1.py": "20002"}, ()),
        ({"doe_20001_987654_40123456_hw1.py": "20001", "roe_20002_987655_hw1.py": "20002"}, ()),
        ({"group_1_LATE_20001_987654_hw1.ipynb": "20001", "a_team_7_987655_hw1.py": "7"}, ()),
        ({"group_1_20001_987654_hw1.ipynb": ""}, ()),
        ({"group_1_20001_987654_hw1.ipynb": "20001"}, ["20001"]),
        ({"doe_1_901_hw1.py": "1", "doe_1_902_more.py": "1"}, ["1"]),
        ({"doe_1_901_hw1.py": "1", "doe_2_902_hw1.py": "2", "roe_3_903_a.py": "3", "x.py": ""}, ()),
        ({"doe_1_901_hw1.py": "1", "doe_2_902_hw1.py": "2"}, ()),
    ],
)
def test_canvas_ids(expected, class_ids, tmp_path):
    files = owners_of(list(expected), tmp_path, class_ids=class_ids)
    assert {one.file: one.lms_id for one in files} == expected


def test_a_zipped_notebook_is_opened(tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    make_zip(inbox / "gus.zip", ["hw1/hw1.ipynb", "__MACOSX/hw1/._hw1.ipynb", "hw1/data.csv"])
    make_zip(inbox / "hana.ipynb.zip", ["hana.ipynb"])
    make_zip(inbox / "ivo.zip", ["essay.docx"])
    (inbox / "jo.zip").write_bytes(b"PK")
    make_zip(inbox / "late.zip", ["kim.py", "lee.py"])
    for source in inbox, shutil.make_archive(tmp_path / "all", "zip", inbox):
        with submissions.find_submissions(Path(source), "hw1", []) as files:
            assert [one.student for one in files] == ["gus", "hana", "ivo", "jo", "kim", "lee"]
            assert (files[0].suffix, files[0].read()) == (".ipynb", b"x = 1")
            for one in files[2:4]:
                pytest.raises(InputError, one.read).match("holds no notebook")


def test_one_students_own_zip_or_folder_says_who_they_are(tmp_path):
    assert found(make_zip(tmp_path / "gus.zip", ["hw1.ipynb"])) == [("gus", "", "")]
    assert found(make_zip(tmp_path / "doe_1_901_a.zip", ["hw1.py"])) == [("doe", "1", "no")]
    (folder := tmp_path / "Jo_5_assignsubmission_file").mkdir()
    (folder / "answers.py").touch()
    assert found(folder) == found(folder / "answers.py") == [("Jo", "5", "")]
