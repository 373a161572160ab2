"""What the learner has tried, kept in their folder.

Each task has a small file of its own, put in place in one step. So notebooks that work on
different tasks never overwrite each other. A damaged file is reported, and never written over.
"""

import json
from dataclasses import asdict
from datetime import date
from itertools import count
from pathlib import Path

from regmetrics_lessons.files.writing import write_whole

from .schedule import Try, noted, standing

FORMAT = 2
DAMAGED = 0  # in place of a format
STORE = ".regmetrics-progress"

unsaved: dict[str, list[Try]] = {}  # kept until Python stops, if the folder would not take them


def today() -> date:
    return date.today()


def learners_folder() -> Path:
    """The nearest folder that holds notebooks/ and exercises/, or else this one."""
    here = Path.cwd()
    return next((folder for folder in [here, *here.parents] if holds_course(folder)), here)


def holds_course(folder: Path) -> bool:
    return (folder / "notebooks").is_dir() and (folder / "exercises").is_dir()


def file_of(name: str) -> Path:
    return learners_folder() / STORE / f"{name}.json"


def read_progress(name: str) -> tuple[int, list[Try]]:
    """A file's format and its tries. Format 1 said only "solved", so the file gives the day."""
    try:
        path = file_of(name)
        stored = json.loads(path.read_bytes())
        version = int(stored["format"])
        if version == FORMAT:
            found = [
                Try(**one | {"day": date.fromisoformat(one["day"])}) for one in stored["tries"]
            ]
            standing(found)  # a day that nothing can be due after raises here
            return version, found
        day = min(date.fromtimestamp(path.stat().st_mtime), today())
        solved = stored.get("solved") is True if version > FORMAT else stored["solved"]
        only = Try(0, day, helped=None, solved=solved)
        return version, [only] if only.solved else []
    except (FileNotFoundError, NotADirectoryError):
        return FORMAT, []
    except (OSError, ArithmeticError, ValueError, LookupError, TypeError, RecursionError):
        return DAMAGED, []


def tries(name: str) -> list[Try]:
    return unsaved.get(name) or read_progress(name)[1]


def note(name: str, seed: int | str, **news: bool) -> str:
    """Record `missed`, `helped` or `solved`. Returns what to tell the learner of any trouble."""
    before = tries(name)
    after = noted(before, seed, today(), **news)
    if after == before and name not in unsaved:
        return ""
    unsaved[name] = after
    path, version = file_of(name), read_progress(name)[0]
    if version > FORMAT:
        return (
            "Your progress was saved by a later release. Upgrade regmetrics-lessons to add to it."
        )
    solved = any(one.solved for one in after)  # all that the first release reads
    stored = {"format": FORMAT, "solved": solved, "tries": [asdict(one) for one in after]}
    try:
        trouble = set_aside(path) if version == DAMAGED else ""
        path.parent.mkdir(exist_ok=True)
        write_whole(path, json.dumps(stored, default=str).encode())
    except OSError:
        return f"Your progress could not be saved: check that {STORE} can be written to."
    del unsaved[name]
    return trouble


def set_aside(path: Path) -> str:
    names = (path.with_suffix(f".damaged-{number}") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    return (
        "Your progress on this task could not be read, so it starts again.\n"
        f"The damaged file is kept as {STORE}/{kept.name}."
    )


def forget(name: str) -> None:
    unsaved.pop(name, None)
    file_of(name).unlink(missing_ok=True)
