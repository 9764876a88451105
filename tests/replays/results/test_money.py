"""Every amount is told, estimated and marked, or unknown. Each case stands for a kind of fault."""

import json
import shutil
from datetime import date

import pytest

from holdem.errors import UsageError
from replays.read import Reading
from replays.reports.knockout_review import KnockoutReview
from replays.results.result import COLUMNS
from replays.results.selection import Selection
from replays.results.typed import parse_day, parse_price
from replays.terms import ROYALE_BOUNTIES, ROYALE_BOUNTY, ROYALE_ENTRANTS


def reviewed(*paths, hero=None, **filters):
    """As `felted knockouts --json` gives it, with the warnings."""
    reading, review = Reading(paths, hero=hero), KnockoutReview(hero, Selection(**filters))
    for game in reading:
        review.add(game)
    warnings = reading.notices + [skip.reason for skip in reading.skipped]
    return review.as_json() | {"warnings": warnings}


def row(*paths, **options):
    (only,) = reviewed(*paths, **options)["tournaments"]
    return only


def has(found, **expected):
    assert {key: found[key] for key in expected} == expected


@pytest.fixture
def cases(data):
    return data / "money"


@pytest.fixture
def edited(cases, save):
    def edit(case, *changes):
        text = (cases / case).read_text("utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return save(f"edited/{case}", text)

    return edit


RIGHT = {
    "winamax-old-ko-buyin": {"buy_in": 10, "price": 10, "fees": 1},
    "winamax-untold-bounties": {"bounties": None, "prize": 12, "knockouts": 1},
    "winamax-named-ticket.txt": {"buy_in": 2, "payout": 0, "tickets": 1, "ticket": None},
    "ps-wins-ticket.txt": {"payout": 0, "tickets": 1, "ticket": 11, "profit": 10, "itm": True},
    "ps-emailed-summary.txt": {"player": "Alder", "place": 2, "entrants": 9, "payout": 12.15},
    "bounty-wording": {"payout": 8.55, "bounties": 2.25},
    "jackpot-title.txt": {"kind": "knockout", "entrants": 300, "bounties": 4.6, "itm": False},
    "royale-title.txt": {"kind": "knockout", "final_table": None},
    "gg-dong.txt": {"currency": "₫", "buy_in": 250_000, "payout": 1_500_000},
    "ipoker-pool-last.xml": {"kind": "regular", "buy_in": 5, "prize": 40, "bounties": 0},
    "ipoker-winner-paid-zero.xml": {"place": 1, "payout": None, "profit": None},
    "888-summary.txt": {"buy_in": 16.4, "place": 5, "entrants": 120, "payout": 61.25},
    "acr-summary": {"player": "Alder", "buy_in": 5.5, "place": 1, "entrants": 4, "payout": 13},
}


@pytest.mark.parametrize("case", RIGHT)
def test_each_case_gives_the_right_money_without_a_warning(cases, case):
    found = reviewed(cases / case)
    has(found["tournaments"][0], **RIGHT[case])
    assert (len(found["tournaments"]), found["warnings"]) == (1, [])


@pytest.mark.parametrize("case", ["winamax-level-minus-one.txt", "ipoker-half-chips.xml"])
def test_odd_levels_and_half_chips_lose_no_hand(cases, case):
    (out,) = reviewed(cases / case)["eliminations"]
    has(out, victim="Cedar", by=["Alder"])


def test_a_cyrillic_summary_keeps_its_euros(cases):
    has(row(cases / "cp1251-summary.txt"), currency="€", buy_in=10, payout=20.95)


def test_another_room_is_refused_by_name(cases):
    assert set(reviewed(cases / "betclic.txt")["warnings"]) == {"Betclic's histories are not read"}


def test_a_tournament_without_a_hero_has_every_key(cases):
    found = row(cases / "no-hero-row.txt")
    assert found.keys() == row(cases / "midnight").keys() >= {*COLUMNS, "profit"}
    has(found, player=None, buy_in=None, payout=None, price=10, knockouts=1, player_knockouts=None)


def test_two_heroes_keep_both_results(cases):
    both = reviewed(cases / "two-heroes")
    assert {each["player"]: each["profit"] for each in both["tournaments"]} == {
        "Alder": 10.95,
        "Birch": -10,
    }
    has(both["results"]["money"][0], tournaments=2, profit=0.95)
    has(row(cases / "two-heroes", hero="Birch"), player="Birch", place=30, profit=-10)


def test_a_ticket_counts_when_it_is_won_as_when_it_is_spent(cases):
    (account,) = reviewed(cases / "ticket-then-target")["results"]["money"]
    has(account, profit=-5, payout=0, ticket_value=50, estimates=[])


def test_a_total_that_leaves_out_an_unknown_amount_is_an_estimate(cases):
    (account,) = reviewed(cases / "winamax-untold-bounties")["results"]["money"]
    has(account, bounties=None, prizes=12, profit=2)
    assert {"payout", "profit", "roi"} <= set(account["estimates"])
    (account,) = reviewed(cases / "winamax-untold-bounties", cases / "midnight")["results"]["money"]
    assert (account["bounties"], "bounties" in account["estimates"]) == (6.75, True)
    (account,) = reviewed(cases / "winamax-named-ticket.txt")["results"]["money"]
    has(account, tickets=1, ticket_value=None, profit=-2)
    assert "profit" in account["estimates"]


def test_a_win_whose_money_is_not_told_marks_the_totals(cases):
    found = reviewed(cases / "ipoker-winner-paid-zero.xml", cases / "ipoker-pool-last.xml")
    assert "winner is paid nothing" in found["tournaments"][0]["disagreements"][0]
    (account,) = found["results"]["money"]
    assert (account["profit"], "profit" in account["estimates"]) == (35, True)


def test_a_filter_by_date_tells_what_has_none(felted, cases):
    done = felted("knockouts", cases / "888-summary.txt", cases / "midnight", "--since", "1.3.2026")
    assert "leave out what has no date: 1 of the games" in done.stderr


def test_an_entry_by_an_ipoker_ticket_is_charged(edited):
    has(row(edited("ipoker-pool-last.xml", ("<totalbuyin>5€", "<totalbuyin>0€"))), buy_in=5)


def test_other_money_in_an_888_summary_is_named(edited):
    found = reviewed(edited("888-summary.txt", ("$61.25", "$61.25\nBounties: $3")))
    assert ["'Bounties: $3' is not understood" in each for each in found["warnings"]] == [True]
    assert "payout" in found["tournaments"][0]["estimates"]


def test_summaries_alone_tell_no_knockouts(cases):
    found = reviewed(cases / "royale-title.txt")
    for figures in (found["total"], found["results"], found["tournaments"][0]):
        has(figures, knockouts=None, attempts=None)


@pytest.mark.parametrize(
    ("case", "filters", "started"),
    [
        ("stars-eastern-time.txt", {"since": date(2026, 3, 1)}, "2026-03-01 02:00:00"),
        ("midnight", {"until": date(2026, 4, 30)}, "2026-04-30 23:30:00"),
    ],
)
def test_a_tournament_is_dated_by_its_start_on_the_players_clock(cases, case, filters, started):
    has(row(cases / case, **filters), started=started)


def test_the_hands_tell_the_players_clock_where_the_summary_does_not(edited):
    hand = edited("bounty-wording/hand.txt", ("7:05:11 ET", "22:05:11 AET [2025/11/13 7:05:11 ET]"))
    has(row(hand), started="2025-11-13 22:05:11")
    summary = edited("bounty-wording/summary.txt", ("2025/11/13 12:00:00 CET [", ""))
    has(row(hand, summary), started="2025-11-13 21:00:00")


@pytest.mark.parametrize(
    ("case", "written"),
    [
        ("gg-dong.txt", "2026/05/04 18:00:00"),
        ("ps-emailed-summary.txt", "2026/05/04 18:00:00"),
        ("royale-title.txt", "2026/05/02 17:00:00"),
        ("ipoker-pool-last.xml", "2026-07-11 16:17:00"),
    ],
)
@pytest.mark.parametrize("odd", ["4 mai 2026", "2026/13/45 18:00:00"])
def test_a_date_that_is_not_understood_gets_a_warning_and_costs_no_money(
    edited, case, written, odd
):
    found = reviewed(edited(case, (written, odd)))
    assert [odd in each and "date" in each for each in found["warnings"]] == [True]
    assert (found["tournaments"][0]["started"], found["results"]["without_result"]) == (None, 0)


def test_the_better_source_is_used_and_named(felted, cases):
    done = felted("knockouts", cases / "winamax-old-ko-buyin", "--buy-in", "€10", "--json")
    assert "counts as €10.00, as in the hands, not €5.50, as in the summary" in done.stderr
    assert len(json.loads(done.stdout)["tournaments"][0]["disagreements"]) == 1


def test_an_old_winamax_summary_alone_gives_an_estimated_price(cases):
    found = row(cases / "winamax-old-ko-buyin" / "summary.txt")
    assert (found["buy_in"], {"price", "buy_in", "profit"} <= set(found["estimates"])) == (10, True)


def test_a_summary_that_pays_nothing_for_a_knockout_is_doubted(cases, edited):
    summary = edited("midnight/summary.txt", (" + Bounty 6.75€", ""))
    has(row(summary), bounties=0, estimates=[])
    found = row(summary, cases / "midnight" / "hands.txt")
    assert (found["bounties"], len(found["disagreements"])) == (None, 1)


def test_hands_that_show_a_re_entry_overrule_a_summary_from_before_it(data, save):
    text = (data / "gg.txt").read_text().replace("Hero", "a1").replace("bbbb02", "Hero")
    found = row(save("a.txt", text.replace("d00d", "Hero")), data / "summary.txt", hero="Hero")
    has(found, entries=2, buy_in=20)
    assert "buy_in" in found["estimates"]
    assert "2 entries, as in the hands" in found["disagreements"][0]


@pytest.mark.parametrize(
    ("wording", "bounties"),
    [
        ("wins the 2,25 € bounty for eliminating Birch", 2.25),
        ("wins EUR 2.25 for eliminating Birch and their own bounty increases by 2 € to 6 €", 2.25),
        ("pockets €2.25 for the elimination of Birch", None),
        ("wins a boat for eliminating Birch", None),
    ],
)
def test_a_bounty_line_is_read_or_named(cases, edited, wording, bounties):
    hand = edited("bounty-wording/hand.txt", ("wins 2,25 € for eliminating Birch", wording))
    found = reviewed(hand, cases / "bounty-wording" / "summary.txt")
    has(found["tournaments"][0], bounties=bounties)
    assert [wording in each for each in found["warnings"]] == [True] * (bounties is None)


@pytest.mark.parametrize(
    ("won", "expected"),
    [
        ("Alder wins a '$10+$1 Rock and Roll' ticket", {"tickets": 1, "ticket": 11}),
        ("Alder wins an entry to tournament #123", {"tickets": 1, "ticket": None}),
        ("Alder wins a '$100K GTD Sunday' ticket", {"tickets": 1, "ticket": None}),
        ("", {"tickets": None, "payout": None}),
    ],
)
def test_pokerstars_tickets(edited, won, expected):
    old = "Alder wins a '$11 Bramble Step 3 Ticket' ticket"
    has(row(edited("ps-wins-ticket.txt", (old, won))), **expected)


AWARD = " A USD 12.15 award has been credited to your Real Money account."


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("", {"payout": 0, "profit": -5}),
        (f"{AWARD}\nYou have also received USD 1.50 in Knockout Bounties.", {"payout": 13.65}),
        ("\nYou qualified to play in Tournament #5 and are registered for it.", {"tickets": 1}),
        (" Your reward is 3 bars of gold.", {"payout": None}),
    ],
)
def test_pokerstars_e_mails(edited, told, expected):
    has(row(edited("ps-emailed-summary.txt", (AWARD, told))), **expected)


