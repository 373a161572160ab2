"""When no formula fits, say which property of the right answer the learner's function lacks.

Each test changes one input in one way, and watches the result. A property is claimed only if the
right formula shows it on the very same numbers, so the tests suit any task, a teacher's too.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..seeded_numbers import Values
from .catalogues.general import rows, smallest
from .mistakes import Formula, Named, evaluate_safely, same

ABOUT_ROWS = {
    "rows_dropped": "Look for a mask or an `if` that leaves such rows out.",
    "values_clipped": "Look for a floor, as from `max` or `clip`, or a mask.",
    "miss_capped": "Look for a limit on the misses, or a step that leaves outliers out.",
}
ORDINARY_ROW = "ordinary_row"
RESPONSES = {
    1: "stays the same",
    -1: "changes only its sign",
    0.5: "is halved",
    0.25: "is a quarter as large",
    0.1: "is a tenth as large",
}
RESPONSES |= {times: f"is {times} times as large" for times in (2, 4, 10, 100)}
OTHERWISE = "does something else"
UNITS = "Look at what is squared, rooted or divided, and for a fixed number in the formula."
LEVELS = "Only differences should count. Look for a value that is used without a subtraction."


Pair = tuple[float, float]


class Change(NamedTuple):
    """`test` is "matters" if the result must change, "ratio" if it must change as the right one
    does, "value" if it must be 0 or 1, "option" for a plain value of an argument such as `alpha`,
    and "row" for one row on its own."""

    test: str
    name: str
    words: str
    advice: str
    before: Values
    after: Values


def changes(cases: list[Values], case: Values) -> list[Change]:
    """The changes that suit a task with these cases, the most telling first."""
    arrays = [name for name, value in case.items() if isinstance(value, np.ndarray)]
    by_row = [name for name in arrays if all(len(c[name]) == rows(c) for c in cases)]
    found = list(to_each_argument(case))
    if by_row[:2] == ["y_true", "y_pred"]:
        found += to_the_predictions(case)
        found += to_one_row(case, min(map(smallest, cases)))
    found += to_all_rows(case, arrays, by_row)
    if by_row[:2] == ["y_true", "y_pred"]:
        found += to_the_misses(case)
    return [*found, *plain_options(case), *rows_alone(case, by_row)]


def to_each_argument(case: Values) -> Iterator[Change]:
    for name, value in case.items():
        if isinstance(value, np.ndarray):
            other: object = value * np.linspace(0.02, 1.9, value.size).reshape(value.shape)
        elif isinstance(value, int | float):
            other = value + 1 if isinstance(value, int) else value / 2
        else:
            continue
        advice = "Check that you use it, and not a fixed number or another array in its place."
        yield Change("matters", "unused_argument", f"`{name}`", advice, case, case | {name: other})


def to_one_row(case: Values, lowest: float) -> Iterator[Change]:
    """The first is an ordinary row. If that makes no difference either, the others say nothing."""
    for name, words, *two_rows in [
        (ORDINARY_ROW, "", (40, 40), (40, 80)),
        ("miss_capped", "a huge miss to a larger one", (40, 4000), (40, 9000)),
        ("rows_dropped", "the prediction for an actual value of 5", (5, 5), (5, 80)),
        ("rows_dropped", "the prediction for an actual value of 0.5", (0.5, 0.5), (0.5, 80)),
        ("rows_dropped", "the prediction for an actual value of 0", (0, 0), (0, 80)),
        ("rows_dropped", "the prediction for a negative actual value", (-40, -40), (-40, 80)),
        ("values_clipped", "an actual value from 0.25 to 0.75", (0.25, 9), (0.75, 9)),
        (
            "values_clipped",
            "an actual value from 0.25 to 0.75, with the same miss,",
            (0.25, 9),
            (0.75, 9.5),
        ),
        ("values_clipped", "a prediction from 0.25 to 0.75", (40, 0.25), (40, 0.75)),
        ("values_clipped", "a prediction from −3 to −80", (40, -3), (40, -80)),
    ]:
        if np.sign(np.min(two_rows)) >= np.sign(lowest):  # the task allows such values
            before, after = (
                case
                | {
                    "y_true": np.append(t, case["y_true"][1:]),
                    "y_pred": np.append(p, case["y_pred"][1:]),
                }
                for t, p in two_rows
            )
            yield Change("matters", name, words, ABOUT_ROWS.get(name, ""), before, after)


def to_the_predictions(case: Values) -> Iterator[Change]:
    y_true = case["y_true"]
    for name, words, y_pred in [
        ("perfect", "every prediction is perfect", y_true),
        ("baseline", "every prediction is the mean of `y_true`", 0 * y_true + y_true.mean()),
    ]:
        advice = "Follow that case through your steps."
        yield Change("value", name, words, advice, case, case | {"y_pred": y_pred})


def to_all_rows(case: Values, arrays: list[str], by_row: list[str]) -> Iterator[Change]:
    counts = "Look at how the rows are added up and counted."
    alike = "Every row should be treated alike, and compared only with itself."
    table = [
        (
            "row_order",
            "the rows are put in another order",
            alike,
            by_row,
            lambda x: np.roll(x[::-1], 2, 0),
        ),
        ("row_count", "every row is listed twice", counts, by_row, lambda x: np.repeat(x, 2, 0)),
        ("scaling", "every array is multiplied by 10", UNITS, arrays, lambda x: x * 10),
        ("shifting", "100 is added to every array", LEVELS, arrays, lambda x: x + 100),
    ]
    for name in arrays[2:]:
        advice = f"Look at how `{name}` is used."
        table.append(("scaling", f"`{name}` is doubled", advice, [name], lambda x: x * 2))
    for name, words, advice, names, change in table:
        yield Change("ratio", name, words, advice, case, case | {n: change(case[n]) for n in names})


def to_the_misses(case: Values) -> Iterator[Change]:
    y_true, error = case["y_true"], case["y_true"] - case["y_pred"]
    sides = "Look at how misses above and below are treated."
    for name, words, advice, after in [
        ("sides", "every miss moves to the other side", sides, {"y_pred": y_true + error}),
        ("miss_size", "every miss is halved", UNITS, {"y_pred": y_true - error / 2}),
        (
            "not_symmetric",
            "`y_true` and `y_pred` change places",
            "Treat the two alike.",
            {"y_true": case["y_pred"], "y_pred": y_true},
        ),
    ]:
        yield Change("ratio", name, words, advice, case, case | after)


def plain_options(case: Values) -> Iterator[Change]:
    for name in (name for name, value in case.items() if isinstance(value, int | float)):
        for value in (0, 0.5, 1):
            advice = f"Look at how `{name}` is used."
            yield Change(
                "option", "option", f"`{name}` was {value}", advice, case, case | {name: value}
            )


def rows_alone(case: Values, by_row: list[str]) -> Iterator[Change]:
    if "y_pred" not in by_row:
        for row in range(min(rows(case), 6)):
            alone = case | {name: case[name][row : row + 1] for name in by_row}
            yield Change("row", "one_row", "", "", case, alone)
        return
    first = case | {name: case[name][:1] for name in by_row} | {"y_true": np.array([40.0])}
    for words, miss in [
        ("a little too low", 0.7),
        ("a little too high", -0.7),
        ("far too low", 23),
        ("far too high", -23),
    ]:
        yield Change("row", "one_row", words, "", case, first | {"y_pred": np.array([40.0 - miss])})


def inputs(tests: Sequence[Change]) -> list[Values]:
    """What the learner's function is to be called with: two inputs for each change."""
    return [case for change in tests for case in (change.before, change.after)]


