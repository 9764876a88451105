import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from replays.analysis import Analysis
from replays.pages.report import write_report
from replays.read import read_games
from replays.store.store import open_store

HOSTILE = "</script><img src=x onerror=alert(1)>\"'"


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
    page.on("request", lambda each: each.url == path.as_uri() or trouble.append(each))

    def open_report(*sources):
        with open_store() as store:
            store.add(read_games(sources))
            analysis = Analysis.of(store)
            for player in analysis.players:
                player.note = f"Bluff {player.name}."
            write_report(path, analysis, store)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def test_names_stay_text_everywhere(visit, save, replay):
    winner = max(replay["seats"], key=lambda seat: seat["stack"])["name"]
    page = visit(save("g.json", json.dumps(replay).replace(f'"{winner}"', json.dumps(HOSTILE))))
    assert page.locator("img").count() == 0
    assert page.locator("h1").text_content().startswith(HOSTILE)
    assert page.locator(".note").first.text_content() == f"Bluff {HOSTILE}."
    assert HOSTILE in page.locator(".viewer-name").all_text_contents()
    page.locator("[data-profile='2']").click()
    assert page.locator(".profile").nth(2).locator(".range-cell:visible").count() == 169
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_stepping_through_a_knockout(visit, data):
    page = visit(data / "gg.txt")
    page.locator("[data-winner='Hero'][data-victim='bbbb02']").click()
    assert page.locator("#hand-list button").count() == 1
    caption = page.locator(".viewer-caption")
    page.get_by_role("button", name="Next").click()
    assert caption.text_content() == "aaaa01 raises to 1,000, all-in."
    page.keyboard.press("End")
    assert caption.text_content() == (
        "aaaa01 wins the main pot, 3,000. Hero wins side pot 1, 200. Hero takes back 3,900. "
        "Hero knocks out bbbb02."
    )
    assert page.locator(".viewer-stack").all_text_contents() == ["3,000", "0", "4,100"]


def test_a_report_of_nothing(visit, data):
    assert visit(data / "summary.txt").locator("h1").text_content() == "No hands to report"