@pytest.mark.parametrize(
    ("won", "cash", "tickets", "value"),
    [
        ("Ticket 5€", 0, 1, 5),
        ("EUR 5 + Bramble Cup", 5, 1, None),
        ("2.50€ + Bramble Cup 100 000€", 2.5, 1, None),
        ("Ticket Bramble 10€ + Ticket 5€", 0, 2, 15),
    ],
)
def test_winamax_tickets_with_or_without_a_last_line_end(edited, won, cash, tickets, value):
    for end in ("", "\n"):
        found = row(edited("winamax-named-ticket.txt", ("Bramble Cup Stage 2\n\n", won + end)))
        has(found, payout=cash, tickets=tickets, ticket=value)


@pytest.mark.parametrize(
    ("sign", "currency"), [("R$", "R$"), ("₴", "₴"), ("₸", "₸"), ("JPY ", "JPY"), ("Rp", "IDR")]
)
def test_any_currency(edited, sign, currency):
    has(row(edited("gg-dong.txt", ("₫", sign))), currency=currency, profit=1_250_000)


def test_canadian_dollars_are_not_added_to_american_ones(edited):
    found = row(edited("stars-eastern-time.txt", ("€", "$"), ("EUR", "CAD")))
    has(found, currency="CA$", payout_currency="CA$", profit=-13.7)


