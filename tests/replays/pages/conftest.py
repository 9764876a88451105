import shutil

import pytest
from playwright.sync_api import sync_playwright

from replays.analysis import Analysis
from replays.pages.report import write_report
from replays.read import read_games
from replays.store.store import open_store


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the report of some files. Any error, dialog or further request fails the test."""
    page, trouble, path = browser.new_page(), [], tmp_path / "report.html"
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda each: trouble.append(each))
    page.on(
        "request",
        lambda each: each.url.startswith((path.as_uri(), "blob:")) or trouble.append(each),
    )

    def open_report(*sources):
        with open_store() as store:
            store.add(read_games(sources))
            analyses.append(Analysis.of(store))
            write_report(path, analyses[-1], store)
        page.goto(path.as_uri())
        page.evaluate("ready.then(() => {})")
        return page

    analyses = open_report.analyses = []
    yield open_report
    page.close()
    assert trouble == []
