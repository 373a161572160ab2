"""Bring the results folder up to date, so that all in it agrees and nothing typed is lost."""

import os
import statistics
from itertools import count
from pathlib import Path

from regmetrics_lessons.display import InputError, counted, printable
from regmetrics_lessons.files.writing import write_whole

from . import first_release, gradebook, lms, pages, similar
from .assignment import Assignment
from .final_marks import REVIEW, Student, final_marks, final_scores
from .gradebook import GRADEBOOK
from .record import RECORD, Record, digest_of

OUTPUTS = ["class.html", "feedback/*.html", "written/*.html", *lms.UPLOADS]
SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers", ".csv")


def take_edits(out: Path, record: Record, assignment: Assignment) -> list[str]:
    """Changes the record, and no file. Returns what to tell the teacher."""
    book, last_read = out / GRADEBOOK, record.last_read
    record.last_read = digest_of(book.read_bytes()) if book.exists() else ""
    if not (out / RECORD).exists():
        first_release.take_earlier_edits(out, record, assignment)
    if not (book.exists() and (out / RECORD).exists()):
        return []
    for copy in out.glob("gradebook*"):
        is_newer = copy.suffix in SPREADSHEETS and copy.stat().st_mtime > book.stat().st_mtime
        if is_newer and digest_of(copy.read_bytes()) not in record.outputs:
            raise InputError(
                f"{copy} is newer than {book}, and edits in it would be missed. Save it as "
                f"{GRADEBOOK} (CSV UTF-8), or move it out of {out}."
            )
    try:
        book.open("r+b").close()
    except PermissionError:
        raise InputError(f"{book} cannot be changed. Save and close it, then try again.") from None
    # A run may have taken these edits in, and been killed before it wrote the gradebook.
    return (
        []
        if record.last_read == last_read
        else gradebook.take_gradebook_edits(book, record, assignment)
    )


def update(out: Path, record: Record, assignment: Assignment) -> str:
    """Write everything, and return the summary for the terminal."""
    said = take_edits(out, record, assignment)
    students = final_marks(record, assignment)
    if alike := similar.notes([row for one in students for row in one.active], assignment):
        said.append(f"The column `similar` has a note on {counted(len(alike), 'row')}.")
    book = gradebook.gradebook_csv(students, assignment, alike)
    texts = pages.all_pages(students, assignment)
    uploads = lms.Uploads(record, students, texts, assignment)
    files = {name: text.encode(errors="replace") for name, text in texts.items()} | uploads.files
    if kept_in := save(out, record, book, files):
        said.append(f"Earlier files that may hold your changes are kept in {kept_in}.")
    main = [GRADEBOOK, *(name for name in files if not name.startswith("feedback/"))]
    where = f"In {out}: {', '.join(main)}, and a page for each student in feedback/."
    lines = [*terminal_summary(students, assignment), *said, *uploads.notices(), where]
    return "\n".join(map(printable, lines))


def save(out: Path, record: Record, book: bytes, files: dict[str, bytes]) -> Path | None:
    """Returns the folder that keeps a copy of any files that the teacher had changed."""
    # File names are UTF-8, as the links to them are, whatever the locale.
    new = {out / os.fsdecode(name.encode()): content for name, content in files.items()}

    paths = [path for name in OUTPUTS for path in out.glob(name)] + first_release.leftovers(out)
    there, ours = {path: digest_of(path.read_bytes()) for path in paths}, set(record.outputs)
    changed = [path for path, digest in there.items() if digest not in ours]
    if not (out / RECORD).exists():
        changed += out.glob(GRADEBOOK)
    kept_in = keep(out, changed) if changed else None
    # The record goes first, with the edits in it, so that being killed at any point loses nothing.
    record.outputs = sorted({*there.values(), *map(digest_of, new.values())})
    out.mkdir(parents=True, exist_ok=True)
    record.save(out)
    write_whole(out / GRADEBOOK, book)
    for path in there.keys() - new.keys():
        path.unlink()
    for path, content in new.items():
        if there.get(path) != digest_of(content):
            path.parent.mkdir(exist_ok=True)
            # There are too many feedback pages to wait for the disk each time.
            (Path.write_bytes if path.parent == out / "feedback" else write_whole)(path, content)
    return kept_in


def keep(out: Path, paths: list[Path]) -> Path:
    folder = next(path for n in count(1) if not (path := out / "earlier" / str(n)).exists())
    for path in paths:
        copy = folder / path.relative_to(out)
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_whole(copy, path.read_bytes())
    return folder


def terminal_summary(students: list[Student], assignment: Assignment) -> list[str]:
    scores = final_scores(students)
    waiting = [row for student in students for row in student.rows if row.status == REVIEW]
    mean = f" (mean {statistics.fmean(scores):.1f} of {assignment.total:g})" if scores else ""
    graded = f"{counted(len(scores), 'student')} graded{mean}"
    reasons = [f"  {row.who.file}: {row.reasons[0].message}" for row in waiting if row.reasons]
    lines = [f"{graded}, {counted(len(waiting), 'row')} to review.", *reasons[:10]]
    if len(reasons) > 10:
        lines.append("  The rest are in the gradebook.")
    if unmarked := len(waiting) - len(reasons):
        lines.append(f"  Waiting only for points on written answers: {counted(unmarked, 'row')}.")
    if waiting:
        lines.append(f"In {GRADEBOOK}, type points or set a status to graded. Then grade again.")
    return lines