@pytest.mark.parametrize(
    ("title", "buy_in", "players", "kind"),
    [
        ("Step Up Bounty", "$4.6+$0.8+$4.6", 300, "knockout"),
        ("Battle Royale Warm-up", "$9.2+$0.8", 300, "regular"),
        ("Twister Sunday", "$9.2+$0.8", 300, "regular"),
        ("Bounty Hunters", "$9.2+$0.8+$0", 300, "regular"),
        ("Bounty Hunters", "$9.2+$0.8", 300, "knockout"),
        ("Spin & Gold", "$10", 6, "spin"),
        ("Lantern", "$10", 3, "spin"),
    ],
)
def test_facts_decide_the_kind_and_the_title_breaks_a_tie(edited, title, buy_in, players, kind):
    changes = [("Lantern Bounty Jackpot $10", title), ("$4.6+$0.8+$4.6", buy_in), ("200th", "2nd")]
    has(row(edited("jackpot-title.txt", *changes, ("300 P", f"{players} P"))), kind=kind)


@pytest.mark.parametrize(
    ("case", "changes", "progressive"),
    [
        ("midnight/hands.txt", [], True),
        ("midnight/hands.txt", [("9€ + 1€", "7.20€ + 1.80€ + 1€"), ("4.50€", "1.80€")], False),
        ("winamax-old-ko-buyin/hands.txt", [], True),
        ("bounty-wording/hand.txt", [("Alder wins 2,25 € for eliminating Birch\n", "")], True),
        ("bounty-wording/hand.txt", [("wins 2,25 € for", "wins the €4.50 bounty for")], False),
    ],
)
def test_a_progressive_bounty_is_told_before_any_heads_differ(edited, case, changes, progressive):
    (game,) = Reading([edited(case, *changes)])
    assert game.terms.progressive is progressive


