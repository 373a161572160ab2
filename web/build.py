"""The steps of a build. It works in a temporary folder, so a failure leaves the old site whole."""

import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from sphinx.cmd.build import build_main

from regmetrics_lessons.display import InputError
from regmetrics_lessons.files.writing import write_whole
from regmetrics_lessons.lessons import LESSONS
from web import WEB, assets, pages
from web.lessons import write_lesson

RECEIPT = ".built-files"  # lists what a build wrote, so that the next removes nothing else


def build(out: Path) -> None:
    check_free(out)
    print("Fetching the browser's libraries", flush=True)
    assets.install()
    with tempfile.TemporaryDirectory() as folder:
        source, site = Path(folder, "source"), Path(folder, "site")
        write_lessons(source)
        print("Making the pages", flush=True)
        pages.write_all(source)
        assets.write_all(source)
        run_sphinx(source, site)
        publish(site, out)


def check_free(out: Path) -> None:
    if not out.exists() or (out / RECEIPT).is_file():
        return
    if not out.is_dir() or any(not path.name.startswith(".") for path in out.iterdir()):
        raise InputError(f"{out} holds something else. Give --out a new or an empty folder.")


def write_lessons(source: Path) -> None:
    """Each lesson gets a new Python, as it would get a new kernel."""
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    processes = get_context("spawn" if os.name == "nt" else "forkserver")
    processes.set_forkserver_preload(["web.build"])  # import the libraries once, not for each
    workers = min(os.cpu_count() or 1, 8)
    with ProcessPoolExecutor(workers, processes, max_tasks_per_child=1) as pool:
        for lesson in pool.map(write_lesson, LESSONS, [source] * len(LESSONS)):
            print(f"Ran and drew {lesson}", flush=True)


def run_sphinx(source: Path, site: Path) -> None:
    options = ["--quiet", "--fail-on-warning", "--conf-dir", WEB]
    options += ["--doctree-dir", source.with_name("doctrees")]
    if build_main([str(word) for word in [*options, source, site]]):
        raise InputError("Sphinx says why above. It calls notebooks/src/NAME.py by NAME.md.")


def publish(site: Path, out: Path) -> None:
    """Put the new files in place, and remove those that only an earlier build had."""
    out.mkdir(parents=True, exist_ok=True)
    receipt = out / RECEIPT
    old = set(receipt.read_text(encoding="utf-8").splitlines()) if receipt.exists() else set()
    new = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    write_whole(receipt, "\n".join(sorted(old | new)).encode())  # in case the copy is cut short
    shutil.copytree(site, out, dirs_exist_ok=True)
    for path in list(out.rglob("*")):
        if path.relative_to(out).as_posix() in old - new:
            path.unlink()
    write_whole(receipt, "\n".join(sorted(new)).encode())
