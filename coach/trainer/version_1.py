"""Progress as version 1 saved it, which kept the solver's prizes but not the real ones."""

from math import isclose

from coach.money import at_royale_final
from coach.situation import Purse, Situation, Stakes
from replays.terms import ROYALE_BOUNTY, ROYALE_PRIZES

ADDED_FOR_EACH_PLAYER = 2 * ROYALE_BOUNTY
"""The buy-ins that version 1 added to a Battle Royale's first prize, for each player left."""


def real_stakes(situation: Situation) -> Stakes:
    """Of a hand from the player's own games. Only prizes with bounties had been adjusted."""
    stakes, hand = situation.stakes, situation.hand
    payouts = stakes.prizes.payouts
    if not (payouts and stakes.prizes.bounties):
        return stakes
    buy_in = payouts[-1] / ROYALE_PRIZES[-1]
    first, *others = real = [buy_in * prize for prize in ROYALE_PRIZES]
    added = ADDED_FOR_EACH_PLAYER * buy_in * sum(seat.stack > 0 for seat in hand.seats)
    if len(payouts) == len(real) and all(map(isclose, payouts, (first + added, *others))):
        return at_royale_final(hand, real, ROYALE_BOUNTY * buy_in, sign="")
    # No amount is shown until the hand's own file is read again.
    return Stakes(stakes.prizes, stakes.currency, Purse())
