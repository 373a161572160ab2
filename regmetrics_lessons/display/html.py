"""All HTML comes from the templates beside this file, which escape whatever is put into them."""

from functools import cache
from pathlib import Path
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"  # the type of a live output


@cache
def templates() -> Any:
    import jinja2  # only here, so that the metrics need NumPy alone

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(template: str, **values: object) -> str:
    """Fill a template in. The result can go into another template without being escaped again.

    Extend fragment.html for a notebook's output, and page.html for a saved page.
    """
    from markupsafe import Markup

    return Markup(templates().get_template(template).render(values))
