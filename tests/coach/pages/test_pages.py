"""The trainer and the report, end to end in Chromium."""

import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import ROOT

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@pytest.fixture
def trainer(history, endpoint):
    options = "--player", "Hero", "--port", "0", "--seed", "1", "--endpoint", endpoint.url
    command = [sys.executable, "-m", "felted", "train", history, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == 0


def test_a_sitting_at_the_trainer(page, trainer, endpoint):
    page.goto(trainer)
    expect(page.locator("#table")).to_contain_text("</script><i>x")
    page.get_by_role("button", name="Fold F").click()
    expect(page.locator("#verdict")).to_contain_text("BLUNDERBig miss: all-in was the play")
    expect(page.locator("#accuracy")).to_have_text("0%")

    page.get_by_role("button", name="Range view").click()
    expect(page.locator(".range-cell")).to_have_count(169)
    expect(page.locator(".range-cell.marked")).to_have_text("AA")
    page.get_by_text("72o", exact=True).hover()
    expect(page.locator(".range-plays th").nth(3)).to_have_text("72o")

    page.keyboard.press("w")
    expect(page.locator(".why")).to_contain_text("85% equity")
    assert not endpoint.requests
    page.get_by_label("Question").press_sequentially("can we fold\n")
    expect(page.locator(".exchange span")).to_have_text("<b>On</b> can we fold")
    endpoint.reply = 503, "loading"
    page.get_by_label("Question").press_sequentially("now?\n")
    expect(page.locator(".exchange.failed")).to_contain_text("answered 503")
    expect(page.locator(".why")).to_be_visible()

    expect(page.get_by_role("button", name="Next hand")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    expect(page.get_by_role("button", name="All-in 297")).to_be_visible()
    page.keyboard.press("a")
    expect(page.locator("#accuracy")).to_have_text("50%")

    page.get_by_role("button", name="Turn", exact=True).click()
    expect(page.locator("#prompt")).to_contain_text("Turn,")
    while not page.get_by_role("button", name="Next hand").is_visible():
        page.keyboard.press("c")
        expect(page.locator("#actions button").first).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("solver")
    expect(page.locator("#prompt")).to_contain_text("pot")
    tally = page.locator("#tally").inner_text()
    page.reload()
    expect(page.locator("#tally")).to_have_text(tally)


def test_the_report_shows_the_hand_the_reasons_and_the_range(page, felted, history, tmp_path):
    felted("grade", history, "--player", "Hero", "--html", "grades.html")
    page.goto((tmp_path / "grades.html").as_uri())
    expect(page.locator("h1")).to_have_text("Hero: 0.0% accuracy")
    expect(page.locator("#table")).to_contain_text("</script><i>x")
    expect(page.locator(".why")).to_contain_text("85% equity")
    page.get_by_role("button", name="Range view").click()
    expect(page.locator(".range-cell.marked")).to_have_attribute("title", "AA: all-in 297 100%")
    page.get_by_role("button", name="Result").click()
    expect(page.locator(".viewer-caption")).to_contain_text("wins the pot")
