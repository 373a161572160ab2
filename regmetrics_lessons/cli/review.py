"""`regmetrics review`"""

import argparse
import sys
from contextlib import chdir
from pathlib import Path

from regmetrics_lessons.display import InputError


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "review",
        help="write a notebook of tasks with new numbers",
        description="Write a notebook of tasks with new numbers in your course folder, and print "
        "its path. With no options, it holds about ten minutes of what is due.",
    )
    add = parser.add_argument
    add("folder", nargs="?", type=Path, metavar="FOLDER", help="your course (default: as `start`)")
    add("--tasks", default="", metavar="A,B", help="these tasks again")
    add("--lessons", default="", metavar="1-3", help="these lessons' exercises again")
    add("--quiz", default="", choices=["core", "beyond"], help="a quiz on part of the course")
    add("--placement", action="store_true", help="find the lessons to skip, and where to start")
    add("--start-again", action="store_true", help="also clear the chosen tasks' progress")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from regmetrics_lessons.launch.copying import default_folder
    from regmetrics_lessons.practice.sets import review
    from regmetrics_lessons.practice.standings import damage
    from regmetrics_lessons.practice.text import Note

    folder = arguments.folder or (default_folder() if default_folder().is_dir() else Path.cwd())
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the one that holds your exercises.")
    with chdir(folder):
        written = review(
            tasks=arguments.tasks,
            lessons=arguments.lessons,
            quiz=arguments.quiz,
            placement=arguments.placement,
            start_again=arguments.start_again,
        )
        damage_found = damage()
    print(written.path or written)
    if written.path and damage_found:
        print(Note(damage_found), file=sys.stderr)
    return 0
