"""The pots of a finished hand, and who won each, worked out from the payouts alone.

No cards are needed. Whoever wins a pot also wins every higher pot that they reached, so a paid
player won their own last pot. Going down from the top pot, the paid players who join at each one
either beat the winners so far or tie with them. Of those few divisions, one gives the payouts.

The engine pays whole chips only, so where bets are fractions a tiny pot may be won by nobody.
It also compares those fractions as floats, and so may shut a caller out of their last pot.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from holdem.errors import FeltedError
from holdem.hand import FINE, NO_LIMIT_HOLDEM, Hand

Seats = tuple[int, ...]
Halves = tuple[Seats, Seats]
"""A pot's high and low winners. With no low winners, the high ones take it all."""

_EXACT_BITS = 50
"""A float holds a number of chips exactly up to about this many bits."""
_MOST_SHUT_OUT = 4
"""Of a hand's paid players, by the engine's float arithmetic."""


class PotError(FeltedError):
    """The payouts fit no division of the pots, or fit several."""


class Pot(NamedTuple):
    amount: int
    cap: int
    """The pot holds everybody's chips between the previous pot's cap and this one."""
    eligible: Seats
    winners: Seats = ()

    @property
    def contested(self) -> bool:
        return len(self.eligible) > 1


def pots(hand: Hand) -> list[Pot]:
    """The main pot, then the side pots upwards. None is empty, and uncalled bets are inside."""
    if len(hand.payouts) != len(hand.seats):
        raise PotError(f"hand {hand.id}: it has no payouts")
    layers = open_pots(hand)
    error, divisions = _fitting(hand, layers, _high_divisions(layers, hand))
    if not divisions and hand.variant != NO_LIMIT_HOLDEM:
        error, divisions = _fitting(hand, layers, _high_low_divisions(layers, hand.payouts))
    if error and (hand.chip == FINE or hand.was_fine):
        least, with_floats = _fitting(hand, layers, _float_divisions(layers, hand))
        divisions = with_floats if least < error else divisions
    if len(divisions) != 1:
        reason = "fit more than one division of" if divisions else "do not settle"
        amounts = ", ".join(str(pot.amount) for pot in layers)
        raise PotError(f"hand {hand.id}: the payouts {reason} the pots ({amounts})")
    return [pot._replace(winners=seats) for pot, seats in zip(layers, divisions.pop(), strict=True)]


def open_pots(hand: Hand) -> list[Pot]:
    """The pots as they stand, without winners. The hand need not be finished."""
    put_in, folded = hand.contributions, hand.folded
    live = [seat for seat, chips in enumerate(put_in) if chips and seat not in folded]
    levels = [
        (cap, tuple(seat for seat in live if put_in[seat] >= cap))
        for cap in sorted({put_in[seat] for seat in live})
    ]
    if levels and levels[-1][0] < (most := max(put_in)):
        # Folded players put in more than anyone left. A room hands back what nobody matched.
        deepest, called = put_in.index(most), sorted(put_in)[-2]
        refunded = bool(hand.payouts) and hand.payouts[deepest] > 0 and called < most
        levels[-1] = (called if refunded else most, levels[-1][1])
        if refunded:
            levels.append((most, (deepest,)))
    layers, below = [], 0
    for cap, eligible in levels:
        within = sum(min(chips, cap) for chips in put_in)
        layers.append(Pot(within - below, cap, eligible))
        below = within
    return layers


def _joiners(layers: Sequence[Pot], payouts: Sequence[int]) -> Seats:
    """The paid players for whom the first of `layers` is the last pot."""
    above = layers[1].eligible if len(layers) > 1 else ()
    return tuple(seat for seat in layers[0].eligible if payouts[seat] > 0 and seat not in above)


def _outcomes(pot: Pot, leaders: Seats, joiners: Seats) -> set[Seats]:
    """Who may hold the best hand in `pot`, given who held it in the pot above."""
    tied = tuple(seat for seat in pot.eligible if seat in leaders or seat in joiners)
    return {tied, joiners or tied}


def _high_divisions(layers: Sequence[Pot], hand: Hand) -> Iterator[list[Halves]]:
    if not layers:
        yield []
        return
    pot, joiners = layers[0], _joiners(layers, hand.payouts)
    has_fractions = hand.chip > 1 or hand.was_fine
    may_pay_nothing = has_fractions and pot.amount <= hand.chip * len(pot.eligible)
    for above in _high_divisions(layers[1:], hand):
        for winners in _outcomes(pot, above[0][0] if above else (), joiners):
            if winners or may_pay_nothing:
                yield [(winners, ()), *above]


