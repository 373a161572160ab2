"""Tasks whose answer is a function, to write or to repair. They are judged by behaviour alone."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from regmetrics_lessons.display import counted, number, without_noise
from regmetrics_lessons.execution.outcome import Outcome
from regmetrics_lessons.metrics import METRICS, explain

from .diagnosis import properties
from .diagnosis.matching import Matcher
from .diagnosis.mistakes import Formula, Mistake, Slips, evaluate, same
from .diagnosis.python_errors import not_one_number
from .seeded_numbers import Draw, Values, mixed_cases
from .tasks import NOT_ATTEMPTED, Observation, Problem, Task, tidy
from .text import as_code, largest, shown
from .verdict import Verdict, unreadable, wrong

GIVEN_SERIES = """\
Your function uses pandas methods, so it was given Series, which pair rows by their labels.
To call it yourself on an array, wrap the array: pd.Series(y_true)."""
GIVEN_LISTS = """\
Your function stops on NumPy arrays, so it was given plain lists. To suit both, test
`len(y_true) == 0` in place of `not y_true`, and use no method that only lists have."""


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionTask(Task):
    """Each case holds the function's arguments, in order. Formulas take them by name."""

    right: Formula
    solution: str
    buggy: str = ""  # starting code to repair; without it, the learner writes the function
    cases: Callable[[Draw], list[Values]] = mixed_cases
    mistakes: Sequence[Mistake] = ()
    slips: Slips | None = None

    kind = "function"

    @cached_property
    def known_mistakes(self) -> list[Mistake]:
        return [*self.mistakes, *(self.slips or ())]

    def _separates_mistakes(self, problem: Problem, seed: int | str) -> bool:
        cases, expected = problem.key.cases, problem.key.expected
        return all(map(math.isfinite, expected)) and not any(
            all(map(same, (evaluate(mistake.formula, case) for case in cases), expected))
            for mistake in self.known_mistakes
        )

    def _pose(self, draw: Draw, attempt: int) -> Problem:
        cases = [{name: as_argument(v) for name, v in case.items()} for case in self.cases(draw)]
        expected = [float(self.right(**case)) for case in cases]
        starter = tidy(self.buggy) or f"def {self.name}({', '.join(cases[0])}):\n    return ..."
        visible = self.cases(Draw(f"example/{self.name}"))[0]
        arguments = [as_code(value, floats=True) for value in visible.values()]
        # The first case comes again at the end, to catch a function that remembers.
        calls = as_calls([*cases, cases[0]])
        matcher = Matcher(self.right, self.known_mistakes, self.slips, cases, expected)
        metric = self.right.__name__ if self.right in METRICS else ""
        return Problem(
            prompt=f"{tidy(self.prompt)}{arrays_in(cases[0])}",
            starter=starter,
            example=f"{self.name}({', '.join(arguments)})",
            solution=tidy(self.solution),
            request={"name": self.name, "starter": starter, "calls": calls, "metric": metric},
            key=matcher,
            values=cases[0],
        )

    def probes(self, seed: int | str) -> list[list[list[object]]]:
        return as_calls(properties.inputs(self.problem(seed).key.changes))

    def _judge(self, record: Observation, problem: Problem) -> Verdict:
        verdict = self._verdict(record, problem.key)
        given = GIVEN_SERIES if record.series else GIVEN_LISTS if record.lists else ""
        return replace(verdict, detail=f"{verdict.detail}\n{given}".strip())

    def _verdict(self, record: Observation, key: Matcher) -> Verdict:
        if record.answer.kind != "function" or not record.calls:
            return unreadable(
                "not_a_function",
                f"`{self.name}` should be the function itself, not a result of it. Put no "
                "parentheses after its name, and give no variable the same name.",
            )
        first = record.calls[0]
        if first.kind == "blank" or first.type == "NotImplementedError":
            return NOT_ATTEMPTED
        cases, expected = [*key.cases, key.cases[0]], [*key.expected, key.expected[0]]
        for call, case, value in zip(record.calls, cases, expected, strict=False):
            if call.kind != "number" or not same(call.numbers[0], value):
                if record.untouched and self.buggy:
                    return Verdict("not_attempted", "Find the bug, change the code and run it.")
                return self._show(self._diagnose(record, key), call, case, value)
        if len(record.calls) < len(cases):
            return Verdict("incorrect", "Your function did not finish on every input.")
        if record.borrowed:
            return wrong(
                "ready_made",
                "A ready-made metric gives the result. That is the right thing to do at work, but "
                "here, do the steps yourself.",
            )
        tried = counted(len(key.cases), "input")
        return replace(self._correct(), value=f"a function that was right on {tried}")

    def _diagnose(self, record: Observation, matcher: Matcher) -> Verdict:
        calls = record.calls
        odd = next((call for call in calls if call.kind != "number"), None)
        results = [call.numbers[0] for call in calls[: calls.index(odd) if odd else None]]
        probed = [one.numbers[0] if one.kind == "number" else math.nan for one in record.probes]
        if mistake := matcher.name(results, probed):
            return wrong(*mistake)
        if odd:
            return not_one_number(odd, returned=True)
        return Verdict("incorrect", "Your function gives the wrong result for some inputs.")

    def _show(self, verdict: Verdict, call: Outcome, case: Values, expected: float) -> Verdict:
        """Add the first input that failed, which is the smallest, to the verdict."""
        lines = [f"{name} = {as_code(value)}" for name, value in case.items()]
        if verdict.detail:  # an exception, perhaps on a later input than this one
            shown_too = lines if call.kind == "error" else []
            return replace(verdict, detail="\n".join([verdict.detail, *shown_too]))
        lines += [f"It printed: {call.printed}"] if call.printed else []
        lines += [f"Your result:  {shown(call, case)}"]
        lines += [f"Right result: {number(without_noise(expected, largest(case)), 7)}"]
        steps = partial(explain, self.right, **case) if self.right in METRICS else None
        return replace(verdict, detail="\n".join(lines), steps=steps)


def as_calls(cases: list[Values]) -> list[list[list[object]]]:
    """Each case as plain data: a name and a value for each argument."""
    return [[[name, np.array(value).tolist()] for name, value in case.items()] for case in cases]


def arrays_in(case: Values) -> str:
    """A last sentence for the prompt, so that nobody has to guess what their function is given."""
    names = [f"`{name}`" for name, value in case.items() if isinstance(value, np.ndarray)]
    if len(names) < 2:
        return f"\n\n{names[0]} will be a NumPy array." if names else ""
    return f"\n\n{', '.join(names[:-1])} and {names[-1]} will be NumPy arrays."


def as_argument(value: object) -> object:
    return np.array(value, dtype=float) if isinstance(value, list | np.ndarray) else value
