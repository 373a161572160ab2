"""`regmetrics assign`: make a notebook to hand out, and the key that grades it."""

import argparse
from pathlib import Path

from regmetrics_lessons.display import counted


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "assign",
        help="make an assignment to hand out",
        description="Write a notebook to hand out, a private key and model answers. "
        "Nothing is overwritten.",
    )
    add = parser.add_argument
    add("--lessons", default="", metavar="1-5", help="every task of these lessons")
    add("--tasks", default="", metavar="mae,rmse", help="these tasks, in this order")
    add("--task-file", type=Path, metavar="FILE.py", help="add your own tasks")
    add("--written", action="store_true", help="add the written question of each of the lessons")
    add(
        "--data",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a data file to hand out, which code opens by its name (may be repeated)",
    )
    add("--per-student", action="store_true", help="give each student numbers of their own")
    add("--points", default="", metavar="mae=2", help="points for tasks not worth 1")
    add("--gradescope", action="store_true", help="also write a Gradescope autograder zip")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--out", type=Path, metavar="hw1", help="the assignment's name and folder")
    what.add_argument("--list", action="store_true", help="only list the tasks")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from regmetrics_lessons.grading import assign, gradescope

    folder, data, task_file = arguments.out, arguments.data, arguments.task_file
    wanted = (arguments.lessons, arguments.tasks, task_file, arguments.written, data)
    if arguments.list:
        print(assign.listing(assign.choose_tasks(*wanted) if any(wanted[:3]) else []))
        return 0
    name = folder.resolve().name
    key, autograder = folder / f"{name}.toml", folder / f"{name}_gradescope.zip"
    if arguments.gradescope:
        assign.refuse_to_overwrite(autograder)
    is_new = any(wanted) or arguments.points or arguments.per_student
    if is_new or not (arguments.gradescope and key.exists()):
        tasks = assign.choose_tasks(*wanted)
        made = assign.create(
            folder, tasks, arguments.points, task_file, data, arguments.per_student
        )
        handout, *private = made[: len(made) - len(data)]
        public = [f"{handout} ({counted(len(tasks), 'task')})", *made[len(made) - len(data) :]]
        print(f"Hand out:     {', '.join(map(str, public))}")
        print(f"Keep private: {', '.join(map(str, private))}")
    if arguments.gradescope:
        assign.write_new({autograder: gradescope.autograder(key)})
        print(f"Upload to Gradescope, and keep private: {autograder}")
    return 0
