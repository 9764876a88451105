import pytest

from replays.read import read_games
from replays.results.reckoning import results_of
from replays.results.totals import Totals
from replays.rooms.amounts import parse_buy_in

MONEY = ("currency", "buy_in", "place", "payout", "prize", "bounties", "ticket")


def results(*paths):
    reading = read_games(paths)
    return [result for game in reading for result in results_of(game)], reading


def money(*paths):
    (result,), reading = results(*paths)
    assert (reading.notices, reading.skipped) == ([], [])
    return tuple(result.as_row()[name] for name in MONEY)


@pytest.fixture
def edited(data, save):
    def edit(case, *changes):
        text = (data / "cases" / case).read_text("utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return save("edited.txt", text)

    return edit


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("gg-summary-day2-reentry.txt", ("$", 15, 40, 6.25, 0, 6.25, 0)),
        ("gg-summary-n-entries.txt", ("$", 30, 40, 0, 0, 0, 0)),
        ("gg-summary-ticket.txt", ("$", 5, 5, 0, 0, 0, 50)),
        (
            "gg-summary-first-exit.txt gg-summary-after-reentry.txt",
            ("$", 50, 1, 142, None, None, 0),
        ),
        (
            "gg-summary-after-reentry.txt gg-summary-first-exit.txt",
            ("$", 50, 1, 142, None, None, 0),
        ),
        ("ps-summary", ("€", 20, 2, 8.55, 6.3, 2.25, 0)),
        ("ps-summary/summary.txt", ("€", 20, 2, 6.3, 6.3, None, 0)),
        ("winamax-summary.txt", ("€", 10, 6, 20.95, 14.2, 6.75, 0)),
        ("../summary.txt", ("$", 10, 2, 1030.125, 30, 1000.125, 0)),
    ],
)
def test_the_money_of_each_case(data, files, expected):
    assert money(*(data / "cases" / name for name in files.split())) == expected


@pytest.mark.parametrize(
    ("wording", "entries"),
    [
        ("You made 1 re-entry and received", 2),
        ("You made 3 re-entries and received", 4),
        ("You have re-entered 1 time and received", 2),
        ("You re-entered twice and received", 3),
        ("You received", 1),
    ],
)
def test_re_entries_in_other_words(edited, wording, entries):
    path = edited("gg-summary-n-entries.txt", ("You made 2-entries and received", wording))
    assert money(path)[1] == 10 * entries


@pytest.mark.parametrize(
    ("line", "total", "cash", "ticket"),
    [
        ("$50 Entry", "$50", 0, 50),
        ("$50 Entry$3.5", "$53.5", 3.5, 50),
        ("$50 Entry + $3.5", "$3.5", 3.5, 50),
        ("$1,050 Lantern Ticket", "$1,050 Lantern Ticket", 0, 1050),
    ],
)
def test_a_ticket_is_never_cash(edited, line, total, cash, ticket):
    changes = ("Hero, $50 Entry", f"Hero, {line}"), ("of $50 Entry", f"of {total}")
    told = money(edited("gg-summary-ticket.txt", *changes))
    assert (told[3], told[6]) == (cash, ticket)


@pytest.mark.parametrize(
    "case",
    [
        "gg-summary-day2-reentry.txt",
        "../summary.txt",
        "winamax-summary.txt",
        "ps-summary/summary.txt",
    ],
)
def test_a_summary_cut_anywhere_in_a_line_is_right_or_is_skipped(data, save, case):
    """A cut between whole lines, or between whole sums, leaves a summary that could be real."""
    text, whole = (data / "cases" / case).read_text("utf-8"), money(data / "cases" / case)
    skipped = 0
    for end in range(1, len(text)):
        if not (text[:end].rstrip().endswith(("€", "place", ").", "Malta),")) and end > 250):
            found, reading = results(save("cut.txt", text[:end]))
            assert [tuple(each.as_row()[name] for name in MONEY) for each in found] in ([], [whole])
            skipped += any("cut off" in skip.reason for skip in reading.skipped)
    assert skipped > 100


def test_the_case_that_is_cut_off(data):
    found, reading = results(data / "cases" / "gg-summary-cut-off.txt")
    assert (found, ["cut off" in skip.reason for skip in reading.skipped]) == ([], [True])


@pytest.mark.parametrize(
    ("case", "old", "new"),
    [
        ("gg-summary-n-entries.txt", "made 2-entries", "bought in 2 more times"),
        ("gg-summary-n-entries.txt", "$9.2+$0.8", "2 stars"),
        ("gg-summary-ticket.txt", "$50 Entry", "50% of a boat"),
        ("winamax-summary.txt", "Bounty 6.75€", "6 Miles"),
        ("ps-summary/summary.txt", "You made 1 re-entries for", "You were refunded"),
        ("ipoker-ko.xml", "€", "Ж"),
    ],
)
def test_money_that_is_not_understood_gets_a_warning(edited, case, old, new):
    _, reading = results(edited(case, (old, new)))
    assert ["is not understood" in notice for notice in reading.notices] == [True]


