"""The report's list and viewer of hands, as used by mouse, by keyboard and on a phone."""

import json

import pytest

from tests.reasoning import reasoned_game

PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}

# Reads the chips off the drawn table, at every step of every hand, and lists what does not add up.
SWEEP = """ready.then((archive) => {
  const host = document.createElement("div");
  const viewer = new HandViewer(host, { controls: false });
  const shown = (parts) => [...host.querySelectorAll(parts)].map(
    (part) => Number(part.textContent.replaceAll(",", "")) || 0);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const faults = [];
  for (const listed of archive.hands.values()) {
    const hand = archive.forViewer(listed);
    const total = sum(hand.seats.map(([, stack]) => stack));
    const isDrawn = hand.result.pots.filter(([name]) => name !== "uncalled").length > 1;
    if (isDrawn) viewer.show(hand);
    const frames = handFrames(hand);
    frames.forEach((frame, step) => {
      let chips = [...frame.stacks, ...(frame.piles?.map(([, pile]) => pile) ?? [frame.pot])];
      if (isDrawn) viewer.goTo(step);
      if (isDrawn) chips = shown(".viewer-stack, .viewer-pot b");
      if (sum(chips) !== total || Math.min(...chips) < 0) faults.push([hand.game, hand.id, step]);
    });
    const refunds = hand.result.pots.filter(([name]) => name === "uncalled").length;
    const steps = frames.filter(({ caption, out }) => !out && caption.endsWith("nobody called."));
    if (steps.length !== refunds) faults.push([hand.game, hand.id, "refund"]);
  }
  return { hands: archive.hands.size, faults };
})"""

# Whether the focused element has a ring, in view, that nothing covers or cuts off.
FOCUS = """() => {
  const focused = document.activeElement;
  if (focused === document.body) return null;
  if (window.firstFocused === focused) return null;
  window.firstFocused ??= focused;
  const style = getComputedStyle(focused);
  const box = focused.getClientRects()[0];
  const reach = parseFloat(style.outlineWidth) + parseFloat(style.outlineOffset) - 1;
  let isCut = false;
  for (let at = focused.parentElement; at !== document.body; at = at.parentElement) {
    const { top, left } = at.getBoundingClientRect();
    const clips = getComputedStyle(at).overflow !== "visible";
    isCut ||= clips && (box.top - reach < top || box.left - reach < left);
  }
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  const x = box.left + Math.min(box.width, 20) / 2;
  const onTop = document.elementFromPoint(x, (top + bottom) / 2);
  const hasRing = style.outlineStyle !== "none" || focused.type === "date";
  return [focused.outerHTML.slice(0, 90), hasRing && !isCut && focused.contains(onTop)];
}"""


def text(page, selector):
    return page.locator(selector).all_text_contents()


def view(page):
    fields = page.locator("#filters input, #filters select, .search input")
    return {
        "fields": fields.evaluate_all("all => all.map((each) => each.value)"),
        "pressed": text(page, "[aria-pressed=true]:visible"),
        "hand": text(page, "#hand-title, #hand-count, .viewer-caption"),
        "scroll": page.evaluate("Math.round(scrollY)"),
    }


def go(page, move):
    """Back or forward, once the page has heard of it."""
    page.evaluate(
        f"new Promise((done) => {{ addEventListener('popstate', done); history.{move}(); }})"
    )


@pytest.fixture
def two_days(data, save):
    """A Battle Royale in March, and one in April in which the hero loses more."""
    march = (data / "gg.txt").read_text() + "\n\n" + (data / "summary.txt").read_text()
    hand = (data / "gg.txt").read_text().split("\n\n\n")[2]
    loses = hand[: hand.index("Hero: calls 300")] + (
        "Hero: folds\nUncalled bet (300) returned to cccc03\n*** SHOWDOWN ***\n"
        "cccc03 collected 250 from pot\n*** SUMMARY ***\nTotal pot 250 | Rake 0\n"
    )
    april = loses.replace("4242", "5151").replace("03/01", "04/01").replace("BR9", "BR5")
    return save("march.txt", march), save("april.txt", april)


