"""What every task has, and the kinds that are about given numbers."""

import inspect
import keyword
import math
import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import combinations
from typing import Any, ClassVar

import numpy as np

from regmetrics_lessons.display import InputError, counted, number
from regmetrics_lessons.execution.observing import Json
from regmetrics_lessons.execution.outcome import Outcome
from regmetrics_lessons.lessons import LESSONS
from regmetrics_lessons.metrics.engine.noise import denoised

from .diagnosis import wrong_numbers
from .diagnosis.mistakes import Formula, Mistake, evaluate, quietly
from .diagnosis.python_errors import crashed, not_one_number
from .seeded_numbers import Draw, Values
from .text import as_code, shown
from .verdict import Verdict, unreadable, wrong

PRACTICE_SEED = 0
MOST_ATTEMPTS = 300
MOST_PROBES = 200
NOT_ATTEMPTED = Verdict("not_attempted", "Put your answer in place of `...`, and run it.")


@dataclass(frozen=True, eq=False)
class Problem:
    """A task with its numbers drawn. Only the first three fields may go in a handout."""

    prompt: str  # Markdown, in which $ is a dollar sign
    starter: str
    example: str  # a call to try a function task with; empty for the other kinds
    solution: str  # code to stand in place of the starter
    request: Json  # what `observe` needs, hidden inputs included
    key: Any  # what `judge` needs
    values: Values = field(default_factory=dict)  # the drawn numbers, by name
    attempt: int = 1  # which of the seed's draws this is


@dataclass(frozen=True)
class Observation:
    answer: Outcome
    calls: list[Outcome]
    probes: list[Outcome]
    untouched: bool
    borrowed: bool  # the result is built on the ready-made version of the task's metric
    series: bool  # the function needed pandas Series in place of arrays
    lists: bool  # or plain lists


@dataclass(frozen=True, eq=False, kw_only=True)
class Task(ABC):
    name: str  # the Python name that holds the answer
    lesson: int
    title: str
    prompt: str
    hints: Sequence[str] = ()
    takeaway: str = ""  # shown once the task is solved
    minutes: float = 2  # about how long it takes the second time, for filling a review set
    attempt: int | None = None  # an assignment's draw, which stays even if mistakes are added

    kind: ClassVar[str]

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or keyword.iskeyword(self.name):
            raise InputError(f'A task\'s name must be a Python name, and "{self.name}" is not.')
        if self.lesson not in range(len(LESSONS)):
            raise InputError(f'The lesson of "{self.name}" must be 0 to {len(LESSONS) - 1}.')

    @cache  # noqa: B019 (tasks last as long as the program does)
    def problem(self, seed: int | str = PRACTICE_SEED) -> Problem:
        """Draw numbers from the seed until no known mistake could pass for the right answer."""
        draw = Draw(f"{seed}/{self.name}")
        with quietly():
            for attempt in range(1, MOST_ATTEMPTS + 1):
                problem = replace(self._pose(draw, attempt), attempt=attempt)
                if (
                    attempt == self.attempt
                    if self.attempt
                    else self._separates_mistakes(problem, seed)
                ):
                    return problem
        raise InputError(
            f'The numbers drawn for "{self.name}" never tell its right answer and its known '
            "mistakes apart. Each formula must give a number, not NaN, and no two the same one."
        )

    def judge(self, record: Any, seed: int | str = PRACTICE_SEED) -> Verdict:
        """The second half of checking. It runs no learner's code, and trusts no record."""
        problem = self.problem(seed)
        try:
            calls = map(Outcome.read, record.get("calls", [])[: len(problem.request["calls"])])
            probes = map(Outcome.read, record.get("probes", [])[:MOST_PROBES])
            flags = [
                record.get(flag) is True for flag in ("untouched", "borrowed", "series", "lists")
            ]
            seen = Observation(Outcome.read(record["answer"]), list(calls), list(probes), *flags)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            return Verdict("incorrect", "The answer could not be read.")
        if seen.answer.kind == "blank":
            return self.with_details(NOT_ATTEMPTED)
        if seen.answer.kind == "error":
            return self.with_details(crashed(seen.answer))
        with quietly():
            verdict = self._judge(seen, problem)
        return self.with_details(verdict, verdict.value or shown(seen.answer, problem.values))

    def probes(self, seed: int | str) -> list[Any]:
        """More calls for `observe`. They change no mark, but help to say what is wrong."""
        return []

    def with_details(self, verdict: Verdict, value: str = "") -> Verdict:
        """The verdict, saying which task it is on and which value was judged."""
        return replace(verdict, task=self.name, title=self.title, value=value)

    @property
    def without_pandas(self) -> "Task":
        """The same task, in whose code real data arrives as NumPy arrays."""
        return self

    def situation(self, seed: int | str) -> Any:
        """Whatever holds the hints and the takeaway that go with this seed."""
        return self

    def _correct(self) -> Verdict:
        return Verdict("correct", self.takeaway)

    def _separates_mistakes(self, problem: Problem, seed: int | str) -> bool:
        """Whether these numbers tell the right answer from the wrong ones."""
        return True

    @abstractmethod
    def _pose(self, draw: Draw, attempt: int) -> Problem:
        """One try at drawing the task's numbers."""

    @abstractmethod
    def _judge(self, record: Observation, problem: Problem) -> Verdict: ...


