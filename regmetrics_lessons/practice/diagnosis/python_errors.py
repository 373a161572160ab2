"""The slips that are the same in every task: an exception, or the wrong kind of result."""

import builtins
import re

from regmetrics_lessons.execution.outcome import Outcome

from ..verdict import Verdict, unreadable
from .catalogues.exceptions import COMMON_ERRORS

COMMA_IN_NUMBER = (
    "A comma splits this into several numbers. Python marks decimals with a point, as in `9.5`, "
    "and does not mark thousands at all, as in `1234`."
)
SEVERAL_RESULTS = (
    "This is several values together, as a comma between them gives. The answer is one number, "
    "with nothing beside it."
)


def crashed(error: Outcome) -> Verdict:
    """Python's own message may quote a hidden input, so it goes in the detail."""
    report = f"{error.type}: {error.text}"
    known = isinstance(getattr(builtins, error.type, None), type)
    message, name = f"Your code stopped with {f'`{error.type}`' if known else 'an error'}.", None
    for pattern, mistake, advice in COMMON_ERRORS:
        if re.search(pattern, f"{report}\n{error.line}"):
            message, name = f"{message} {advice}", mistake
            break
    return Verdict("incorrect", message, name, line=error.line, detail=report, judged=False)


def not_one_number(outcome: Outcome, returned: bool = False) -> Verdict:
    """The verdict on anything that should have been a single number, typed or `returned`."""
    if outcome.kind == "error":
        return crashed(outcome)
    if outcome.kind == "none" and outcome.printed:
        return unreadable(
            "printed",
            "Your function prints its result but does not return it. `print` only shows a value; "
            "`return` hands it back to whoever called.",
        )
    if outcome.kind == "numbers" and len(outcome.numbers) == 1:
        return unreadable("wrapped", "This is one number inside an array or a list. Take it out.")
    if outcome.type == "tuple":
        typed = outcome.numbers and all(number.is_integer() for number in outcome.numbers[:-1])
        return unreadable("comma", COMMA_IN_NUMBER if typed and not returned else SEVERAL_RESULTS)
    name, message = {
        "none": (
            "no_return",
            "The result is `None`, not a number. A function needs `return` in front of its "
            "result, and `print` gives nothing back.",
        ),
        "numbers": (
            "array",
            "This is several numbers, and the answer is one. A last step is missing, which "
            "combines them, as a mean does, or picks out the one that you need.",
        ),
        "text": ("text", "This is text. Give the number itself, with no quotes, words or units."),
        "function": (
            "not_called",
            "This is a function, not its result. Call it with parentheses, as in `errors.mean()`.",
        ),
    }.get(outcome.kind, ("not_a_number", "This is not a single number. Give the number alone."))
    return unreadable(name, message)
