"""The folder that Sphinx reads: a Markdown file for each page, and extra/ to copy as it is."""

import gzip
import hashlib
import re
from pathlib import Path

import jinja2
import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from regmetrics_lessons.display import templates
from web import WEB

FENCE = "`" * 8  # longer than any run of backticks inside a block
TEMPLATES = templates().overlay(
    loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(WEB / "templates"), templates().loader])
)


def render(template: str, **values: object) -> Markup:
    """Fill in one of web/templates, which may include the package's own."""
    return Markup(TEMPLATES.get_template(template).render(values))


def highlighted(code: str, language: str = "python") -> Markup:
    html = pygments.highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    indents = [len(line) - len(line.lstrip()) for line in code.strip("\n").splitlines()]
    lines = zip(indents, map(Markup, html.splitlines(keepends=True)), strict=True)
    return render("code.html", lines=lines)


def block(kind: str, content: str) -> str:
    return f"{FENCE}{kind}\n{content.strip()}\n{FENCE}"


def raw(html: str) -> str:
    return block("{raw} html", html)


def relink(markdown: str) -> str:
    """Turn links to notebooks into links to their pages. Lessons are at the top of the site."""
    markdown = re.sub(r"(\]\([^):]+)\.ipynb(?=[)#])", r"\1.md", markdown)
    return markdown.replace("](../exercises/", "](/exercises/").replace("](../notebooks/", "](/")


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def write_page(source: Path, name: str, blocks: list[str]) -> None:
    write(source / f"{name}.md", "\n\n".join([*blocks, ""]).encode())


def write_packed(folder: Path, name: str, content: bytes) -> Path:
    """Write a gzipped file, named after its content so that no cache can serve a stale one.

    It does not end in .gz, because some hosts would have the browser unpack that unasked.
    """
    path = folder / f"{name}-{hashlib.sha256(content).hexdigest()[:10]}.bin"
    write(path, gzip.compress(content, 6, mtime=0))
    return path
