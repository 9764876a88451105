import pytest

from knockouts.rule import eliminations
from replays.read import read_games
from replays.reports.knockout_review import KnockoutReview
from replays.store.store import open_store
from replays.whole_chips import in_whole_chips


def test_half_chips_are_exact_in_the_hand_and_whole_in_the_store(data):
    (game,) = read_games([data / "money" / "ipoker-half-chips.xml"])
    (hand,), review = game.hands, KnockoutReview()
    assert [seat.stack / hand.chip for seat in hand.seats] == [2187.5, 812.5]
    review.add(game)
    assert review.exits[0].chips == 1625
    with open_store() as store:
        store.add([game])
        assert store.rows("SELECT stack, put_in, payout FROM seats") == [
            (2187, 812, 1624),
            (812, 812, 0),
        ]


def test_less_than_a_chip_still_decides_who_is_out_and_by_whom(data, save):
    text = (data / "cases" / "winamax-ko.txt").read_text("utf-8")
    for old, new in [
        ("Red Cedar (3000", "Red Cedar (1000.25"),
        ("calls 2780", "calls 780.25"),
        ("collected 4000", "collected 0.50"),
        ("collected 2000", "collected 3999.75"),
    ]:
        assert old in text
        text = text.replace(old, new)
    (hand,) = read_games([save("a.txt", text)]).hands()
    assert [(out.victim, out.by) for out in eliminations(hand)] == [("Red Cedar", ("Alder",))]
    assert eliminations(in_whole_chips(hand)) == eliminations(hand)


def test_real_fractions_round_to_hands_that_balance(shared_data):
    rooms = [shared_data / "rooms" / room for room in ("ipoker", "winamax")]
    fractional = [hand for hand in read_games(rooms).hands() if hand.chip != 1]
    assert len(fractional) > 250
    for hand in fractional:
        whole = in_whole_chips(hand)
        assert sum(whole.contributions) == sum(whole.payouts)
        assert eliminations(whole) == eliminations(hand)
        assert whole.final_stacks == pytest.approx([c / 100 for c in hand.final_stacks], abs=3)
