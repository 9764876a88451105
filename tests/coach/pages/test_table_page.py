"""`felted table`, end to end in Chromium."""

import re

from playwright.sync_api import expect

from coach.review import hands_of
from replays.read import read_games


def at_rest(page):
    """Waits for the table to offer something, and says whether it is the person's turn."""
    expect(page.locator("#actions")).to_contain_text(re.compile("Fold|Cards and reasons"))
    return "Your turn" in page.locator("#prompt").inner_text()


def test_a_whole_game_by_mouse_and_keyboard(page, serve, tmp_path):
    table = "felted", "<i>x=fish", "--rounds", 3, "--think", "quick", "--seed", 1, "--out", tmp_path
    page.goto(serve("table", *table) + "?pace=0")
    expect(page.locator("#round")).to_have_text("Hand 1 of 3 · blinds 15/30")
    expect(page.locator("#table")).to_contain_text("<i>x")
    expect(page.locator("#table .viewer-seat .card:not(.back)")).to_have_count(2)
    expect(page.locator("#show-review")).to_be_disabled()

    page.get_by_role("button", name="All-in", exact=True).click()
    expect(page.locator("#actions")).to_contain_text("All-in 1,500")
    page.keyboard.press("-")
    expect(page.locator("#actions")).to_contain_text("Raise to 1,470")
    page.keyboard.type("b31\n")
    expect(page.locator("#problem")).to_contain_text("Type a whole number from")
    page.keyboard.press("Escape")
    page.keyboard.type("b333")
    page.get_by_role("button", name="Raise to 333").dblclick()
    expect(page.locator("#log")).to_contain_text("Hero raises to 333")
    at_rest(page)
    seen = page.locator("main").inner_text()
    assert seen.count("Hero raises") + seen.count("Hero bets") == 1
    page.reload()
    at_rest(page)
    assert page.locator("main").inner_text() == seen

    while at_rest(page):
        page.keyboard.press("c")
    page.keyboard.press("w")
    expect(page.locator("#weighed")).to_contain_text("What felted weighed")
    expect(page.locator("#review .card.back")).to_have_count(0)
    page.keyboard.press("Escape")

    while (is_turn := at_rest(page)) or not page.get_by_role(
        "button", name="New game"
    ).is_visible():
        page.keyboard.press("c" if is_turn else "Space")
    expect(page.locator("#heading")).to_have_text("Final standings")
    expect(page.locator("#table .banner")).to_contain_text("the game")
    (replay,) = tmp_path.glob("*.json")
    expect(page.locator("#notes")).to_contain_text(str(replay))
    played = hands_of("Hero", read_games([replay]))[0]
    assert not played.obstacle and 333 in [action.amount for action in played.hand.actions]


def test_a_phone_plays_without_scrolling_and_a_knockout_is_announced(phone, serve):
    phone.goto(serve("table", *["fish"] * 8, "--seed", 1) + "?pace=0")
    at_rest(phone)
    for part in ("#table", "#actions", "#slider", "#amount"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.get_by_role("button", name="All-in", exact=True).tap()
    phone.get_by_role("button", name="All-in 1,500").tap()
    expect(phone.locator("#table .banner")).to_contain_text(
        re.compile("the game.* knocks out .*, .* and ")
    )
    expect(phone.locator("#exits li")).to_have_count(8)
    expect(phone.locator("#standings tr").first).to_contain_text("13,5008")
    expect(phone.locator("#table .viewer-tag")).to_have_text("★ 8")
    phone.locator("#scores").get_by_role("button", name="Cards and reasons").tap()
    expect(phone.locator("#review-table")).to_be_in_viewport()


def test_a_watched_game_deals_itself_until_it_is_paused(page, serve):
    page.goto(serve("table", "fish", "fish", "--watch", "--seed", 1) + "?pace=0")
    expect(page.locator("#round")).not_to_contain_text(re.compile("^$|Hand 1 "))
    page.keyboard.press("p")
    expect(page.locator("#auto")).not_to_be_checked()
    expect(page.locator("#table .card.back")).to_have_count(0)
    page.get_by_role("button", name="Skip to the end").click()
    expect(page.locator("#heading")).to_have_text("Final standings")
