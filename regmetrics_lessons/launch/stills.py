"""What a saved lesson holds in place of the outputs that work only in a running Jupyter.

This is also a Jupyter server extension, which keeps the stills whenever a notebook is saved.
"""

from collections.abc import Iterator
from typing import Any

from regmetrics_lessons.display import WIDGET

ANSWERS = "regmetrics_answers"


def rich_outputs(notebook: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for cell in notebook.get("cells", []):
        yield from (output for output in cell.get("outputs", []) if "data" in output)


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget from every output that also holds a picture.

    A widget dies with its kernel, and Jupyter then shows an error in place of the picture.
    """
    for output in rich_outputs(notebook):
        if "image/png" in output["data"]:
            output["data"].pop(WIDGET, None)


def hide_answers(notebook: dict[str, Any]) -> None:
    """Move each question's HTML into its metadata, which leaves the plain question on show.

    GitHub shows what is inside <details> as if it had been opened.
    """
    for output in rich_outputs(notebook):
        if "text/markdown" in output["data"] and "<details" in output["data"].get("text/html", ""):
            output["metadata"][ANSWERS] = output["data"].pop("text/html")


def restore_questions(notebook: dict[str, Any]) -> None:
    """Undo `hide_answers`, for a learner's copy."""
    for output in rich_outputs(notebook):
        if ANSWERS in output["metadata"]:
            output["data"]["text/html"] = output["metadata"].pop(ANSWERS)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
