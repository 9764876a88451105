import json
import random

from replays.pages.results import results_headline
from replays.pages.viewer import hand_json
from replays.read import read_games
from replays.reports.wording import ABOUT, in_unit, money
from replays.results.totals import MONEY

HOSTILE = "</script><img src=x onerror=alert(1)>\"'"


def caption(page):
    return page.locator(".viewer-caption").text_content()


def listed(page):
    return page.locator("#hand-list button > span").all_text_contents()


def figures(page, group):
    tiles = page.locator(f"#{group}-figures > div").all_inner_texts()
    return dict(tile.replace("\u00a0", " ").split("\n") for tile in tiles)


def test_names_stay_text_and_in_view_on_a_phone(visit, save, replay, data):
    winner = max(replay["seats"], key=lambda seat: seat["stack"])["name"]
    game = save("g.json", json.dumps(replay).replace(f'"{winner}"', json.dumps(HOSTILE)))
    history = (data / "gg.txt").read_text() + (data / "summary.txt").read_text()
    page = visit(game, save("gg.txt", history.replace("Mystery", HOSTILE)))
    page.get_by_role("button", name="Eliminations").click()
    assert page.locator("img").count() == 0
    assert page.locator("#leaderboard .verdict").text_content().startswith(HOSTILE)
    assert page.locator("#tournaments .title").text_content().startswith(HOSTILE)
    assert HOSTILE in page.locator(".viewer-name").all_text_contents()
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("() => document.documentElement.scrollWidth === 390")
    name = page.locator("#leaderboard .name").first
    page.locator("#leaderboard .scrolls").evaluate("box => box.scrollLeft = 400")
    assert 0 < name.bounding_box()["x"] < 40


def test_stepping_through_a_knockout_after_each_way_of_opening_it(visit, data):
    page = visit(data / "gg.txt", data / "summary.txt")
    for opener in ("#own-knockouts", "#tournaments [data-id]", "#hand-list button >> nth=0"):
        page.locator(opener).click()
        page.keyboard.press("ArrowRight")
        assert caption(page) == "d00d calls 100."
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    assert caption(page) == "aaaa01 raises to 1,000, all-in."
    page.get_by_role("button", name="Result").click()
    assert caption(page) == (
        "Hero takes back 3,900, which nobody called. aaaa01 wins the main pot (3,000). "
        "Hero wins side pot 1 (200). Hero knocks out bbbb02. "
        "The knockout of bbbb02 was in the rush, unpaid."
    )
    assert page.locator(".viewer-stack").all_text_contents() == ["3,000", "0", "4,100"]
    assert not page.locator(".viewer-pot").text_content().strip(), "the chips are shown once"


def test_a_whole_game_by_keyboard_and_as_the_library_tells_it(visit, save, replay):
    page = visit(path := save("g.json", replay))
    (game,) = read_games([path])
    unpacked = page.evaluate("ready.then((a) => [...a.hands.values()].map((h) => a.forViewer(h)))")
    aftermath = [line for hand in unpacked for line in hand.pop("aftermath")]
    assert unpacked == json.loads(json.dumps(list(map(hand_json, game.hands))))
    assert len(aftermath) == sum(not out.by for out in game.eliminations)

    page.get_by_role("button", name="Whole game").click()
    assert len(listed(page)) == len(game.hands)
    assert page.locator("#hand-list [tabindex='0']").count() == 1
    page.get_by_role("button", name="Result").click()
    page.keyboard.press("ArrowRight")
    assert page.locator("#hand-title").text_content() == "Hand 2 of g"
    page.locator("[data-profile='2']").click()
    page.locator(".profile:visible .range-cell").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    assert page.locator(".pointed:visible").text_content().startswith("KK: ")
    assert page.locator(".profile:visible .range-cell[tabindex='0']").count() == 1


def test_search_tells_winner_from_victim_and_name_from_id_and_survives_a_reload(visit, data, save):
    page = visit(save("gg.txt", (data / "gg.txt").read_text().replace("bbbb02", "4242")))
    page.get_by_role("button", name="Eliminations").click()
    page.get_by_label("Winner").fill("4242")
    assert listed(page) == []
    page.get_by_label("Winner").fill("")
    page.get_by_label("Game or hand id").fill("4242")
    assert len(listed(page)) == 2
    page.get_by_label("Victim").fill("4242")
    page.get_by_role("button", name="Next").click()
    before = listed(page), caption(page), page.evaluate("scrollY")
    assert before[:2] == (["Hero → 4242"], "aaaa01 raises to 1,000, all-in.")
    page.reload()
    page.evaluate("ready.then(() => {})")
    assert (listed(page), caption(page), page.evaluate("scrollY")) == before


def test_summaries_alone_give_the_librarys_figures_and_filters_narrow_them(visit, data, save):
    text, rng = (data / "summary.txt").read_text(), random.Random(1)
    many = (
        text.replace("4242", str(day)).replace("03/01", f"04/{day:02}").replace("1,030.125", won)
        for day, won in enumerate(rng.choices(["30", "42.5", "130"], k=30), 1)
    )
    page = visit(save("many.txt", "".join(many)), *data.glob("cases/*summary*.txt"))
    account = visit.analyses[-1].totals.accounts[0]
    shown = figures(page, "money")
    for figure in MONEY.values():
        value = figure.value(account.counts)
        mark = ABOUT * (value is not None and figure.is_estimate(account.counts))
        assert shown[figure.label] == mark + in_unit(value, figure.unit, "$")
    assert shown["Its 95% margin"] == f"± {account.roi_margin:.0%}"
    assert shown["Deepest downswing"] == money("$", account.drawdown)
    assert page.locator("#profit-chart polyline").count() == 1

    page.get_by_role("button", name="€").click()
    assert figures(page, "money")["Profit"] == "€10.95"
    page.get_by_label("Kind").select_option("battle royale")
    page.get_by_label("From").fill("2026-04-21")
    page.reload()
    page.evaluate("ready.then(() => {})")
    assert figures(page, "money")["Buy-ins"] == "$100.00"
    assert page.locator("#tournaments tbody tr").count() == 10
    page.get_by_label("Buy-in").select_option("$25.00")
    assert page.locator("#no-results").is_visible()


def test_the_headline_carries_its_mark_and_follows_the_filters(visit, data):
    cases = ("winamax-untold-bounties", "two-heroes", "ticket-then-target", "ipoker-half-chips.xml")
    page = visit(*(data / "money" / case for case in cases), data / "cases" / "acr-ko.txt")

    def headline():
        return page.locator("h1").text_content().replace("\u00a0", " ")

    assert headline() == results_headline(visit.analyses[-1].totals)
    assert headline() == "Alder and 2 other names: ≈ +€3.85 in 4 of 7 tournaments"
    page.get_by_label("Room").select_option("GGPoker")
    assert (headline(), page.title()) == (
        line := "Hero: −$5.00 in 2 tournaments",
        f"felted: {line}",
    )
    assert figures(page, "play")["Knockouts"] == "–"
    page.get_by_label("Room").select_option("ACR")
    assert headline() == "Alder: 1 knockout in 1 tournament"


def test_a_report_of_nothing(visit):
    assert visit().locator("h1").text_content() == "No hands to report"
