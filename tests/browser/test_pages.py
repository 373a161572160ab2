"""The pages that we save are accessible, in both themes."""

import pytest
from playwright.sync_api import sync_playwright

from regmetrics_lessons import datasets
from regmetrics_lessons.report import report
from tests.browser.conftest import need
from tests.grading.helpers import SIGNED_MAE, Homework
from tools.lab import CHROMIUM, OFFLINE


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    hw = Homework(tmp_path_factory.mktemp("pages"))
    hw.hand_in("right.ipynb")
    hw.hand_in("wrong.ipynb", hw.around(mae=SIGNED_MAE, rmse=None))
    hw.hand_in("empty.ipynb", "")
    hw.grade("--unconfined")
    models = ["linear", "forest", "boosting"]
    report(datasets.bike_predictions(), predicted=models, html=hw.out / "report.html")
    return sorted(hw.out.rglob("*.html"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_serious_finding(pages, theme, serious_findings):
    need(CHROMIUM, "no browser: install Chromium, or set CHROMIUM to its path")
    assert len(pages) == 5
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(color_scheme=theme, viewport={"width": 700, "height": 900})
        for path in pages:
            page.goto(path.as_uri())
            assert serious_findings(page, "html") == [], path.name