def broken(right: Formula, tests: Sequence[Change], got: list[float], within: float) -> list[Named]:
    """The properties that fail. `within` is how far rounding may have moved each result."""
    faults, alone, by_prediction = [], [], []
    for change, old, new in zip(tests, got[::2], got[1::2], strict=False):
        before, after = evaluate_safely(right, change.before), evaluate_safely(right, change.after)
        if not all(map(math.isfinite, (old, new, before, after))):
            continue
        if all(change.after[n] is value for n, value in change.before.items() if n != "y_pred"):
            by_prediction += [(old, before), (new, after)]
        if change.test == "row":
            alone.append((change.words, new, after))
        elif message := complaint(change, (old, new), (before, after), within):
            faults.append(Named(change.name, f"{message} {change.advice}"))
    if any(fault.name == ORDINARY_ROW for fault in faults):
        faults = [fault for fault in faults if fault.name not in (ORDINARY_ROW, *ABOUT_ROWS)]
    return faults + in_proportion(by_prediction) + on_rows_alone(alone, within)


def complaint(change: Change, theirs: Pair, right: Pair, within: float) -> str:
    (old, new), (before, after) = theirs, right
    if change.test == "ratio":
        return wrong_response(change.words, theirs, right, within)
    if change.test == "option":
        if after and same(new, after) and not same(old, before):
            return f"In a test, it was right when {change.words}, and wrong with another value."
    elif change.test == "value":
        if round(after, 9) in (0, 1) and abs(new - after) > max(within, 0.001):
            return f"When {change.words}, the result should be {round(after)}. Yours is not."
    elif same(old, new, 1e-12, 0) and abs(after - before) > 5 * within:
        return f"In a test, changing {change.words} left your result as it was, and it should not."
    return ""