def test_each_winamax_entry_has_its_own_summary(data, edited):
    changes = ("2h 10min", "9min"), ("6th", "51st"), ("14.20€ + Bounty 6.75€", "Bounty 2.25€")
    first, last = edited("winamax-summary.txt", *changes), data / "cases" / "winamax-summary.txt"
    assert money(first, last, first) == money(last, first) == ("€", 20, 6, 23.2, 14.2, 9, 0)


def test_pokerstars_hands_alone_tell_the_result_and_the_rebuys(edited):
    out = "Birch finished the tournament in 3rd place"
    paid = f"{out} and received €3.10.\nBirch re-buys and receives 1500 chips for €9.00"
    path = edited("ps-summary/hand.txt", ("to Alder [As Ad]", "to Birch [Kc Kh]"), (out, paid))
    assert money(path) == ("€", 19, 3, 3.1, 3.1, 0, 0)


def test_a_summary_and_its_hands_give_the_terms(data):
    (game,) = read_games([data / "cases" / "ps-summary"])
    terms = game.terms
    assert (terms.kind, terms.buy_in, terms.bounty, terms.fee) == ("knockout", 10, 4.5, 1)
    assert (terms.prizes, terms.entrants, terms.progressive) == ((11.7, 6.3), 4, True)
    assert game.settings[0].heads == (4.5, 4.5, 4.5)


@pytest.mark.parametrize(
    ("text", "currency", "price"),
    [
        ("0,90€ + 0,10€", "€", 1),
        ("$ 1.000 + $ 50", "$", 1050),
        ("$2,000.00+$50.00", "$", 2050),
        ("₹136.50+₹13.50 INR", "₹", 150),
        ("870/130", "play", 1000),
        ("50FPP", "FPP", 50),
        ("Бесплатно", "", 0),
    ],
)
def test_buy_ins_in_every_locale(text, currency, price):
    terms = parse_buy_in(text, groups=".,")
    assert (terms.currency, terms.buy_in) == (currency, price)


def test_a_battle_royale_keeps_the_rush_apart_and_marks_its_estimates(data):
    (result,), _ = results(data / "gg.txt", data / "summary.txt")
    assert (result.knockouts, result.attempts) == (2, 3)
    assert (result.rush_knockouts, result.paid_knockouts, result.knockouts_3_2) == (1, 1, 1)
    assert (result.final_table, result.arrival_chips, result.arrival_bb) == (True, 4900, 24.5)
    assert sorted(result.estimates) == ["bounties", "paid_knockouts", "prize"]
    totals = Totals.of([result]).as_json()
    assert totals["money"][0]["bounty_per_knockout"] == 1000.125
    assert totals["money"][0]["estimates"] == ["prizes", "bounties", "bounty_per_knockout"]


def test_currencies_are_never_added_together(data):
    totals = Totals.of(results(data / "cases")[0]).as_json()
    keys = (
        "currency",
        "tournaments",
        "buy_ins",
        "payout",
        "profit",
        "itm",
        "ticket_value",
        "drawdown",
    )
    assert [[each[key] for key in keys] for each in totals["money"]] == [
        ["$", 4, 100, 148.25, 98.25, 0.5, 50, 30],
        ["€", 2, 30, 29.5, -0.5, 1, 0, 11.45],
    ]
    assert totals["money"][0]["roi"] == 0.9825
    assert (totals["tournaments"], totals["without_result"]) == (11, 5)
    assert totals["average_place"] == pytest.approx((1 + 40 + 5 + 40 + 2 + 6) / 6)


def test_a_prize_in_another_currency_goes_to_that_one(edited):
    path = edited("gg-summary-after-reentry.txt", ("$12.5+$2+$10.5", "¥100+¥10"))
    (result,), _ = results(path)
    accounts = {each["currency"]: each["profit"] for each in Totals.of([result]).as_json()["money"]}
    assert (result.profit.value, accounts) == (None, {"¥": -220, "$": 142})


def test_real_summaries(shared_data):
    folders = [shared_data / "rooms" / f"{room}-summaries" for room in ("pokerstars", "winamax")]
    found, reading = results(*folders, shared_data / "rooms" / "pokerstars")
    told = {
        each.game: (each.currency, each.buy_in.value, each.place, each.payout.value)
        for each in found
    }
    assert told["2874010306"] == ("$", 530 + 3180, 47, 0)
    assert told["1731156709"][3] > 230.36 + 155.32, "with the winner's own bounty"
    assert told["7949467"] == ("€", 70, 9, 0)
    assert told["39203383"] == ("€", 5, None, None)
    assert not [notice for notice in reading.notices if "understood" in notice]
    totals = Totals.of(results(shared_data / "rooms" / "gg-summaries")[0]).as_json()["money"]
    assert [totals[0][key] for key in ("buy_ins", "prizes", "bounties")] == [315, 280, 260]
