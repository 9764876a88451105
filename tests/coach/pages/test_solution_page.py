"""A solved tree and its range view, in Chromium."""

import pytest
from playwright.sync_api import expect

from coach.pages.render import solution_page
from coach.pages.tour import Tour
from holdem.cards import parse_cards
from strategy.ranges import Range
from strategy.solver import Sizing, Spot, solve


@pytest.fixture(scope="module")
def solution():
    ranges = Range.parse("AA,99,AQs,AKo,JTs,77"), Range.parse("44,KQs,TT,Ah5h,T8s")
    sizes = (Sizing.parse("25%,50%,75%,100%,150%"), Sizing.parse("50%"))
    return solve(Spot(parse_cards("Qs9h4h2c"), 100, 400, *ranges, sizes), 2)


@pytest.fixture(scope="module")
def address(solution, tmp_path_factory):
    path = tmp_path_factory.mktemp("solved") / "tree.html"
    path.write_text(solution_page(Tour.of(solution, "bet50 call Kd", most_bytes=50_000)))
    return f"{path.as_uri()}#start"


def figures(page):
    """The percentages and the EVs under the grid."""
    shown = [
        text.replace("−", "-") for text in page.locator(".range-plays td.number").all_inner_texts()
    ]
    evs = [None if text == "–" else float(text) for text in shown[1::2]]
    return [float(text.strip("%")) for text in shown[::2]], evs


def test_a_solved_tree_can_be_clicked_through(page, solution, address):
    page.goto(address)
    for name in ("Bet 50", "Call", "Kd"):
        page.locator("#next").get_by_role("button", name=name).click()
    page.reload()
    expect(page.locator("#turn")).to_have_text("OOP to act.")
    page.get_by_text("AA", exact=True).hover()
    aces = Range.parse("AA").weights.nonzero()[0]
    _, often, evs = solution.decision("bet50 call Kd").average(aces)
    assert figures(page) == (pytest.approx(100 * often, abs=1.5), pytest.approx(evs, abs=0.1))

    page.goto("about:blank")
    page.goto(address.removesuffix("#start"))
    expect(page.locator("#path")).to_contain_text("CallKd")
    expect(page.locator(".masthead")).to_contain_text("without the rarer lines")


def test_every_node_shows_the_pot_and_the_stacks(page, address):
    for line, chips in {
        "start": "Pot 100OOP stack 400IP stack 400",
        "bet50": "Pot 150OOP stack 350IP stack 400To call 50",
        "bet50,fold": "Pot 150OOP stack 350IP stack 400",
        "bet50,call": "Pot 200OOP stack 350IP stack 350",
        "bet50,call,Kd,check,bet100": "Pot 300OOP stack 350IP stack 250To call 100",
    }.items():
        page.goto(address.replace("#start", f"#{line}"))
        expect(page.locator("#chips")).to_have_text(chips)


def test_the_range_ev_is_that_of_the_hands_which_take_the_action(page, solution, address):
    page.goto(address.replace("#start", "#bet50"))
    expect(page.locator("#turn")).to_have_text("IP to act.")
    node = solution.decision("bet50")
    calling = node.weights * node.frequencies[:, 1]
    of_callers = calling @ node.evs[:, 1] / calling.sum()
    assert abs(of_callers - node.weights @ node.evs[:, 1]) > 5
    assert figures(page)[1][1] == pytest.approx(of_callers, abs=1)

    page.get_by_text("A5s", exact=True).hover()
    assert page.locator(".range-plays th").nth(1).inner_text() == "A5s (Ah5h)"


@pytest.mark.parametrize("width", [1280, 390])
def test_a_click_holds_a_hand_so_that_its_suits_can_be_read(page, address, width):
    page.set_viewport_size({"width": width, "height": 500})
    page.goto(address)
    name = page.locator(".range-plays th").nth(1)
    page.get_by_text("AA", exact=True).hover()
    page.mouse.wheel(0, 70)
    page.wait_for_function("!document.querySelector('.range-cell').matches(':hover')")
    expect(name).not_to_have_text("AKo")

    page.locator(".range-cell", has_text="AKo").click()
    page.get_by_text("77", exact=True).hover()
    page.locator(".range-combos tr").last.hover()
    assert name.inner_text() == "AKo"
    expect(page.locator(".range-combos tbody tr")).to_have_count(12)
    assert page.locator(".range-combos").evaluate(
        "it => it.scrollWidth <= it.parentNode.clientWidth"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == width

    page.locator(".range-cell", has_text="AKo").click()
    page.get_by_text("77", exact=True).hover()
    expect(name).to_have_text("77")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".range-cell.held")).to_have_text("AA")
    page.keyboard.press("Tab")
    expect(page.locator(".range-cell:focus")).to_have_count(0)
