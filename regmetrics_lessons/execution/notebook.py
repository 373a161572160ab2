"""Reading a notebook, or a script that was exported from one, as cells."""

import io
import json
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from regmetrics_lessons.display import InputError

from .variable_names import syntax_tree

MOST_CODE = 10**6
MOST_CELLS = 5000
CLOSING = "Before handing in"
HEADING = re.compile(rf"[#\s]*# (?:(\d+)\. (.+) \([\d.,]+ points?\)|{CLOSING})\s*")
CONFLICT = re.compile(r"^\W{0,30}(<{7}|>{7}) ", re.MULTILINE)
COMMENT_OR_STRING = re.compile(
    r"""#.*|(?<!\\)("{3}|'{3})(?:\\[\s\S]|[^\\])*?\1|(?<!\\)(["'])(?:\\.|[^\\\n])*?\2"""
)
STARTS_STATEMENT = re.compile(r"""(?!(else|elif|except|finally)\b)[^\s#)\]}]""")
CELL_MARKER = re.compile(r"# ?(%%( .*)?|In ?\[.*\]:?)\s*")  # from VS Code and from Jupyter


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "text", or "comment" for those between a script's statements
    source: str
    id: str = ""
    count: int = 0  # its place in the order in which the cells were last run; 0 if it was not
    outputs: tuple[dict[str, Any], ...] = ()  # as saved

    @property
    def ran_cleanly(self) -> bool:
        """Whether it had run without an error when the notebook was saved."""
        return bool(self.count) and all(o.get("output_type") != "error" for o in self.outputs)


def heading_in(text: str) -> re.Match[str] | None:
    """The handout's heading, if the first line is one. Its groups are a task's number and title."""
    return HEADING.fullmatch(text[:300].partition("\n")[0])


def read_notebook(content: bytes) -> tuple[list[Cell], dict[str, Any]]:
    """The cells, and the notebook's metadata."""
    kinds = {"code": "code", "markdown": "text", "raw": "text"}
    try:
        notebook = json.loads(content)
        cells = [
            Cell(
                kinds[cell["cell_type"]],
                "".join(cell["source"]).replace("\r\n", "\n"),
                str(cell.get("id") or cell.get("metadata", {}).get("id", "")),
                int(cell.get("execution_count") or 0),
                tuple(map(dict, cell.get("outputs") or [])),
            )
            for cell in notebook["cells"]
        ]
        metadata = dict(notebook.get("metadata") or {})
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        if CONFLICT.search(content.decode(errors="replace")):
            raise InputError(
                "it holds merge-conflict markers (<<<<<<<) from git. Resolve the conflict first"
            ) from None
        raise InputError(
            "it is not a whole Jupyter notebook, and may have been cut short. Save it again"
        ) from None
    refuse_if_huge(sum(len(cell.source) for cell in cells if cell.kind == "code"), len(cells))
    return split_at_headings(cells), metadata


def refuse_if_huge(characters: int, cells: int) -> None:
    if characters > MOST_CODE or cells > MOST_CELLS:
        raise InputError(
            f"it holds more than {MOST_CODE // 10**6} MB of code, or {MOST_CELLS:,} cells"
        )


def read_script(content: bytes) -> list[Cell]:
    """A cell for each statement, so that an error costs only its own.

    Exports keep a notebook's text: Colab as strings, and Jupyter and VS Code as comments.
    """
    from regmetrics_lessons.files.encoding import encoding_of

    refuse_if_huge(len(content), content.count(b"\n") // 4)
    if not (encoding := encoding_of(content)):
        raise InputError("it is not text that Python can read. Save it again as UTF-8")
    script = io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace").read()
    cells = []
    for lines in statements(script):
        comments: list[str] = []
        while lines and (lines[-1].startswith("#") or not lines[-1].strip()):
            comments.append(lines.pop())
        code = "\n".join(lines)
        if text := re.fullmatch(r'r?("""|\'\'\')(.*)\1\s*', code, re.DOTALL):
            cells.append(Cell("text", text[2]))
        elif code:
            cells.append(Cell("code", code))
        kept = [line for line in reversed(comments) if not CELL_MARKER.fullmatch(line)]
        if comment := "\n".join(kept).strip():
            cells.append(Cell("comment", comment))
    return split_at_headings(cells)


def split_at_headings(cells: list[Cell]) -> list[Cell]:
    """An export runs text cells together, so one task's last words meet the next one's heading."""
    result = []
    for cell in cells:
        parts: list[list[str]] = [[]]
        for line in cell.source.split("\n") if cell.kind != "code" else []:
            if parts[-1] and heading_in(line):
                parts.append([])
            parts[-1].append(line)
        result += [Cell(cell.kind, "\n".join(part)) for part in parts] if parts[1:] else [cell]
    return result


def statements(script: str) -> list[list[str]]:
    """The lines of each statement and the comments after it, even if some are not Python."""
    # With the lines of long strings indented, only the start of a statement is at the margin.
    masked = COMMENT_OR_STRING.sub(lambda found: found[0].replace("\n", "\n "), script).split("\n")
    starts = [
        number
        for number, line in enumerate(masked)
        if STARTS_STATEMENT.match(line) and not masked[number - 1].startswith("@")
    ]
    lines = script.split("\n")
    pieces = ["\n".join(lines[a:b]) for a, b in pairwise([0, *starts, len(lines)]) if a < b]
    whole = []
    while pieces:  # inside brackets a statement may go on at the margin, so join pieces to parse
        sizes = range(1, min(len(pieces), 20) + 1)
        size = next((size for size in sizes if syntax_tree("\n".join(pieces[:size]))), 1)
        whole.append("\n".join(pieces[:size]).split("\n"))
        del pieces[:size]
    return whole
