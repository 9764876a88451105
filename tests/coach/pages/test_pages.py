"""The trainer, the report and the solved tree, end to end in Chromium."""

import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from coach.pages.render import solution_page
from coach.pages.tour import Tour
from holdem.cards import parse_cards
from strategy.ranges import Range
from strategy.solver import Sizing, Spot, solve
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
    endpoint.may_answer.clear()
    page.get_by_label("Question").press_sequentially("can we fold\n")
    for tab in ("Range view", "Ask why"):
        page.get_by_role("button", name=tab).click()
    endpoint.may_answer.set()
    expect(page.locator(".exchange span")).to_have_text("<b>On</b> can we fold")
    endpoint.reply = 503, "loading"
    page.get_by_label("Question").press_sequentially("now?\n")
    expect(page.locator(".exchange.failed")).to_contain_text("answered 503")
    expect(page.locator(".why")).to_be_visible()

    expect(page.get_by_role("button", name="Next hand")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("#streets button").click()
    expect(page.locator("#table")).to_contain_text("your turn")
    page.get_by_role("button", name="Back to the hand").click()
    page.keyboard.press("n")
    expect(page.get_by_role("button", name="All-in 297")).to_be_visible()
    page.get_by_role("button", name="Fold F").dispatch_event("click", {"detail": 2})
    page.keyboard.press("a")
    expect(page.locator("#accuracy")).to_have_text("50%")

    page.get_by_role("button", name="River", exact=True).click()
    expect(page.locator("#prompt")).to_contain_text("River,")
    while not page.get_by_role("button", name="Next hand").is_visible():
        page.keyboard.press("c")
        expect(page.locator("#actions button").first).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("solver")
    expect(page.locator("#prompt")).to_contain_text("pot")
    tally = page.locator("#tally").inner_text()
    page.reload()
    expect(page.locator("#tally")).to_have_text(tally)
    page.keyboard.press("p")
    expect(page.locator(".day")).to_have_count(1)
    expect(page.locator(".spots")).to_contain_text("Preflop, first in50% of 2")


def test_a_phone_shows_the_verdict_and_ctrl_c_does_not_wait_for_an_answer(page, trainer, endpoint):
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(trainer)
    page.get_by_role("button", name="Fold", exact=True).click()
    for part in ("#verdict .verdict", "#actions .primary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]
    endpoint.may_answer.clear()
    page.keyboard.press("w")
    with page.expect_request("**/ask"):
        page.get_by_label("Question").press_sequentially("why?\n")


def test_a_solved_tree_can_be_clicked_through(page, tmp_path):
    ranges = Range.parse("AA,99,AQs,JTs,77"), Range.parse("44,KQs,TT,Ah5h,T8s")
    solution = solve(Spot(parse_cards("Qs9h4h2c"), 100, 400, *ranges, (Sizing.parse("50%"),)), 1)
    (path := tmp_path / "tree.html").write_text(solution_page(Tour.of(solution)))
    page.goto(path.as_uri())
    for name in ("Bet 50", "Call", "Kd"):
        page.locator("#next").get_by_role("button", name=name).click()
    page.reload()
    expect(page.locator("#turn")).to_have_text("OOP to act. Pot 200.")
    page.get_by_text("AA", exact=True).hover()
    aces = Range.parse("AA").weights.nonzero()[0]
    _, often, evs = solution.decision("bet50 call Kd").average(aces)
    shown = page.locator(".range-plays").first.locator("td.number").all_inner_texts()
    assert [float(text.strip("%")) for text in shown[::2]] == pytest.approx(100 * often, abs=1.5)
    assert [float(text) for text in shown[1::2]] == pytest.approx(evs, abs=0.1)

    wanted = "bet50 call Kd check"
    small = Tour.of(solution, wanted, most_bytes=900)
    path.write_text(solution_page(small))
    page.goto("about:blank")
    page.goto(path.as_uri())
    expect(page.locator("#turn")).to_have_text("IP to act. Pot 200.")
    assert not small.is_whole


def test_the_report_shows_the_hand_the_reasons_and_the_range(page, felted, history, tmp_path):
    felted("grade", history, "--player", "Hero", "--html", "grades.html")
    page.goto((tmp_path / "grades.html").as_uri())
    expect(page.locator("h1")).to_have_text("Hero: 0.0% accuracy")
    expect(page.locator("#table")).to_contain_text("</script><i>x")
    expect(page.locator(".why")).to_contain_text("85% equity")
    expect(page.locator("#list button")).to_contain_text(re.compile(r"−\d\.\d\d bb"))
    page.get_by_role("button", name="Range view").click()
    page.reload()
    expect(page.locator(".range-cell.marked")).to_have_attribute("title", "AA: all-in 297 100%")
    page.get_by_role("button", name="Result").click()
    expect(page.locator(".viewer-caption")).to_contain_text("wins the pot")
