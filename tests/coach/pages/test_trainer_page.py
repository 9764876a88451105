"""The trainer, end to end in Chromium."""

import threading
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from coach.serving import HOST, listen, server_for
from coach.trainer.deal import PracticeHand
from coach.trainer.drills import Exercise
from coach.trainer.server import make_app
from coach.trainer.session import TrainingSession
from tests.coach.doubts import DOUBT, doubt
from tests.scripted import scripted

DATA = Path(__file__).parent.parent / "data"


@pytest.fixture
def trainer(history, endpoint, serve):
    return serve("train", history, "--player", "Hero", "--seed", "1", "--endpoint", endpoint.url)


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

    page.keyboard.press("t")
    expect(page.locator(".range-said")).to_have_text("BB's range is as wide as 100% of all hands.")
    page.get_by_text("AA", exact=True).click()
    expect(page.locator(".range-said")).to_have_text("AA is 0.1% of BB's range.")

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


def test_a_phone_shows_each_answer_and_ctrl_c_does_not_wait_for_one(phone, trainer, endpoint):
    phone.goto(trainer)
    phone.get_by_role("button", name="Fold", exact=True).tap()
    for part in ("#verdict .verdict", "#actions .primary"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert phone.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]
    phone.get_by_role("button", name="Range view").tap()
    expect(phone.locator(".range-grid")).to_be_in_viewport(ratio=1)
    phone.get_by_text("AKs", exact=True).tap()
    expect(phone.locator(".range-plays")).to_contain_text("AKs")
    expect(phone.locator(".range-plays")).to_be_in_viewport(ratio=1)
    phone.locator("#streets button").tap()
    expect(phone.locator("#table")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Ask why").tap()
    expect(phone.locator(".why dd").first).to_be_in_viewport(ratio=1)
    endpoint.may_answer.clear()
    with phone.expect_request("**/ask"):
        phone.get_by_label("Question").press_sequentially("why?\n")


def test_the_real_prizes_and_bounties_are_on_the_table(page, serve):
    page.goto(serve("train", DATA / "royale-final.txt", "--player", "Hero", "--seed", "1"))
    expect(page.locator("#prompt")).to_contain_text("Prizes: $100 / $75 / $50.")
    expect(page.locator(".viewer-tag")).to_have_text(["KO ≈$23.62"] * 3)
    page.keyboard.press("c")
    expect(page.locator("#prompt")).to_contain_text("Hero knocks out Birch.")
    expect(page.locator("#prompt")).to_contain_text(
        "The bounty on Birch pays Hero $23.62 on average"
    )


def test_a_turn_that_is_not_graded_says_why(page, monkeypatch):
    monkeypatch.setattr(PracticeHand, "advice", doubt)
    with listen(0) as listener, closing(TrainingSession(seed=1)) as session:
        session._show(Exercise.at(PracticeHand(scripted("AsAd 8c3d", "2h3h4s9cTd", ""), 0, 1)))
        server = server_for(make_app(session), session.closed)
        serving = threading.Thread(target=server.run, args=([listener],))
        serving.start()
        try:
            page.goto(f"http://{HOST}:{listener.getsockname()[1]}/")
            page.get_by_role("button", name="Fold F").click()
            expect(page.locator("#verdict")).to_contain_text(f"NOT GRADED{DOUBT.capitalize()}")
            expect(page.get_by_role("button", name="Next hand")).to_be_visible()
            expect(page.locator("#tabs")).to_be_hidden()
            expect(page.locator("#accuracy")).to_have_text("–")
        finally:
            server.should_exit = True
            serving.join()
