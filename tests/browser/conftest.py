import os
from pathlib import Path

import pytest

from tools.lab import CHROMIUM, lab


def need(found, advice):
    """Skip for want of a tool, except in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def open_notebook(folder):
    need(CHROMIUM, "no browser: install Chromium, or set CHROMIUM to its path")
    with lab(folder) as opener:
        yield opener


@pytest.fixture
def serious_findings():
    """A function that runs axe-core on part of a page."""
    need(os.environ.get("AXE_CORE"), "set AXE_CORE to the path of axe-core's axe.min.js")

    def run(page, selector):
        assert page.locator(selector).count()
        page.evaluate(Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8"))
        results = page.evaluate("selector => axe.run(selector)", selector)
        return [
            (finding["id"], node["html"][:120], node["failureSummary"][:250])
            for finding in results["violations"]
            if finding["impact"] in ("serious", "critical")
            for node in finding["nodes"][:3]
        ]

    return run
