"""What the user asked for, and how to spell an option back to them."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from regmetrics_lessons.display import Refusal, printable


@dataclass
class Options:
    source: Any
    actual: str | None = None
    predicted: Sequence[str] = ()
    predictions: Any = None
    on: str | None = None
    by: Sequence[str] = ()
    metric: Any = "mae"
    alpha: float | None = None
    train: Any = None
    seasonality: int | None = None
    confidence: float | None = None
    missing: Sequence[str] = ()
    decimal: str | None = None
    sheet: str | None = None
    in_terminal: bool = False

    def __post_init__(self) -> None:
        self.actual, self.on = (None if c is None else str(c) for c in (self.actual, self.on))
        self.predicted, self.by, self.missing = map(texts, (self.predicted, self.by, self.missing))
        if (self.predictions is None) != (self.on is None):
            both = f"{self.spelled('predictions', 'FILE2')} and {self.spelled('on', 'ID')}"
            raise Refusal(f"{both} go together.")
        if self.decimal not in (None, ".", ","):
            raise Refusal(f"The decimal mark is '.' or ',', not {self.decimal!r}.")
        if self.confidence is not None and not 0 < self.confidence < 1:
            example = self.spelled("confidence", 0.8)
            raise Refusal(f"Give the level as a fraction, such as {example}.")

    def spelled(self, name: str, *values: object) -> str:
        """`--actual price` in a terminal, and `actual="price"` in Python."""
        if self.in_terminal:
            # A column's name must stay text if the advice is pasted into a shell.
            return " ".join(f"--{name} {shlex.quote(printable(str(v)[:80]))}" for v in values)
        return f"{name}={values[0] if len(values) == 1 else list(values)!r}"


def texts(value: Any) -> list[str]:
    """One value or several, as a list."""
    one = isinstance(value, str) or not isinstance(value, Iterable)
    return [] if value is None else [str(value)] if one else list(map(str, value))
