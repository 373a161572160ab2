"""`regmetrics start`: copy the course, and open it."""

import argparse
from pathlib import Path


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "start",
        help="open the course in JupyterLab",
        description="Copy the lessons and exercises to your own folder, and open JupyterLab there. "
        "Files already in the folder are never overwritten.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="your folder (default: my-course)"
    )
    parser.add_argument("--no-launch", action="store_true", help="copy the files and stop")
    parser.add_argument("--no-browser", action="store_true", help="only print the address to open")
    parser.add_argument("--port", type=port, help="the first port to try (default: 8888)")
    parser.set_defaults(run=run)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    from regmetrics_lessons.launch.copying import copy_course, default_folder

    folder = (arguments.folder or default_folder()).expanduser().resolve()
    copied = copy_course(folder)
    print(f"Your copy of the course is in {folder} (new files: {len(copied)}).", flush=True)
    if not arguments.no_launch:
        from regmetrics_lessons.launch.lab import serve

        serve(folder, port=arguments.port, open_browser=not arguments.no_browser)
    return 0
