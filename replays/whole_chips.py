"""A hand with fractions of a chip, rounded for whatever counts in whole ones."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise

from holdem.hand import ANTE, FINE, FOLD, Action, Hand
from holdem.pots import PotError, pots


def in_whole_chips(hand: Hand) -> Hand:
    """Whoever put in more still does, so the pots, the all-ins and the knockouts stay the same."""
    if hand.chip == 1:
        return hand
    whole = _rounded_totals(hand)
    exact, bets, actions = [0] * len(hand.seats), dict[tuple[int, int], int](), []
    for seat, street, kind, _, paid in hand.actions:
        added = whole[exact[seat] + paid] - whole[exact[seat]]
        exact[seat] += paid
        if kind is FOLD or kind is ANTE:
            actions.append(Action(seat, street, kind, added, added))
        else:
            bets[seat, street] = bets.get((seat, street), 0) + added
            actions.append(Action(seat, street, kind, bets[seat, street], added))
    seats = (
        seat._replace(stack=whole[put_in] + math.ceil((seat.stack - put_in) / hand.chip))
        for seat, put_in in zip(hand.seats, exact, strict=True)
    )
    return replace(
        hand,
        seats=tuple(seats),
        big_blind=max(round(hand.big_blind / hand.chip), 1),
        actions=tuple(actions),
        payouts=tuple(_payouts(hand, whole)),
        chip=1,
        was_fine=hand.chip == FINE,
    )


def _rounded_totals(hand: Hand) -> dict[int, int]:
    """Every total that a player has had in, with its nearest whole number that keeps the order."""
    totals = {0}
    for seat in range(len(hand.seats)):
        totals.update(accumulate(each.paid for each in hand.actions if each.seat == seat))
    whole = {0: 0}
    for lower, total in pairwise(sorted(totals)):
        whole[total] = max(round(total / hand.chip), whole[lower] + 1)
    return whole


def _payouts(hand: Hand, whole: dict[int, int]) -> list[int]:
    """A pot of under a chip, which the engine paid to nobody, stays unpaid."""
    put_in, payouts = [whole[chips] for chips in hand.contributions], [0] * len(hand.seats)
    if "hi/lo" not in hand.variant:
        with suppress(PotError):
            below = 0
            for pot in pots(hand):
                cap = whole[pot.cap] if pot.cap in whole else max(put_in)
                within = sum(min(each, cap) for each in put_in)
                for place, seat in enumerate(pot.winners):
                    share, odd_chips = divmod(within - below, len(pot.winners))
                    payouts[seat] += share + (place < odd_chips)
                below = within
    if not any(payouts):  # The pots do not go in equal parts.
        payouts = [math.ceil(chips / hand.chip) for chips in hand.payouts]
        payouts[payouts.index(max(payouts))] += sum(put_in) - sum(payouts)
    return payouts
