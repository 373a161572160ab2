"""`regmetrics report`: judge the predictions in a file."""

import argparse
import json
from functools import partial


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "report",
        help="judge your own predictions",
        description="Score the predictions in a CSV, Excel or Parquet file, and judge them.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a table with actual values and predictions")
    add("--actual", metavar="COL", help="the column of actual values, by name or position")
    repeatable = partial(add, action="append", metavar="COL")
    repeatable("--predicted", help="a model's column; repeat for several")
    add("--predictions", metavar="FILE2", help="take the predictions from a second file")
    add("--on", metavar="ID", help="the id column that joins the two files")
    repeatable("--by", help="also score each group, such as a series, fold or horizon; repeatable")
    add("--metric", default="mae", help="what decides the lead: mae (default), rmse, r2, mase...")
    add("--alpha", type=float, help="the quantile for --metric pinball, such as 0.9")
    add("--train", metavar="FILE3", help="the training values, for --metric mase or rmsse")
    add("--seasonality", type=int, metavar="N", help="their season's length (default: 1)")
    add("--confidence", type=float, help="the level of intervals that do not state it, such as 0.8")
    repeatable("--missing", metavar="CODE", help="a blank's code, or none (default: -999 and such)")
    add("--decimal", metavar="MARK", help="the decimal mark, . or , (default: from the numbers)")
    add("--sheet", metavar="NAME", help="the sheet of FILE to read, if it is a workbook")
    add("--json", action="store_true", help="print JSON instead of text")
    add("--html", metavar="OUT", help="also save a self-contained page with plots")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from regmetrics_lessons.report.options import Options
    from regmetrics_lessons.report.pipeline import Report

    given = {
        name: value for name, value in vars(arguments).items() if name in Options.__match_args__
    }
    result = Report(Options(arguments.file, in_terminal=True, **given))
    if arguments.html is not None:
        result.save(arguments.html)
    if arguments.json:
        print(json.dumps(result.to_dict(), indent=2))
        return 0
    ending = f"Saved the page as {arguments.html}" if arguments.html else "For plots: --html OUT"
    print(f"{result!r}\n\n{ending}")
    return 0