def _float_divisions(layers: Sequence[Pot], hand: Hand) -> Iterator[list[Halves]]:
    """The same, where some who called fell a rounding error short of their last pot."""
    paid, put_in = [seat for seat, chips in enumerate(hand.payouts) if chips], hand.contributions
    for count in range(1, _MOST_SHUT_OUT + 1):
        for short in combinations(paid, count):
            narrowed = []
            for pot in layers:
                shut_out = {seat for seat in short if put_in[seat] == pot.cap}
                eligible = tuple(seat for seat in pot.eligible if seat not in shut_out)
                narrowed.append(pot._replace(eligible=eligible))
            yield from _high_divisions(narrowed, hand)


def _high_low_divisions(layers: Sequence[Pot], payouts: Sequence[int]) -> Iterator[list[Halves]]:
    """The same, where each joiner may have won the high half, the low half or both."""
    if not layers:
        yield []
        return
    pot, joiners = layers[0], _joiners(layers, payouts)
    subsets = [each for size in range(len(joiners) + 1) for each in combinations(joiners, size)]
    pairs = [pair for pair in product(subsets, repeat=2) if {*pair[0], *pair[1]} == {*joiners}]
    for above in _high_low_divisions(layers[1:], payouts):
        high_leaders, low_leaders = above[0] if above else ((), ())
        for high, low in pairs:
            highs, lows = _outcomes(pot, high_leaders, high), _outcomes(pot, low_leaders, low)
            for halves in product(highs, lows):
                division = [halves, *above]
                shares = _shares(layers, division, len(payouts))
                overpaid = any(
                    share.floor > paid for share, paid in zip(shares, payouts, strict=True)
                )
                if halves[0] and not overpaid:
                    yield division


class _Share(NamedTuple):
    floor: int = 0
    """With odd chips lost, as the contest's engine pays."""
    exact: float = 0.0
    odd_chips: int = 0
    """How far from `exact` a room may pay, by giving the odd chips to one winner."""


def _rounding(amount: int, chip: int) -> int:
    """What an engine that counts in floats may add to or take from its share of `amount`."""
    return (2 * chip if chip > 1 else 0) + (amount >> _EXACT_BITS)


def _shares(
    layers: Sequence[Pot], division: Sequence[Halves], seats: int, chip: int = 1
) -> list[_Share]:
    shares = [_Share()] * seats
    for pot, (high, low) in zip(layers, division, strict=True):
        for winners in (high, low):
            ways = len(winners) * (2 if low else 1)
            for seat in winners:
                floor, exact, odd_chips = shares[seat]
                shares[seat] = _Share(
                    floor + pot.amount // (ways * chip) * chip,
                    exact + pot.amount / ways,
                    odd_chips + ways - 1 + _rounding(pot.amount, chip),
                )
    return shares


def _fitting(
    hand: Hand, layers: Sequence[Pot], divisions: Iterator[list[Halves]]
) -> tuple[float, set[tuple[Seats, ...]]]:
    """How close any divisions come to the payouts, and each pot's winners in those that do."""
    total, chip = sum(pot.amount for pot in layers), math.ceil(hand.chip)
    if sum(hand.payouts) > total + _rounding(total, chip):
        return math.inf, set()
    # A room gives an all-in player who is shown as folding a pot, with odd chips of its own.
    put_in = hand.contributions
    cuts = 1 + sum(put_in[seat] == hand.seats[seat].stack for seat in hand.folded)
    by_error: dict[float, set[tuple[Seats, ...]]] = {}
    for division in divisions:
        rows = list(zip(_shares(layers, division, len(put_in), chip), hand.payouts, strict=True))
        if all(share.floor == paid for share, paid in rows):
            error = 0.0
        elif all(abs(share.exact - paid) <= share.odd_chips * cuts for share, paid in rows):
            error = round(sum(abs(share.exact - paid) for share, paid in rows), 6)
        else:
            continue
        winners = tuple(tuple(sorted({*high, *low})) for high, low in division)
        by_error.setdefault(error, set()).add(winners)
    return min(by_error.items(), default=(math.inf, set()))
