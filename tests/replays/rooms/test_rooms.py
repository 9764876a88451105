import csv
from datetime import datetime

import pytest

from holdem.cards import format_cards
from holdem.hand import NO_LIMIT_HOLDEM
from knockouts.rule import eliminations
from replays.files import text as text_module
from replays.read import read_games
from replays.rooms.header import parse_header
from replays.rooms.summary import parse_summary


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
    assert game.summary[3:8] == ("$", 10, 18, 2, 1030.125)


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
    ("middle", "variant", "level", "big_blind"),
    [
        ("Daily $25 Hold'em No Limit - Level10 (1,000/2,000)", NO_LIMIT_HOLDEM, 10, 2000),
        ("Spin&Gold #5 Hold'em No Limit   - Level4(40/80)", NO_LIMIT_HOLDEM, 4, 80),
        (
            "#7: Omaha Fans (1/2) - Day 1, Hold'em No Limit - Level9(5/10(2))",
            NO_LIMIT_HOLDEM,
            9,
            10,
        ),
        ("Step AoF Hold'em No Limit - Level1(10/20)", "no-limit aof hold'em", 1, 20),
        ("$2 USD Mixed Hold'em (Hold'em Limit) - Level XIV (40/80)", "limit hold'em", 14, 40),
        ("Hold'em No Limit - Match Round II, Level IX (15/30)", NO_LIMIT_HOLDEM, 9, 30),
        ("Bounty Omaha (NL postflop) - Level18(1,250/2,500)", "omaha (nl postflop)", 18, 2500),
        ("Hold'em No Limit - Level III", NO_LIMIT_HOLDEM, 3, 0),
    ],
)
def test_header_spellings(middle, variant, level, big_blind):
    header = parse_header(f"Poker Hand #TM1: Tournament #5, {middle} - 2021/04/04 9:03:05")
    assert (header.variant, header.level, header.big_blind) == (variant, level, big_blind)
    assert (header.hand, header.tournament) == ("TM1", "5")
    assert header.time == datetime(2021, 4, 4, 9, 3, 5)


def test_a_summary_with_re_entries_and_a_ticket():
    summary = parse_summary(
        "Tournament #1, Step 2, to the Main, Hold'em No Limit\nBuy-in: ¥100+¥10\n1,204 Players\n"
        "900th : Hero, ¥0\n3rd : Hero, ¥500 Entry\n"
        "You made 1 re-entries and received a total of ¥500 Entry.\n"
    )
    assert summary[1:8] == ("Step 2, to the Main", "Hero", "¥", 220, 1204, 3, 500)


SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "windows-1251": lambda text: text.encode("cp1251"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n\n", "\n"),
    "indented": lambda text: text.replace("\n", "\n  "),
    "text above": lambda text: "[My hands]\nTranscript of Tournament #77\n\n" + text,
    "twice": lambda text: text + "\ufeff" + text,
    "reversed": lambda text: "\n\n\n".join(reversed(text.split("\n\n\n"))),
    "cut in the summary": lambda text: text + text[: text.index("Total pot") + 11],
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["gg.txt", "stars.txt"])
def test_files_as_people_save_them(data, save, monkeypatch, name, saving):
    expected = content(data / name)
    path = save(name, SAVINGS[saving]((data / name).read_text("utf-8")))
    assert content(path) == expected
    monkeypatch.setattr(text_module, "BLOCK_BYTES", 202)
    assert content(path) == expected, "wherever the blocks happen to end"


def test_latin_1_is_told_from_cyrillic_and_the_guess_is_reported(data, save):
    text = (data / "stars.txt").read_text("utf-8").replace("Саша", "Jörg Ñuñez")
    reading = read_games([save("a.txt", text.encode("latin-1"))])
    assert next(iter(list(reading))).eliminations[0].victim == "Jörg Ñuñez"
    assert "read as Latin-1" in reading.notices[0]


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
        assert not bounties or judged == {bounty[:2] for bounty in bounties}
    assert sum(len(bounties) for _, bounties in paid) == 32
    assert all("cut off" in skip.reason for skip in reading.skipped)

    cash = read_games([rooms / "gg-cash"])
    assert list(cash) == []
    assert all("cash hand" in skip.reason for skip in cash.skipped)
