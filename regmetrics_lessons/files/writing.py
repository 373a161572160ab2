"""Writing files, and zips of them."""

import io
import os
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Whatever a crash or a full disk does, the new file is complete or the old one stays."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def zipped(files: Mapping[str, str | bytes], programs: Collection[str] = ()) -> bytes:
    """The same files always give the same bytes. `programs` names those that can be run."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
