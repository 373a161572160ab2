"""Small pieces shared by everything that the exercises show."""

import difflib
import re
from collections.abc import Iterable
from html import escape

from regmetrics_lessons.errors import InputError

# See-through, so that they suit both themes. The words always say the same as the colour.
GREEN, ORANGE, GREY = (
    "rgba(46, 160, 67, 0.9)",
    "rgba(230, 130, 20, 0.9)",
    "rgba(136, 136, 136, 0.6)",
)


def inline(text: str) -> str:
    """Plain text as HTML. The only mark-up is `code` between backticks."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def box(body: str, colour: str = GREY) -> str:
    """A block with a bar at its side. Inline styles survive in a notebook not yet trusted."""
    style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em; margin: 0.4em 0"
    return f'<div style="{style}; max-width: 50em">{body}</div>'


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a mistyped name, which suggests the nearest real one."""
    nearest = difflib.get_close_matches(str(name).lower(), list(known), n=1, cutoff=0)
    advice = f' Did you mean "{nearest[0]}"?' if nearest else ""
    return InputError(f'There is no {kind} called "{name}".{advice}')
