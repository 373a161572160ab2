"""Find the submissions in a folder or zip. Nothing is ever unpacked."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from regmetrics_lessons.display import InputError

from .canvas_names import canvas_owners
from .folder_names import folder_owners
from .owners import CODE, Owner, Parts, plainly_named, stem

MAX_FILES = 50_000
MAX_ZIP_BYTES = 2 * 10**9  # once unpacked
MAX_FILE_BYTES = 50 * 10**6
MAX_CODE_FILES_IN_ZIP = 100  # in a zip among the submissions

CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|__pycache__/|\.git/|\.?venv/|\._[^/]*$"
    r"|\.DS_Store$|Thumbs\.db$|desktop\.ini$)"
)
Opener = Callable[[], IO[bytes]]
Files = Iterator[tuple[str, Opener]]


@dataclass(frozen=True, kw_only=True)
class Submission(Owner):
    file: str  # its path inside the folder or zip
    open: Opener = io.BytesIO  # one that comes from the record has no content

    @property
    def order(self) -> tuple[object, ...]:
        return self.student.casefold(), self.identity, self.file

    @property
    def suffix(self) -> str:
        match = CODE.search(self.file)
        return (match[1] if match else PurePosixPath(self.file).suffix).lower()

    @property
    def is_code(self) -> bool:
        return self.suffix in (".ipynb", ".py")

    def read(self) -> bytes:
        if self.suffix == ".zip":
            raise InputError("it is a zip that is damaged, too large, or holds no notebook")
        if not self.is_code:
            raise InputError("it is not a notebook (.ipynb) or a script (.py)")
        return content_of(self.open)


def content_of(opener: Opener) -> bytes:
    with opener() as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
    if not content.strip():
        raise InputError("it is empty")
    return content


@contextmanager
def find_submissions(
    source: Path,
    handout: str,
    leave_out: list[Path],
    earlier: Collection[str] = (),
    class_ids: Collection[str] = (),
) -> Iterator[list[Submission]]:
    """Every file handed in, in order of student. `handout` is the assignment's name."""
    if not source.exists():
        raise InputError(f"{source} does not exist. Give the folder or zip of submissions.")
    with ExitStack() as stack:
        around = source.resolve()
        if source.is_dir():
            listed = in_folder(around, leave_out)
        elif CODE.search(source.name):
            listed, around = iter([(source.name, partial(open_file, around))]), around.parent
        else:
            listed = in_zip(stack.enter_context(open_zip(source)))
        files = list(islice(with_zips_opened(listed), MAX_FILES + 1))
        if len(files) > MAX_FILES:
            raise InputError(f"{source} holds more than {MAX_FILES:,} files. Grade it in parts.")
        if not files:
            raise InputError(f"{source} holds no submissions.")
        paths = as_paths([name for name, _ in files], around.name, handout)
        whose = owners_of(paths, handout, earlier, class_ids)
        found = [
            Submission(file=name, open=opener, **vars(whose[path]))
            for (name, opener), path in zip(files, paths, strict=True)
        ]
        yield sorted(found, key=lambda one: one.order)


def as_paths(names: list[str], folder: str, handout: str) -> list[Parts]:
    """One student's own folder or zip may be given, and then its name says who they are."""
    paths = [
        tuple(part for part in name.split("/") if part.strip(".")) or (name,) for name in names
    ]
    code = [stem(path[0]) for path in paths if CODE.search(path[-1])]
    is_one_students = code == [handout] or plainly_named((folder,))
    return [(normal_spelling(folder), *path) for path in paths] if is_one_students else paths


def owners_of(
    paths: list[Parts], handout: str, earlier: Collection[str] = (), class_ids: Collection[str] = ()
) -> dict[Parts, Owner]:
    """`earlier` names the files already graded, and `class_ids` are from Canvas's own list."""
    all_paths = [*paths, *(tuple(name.split("/")) for name in earlier)]
    canvas = canvas_owners(all_paths, handout, class_ids)
    named = {path: owner for path in paths if (owner := plainly_named(path) or canvas.get(path))}
    return named | folder_owners([path for path in paths if path not in named], handout)


def open_file(path: Path) -> IO[bytes]:
    # Else a student's link to the key would be read for them, by the grader.
    if path.is_symlink() or not path.is_file():
        raise InputError("it is a link, not a file")
    return path.open("rb")


def in_folder(folder: Path, leave_out: list[Path]) -> Files:
    ours = [path.resolve() for path in leave_out if not folder.is_relative_to(path.resolve())]
    for path in folder.rglob("*"):
        if (path.is_symlink() or not path.is_dir()) and not any(map(path.is_relative_to, ours)):
            yield path.relative_to(folder).as_posix(), partial(open_file, path)


def open_zip(source: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        try:  # macOS writes names in UTF-8 without saying so.
            return zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(source)
    except zipfile.BadZipFile:
        raise InputError(f"{source} is not a folder or a whole zip. Download it again.") from None


def in_zip(archive: zipfile.ZipFile) -> Files:
    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        # Python unpacks the other methods with no regard for a size limit.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("it is compressed in an unusual way: unzip it, and grade the folder")
        return archive.open(member)

    members = [member for member in archive.infolist() if not member.is_dir()]
    if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        raise InputError(
            f"{archive.filename} is too large: it unpacks to more than the limit of "
            f"{MAX_ZIP_BYTES // 10**9} GB. Grade it in parts."
        )
    return ((m.filename.replace("\\", "/"), partial(open_member, m)) for m in members)


def with_zips_opened(files: Files) -> Files:
    """A student's zip counts as a folder of the code in it. It is not kept in memory."""

    def members(opener: Opener) -> dict[str, Opener]:
        return dict(in_zip(open_zip(io.BytesIO(content_of(opener)))))

    def open_inside(opener: Opener, name: str) -> IO[bytes]:
        return members(opener)[name]()

    for name, opener in files:
        if CLUTTER.search(name):
            continue
        inside = []
        if name.lower().endswith(".zip"):
            with suppress(Exception):  # a damaged zip raises many kinds; it is listed as it is
                inside = [n for n in members(opener) if CODE.search(n) and not CLUTTER.search(n)]
        if 0 < len(inside) <= MAX_CODE_FILES_IN_ZIP:
            yield from (
                (normal_spelling(f"{name}/{n}"), partial(open_inside, opener, n)) for n in inside
            )
        else:
            yield normal_spelling(name), opener


def normal_spelling(name: str) -> str:
    """One spelling for each accent, also where the locale could not decode it."""
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)