def tidy(text: str) -> str:
    """Take away the indentation of a triple-quoted string."""
    return textwrap.dedent(text).strip()


def arguments_for(formula: Formula, values: Values) -> Values:
    """The values that the formula names as its arguments."""
    return {name: values[name] for name in inspect.signature(formula).parameters if name in values}


@dataclass(frozen=True, eq=False, kw_only=True)
class DrawnTask(Task):
    """A task about given numbers. In its text and code, `{name}` stands for a drawn value."""

    draw: Callable[[Draw], Values] = lambda draw: {}
    given: str | None = None  # code that sets the numbers up; by default, a line for each value
    plain_given: str | None = None  # the same without pandas, if `given` needs it
    solution: str

    @cached_property
    def without_pandas(self) -> Task:
        return replace(self, given=self.plain_given) if self.plain_given else self

    def _problem(self, values: Values, instruction: str) -> Problem:
        def fill(text: str, show: Callable[[Any], str]) -> str:
            return re.sub(
                r"\{(\w+)\}", lambda m: show(values[m[1]]) if m[1] in values else m[0], tidy(text)
            )

        lines = "\n".join(f"{name} = {{{name}}}" for name in values)
        given = fill(lines if self.given is None else self.given, partial(as_code, floats=True))
        prompt = fill(self.prompt, lambda v: number(v) if isinstance(v, int | float) else str(v))
        return Problem(
            prompt=f"{prompt} {instruction}".strip(),
            starter=f"{given}\n\n{self.name} = ...".strip(),
            example="",
            solution=f"{given}\n\n{fill(self.solution, as_code)}".strip(),
            request={"name": self.name, "calls": []},
            key=values,
            values=values,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberTask(DrawnTask):
    """Work out one number. Each formula takes, by name, whichever drawn values it needs."""

    right: Formula | float
    mistakes: Sequence[Mistake] = ()  # the numbers are drawn so as to tell these apart
    rarer_mistakes: Sequence[Mistake] = ()  # these may give the same number by chance
    by_hand: str = ""  # the ready-made metric that would do the whole task
    decimals: int = 2  # how many the answer must get right; 0 asks for an exact whole number

    kind = "number"

    @property
    def tolerance(self) -> float:
        """Wide enough for the last decimal to be rounded either way."""
        return 0.999 * 10**-self.decimals if self.decimals else 1e-6

    def _results(self, values: Values) -> list[float]:
        right = self.right if callable(self.right) else lambda: self.right
        formulas = [right, *(mistake.formula for mistake in self.mistakes)]
        return [evaluate(formula, arguments_for(formula, values)) for formula in formulas]

    def _separates_mistakes(self, problem: Problem, seed: int | str) -> bool:
        pairs = list(combinations(problem.key, 2))
        if seed != PRACTICE_SEED and self._answer_varies:
            pairs.append((problem.key[0], self.problem().key[0]))
        apart = all(abs(a - b) > 2 * self.tolerance for a, b in pairs)
        return apart and math.isfinite(problem.key[0])

    @cached_property
    def _answer_varies(self) -> bool:
        """If it does, no other seed may have the practice notebook's answer."""
        practice, draw = self.problem().key[0], Draw(self.name)
        answers = (self._results(self.draw(draw))[0] for _ in range(20))
        return any(abs(answer - practice) > 2 * self.tolerance for answer in answers)

    def _pose(self, draw: Draw, attempt: int) -> Problem:
        values = self.draw(draw)
        places = counted(self.decimals, "decimal place")
        instruction = f"If you round, keep at least {places}." if self.decimals else ""
        problem = self._problem(values, instruction)
        request = problem.request | {"metric": self.by_hand}
        return replace(problem, request=request, key=self._results(values))

    def _judge(self, record: Observation, problem: Problem) -> Verdict:
        if record.answer.kind != "number":
            return not_one_number(record.answer)
        (answer,), (right, *others) = record.answer.numbers, problem.key
        if abs(answer - right) <= self.tolerance:
            return self._correct()
        for mistake, result in zip(self.mistakes, others, strict=True):
            if abs(answer - result) <= self.tolerance:
                return wrong(mistake.name, mistake.message)
        rarer = [
            (m, evaluate(m.formula, arguments_for(m.formula, problem.values)))
            for m in self.rarer_mistakes
        ]
        return wrong_numbers.verdict_on(answer, right, self.decimals, self.tolerance, rarer)


@dataclass(frozen=True)
class Rule:
    """Something that must hold of `answer` and the drawn values, and what to say if it does not."""

    name: str
    holds: Formula
    message: str


@dataclass(frozen=True, eq=False, kw_only=True)
class ConstructTask(DrawnTask):
    """Make up predictions for the drawn `y_true`. Any that keep all the rules are right."""

    rules: Sequence[Rule]
    shows: Sequence[Any] = ()  # metrics whose values for the learner's predictions are reported

    kind = "construct"

    def _pose(self, draw: Draw, attempt: int) -> Problem:
        values = self.draw(draw)
        return self._problem(values, f"Give a list or an array of {len(values['y_true'])} numbers.")

    def _judge(self, record: Observation, problem: Problem) -> Verdict:
        y_true, answer = problem.values["y_true"], np.array(record.answer.numbers)
        if record.answer.kind == "other" and record.answer.type in ("list", "tuple", "ndarray"):
            return unreadable("not_numbers", "Each item must be a plain number, with no quotes.")
        if record.answer.kind != "numbers" or len(answer) != len(y_true):
            wish = f"Give a list of {len(y_true)} predictions, one for each actual value."
            return unreadable("length", wish)
        if not np.all(np.abs(answer) < 1e12):
            return unreadable("not_finite", "Use ordinary numbers: no NaN, none above a trillion.")
        scores = [f"{m.facts.name} = {number(score(m, y_true, answer))}" for m in self.shows]
        detail = f"Your predictions give: {', '.join(scores)}" if scores else ""
        for rule in self.rules:
            if (
                evaluate(rule.holds, arguments_for(rule.holds, problem.values | {"answer": answer}))
                != 1
            ):
                return Verdict("incorrect", rule.message, rule.name, detail=detail)
        return replace(self._correct(), detail=detail)


def score(metric: Formula, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return evaluate(lambda: denoised(metric(y_true, y_pred), metric, y_true, y_pred), {})


def near(value: float, target: float) -> bool:
    """For rules: equal, allowing for predictions that were typed with two decimals."""
    return math.isclose(value, target, abs_tol=0.01)