def test_a_battle_royale_pays_eight_bounties():
    assert pytest.approx(23.63, abs=0.01) == 25 * ROYALE_BOUNTY * ROYALE_ENTRANTS / ROYALE_BOUNTIES


def test_ipokers_total_holds_the_rebuys(edited):
    changes = ("<totalbuyin>€1.10", "<totalbuyin>€3.10"), ('dealer="1"', 'dealer="1" rebuy="2"')
    has(row(edited("ipoker-half-chips.xml", *changes)), price=1.1, buy_in=3.1, estimates=[])


def test_a_real_ipoker_session_with_rebuys_and_half_chips(shared_data):
    found = reviewed(shared_data / "rooms" / "ipoker" / "NLHE-USD-MTT-5r-201112.Sample.xml")
    has(found["tournaments"][0], buy_in=15.5, hands=289)
    assert found["warnings"] == []


def test_real_888_summaries(shared_data):
    found = reviewed(shared_data / "rooms" / "888-summaries")
    assert {each["currency"]: each["profit"] for each in found["results"]["money"]} == {
        "$": 11.5,
        "€": 1.09,
        "play": -11,
    }


def test_whose_acr_summary_it_is(cases, save, tmp_path):
    (summary,) = cases.glob("acr-summary/*.ots")
    assert "does not say whose" in reviewed(summary)["warnings"][0]
    has(row(summary, hero="Cedar"), place=2, profit=1.5)
    other = summary.read_text().replace("7000008", "7000009")
    for name in ("Alder", "Birch", "Dogwood"):
        other = other.replace(name, name.upper())
    both = reviewed(summary, save(summary.name, json.dumps(json.loads(other), indent=2)))
    assert (both["results"]["players"], both["results"]["money"][0]["profit"]) == (["Cedar"], 3)

    found = reviewed(shutil.copy(summary, tmp_path / "renamed.ots"), hero="Alder")
    has(found["tournaments"][0], buy_in=None, payout=13)
    assert "only in the file's own name" in found["warnings"][0]


@pytest.mark.parametrize("text", ["01.03.2026", "1.3.2026", "2026/03/01", "1st March 2026"])
def test_a_day_as_it_is_typed(text):
    assert parse_day(text) == date(2026, 3, 1)


def test_what_is_typed_is_refused_where_it_could_mean_two_things(felted, cases):
    assert parse_day("16/03/2026") == parse_day("03/16/2026")
    for parse, text in ((parse_day, "01/03/2026"), (parse_price, "1,000"), (parse_price, "€1.000")):
        with pytest.raises(UsageError, match="could be"):
            parse(text)
    for parse, text in ((parse_day, "31.02.2026"), (parse_price, "-5"), (parse_price, "ten")):
        with pytest.raises(UsageError, match="is not a"):
            parse(text)
    assert (
        "--since '1/3/2026' could be"
        in felted("analyse", cases, "--since", "1/3/2026", status=2).stderr
    )


@pytest.mark.parametrize(
    ("text", "games"),
    [("10", 2), ("€10", 1), ("10,00 €", 1), ("10 usd", 1), ("9+1", 2), ("£10", 0), (".5", 0)],
)
def test_a_price_as_it_is_typed(cases, text, games):
    paths = cases / "jackpot-title.txt", cases / "royale-title.txt"
    assert len(reviewed(*paths, buy_ins=[parse_price(text)])["tournaments"]) == games