def test_side_pots_stay_on_the_table_and_an_uncalled_bet_has_its_step(visit, data, save, replay):
    page = visit(data / "gg.txt", data / "stars.txt", save("g.json", replay))
    assert page.evaluate(SWEEP) == {"hands": visit.analyses[-1].hands, "faults": []}
    page.get_by_label("Game or hand id").fill("BR9002")
    told = []
    for _ in range(11):
        page.get_by_role("button", name="Next").click()
        told.append((*text(page, ".viewer-caption"), *text(page, ".viewer-pot span")))
    assert told[3:5] == [
        ("bbbb02 calls 100, all-in.", "Pot 7,100"),
        ("Hero takes back 3,900, which nobody called.", "Pot 3,200"),
    ]
    assert told[8:10] == [
        ("aaaa01 wins the main pot (3,000).", "Main pot 3,000", "Side pot 1: 200"),
        ("Hero wins side pot 1 (200).", "Side pot 1: 200"),
    ]


def test_no_chip_is_missing_in_any_real_hand_of_a_room(visit, shared_data):
    page = visit(shared_data / "rooms", shared_data / "recorded")
    assert page.evaluate(SWEEP) == {"hands": visit.analyses[-1].hands, "faults": []}


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_back_returns_to_the_place_and_the_filters(visit, two_days, size):
    page = visit(*two_days)
    page.set_viewport_size(size)
    page.get_by_role("button", name="Largest pots").click()
    page.get_by_label("Winner").fill("Hero")
    page.get_by_label("To", exact=True).fill("2026-03-31")
    link = page.locator("#tournaments [data-game]")
    link.focus()
    before = view(page)
    link.click() if size is DESK else page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    in_hand = view(page)
    assert "Whole game" in in_hand["pressed"]
    go(page, "back")
    assert view(page) == before
    assert link.evaluate("link => link === document.activeElement")
    go(page, "forward")
    assert view(page) | {"scroll": 0} == in_hand | {"scroll": 0}

    page.get_by_label("To", exact=True).fill("")
    with page.expect_event("load"):
        page.evaluate("history.back()")
    page.evaluate("ready.then(() => {})")
    assert view(page) == before


def test_back_returns_from_a_profile_a_section_and_a_hand_of_the_list(visit, save, replay):
    page = visit(save("g.json", replay))
    for selector in ("[data-profile='3']", "nav [href='#hands']", "#hand-list button >> nth=1"):
        page.locator(selector).focus()
        before = view(page)
        page.keyboard.press("Enter")
        assert view(page) != before
        go(page, "back")
        assert view(page) == before


def test_whole_game_opens_the_game_in_view_whatever_was_searched_for(visit, two_days):
    page = visit(*two_days)
    page.get_by_label("Victim").fill("bbbb02")
    page.get_by_role("button", name="Whole game").click()
    assert text(page, "#hand-count, #hand-title") == ["3 hands", "Hand BR9001 of 4242"]
    page.get_by_label("Game or hand id").fill("4242")
    page.locator("#hand-game").select_option(index=0)
    assert text(page, "#hand-count, #hand-title") == ["1 hand", "Hand BR5001 of 5151"]


def test_costliest_shows_the_loss_and_follows_the_filters(visit, two_days):
    page = visit(*two_days)
    page.get_by_role("button", name="Costliest").click()
    assert text(page, "#hand-list b") == ["−900 (18 bb)", "−100 (2 bb)"]
    page.get_by_label("From").fill("2026-04-01")
    assert text(page, "#hand-list b") == ["−100 (2 bb)"]
    page.locator(".profile:visible .losses a").first.click()
    assert text(page, "#hand-title") == ["Hand BR9002 of 4242"], "a link outranks the filters"


