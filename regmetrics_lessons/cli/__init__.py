"""The `regmetrics` command. This package only parses arguments: one module for each command."""

import argparse
import os
import sys

from regmetrics_lessons.display import InputError, set_up_console

from . import assign, check, grade, report, review, start


def main(argv: list[str] | None = None) -> int:
    set_up_console()
    parser = argparse.ArgumentParser(
        prog="regmetrics", description="Learn, teach and grade regression metrics."
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for command in (start, check, review, report, assign, grade):
        command.add_to(commands)
    arguments = parser.parse_args(argv)
    try:
        status = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as when the output goes to `head`, which stops reading
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        print(f"regmetrics: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
