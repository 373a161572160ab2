"""`regmetrics check NOTEBOOK`"""

import argparse
from pathlib import Path

from regmetrics_lessons.display import InputError


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "check",
        help="run your own exercise notebook or homework, and say what was found",
        description="Run an exercise notebook from the top, as last saved, and print its verdicts. "
        "For homework, say which answers were found, and never whether they are right. "
        "The exit status is 0 if all are correct, or found; 1 if not; 2 if the file cannot be "
        "checked. The code runs as you do: for other people's notebooks, use `regmetrics grade`.",
    )
    parser.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    parser.add_argument(
        "--cell-timeout",
        type=float,
        default=30,
        metavar="SECONDS",
        help="stop a cell that runs for longer than this (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from regmetrics_lessons.practice.notebook_check import check_notebook

    if not 0 < arguments.cell_timeout <= 86_400:
        raise InputError("--cell-timeout must be above 0 seconds, and at most a day.")
    return 0 if check_notebook(arguments.notebook, arguments.cell_timeout) else 1
