"""The report of `felted grade`, in Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from coach.pages.render import report_page
from coach.review import Detail, OwnHand, Review
from coach.situation import CHIPS, Purse, Stakes
from holdem.ranking import Ranking
from strategy.icm import Prizes
from tests.coach.doubts import DOUBT, doubting
from tests.scripted import scripted

BOUNTIES = Stakes(Prizes(bounties=(5, 5)), purse=Purse((), (2.5, 2.5), "$"))


@pytest.fixture(scope="module")
def review():
    def played(name, holes, line, stakes=CHIPS, seat=0):
        hand = replace(scripted(holes, "2h3h4s9cTd", line, stacks=300), id=name)
        return OwnHand(hand, seat, Ranking.STANDARD, "file", stakes)

    hands = [
        played("chips", "AsAd 8c3d", "f"),
        played("money", "QsQd 8c3d", "f", BOUNTIES),
        played("doubted", "KsKd 8c3d", "f"),
        played("showdown", "Jc7c AsAd", "r300 c", BOUNTIES, seat=1),
    ]
    return Review.of("p0", hands, detail=Detail.RANGE_VIEW, reference=doubting("KsKd"))


@pytest.fixture(scope="module")
def address(review, tmp_path_factory):
    (path := tmp_path_factory.mktemp("graded") / "grades.html").write_text(report_page(review, []))
    return path.as_uri()


def row(page, hand):
    return page.locator("#list button", has_text=f"hand {hand}")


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


def test_the_opponents_cards_lie_face_down_until_the_hand_ends(page, address):
    page.goto(address)
    row(page, "showdown").click()
    expect(page.locator("#table .card.back")).to_have_count(2)
    expect(page.locator(".viewer-tag")).to_have_text(["KO $2.50"] * 2)
    page.get_by_role("button", name="Their ranges").click()
    expect(page.locator(".range-said")).to_contain_text("SB's range is as wide as")
    expect(page.locator(".range-cell:not(.absent)", has_text="KK")).to_be_visible()
    page.get_by_role("button", name="Result").click()
    expect(page.locator("#table .card.back")).to_have_count(0)
    expect(page.locator(".viewer-caption")).to_contain_text("The bounty on p0 pays p1 $2.50.")


def test_habits_and_spots_open_their_hands_and_keep_money_apart(page, review, address):
    page.goto(address)
    habit = page.get_by_role("row", name="you fold when all-in is the play")
    expect(habit.locator("td.number")).to_have_text(
        ["2 of 2", *(f"{grade.cost:.2f}" for grade in review.grades[:2])]
    )
    habit.get_by_role("button").click()
    expect(page.locator("#list button")).to_have_count(2)
    expect(page.locator("#list button").first).to_be_in_viewport()
    expect(row(page, "money")).to_contain_text("bb's worth")
    page.get_by_role("button", name="Preflop, facing a raise").click()
    page.reload()
    expect(page.locator("#list button")).to_have_count(1)
    expect(page.locator("#where")).to_contain_text("hand showdown")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator("#list button")).to_have_count(4)


def test_a_row_claims_no_cost_that_its_reasons_could_contradict(page, address):
    page.goto(address)
    expect(row(page, "showdown").locator(".number")).to_have_text("played 100%")


def test_a_decision_that_is_not_graded_says_why(page, address):
    page.goto(address)
    expect(page.locator("h1")).to_have_text("p0: 33.3% accuracy")
    page.locator(".masthead").get_by_role("button", name="Not graded").click()
    expect(page.locator("#verdict")).to_contain_text(f"NOT GRADED{DOUBT.capitalize()}")
    expect(page.locator("#tabs")).to_be_hidden()


def test_a_phone_scrolls_to_what_was_tapped_for(phone, address):
    phone.goto(address)
    row(phone, "money").tap()
    expect(phone.locator("#verdict .verdict")).to_be_in_viewport(ratio=1)
    for tab, answer in (("Range view", ".range-grid"), ("Ask why", ".why dd")):
        phone.locator("#tabs").evaluate("tabs => tabs.scrollIntoView({block: 'end'})")
        phone.get_by_role("button", name=tab).tap()
        expect(phone.locator(answer).first).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
