"""Our bookkeeping, held against what the rooms themselves write."""

import re
from collections import Counter
from itertools import pairwise
from math import ceil

import pytest

from replays.files.text import Text
from replays.read import read_games
from replays.reports.narrative import UNCALLED, told_pots
from replays.rooms.passages import split_passages

COLLECTED = re.compile(r"^(.+?) collected (?:\[ (.+) \]|(\S+) from)", re.M)
RETURNED = re.compile(r"^Uncalled bet \((.+)\) returned to (.+?) *$", re.M)
ACR_WON = re.compile(
    r"^Seat \d+: (.+?) (?:\(.*\) )?(?:did not show|showed .*) and won ()(\S+)", re.M
)


def chips(text):
    return int(re.sub(r"\D", "", text.removesuffix(".00")))


def check_pots(hand, text, room):
    won, back, collected, returned = Counter(), Counter(), Counter(), Counter()
    for pot in (pots := told_pots(hand)):
        for seat in pot.winners:
            ledger = back if pot.name == UNCALLED else won
            ledger[hand.seats[seat].name] += ceil(pot.amount / hand.chip) / len(pot.winners)
    play = text.partition("*** SUMMARY")[0]
    for name, bracketed, bare in COLLECTED.findall(play) or ACR_WON.findall(text):
        collected[name] += chips(bracketed or bare)
    for amount, name in RETURNED.findall(play):
        returned[name] += chips(amount)
    if returned.total() > back.total() and room == "acr":  # It calls an unopposed pot a refund.
        won, collected = won + back, collected + returned
    elif returned or room == "gg":
        assert back == returned
    elif collected.total() == ceil(sum(hand.payouts) / hand.chip):  # The room calls a refund a pot.
        won += back
    assert (won.keys(), round(won.total())) == (collected.keys(), collected.total())
    if "hi/lo" not in hand.variant:
        assert won == pytest.approx(collected, abs=len(pots))


@pytest.mark.parametrize(
    ("room", "hands", "skipped"),
    [("gg", 1053, 0), ("pokerstars", 894, 2), ("winamax", 102, 0), ("acr", 80, 8), ("888", 202, 2)],
)
def test_every_real_pot_is_told_as_its_room_paid_it(shared_data, room, hands, skipped):
    folder, checked = shared_data / "rooms" / room, set()
    reading = read_games([folder])
    by_id = {hand.id: hand for hand in reading.hands()}
    assert (len(by_id), len(reading.skipped)) == (hands, skipped)
    for path in folder.iterdir():
        with path.open("rb") as file:
            for _, text, grammar in split_passages(Text(file)):
                if hand := by_id.get(grammar.start.findall(text)[0]):
                    check_pots(hand, text, room)
                    checked.add(hand.id)
    assert len(checked) == hands


@pytest.mark.parametrize("room", ["gg", "pokerstars", "winamax", "888", "ipoker"])
def test_each_real_stack_is_what_the_hand_before_left(shared_data, room):
    """Only where the same players sit and too little time has passed for a hand to be missing."""
    checked = 0
    for game in read_games([shared_data / "rooms" / room]):
        for (before, then, _), (after, now, _) in pairwise(game.played()):
            stacks = zip(before.seats, before.final_stacks, strict=True)
            left = {seat.name: chips / before.chip for seat, chips in stacks if chips}
            seated = {seat.name: seat.stack / after.chip for seat in after.seats}
            if left.keys() == seated.keys() and (now.time - then.time).total_seconds() <= 30:
                assert left == seated, before.id
                checked += 1
    assert checked > 10
