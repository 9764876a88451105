"""Cash hands of no-limit hold'em, reshaped as tournament hands so that they can be graded.

A cent is a chip. Rake, cash-outs and second boards come after the last decision, so they are left
out: the pots go whole to the best hands on the first board.
"""

import re
from dataclasses import replace

from holdem.hand import Hand
from holdem.pots import open_pots
from holdem.ranking import rank

_TABLE = re.compile(r"\nTable (?:ID )?'(.{1,100})'")
_MONEY = re.compile(r"(?<=[ (])[$€£¥₹](\d[\d,]{0,12}(?:\.\d\d?)?)(?=[ )\n]|$)")
_HALF_CHIP = re.compile(r"(?<=\d)\.\d+(?= from )")
_LATER_BOARD = re.compile(r"\n\*\*\* (?:SECOND|THIRD) .*")


def table_name(text: str) -> str:
    found = _TABLE.search(text)
    return found[1] if found else "cash"


def in_chips(text: str) -> str:
    text = _MONEY.sub(lambda found: str(round(100 * float(found[1].replace(",", "")))), text)
    text = _LATER_BOARD.sub("", _HALF_CHIP.sub("", text)).replace("*** FIRST ", "*** ")
    text = text.replace(": posts missed blind ", ": posts the ante ")
    return text.replace(": straddle ", ": posts straddle ")


def settled_by_cards(hand: Hand) -> Hand:
    """Where no cards tell, a pot is shared by those whom the room paid."""
    payouts = [0] * len(hand.seats)
    for pot in open_pots(hand):
        shown = [seat for seat in pot.eligible if len(hand.seats[seat].hole) == 2]
        winners = [seat for seat in pot.eligible if hand.payouts[seat]] or list(pot.eligible)
        if len(shown) > 1 and len(hand.board) == 5:
            ranks = {seat: rank(hand.seats[seat].hole + hand.board) for seat in shown}
            winners = [seat for seat in shown if ranks[seat] == max(ranks.values())]
        share, odd_chips = divmod(pot.amount, len(winners))
        for place, seat in enumerate(winners):
            payouts[seat] += share + (place < odd_chips)
    return replace(hand, payouts=tuple(payouts))
