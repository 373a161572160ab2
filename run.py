"""Set the course up and open it. This needs only Python 3.11 or later.

    python run.py              open the course in JupyterLab
    python run.py test [...]   run the tests; further arguments go to pytest
    python run.py ...          anything else goes to the `regmetrics` command (try --help)

Libraries go into .venv, beside this file. They come from wheels/ if that folder has been
prepared, and otherwise from pip's usual index. See docs/install.md.
"""

# An old Python must be able to read this whole file to reach the message below.
# So it has no f-strings, no annotations and only ASCII.
from __future__ import print_function

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or later, and this is Python {}.{}.\n"
        "Try `python3 run.py`, or install a newer Python from https://www.python.org/downloads/".format(
            *sys.version_info
        )
    )

import hashlib
import os
import shutil
import signal
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
# This file marks an environment as ours. It is empty until an install has finished.
RECEIPT = "made-by-run-py.txt"


def choose_environment():
    """.venv, unless someone else made it: an editor may have, or you."""
    for folder in (ROOT / ".venv", ROOT / ".venv-course"):
        empty = folder.is_dir() and not any(folder.iterdir())
        if not os.path.lexists(folder) or empty or (folder / RECEIPT).is_file():
            return folder
    sys.exit(
        "run.py made neither .venv nor .venv-course, so it will not change them. "
        "Rename one, and try again."
    )


def python_in(folder):
    return folder / ("Scripts/python.exe" if WINDOWS else "bin/python")


def set_up(folder):
    """Make the environment, bring it up to date, or do nothing, as it needs."""
    recipe = (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()  # an environment cannot be moved
    wanted = [place, hashlib.sha256(recipe).hexdigest()]
    folder.mkdir(exist_ok=True)
    with (folder / RECEIPT).open("a+", encoding="utf-8") as receipt:
        lock(receipt)
        receipt.seek(0)
        found = receipt.read().split()
        sound = found[:1] == [place] and works(python_in(folder))
        if sound and found == wanted:
            return
        print("Setting up the course in {}. This takes a minute or two.".format(folder))
        receipt.truncate(0)
        if not sound:
            create(folder)
        install(python_in(folder))
        receipt.write("\n".join(wanted) + "\n")


def lock(file):
    """Keep a second run.py from clearing an install that is under way."""
    try:
        if WINDOWS:
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        sys.exit("Another run.py is setting up the course. Let it finish, and try again.")


def works(python):
    """False once the Python that the environment was made from is removed or replaced."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    return python.exists() and subprocess.call([python, "-I", "-c", probe]) == 0


def create(folder):
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != RECEIPT:
            path.unlink()
    step(
        "Making a private Python environment",
        [sys.executable, "-I", "-m", "venv", folder],
        "Python could not make an environment. Its venv module may be missing: on Debian or\n"
        "Ubuntu, run `sudo apt install python{}.{}-venv`, and try again.".format(*sys.version_info),
    )
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")


def install(python):
    # requirements.txt is complete, build backend included. Python compiles what it comes to use.
    pip = [python, "-I", "-m", "pip", "install", "--no-deps", "--no-compile"]
    pip += ["--disable-pip-version-check", "--no-warn-script-location"]
    if any((ROOT / "wheels").glob("*.whl")):
        source = ["--no-index", "--find-links", ROOT / "wheels"]
        advice = (
            "The wheels folder lacks something that this computer needs. Prepare it again with\n"
            "the same system and Python version (docs/install.md), or remove it to download."
        )
    else:
        source = []
        advice = (
            "The libraries could not be installed: pip says why above. Check your connection\n"
            "and try again. docs/install.md shows how to install without a network."
        )
    step("Installing the libraries", pip + source + ["-r", ROOT / "requirements.txt"], advice)
    step(
        "Installing the course",
        pip + ["--quiet", "--no-index", "--no-build-isolation", "--editable", ROOT],
        "The course could not be installed: pip says why above.",
    )


def step(title, command, advice):
    print("\n==> " + title, flush=True)
    if subprocess.call(command) != 0:
        sys.exit("\n" + advice)


def python_arguments(arguments):
    """What the environment's Python should run. Paths stay relative to where you are."""
    if arguments[:1] != ["test"]:
        return ["-m", "regmetrics_lessons"] + (arguments or ["start", str(ROOT / "my-course")])
    arguments = arguments[1:]
    if not any(os.path.lexists(argument.split("::")[0]) for argument in arguments):
        settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        everything = settings["tool"]["pytest"]["ini_options"]["testpaths"]
        arguments += [str(ROOT / path) for path in everything]
    options = ["--numprocesses=auto", "--maxprocesses=4"]
    options += ["--dist=loadfile"]  # a notebook's cells must all go to one worker
    # nbval looks for this in the current folder, so pyproject.toml's path serves only at the root.
    options += ["--nbval-sanitize-with={}".format(ROOT / "tests" / "lessons" / "nbval.cfg")]
    return ["-m", "pytest"] + options + arguments


def main():
    folder = choose_environment()
    set_up(folder)
    python = python_in(folder)
    os.environ["PATH"] = os.pathsep.join([str(python.parent)] + os.get_exec_path())
    # -P: a file such as random.py in the current folder must not stand in for a library.
    command = [str(python), "-P"] + python_arguments(sys.argv[1:])
    if WINDOWS:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to handle
        sys.exit(subprocess.call(command))
    os.execv(python, command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish setting up.")
    except OSError as error:
        sys.exit("The course could not be set up: {}".format(error))
