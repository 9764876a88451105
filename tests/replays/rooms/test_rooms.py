import csv
import re
from datetime import datetime

import pytest

from holdem.cards import format_cards
from holdem.hand import NO_LIMIT_HOLDEM
from knockouts.rule import eliminations
from replays.files import text as text_module
from replays.read import read_games
from replays.reports.knockout_review import KnockoutReview


def content(*paths):
    return [(game.hands, game.settings, game.eliminations) for game in read_games(paths)]


def exits(game):
    return [(out.hand, out.victim, out.by, out.returned) for out in game.eliminations]


def test_gg_hands_are_ordered_by_time_and_judged_by_the_last_pot(data):
    (game,) = read_games([data / "summary.txt", data / "gg.txt"])
    assert (game.id, game.room, game.title) == ("4242", "GGPoker", "Mystery Battle Royale $10")
    assert [hand.id for hand in game.hands] == ["BR9001", "BR9002", "BR7001"]
    assert [each.stage for each in game.settings] == ["rush", "rush", "final table"]
    assert exits(game) == [
        ("BR9002", "bbbb02", ("Hero",), False),
        ("BR7001", "30155600", ("Hero", "d00d"), False),
    ]
    assert game.hands[1].final_stacks == [3000, 0, 4100]
    assert game.hands[0].seats[1].hole == (), "one card shown is not a holding"
    assert game.hands[2].button == 0, "the button is on an empty seat"
    assert (game.terms.kind, game.terms.prizes) == ("battle royale", (40, 30, 20))
    assert [each.final_table for each in game.settings] == [False, False, True]


def test_stars_chat_odd_names_a_silent_refund_and_a_high_low_bounty(data):
    reading = read_games([data / "stars.txt"])
    old, omaha = reading
    assert reading.skipped == []
    assert [seat.name for seat in old.hands[0].seats] == ["Seat Belt", "Саша", "a: b, $c"]
    assert old.hands[0].final_stacks == [3500, 0, 1900]
    assert exits(old) == [("501", "Саша", ("Seat Belt",), True)]
    assert old.settings[0].bounties == (("Саша", "Seat Belt", 0.5),)
    assert exits(omaha) == [("502", "short", ("high",), False)]
    assert format_cards(omaha.hands[0].seats[0].hole) == "JhJd5c9d"


@pytest.mark.parametrize(
    ("middle", "variant", "levels"),
    [
        ("Daily $25 Hold'em No Limit - Level10 (1,000/2,000)", NO_LIMIT_HOLDEM, "6–10"),
        ("Spin&Gold #5 Hold'em No Limit   - Level4(40/80)", NO_LIMIT_HOLDEM, "1–5"),
        (
            "#7: Omaha Fans (1/2) - Day 1, Hold'em No Limit - Level9(5/10(2))",
            NO_LIMIT_HOLDEM,
            "6–10",
        ),
        ("Step AoF Hold'em No Limit - Level1(10/20)", "no-limit aof hold'em", "1–5"),
        ("$2 USD Mixed Hold'em (Hold'em Limit) - Level XIV (40/80)", "limit hold'em", "11–15"),
        ("Hold'em No Limit - Match Round II, Level IX (15/30)", NO_LIMIT_HOLDEM, "6–10"),
        ("Bounty Omaha (NL postflop) - Level18(1,250/2,500)", "omaha (nl postflop)", "16–20"),
        ("Hold'em No Limit - Level III", NO_LIMIT_HOLDEM, "1–5"),
    ],
)
def test_header_spellings_and_the_big_blind_is_the_one_posted(data, save, middle, variant, levels):
    body = (data / "gg.txt").read_text().split("\n\n\n")[2].partition("\n")[2]
    header = f"Poker Hand #TM1: Tournament #5, {middle} - 2021/04/04 9:03:05"
    (game,) = read_games([save("a.txt", f"{header}\n{body}")])
    (hand,), (setting,) = game.hands, game.settings
    assert (game.id, hand.id, hand.variant, hand.big_blind) == ("5", "TM1", variant, 50)
    assert (setting.stage, setting.time) == (f"levels {levels}", datetime(2021, 4, 4, 9, 3, 5))


