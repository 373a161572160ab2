"""Reading back what `observe` wrote down."""

from dataclasses import dataclass
from typing import Any

from regmetrics_lessons.display import number, printable

from .observing import MOST_CHARACTERS, MOST_NUMBERS


@dataclass(frozen=True)
class Outcome:
    """An answer, or the result of one call. Its text comes from the learner: never trust it."""

    kind: str
    numbers: tuple[float, ...]
    text: str
    type: str
    line: str
    printed: str

    @classmethod
    def read(cls, data: Any) -> "Outcome":
        """Raises KeyError, TypeError, ValueError or the like if `observe` did not write this."""
        numbers = tuple(map(float, data.get("numbers", [])[: MOST_NUMBERS + 1]))
        if data["kind"] == "number" and len(numbers) != 1:
            raise ValueError("A number is one number.")
        fields = ("kind", "text", "type", "line", "printed")
        return cls(numbers=numbers, **{key: clean(data.get(key, "")) for key in fields})

    @property
    def cause(self) -> str:
        """Of an error, in Python's words."""
        return ": ".join(filter(None, [self.type, self.text.rstrip(".")]))

    def __str__(self) -> str:
        if self.numbers:
            shown = ", ".join(number(value, 7) for value in self.numbers[:8])
            more = ", …" if len(self.numbers) > 8 else ""
            if self.kind == "number":
                return shown
            return f"({shown}{more})" if self.type == "tuple" else f"[{shown}{more}]"
        return repr(self.text) if self.kind == "text" else self.type or self.kind.title()


def clean(text: str) -> str:
    return printable(text[:MOST_CHARACTERS]).strip()