def test_a_knockout_says_whether_it_was_paid(visit, data):
    page = visit(data / "gg.txt", data / "summary.txt", data / "cases" / "ps-summary")
    page.get_by_role("button", name="Eliminations").click()
    notes = {note.split(" · ")[0] for note in text(page, "#hand-list small")}
    assert notes == {"paid a bounty", "in the rush, unpaid", "paid €2.25"}


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_the_keyboard_reaches_and_scrolls_everything_in_sight(visit, data, save, size):
    page = visit(data / "gg.txt", data / "summary.txt", save("g.json", reasoned_game()[0]))
    page.set_viewport_size(size)
    page.emulate_media(reduced_motion="reduce")
    wide = "box => box.scrollWidth > box.clientWidth + 1"
    boxes = sum(each.evaluate(wide) for each in page.locator("main .scrolls:visible").all())
    hidden, scrolled, focused = [], 0, page.locator(":focus")
    page.keyboard.press("Tab")
    for _ in range(200):
        if not (found := page.evaluate(FOCUS)):
            break
        hidden += [] if found[1] else [found[0]]
        if "scrolls" in found[0] and focused.evaluate(wide):
            page.keyboard.press("ArrowRight")
            page.wait_for_function("() => document.activeElement.scrollLeft > 0")
            scrolled += 1
        page.keyboard.press("Tab")
    assert (found, hidden, scrolled) == (None, [], boxes)
    assert size is DESK or boxes > 4
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_next_stays_under_the_thumb_through_a_game_with_reasons(visit, save):
    page = visit(save("g.json", reasoned_game()[0]))
    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Whole game").click()
    page.wait_for_function("() => byId('game-chart').firstChild.viewBox.baseVal.width < 390")
    places = page.get_by_role("button", name="Next").evaluate(
        """next => {
          scrollTo(0, document.body.scrollHeight);
          return Array.from({ length: 80 }, () => {
            next.click();
            const { x, y } = next.getBoundingClientRect();
            return `${Math.round(x)} ${Math.round(y)}`;
          });
        }"""
    )
    assert len(set(places)) == 1
    assert not text(page, "#hand-title")[0].startswith("Hand 1 ")


def test_the_viewer_shows_the_reasons_at_each_of_the_bots_steps(visit, save):
    replay, kept = reasoned_game()
    page = visit(save("g.json", replay))
    page.get_by_role("button", name="Whole game").click()
    page.locator("#hand-list button").first.click()
    shown = page.get_by_role("button", name="Next").evaluate(
        """next => Array.from({ length: 200 }, () => {
          const before = byId("hand-title").textContent + location.search;
          next.click();
          const isNew = before !== byId("hand-title").textContent + location.search;
          return isNew && document.querySelector("#reasons b")?.textContent;
        }).filter(Boolean)"""
    )
    assert [int(each[:-1]) for each in shown] == pytest.approx(
        [100 * each.equity for each in kept.values()], abs=0.51
    )

    overruled = json.loads(replay)
    entries = overruled["rounds"][0]["round_state"]["action_histories"]["preflop"]
    entry = next(each for each in entries if "reasons" in each.get("bot", ()))
    entry["bot"]["reasons"]["choice"] = [2, 777]
    page = visit(save("g.json", overruled))
    page.get_by_role("button", name="Whole game").click()
    page.locator("#hand-list button").first.click()
    for _ in range(entries.index(entry) - 1):
        page.keyboard.press("ArrowRight")
    assert text(page, ".overruled")[0].startswith("The search chose to raise to 777, but")
    assert page.locator("#reasons .range-cell").count() == 169


def test_the_leaderboard_and_the_profile_agree_on_a_bot_that_was_failed(visit, save, replay):
    winner = max(replay["seats"], key=lambda seat: seat["stack"])
    name, uuid = winner["name"], winner["uuid"]
    for played in replay["rounds"]:
        for entry in played["round_state"]["action_histories"]["preflop"]:
            if (entry["uuid"], entry["action"]) == (uuid, "FOLD"):
                entry["bot"] = {"failed": True}
    page = visit(save("g.json", replay))
    players = {each.name: each.as_json() for each in visit.analyses[-1].players}
    assert players[name]["statistics"]["vpip"]["chances"] < players[name]["hands"]
    for player in players.values():
        assert [player[key] for key in ("vpip", "pfr")] == pytest.approx(
            [player["statistics"][key]["rate"] for key in ("vpip", "pfr")]
        )
    page.locator("#leaderboard").get_by_role("link", name=name, exact=True).click()
    vpip, pfr, *_ = (each.split()[0] for each in text(page, ".profile:visible .tiles dd"))
    assert f"{vpip} / {pfr}" in page.locator("#leaderboard tr", has_text=name).text_content()
