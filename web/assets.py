"""What the browser runs: our scripts and styles, the fonts, the editor, and Python itself."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from regmetrics_lessons.display import InputError
from web import ROOT, WEB, course
from web.writing import TEMPLATES, write, write_packed

MODULES, DOWNLOADS = WEB / "node_modules", WEB / "downloads"
# The Python version and the platform are those of the Pyodide that package.json pins.
NUMPY = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
PYODIDE = ["pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
PURE_PYTHON = ["jinja2", "markupsafe"]
COURSE = ["run.py", "pyproject.toml", "requirements*.txt", "README.md", "LICENSE"]
COURSE += ["CHANGELOG.md", "docs/*.md", "docs/*.gif", "notebooks/*.md"]

Files = Iterable[tuple[str, bytes]]


def tool(name: str, *arguments: object, given: str = "") -> str:
    """Run a program in web/, and return what it prints."""
    if not (program := shutil.which(name)):
        raise InputError(f"It needs {name}. Install Node.js 20 or later, which comes with npm.")
    command = [program, *map(str, arguments)]
    done = subprocess.run(command, cwd=WEB, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise InputError(f"{Path(name).name} failed, and said:\n\n{done.stderr.strip()}")
    return done.stdout


def install() -> None:
    """Fetch the pinned libraries, unless they are here already."""
    wanted = (WEB / "package-lock.json").read_text(encoding="utf-8") + str(NUMPY)
    receipt = DOWNLOADS / "receipt.txt"
    if MODULES.is_dir() and receipt.is_file() and receipt.read_text(encoding="utf-8") == wanted:
        return
    shutil.rmtree(DOWNLOADS, ignore_errors=True)
    tool("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    tool(sys.executable, "-m", "pip", "download", "--no-deps", "--dest", DOWNLOADS, *NUMPY)
    receipt.write_text(wanted, encoding="utf-8")


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    """The same files always give the same bytes, so a browser can keep them between editions."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, compression)
    return buffer.getvalue()


def libraries() -> Iterator[tuple[str, bytes]]:
    """NumPy without its tests and type hints, which are half of it, and what templates need."""
    with zipfile.ZipFile(next(DOWNLOADS.glob("numpy-*.whl"))) as wheel:
        for name in wheel.namelist():
            if "/tests/" not in name and name.endswith((".py", ".so")):
                yield name, wheel.read(name)
    for library in PURE_PYTHON:
        for file in metadata.files(library) or []:
            if file.suffix == ".py":
                yield file.as_posix(), file.read_binary()


def ours(*patterns: str) -> Iterator[tuple[str, bytes]]:
    for pattern in patterns:
        for path in ROOT.glob(pattern):
            name = path.relative_to(ROOT).as_posix()
            if path.is_file() and "/__pycache__/" not in name and "/." not in name:
                yield name, path.read_bytes()


def licences() -> str:
    """The terms of other people's work that the site carries."""
    notices = [(WEB / "templates" / "licences.txt").read_text(encoding="utf-8")]
    for path in sorted([*MODULES.glob("*/LICENSE*"), *MODULES.glob("@*/*/LICENSE*")]):
        name = path.parent.relative_to(MODULES).as_posix()
        notices.append(f"{name}\n\n{path.read_text(encoding='utf-8')}")
    for library in [*PURE_PYTHON, "sphinx"]:
        files = [file for file in metadata.files(library) or [] if "LICENSE" in file.name]
        notices += [f"{library}\n\n{file.read_text()}" for file in files]
    with zipfile.ZipFile(next(DOWNLOADS.glob("numpy-*.whl"))) as wheel:
        names = [name for name in wheel.namelist() if "/licenses/" in name and name[-1] != "/"]
        notices += [f"{name}\n\n{wheel.read(name).decode()}" for name in names]
    return f"\n\n{'=' * 79}\n\n".join(notices)


def write_all(source: Path) -> None:
    extra = source / "extra"
    package = list(ours("regmetrics_lessons/**/*"))
    python = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE}
    python["libraries.zip"] = zipped(libraries())
    python["course.zip"] = zipped(
        [*package, ("in_browser.py", (WEB / "in_browser.py").read_bytes())]
    )
    packed = {name: write_packed(extra / "python", name, data) for name, data in python.items()}
    listing = {
        name: {"address": f"../python/{path.name}", "size": path.stat().st_size}
        for name, path in packed.items()
    }
    panels = TEMPLATES.get_template("explorer_panels.css").render()
    job = {"out": str(source / "static"), "python": listing, "panels": panels}
    tool("node", "bundle.js", given=json.dumps(job))

    # By name, so that a teacher's own notebooks in the same folders are never published.
    stems = [*(entry.stem for entry in course.entries()), "review"]
    names = [f"{folder}/{stem}.ipynb" for folder in ("notebooks", "exercises") for stem in stems]
    for name, content in ours(*names):
        write(extra / name, content)
    whole = [(f"regmetrics-lessons/{n}", data) for n, data in [*package, *ours(*COURSE, *names)]]
    write(extra / "regmetrics-lessons.zip", zipped(whole, zipfile.ZIP_DEFLATED))
    write(extra / "licences.txt", licences().encode())
    write(extra / ".nojekyll", b"")  # or GitHub Pages would leave out _static/
