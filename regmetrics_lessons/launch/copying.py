"""Give the learner their own copy of the course."""

import json
import os
from contextlib import closing
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from regmetrics_lessons.display import InputError
from regmetrics_lessons.files.writing import write_whole
from regmetrics_lessons.lessons import LESSONS

from .stills import restore_questions

PACKAGE = Path(__file__).resolve().parents[1]
# The notebooks are inside the package in a wheel (see pyproject.toml), and beside it in a checkout.
ORIGINALS = PACKAGE / "originals" if (PACKAGE / "originals").is_dir() else PACKAGE.parent
PATTERNS = ["notebooks/*.ipynb", "notebooks/*.md", "exercises/*.ipynb"]
FIRST_LESSON = f"notebooks/{LESSONS[0].stem}.ipynb"


def default_folder() -> Path:
    """my-course, unless the learner is already inside their copy."""
    here = Path.cwd()
    for folder in [here, *here.parents]:
        if (folder / FIRST_LESSON).is_file() and not (folder / "notebooks" / "src").is_dir():
            return folder
    return here / "my-course"


def copy_course(folder: Path) -> list[Path]:
    """Copy what the folder lacks, and return the new files. Nothing there is overwritten."""
    if not (ORIGINALS / FIRST_LESSON).is_file():
        raise InputError(f"The lessons are missing from {ORIGINALS}. Install the course again.")
    for needed in (folder, folder / "notebooks", folder / "exercises"):
        if needed.exists() and not needed.is_dir():
            raise InputError(f"{needed} is a file. Rename it, or name another folder.")
        needed.mkdir(mode=0o700, parents=True, exist_ok=True)  # a computer may be shared

    copied = []
    for pattern in PATTERNS:
        for original in sorted(ORIGINALS.glob(pattern)):
            copy = folder / original.relative_to(ORIGINALS)
            if not os.path.lexists(copy):
                content = original.read_bytes()
                write_whole(copy, for_learner(content) if copy.suffix == ".ipynb" else content)
                copied.append(copy)
    return copied


def for_learner(original: bytes) -> bytes:
    """The notebook with its questions ready to open, and marked as trusted."""
    notebook = json.loads(original)
    restore_questions(notebook)
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    # Unless it is signed, JupyterLab strips the styles and pictures from its outputs.
    signatures = Path(jupyter_data_dir())
    signatures.mkdir(mode=0o700, parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=str(signatures))
    with closing(notary.store):
        notary.sign(nbformat.reader.reads(text))
    return text.encode()