def wrong_response(words: str, theirs: Pair, right: Pair, within: float) -> str:
    """A score such as R² responds in its distance from 1, where an error responds from 0."""
    for origin, subject in [(0, "the right result"), (1, "the right result's distance from 1")]:
        old, new, before, after = (result - origin for result in (*theirs, *right))
        ratio = next((r for r in RESPONSES if before and same(after, r * before, within=0)), None)
        if ratio is None:
            continue
        if same(new, ratio * old, 0.001, (1 + abs(ratio)) * within):
            return ""
        yours = (does for r, does in RESPONSES.items() if same(new, r * old, 0.001, 0))
        return f"When {words}, {subject} {RESPONSES[ratio]}. Yours {next(yours, OTHERWISE)}."
    return ""


def in_proportion(results: list[Pair]) -> list[Named]:
    """`results` holds the learner's result and the right one, as only the predictions change."""
    for origin, subject in [(0, "your result"), (1, "your result's distance from 1")]:
        factors = [
            (new - origin) / (right - origin) for new, right in set(results) if right != origin
        ]
        steady = len(factors) > 2 and all(same(factor, factors[0], within=0) for factor in factors)
        if steady and factors[0] and not same(factors[0], 1):
            message = (
                f"When only the predictions change, {subject} stays a fixed multiple of the right "
                "one. So the slip is in what the misses are multiplied or divided by."
            )
            return [Named("multiplier", message)]
    return []


def on_rows_alone(results: list[tuple[str, float, float]], within: float) -> list[Named]:
    """`results` holds the kind of each row, the learner's result and the right one."""
    wrong = [words for words, new, right in results if not same(new, right, within=within)]
    if not wrong:
        message = "It was right on the single rows tried, so look at how it combines them."
        return [Named("combining", message)] if results else []
    if any(right and same(new, 100 * right, 0.001) for _, new, right in results):
        return [
            Named("percentage", "On a single row it is 100 times too large, as a percentage is.")
        ]
    some_kinds = all(wrong) and len(wrong) < len(results)
    which = f" whose prediction is {' or '.join(wrong)}" if some_kinds else ""
    return [Named("one_row", f"It is wrong even on a single row{which}. Work one out by hand.")]


def most_telling(faults: list[Named]) -> list[Named]:
    """For a function that fails on ordinary rows, what it does with unusual ones matters least."""
    places = {"percentage": -2, "unused_argument": -2, "multiplier": -1}
    places |= {"rows_dropped": 1, "values_clipped": 1}
    return sorted(faults, key=lambda fault: places.get(fault.name, 0))[:2]