@pytest.mark.parametrize(("stakes", "big_blind"), [("100.00/250", 250), ("150.00/300", 200)])
def test_a_big_blind_posted_short_is_not_the_big_blind(data, save, stakes, big_blind):
    text = (data / "cases" / "acr-ko.txt").read_text()
    for old, new in [
        ("100.00/200", stakes),
        ("Cedar (3000", "Cedar (70"),
        ("big blind 200", "big blind 50"),
        ("Cedar calls 2780.00 and is all-in\n", ""),
        ("(2000.00) returned", "(4000.00) returned"),
        (" 3000.00", " 2070.00"),
        ("Alder collected 4000.00", ""),
        ("won 4000.00", "lost"),
    ]:
        text = text.replace(old, new)
    assert [hand.big_blind for hand in read_games([save("a.txt", text)]).hands()] == [big_blind]


ROOMS = {
    "winamax-ko.txt": ("Winamax", "7301", "Red Cedar", [6000, 3000, 0], (4.5, 4.5, 4.5)),
    "acr-ko.txt": ("ACR", "7302", "Cedar", [6000, 3000, 0], ()),
    "888-ko.txt": ("888poker", "7303", "Cedar", [6000, 3000, 0], ()),
    "ipoker-ko.xml": ("iPoker", "7308", "Cedar", [4000, 3000, 0], ()),
}


@pytest.mark.parametrize("name", ROOMS)
def test_each_room_gives_the_knockout_to_the_side_pots_winner(data, name):
    room, number, victim, stacks, heads = ROOMS[name]
    review, reading = KnockoutReview(), read_games([data / "cases" / name])
    (game,) = reading
    review.add(game)
    assert (game.room, game.id, game.by_hero[0].player, reading.skipped) == (
        room,
        number,
        "Alder",
        [],
    )
    ((out, _, pot, chips, _),) = review.exits
    assert (out.victim, out.by, pot, chips) == (victim, ("Alder",), "side pot 1", 4000)
    (hand,), (setting,) = game.hands, game.settings
    assert (hand.final_stacks, hand.big_blind, hand.variant) == (stacks, 200, NO_LIMIT_HOLDEM)
    assert [format_cards(seat.hole) for seat in hand.seats] == ["KcKh", "AsAd", "QcQh"]
    assert (format_cards(hand.board), hand.button) == ("2c7d9h3sJd", 0)
    assert [action.kind.name for action in hand.actions[-3:]] == ["RAISE", "CALL", "CALL"]
    assert (setting.time, setting.heads) == (datetime(2026, 5, 2, 18), heads)


def test_an_acr_winner_may_appear_only_in_the_summary(data, save):
    path = data / "cases" / "acr-ko.txt"
    assert content(save("a.txt", re.sub(".* collected .*", "", path.read_text()))) == content(path)


def test_numbering_the_hands_changes_nothing(data):
    reading = read_games([data / "cases" / "ps-numbered.txt"])
    assert [exits(game) for game in reading] == [
        [(hand, "Birch", ("Alder",), False)] for hand in ("8002", "8003")
    ]
    assert reading.skipped == []


def test_rooms_may_share_a_file(data, save):
    paths = [data / "gg.txt", *(data / "cases" / name for name in ROOMS), data / "summary.txt"]
    joined = "\n".join(path.read_text("utf-8") for path in paths)
    assert content(save("all.txt", joined)) == content(*paths)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "Bovada Hand #3: HOLDEM Tournament #9 TBL#1, Level 1 (10/20) - 2019-01-07 01:45:17"
            "\nSeat 1: Dealer (1,500 in chips)\nDealer : Hand result 30\n",
            "Bovada's histories are not read",
        ),
        ("#Game No : 1\n***** Hand History for Game 1 *****\n", "partypoker's"),
        ("Game started at: 2016/9/14 18:14:38\nGame ID: 7 50/100\n", "ACR's format from before"),
        ("PokerStars Hand #1: Turnier #2\nPlatz 1: Erle (1500 in Chips)\n", "in German"),
        ("Раздача PokerStars №1: Турнир №2\nМесто 1: Ольха (1500 фишек)\n", "in Russian"),  # noqa: RUF001
        ("Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit\n", "cash hand"),
        ("Game Hand #1 - Holdem(No Limit) - $0.01/$0.02 - 2024/02/04 20:02:00\n", "cash hand"),
    ],
)
def test_what_is_recognised_but_not_read_is_refused_by_name(save, text, reason):
    reading = read_games([save("a.txt", text)])
    assert list(reading) == []
    assert [reason in skip.reason for skip in reading.skipped] == [True]


SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n\n", "\n"),
    "indented": lambda text: text.replace("\n", "\n  "),
    "text above": lambda text: "[My hands]\nTranscript of Tournament #77\n\n" + text,
    "twice": lambda text: text + "\ufeff" + text,
    "reversed": lambda text: "\n\n\n".join(reversed(text.split("\n\n\n"))),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "cut in the summary": lambda text: text + "\n" + text[: text.find("Total pot") + 11],
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["gg.txt", "stars.txt", *(f"cases/{name}" for name in ROOMS)])
def test_files_as_people_save_them(data, save, monkeypatch, name, saving):
    expected = content(data / name)
    path = save("saved", SAVINGS[saving]((data / name).read_text("utf-8")))
    assert content(path) == expected
    monkeypatch.setattr(text_module, "BLOCK_BYTES", 202)
    assert content(path) == expected, "wherever the blocks happen to end"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hero collected 200", "Hero collected 201", "3200 chips went in and 3201 came out"),
        ("bbbb02 (1,100 in", "bbbb02 (1,050 in", "bbbb02 bets 1100 of 1050"),
        ("#BR9002: Tournament #4242,", "#BR9002:", "a cash hand"),
        ("Hero: shows [Kh Ks]", "*** FIRST FLOP *** [2d 3d 4d]", "FIRST FLOP"),
        ("3,000 from pot\nHero collected 200", "2,000 from pot\nHero collected 1,200", "settle"),
    ],
)
def test_a_bad_hand_is_listed_and_the_rest_are_read(data, save, old, new, reason):
    path = save("gg.txt", (data / "gg.txt").read_text().replace(old, new))
    reading = read_games([path])
    assert [hand.id for hand in reading.hands()] == ["BR9001", "BR7001"]
    (skip,) = reading.skipped
    assert skip.source == f"{path}:42"
    assert reason in skip.reason
    reading.require_readable()


@pytest.mark.parametrize("cut", ["Tournament", "bbbb02: calls 975"])
def test_a_cut_hand_with_the_next_header_glued_on(data, save, cut):
    _, second, third = (data / "gg.txt").read_text().split("\n\n\n")
    reading = read_games([save("gg.txt", second[: second.index(cut) + 8] + third)])
    assert [(game.room, hand.id) for game in reading for hand in game.hands] == [
        ("GGPoker", "BR9001")
    ]
    assert ["cut off" in skip.reason for skip in reading.skipped] == [True]


def test_a_victim_seen_again_has_returned(data, save):
    text = (data / "gg.txt").read_text().replace("d00d", "bbbb02")
    (game,) = read_games([save("gg.txt", text)])
    assert [out.returned for out in game.eliminations] == [True, False]


def test_real_histories_give_every_expected_row_and_bounty(shared_data):
    rooms = shared_data / "rooms"
    reading = read_games([rooms / "gg", rooms / "pokerstars", rooms / "gg-summaries"])
    games = list(reading)
    found = {(out.hand, out.victim): set(out.by) for g in games for out in g.eliminations}
    with (rooms / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 291
    for row in rows:
        assert found[row["hand"], row["victim"]] == set(row["by"].split("|"))
    paid = [(h, s.bounties) for g in games for h, s in zip(g.hands, g.settings, strict=True)]
    for hand, bounties in paid:
        judged = {(out.victim, name) for out in eliminations(hand) for name in out.by}
        assert not bounties or judged == {b[:2] for b in bounties if b.victim != b.winner}
    assert sum(len(bounties) for _, bounties in paid) == 32 + 1, "and one winner's own"
    assert next(h for h, _ in paid if h.id == "TM247773056").big_blind == 120
    assert all("cut off" in skip.reason for skip in reading.skipped)

    cash = read_games([rooms / "gg-cash"])
    assert list(cash) == []
    assert all("cash hand" in skip.reason for skip in cash.skipped)
