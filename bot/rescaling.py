"""Any hand as one that the C library can play: ten seats, whole chips, and a big blind."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from holdem.betting import MAX_CHIPS, MAX_SEATS
from holdem.hand import ANTE, CALL, FOLD, RAISE, Action, Hand, Kind, Street
from holdem.player import Turn
from holdem.rules import Move, Offer

FEWEST_CHIPS_A_BLIND = 16
"""Scaling leaves a big blind at least this many chips, so that bets can still be sized."""
DEEPEST = MAX_CHIPS // (2 * MAX_SEATS)
"""Where that leaves too many chips, each stack behind is cut to this: a million blinds or so."""
BLINDS_WITHOUT_BLINDS = 50
"""With no forced bets at all, the deepest stack is taken to be this many big blinds."""


class Rescaled(NamedTuple):
    hand: Hand
    places: Sequence[int]
    """The real seat of each of its seats."""
    unit: int = 1
    """One of its chips, in the real hand's amounts."""

    def turn(self, real: Turn) -> Turn:
        if self.hand is real.hand:
            return real
        hand, seat = self.hand, self.places.index(real.seat)
        reach = hand.seats[seat].stack - hand.contributions[seat] + hand.street_bet(seat)
        offer = Offer(min(scaled(real.offer.call, self.unit), reach), -1, -1)
        if real.offer.can_raise and reach > offer.call:
            least = max(scaled(real.offer.min_raise, self.unit), offer.call + 1)
            offer = Offer(offer.call, min(least, reach), reach)
        return real._replace(hand=hand, seat=seat, offer=offer)

    def real_move(self, move: Move, real: Turn) -> Move:
        return real.offer.nearest(Move(Kind(move.kind), move.amount * self.unit))


def scaled(amount: int, unit: int) -> int:
    """Rounded up, so that no bet or stack vanishes."""
    return -(-amount // unit)


def rescale(hand: Hand, hero: int, last_places: Collection[int] = ()) -> Rescaled | None:
    """None if more than ten players have a stake in the pot. An ordinary hand stays as it is.

    Where seats must be left out, those of `last_places` are the last to go.
    """
    chips = sum(seat.stack for seat in hand.seats)
    few = len(hand.seats) <= MAX_SEATS
    if few and hand.chip == 1 and hand.big_blind and chips <= MAX_CHIPS:
        return Rescaled(hand, range(len(hand.seats)))
    places = range(len(hand.seats)) if few else _choose_seats(hand, hero, last_places)
    if len(places) > MAX_SEATS:
        return None
    hand = replace(hand, big_blind=_big_blind(hand))
    unit = _unit(hand)
    # The search sizes bets and errors by the pot, so an empty one is given a chip from each seat.
    is_empty = not any(action.paid for action in hand.actions if action.kind.is_forced)
    if is_empty or not few:
        hand = _narrowed(hand, places, unit * is_empty)
    return Rescaled(_in_units(hand, unit), places, unit)


def _choose_seats(hand: Hand, hero: int, last_places: Collection[int]) -> list[int]:
    """Those with a stake, and as many others as there is room for, by how much they matter."""
    dealt = {place for place, seat in enumerate(hand.seats) if seat.stack}
    live = dealt - hand.folded
    betting = [action for action in hand.actions if action.kind is not ANTE]
    bettors = {action.seat for action in betting if action.paid}
    leaders = {action.seat for action in betting if action.paid and action.kind >= RAISE}
    staked = {hero} | live & {action.seat for action in betting}
    claims = (staked, leaders, live, bettors, last_places, dealt)
    ranked = sorted(range(len(hand.seats)), key=lambda seat: [seat not in each for each in claims])
    return sorted(ranked[: max(MAX_SEATS, len(staked))])


def _narrowed(hand: Hand, places: Sequence[int], least_ante: int) -> Hand:
    """The chips of the seats left out stay in the pot, as an ante that the others are lent."""
    seat_at = {place: seat for seat, place in enumerate(places)}
    dealt = [place for place in places if hand.seats[place].stack]
    dead = sum(action.paid for action in hand.actions if action.seat not in seat_at) // max(
        len(dealt), 1
    )
    dead = max(dead, least_ante)
    antes = dict.fromkeys(dealt, dead)
    actions = []
    for action in hand.actions:
        if action.seat in antes and action.kind is ANTE:
            antes[action.seat] += action.paid
        elif action.seat in antes:
            actions.append(action._replace(seat=seat_at[action.seat]))
    posts = [
        Action(seat_at[place], Street.PREFLOP, ANTE, ante, ante) for place, ante in antes.items()
    ]
    seats = [hand.seats[place] for place in places]
    return replace(
        hand,
        seats=tuple(seat._replace(stack=seat.stack and seat.stack + dead) for seat in seats),
        button=(sum(place <= hand.button for place in places) - 1) % len(places),
        actions=(*posts, *actions),
        payouts=hand.payouts and tuple(hand.payouts[place] for place in places),
    )


def _big_blind(hand: Hand) -> int:
    """Without blinds, the ante stands for the small one."""
    ante = max((action.paid for action in hand.actions if action.kind is ANTE), default=0)
    deepest = max(seat.stack for seat in hand.seats)
    return hand.big_blind or 2 * ante or 2 * scaled(deepest, 2 * BLINDS_WITHOUT_BLINDS) or 2


def _unit(hand: Hand) -> int:
    """The table's own chip where that serves. Else a power of two, in which floats are exact."""
    coarsest = 1 << max((hand.big_blind // FEWEST_CHIPS_A_BLIND).bit_length() - 1, 0)
    unit = int(hand.chip)
    if hand.big_blind % (2 * unit):
        unit = min(unit, coarsest)
    deepest, most_bet = max(seat.stack for seat in hand.seats), max(hand.contributions)
    while (deepest > DEEPEST * unit and unit < coarsest) or most_bet > DEEPEST // 2 * unit:
        unit *= 2
    return unit


def _in_units(hand: Hand, unit: int) -> Hand:
    """Street totals are what is rounded, so that a call still equals its bet."""
    actions, put_in = [], [0] * len(hand.seats)
    street, bets = Street.PREFLOP, [0] * len(hand.seats)
    for action in hand.actions:
        seat, kind = action.seat, action.kind
        if not hand.seats[seat].stack or (kind.is_forced and not action.paid):
            continue
        if action.street != street:
            street, bets = action.street, [0] * len(bets)
        amount = paid = scaled(action.amount, unit)
        if kind in (CALL, RAISE):
            kind, paid = RAISE if amount > max(bets) else CALL, amount - bets[seat]
        if kind not in (FOLD, ANTE):
            bets[seat] = amount
        put_in[seat] += paid
        actions.append(Action(seat, street, kind, amount, paid))
    seats = []
    for each, paid, really_paid in zip(hand.seats, put_in, hand.contributions, strict=True):
        behind = min(max(scaled(each.stack, unit) - paid, 1), DEEPEST)
        seats.append(each._replace(stack=paid + (behind if each.stack > really_paid else 0)))
    return replace(
        hand,
        seats=tuple(seats),
        big_blind=scaled(hand.big_blind, unit),
        actions=tuple(actions),
        payouts=tuple(scaled(payout, unit) for payout in hand.payouts),
        chip=hand.chip / unit,
    )
