"""Tasks whose answer is a letter."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

from regmetrics_lessons.display import InputError

from .asking import Option
from .seeded_numbers import Draw
from .tasks import PRACTICE_SEED, Observation, Problem, Task, tidy
from .verdict import Verdict, unreadable, wrong


@dataclass(frozen=True)
class Situation:
    """One of the questions that a choice task can ask. Without hints, it has the task's."""

    prompt: str
    options: Sequence[Option]
    hints: Sequence[str] = ()

    @property
    def takeaway(self) -> str:
        return next(option.why for option in self.options if option.right)


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceTask(Task):
    """Choose one option. The seed decides the situation, and which letter each option has."""

    options: Sequence[Option]
    others: Sequence[Situation] = ()  # add new ones at the end: assignments store the position
    minutes: float = 1

    kind = "choice"

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(sum(option.right for option in s.options) != 1 for s in self.situations):
            raise InputError(f'Give exactly one option of "{self.name}" right=True.')

    @cached_property
    def situations(self) -> list[Situation]:
        situations = [Situation(self.prompt, self.options), *self.others]
        return [replace(s, hints=s.hints or self.hints) for s in situations]

    @cached_property
    def all_options(self) -> list[Option]:
        return [option for situation in self.situations for option in situation.options]

    def situation(self, seed: int | str) -> Situation:
        return self.situations[(self.problem(seed).attempt - 1) % len(self.situations)]

    def _separates_mistakes(self, problem: Problem, seed: int | str) -> bool:
        """Each attempt poses the next situation. The practice notebook has the first."""
        chosen = Draw(f"{seed}/{self.name}/situation").whole(1, len(self.situations))
        return seed == PRACTICE_SEED or problem.attempt == chosen

    def _pose(self, draw: Draw, attempt: int) -> Problem:
        situation = self.situations[(attempt - 1) % len(self.situations)]
        options = dict(zip(ascii_uppercase, draw.shuffled(situation.options), strict=False))
        listed = "\n".join(f"- **{letter}.** {option.text}" for letter, option in options.items())
        letter, right = next(item for item in options.items() if item[1].right)
        comment = textwrap.indent(textwrap.fill(right.text), "# ")
        return Problem(
            prompt=f"{tidy(situation.prompt)}\n\n{listed}",
            starter=f'{self.name} = ...  # a letter in quotes, such as "A"',
            example="",
            solution=f'{comment}\n{self.name} = "{letter}"',
            request={"name": self.name, "calls": []},
            key=options,
        )

    def _judge(self, record: Observation, problem: Problem) -> Verdict:
        said = record.answer.text.strip(" .()").casefold()
        for letter, option in problem.key.items():
            words = re.escape(option.text.strip(" .()").casefold())
            if re.fullmatch(rf"{letter.casefold()}([.):,* -]+{words})?|{words}", said):
                if option.right:
                    return Verdict("correct", option.why)
                return wrong(f"option_{self.all_options.index(option) + 1}", option.why)
        last = max(problem.key)
        return unreadable("not_a_letter", f'Answer with one letter in quotes, "A" to "{last}".')
