"""Which tasks the learner has solved.

Each solved task has a small file of its own, put in place in one step. So two notebooks never
overwrite each other's work, and a damaged file costs one tick at most.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

FORMAT = 1
STORE = ".regmetrics-progress"

unsaved: set[str] = set()  # solved since Python started, but the folder would not take it


def store() -> Path:
    """In the learner's folder: the nearest that holds notebooks/ and exercises/, or this one."""
    here = Path.cwd()
    for folder in [here, *here.parents]:
        if (folder / "notebooks").is_dir() and (folder / "exercises").is_dir():
            return folder / STORE
    return here / STORE


def says_solved(path: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(path.read_bytes())["solved"] is True
    return False


def names() -> set[str]:
    with suppress(OSError):
        return unsaved | {path.stem for path in store().glob("*.json") if says_solved(path)}
    return set(unsaved)


def add(name: str) -> bool:
    """Returns whether it could be saved."""
    try:
        folder = store()
        if says_solved(folder / f"{name}.json"):
            return True
        folder.mkdir(exist_ok=True)
        draft = folder / f"{name}.{os.getpid()}.draft"
        draft.write_text(json.dumps({"format": FORMAT, "solved": True}), encoding="utf-8")
        draft.replace(folder / f"{name}.json")
    except OSError:
        unsaved.add(name)
        return False
    return True
