"""The lessons' "predict first" questions: plain HTML that needs no kernel and no script."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from regmetrics_lessons.display import render, unknown
from regmetrics_lessons.lessons import LESSONS

from .text import plain_dollars

FILES = [lesson.folder / "questions.toml" for lesson in LESSONS]


@dataclass(frozen=True)
class Option:
    """One answer to choose, and the explanation for whoever chooses it."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True, repr=False)
class Question:
    name: str
    question: str
    options: list[Option]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def __repr__(self) -> str:
        lines = [f"  {letter}. {option.text}" for letter, option in self.lettered.items()]
        return "\n".join([f"Think first: {self.question}", *lines])

    def _repr_markdown_(self) -> str:
        """For GitHub, which shows every choice open and so would give the answer away."""
        lines = [f"- **{letter}.** {option.text}" for letter, option in self.lettered.items()]
        ending = "*To choose an answer, run this cell in Jupyter.*"
        parts = [f"**Think first.** {self.question}", "\n".join(lines), ending]
        return plain_dollars("\n\n".join(parts))

    def _repr_html_(self) -> str:
        return str(render("practice_question.html", question=self))


def read_questions(path: Path) -> list[Question]:
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return [
        Question(name, table["question"], [Option(**option) for option in table["options"]])
        for name, table in tables.items()
    ]


def ask(name: str) -> Question:
    """Show a lesson's question. Each choice opens to say whether it is right, and why."""
    questions = {question.name: question for path in FILES for question in read_questions(path)}
    if name not in questions:
        raise unknown("question", name, questions)
    return questions[name]
