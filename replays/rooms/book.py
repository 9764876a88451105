"""The bookkeeping that every room shares: from a hand's events to a `Hand` whose chips balance.

A grammar reads only the lines that move chips or show cards. Passing over chat, time-outs and the
like is safe, because a hand is kept only if its chips in equal its chips out.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from enum import IntEnum
from functools import lru_cache
from itertools import repeat
from operator import add, eq, gt, sub
from typing import Any, NamedTuple

from holdem.cards import CARD_BY_NAME, SUITS, Cards
from holdem.hand import ANTE, CALL, FOLD, RAISE, Action, Hand, Kind, Seat, Street
from knockouts.rule import Elimination, eliminations
from replays.game import Setting
from replays.rooms.amounts import Chips, PassageError
from replays.summary import Summary
from replays.terms import UNTOLD, EntryTerms, Format

MOST_SEATS = 10
STAGE_LEVELS = 5
FOREIGN_CARD = -1
HUNDREDTHS = 100
"""What a chip counts as in a hand that has fractions of one."""


class Verb(IntEnum):
    """The first six are numbered as `Kind` is."""

    FOLDS = 0
    CALLS = 1
    RAISES = 2
    """Bets or raises, by adding so many chips. An all-in for less counts as a call."""
    POSTS_ANTE = 3
    POSTS_SMALL_BLIND = 4
    POSTS_BIG_BLIND = 5
    RAISES_TO = 6
    DEALS = 7
    """A street, with its new cards or the whole board."""
    HOLDS = 8
    """The exporting player's cards."""
    SHOWS = 9
    COLLECTS = 10
    TAKES_BACK = 11


Event = tuple[Verb, str, Any]
"""What was done, by whom or on which street, and with which chips or cards."""
# Looking a member up on its class is slow.
_FOLDS, _, _, _POSTS_ANTE, _, _, _RAISES_TO, _DEALS, _HOLDS, _, _COLLECTS, _TAKES_BACK = Verb
_KINDS, _STREETS, _BIG_BLIND = (*Kind, RAISE), tuple(Street), Kind.BIG_BLIND
_NEXT_STREET = ("FLOP", "TURN", "RIVER", None)
_FOLDINGS = [[Action(seat, street, FOLD) for seat in range(MOST_SEATS)] for street in Street]
_HIDDEN, _FOREIGN = -2, repeat(FOREIGN_CARD)
_CARDS = {
    **CARD_BY_NAME,
    **{f"10{suit}": CARD_BY_NAME[f"T{suit}"] for suit in SUITS},
    **dict.fromkeys(("??", "?", "X", "x", "Xx", "XX", "xx", "-", "--", "**"), _HIDDEN),
}


class Billing(NamedTuple):
    """What a header says, which many hands in a row share."""

    room: str
    tournament: str
    title: str
    variant: str
    terms: EntryTerms = UNTOLD
    level: int | None = None
    small_blind: int = 0
    big_blind: int = 0
    """0 if the header does not say."""
    ahead: int | None = None
    """The seconds by which the player's own clock is ahead of the room's."""


class RoomHand(NamedTuple):
    billing: Billing
    hand: Hand
    setting: Setting
    eliminations: list[Elimination]
    hero: str
    """The one player whose cards were dealt face up, if there is one."""
    oddities: list[str]
    """Faults that leave the chips and the knockouts beyond doubt."""
    summaries: tuple[Summary, ...] = ()
    """What the hand tells of the hero's rebuys and result."""


def parse_cards(text: str) -> Cards:
    """The cards named in some brackets. One that was not shown may be `??`, `X` or `-`."""
    names = text.replace("[", " ").replace("]", " ").replace(",", " ").split()
    cards = tuple(map(_CARDS.get, names, _FOREIGN))
    return tuple(card for card in cards if card != _HIDDEN) if _HIDDEN in cards else cards


class Book:
    """Follows the chips and the cards through one hand."""

    def __init__(self, numbers: list[int], names: list[str], stacks: list[Chips]) -> None:
        if not 2 <= len(numbers) <= MOST_SEATS or numbers != sorted(numbers):
            raise PassageError(f"it does not list 2 to {MOST_SEATS} seats in order")
        self.numbers, self.names, self._stacks = numbers, names, stacks
        self._seat_of = dict(zip(names, range(len(names)), strict=True))
        if len(self._seat_of) < len(names):
            raise PassageError("two seats have the same name")
        self._actions: list[Action] = []
        self.put_in: list[Chips] = [0] * len(names)
        self.collected: list[Chips] = [0] * len(names)
        self.returned: list[Chips] = [0] * len(names)
        self._holes: list[Cards] = [()] * len(names)
        self._board: Cards = ()
        self._heroes: list[str] = []
        self.oddities: list[str] = []

    @property
    def hero(self) -> str:
        return self._heroes[0] if len(self._heroes) == 1 else ""

    def play(self, events: Iterable[Event]) -> None:
        """Most of the reading time is spent in this loop, hence the local names."""
        seat_of, put_in, record = self._seat_of.get, self.put_in, self._actions.append
        street, bets, top, new = _STREETS[0], [0] * len(put_in), 0, tuple.__new__
        folds = _FOLDINGS[street]
        for verb, name, chips in events:
            if verb is _DEALS:
                street, bets, top = self._deal(street, name, chips), [0] * len(bets), 0
                folds = _FOLDINGS[street]
            elif (seat := seat_of(name)) is None:
                continue
            elif verb is _FOLDS:
                record(folds[seat])
            elif verb is _POSTS_ANTE:
                put_in[seat] += chips
                record(new(Action, (seat, street, ANTE, chips, chips)))
            elif verb <= _RAISES_TO:
                if verb is _RAISES_TO and (chips := chips - bets[seat]) < 0:
                    raise PassageError(f"{name} raises to less than their bet")
                total = bets[seat] = bets[seat] + chips
                put_in[seat] += chips
                kind = _KINDS[verb]
                if total > top:
                    top = total
                elif kind is RAISE:
                    kind = CALL
                record(new(Action, (seat, street, kind, total, chips)))
            else:
                self.note(verb, seat, chips)

    def _deal(self, street: Street, name: str, cards: Cards) -> Street:
        if name.upper() != _NEXT_STREET[street]:
            raise PassageError(f"{name[:30]} has no place in a hold'em or Omaha tournament")
        self._board = cards if len(cards) >= 3 else self._board + cards
        return _STREETS[street + 1]

    def note(self, verb: Verb, seat: int, value: Any) -> None:
        if verb is _COLLECTS:
            self.collected[seat] += value
        elif verb is _TAKES_BACK:
            self.returned[seat] += value
        elif len(value) > max(1, len(self._holes[seat])):  # One card alone is not a holding.
            self._holes[seat] = value
            if verb is _HOLDS:
                self._heroes.append(self.names[seat])

    def balance(self, total: Chips | None = None) -> None:
        """Check that chips in equal chips out, and the pot against the room's `total` for it."""
        put_in, collected = self.put_in, sum(self.collected)
        if not collected:
            raise PassageError("it is cut off or was cancelled: nobody collects the pot")
        self.check_stacks()
        *_, called, most = sorted(put_in)
        if not any(self.returned) and sum(put_in) - collected == most - called:
            # Some rooms return an uncalled bet without a word.
            self.returned[put_in.index(most)] = most - called
        elif any(map(gt, self.returned, put_in)):
            raise PassageError("it does not balance: a player takes back more than they bet")
        pot = sum(put_in) - sum(self.returned)
        if 0 < collected - pot < sum(map(bool, self.collected)) and self._has_fractions():
            # Winamax writes each pot rounded up to whole chips.
            deepest = max(range(len(put_in)), key=lambda s: (bool(self.collected[s]), put_in[s]))
            self.collected[deepest] -= collected - pot
        elif pot != collected:
            flow = f"{_written(pot)} chips went in and {_written(collected)} came out"
            raise PassageError(f"it does not balance: {flow}")
        if total is not None and total not in (pot, sum(put_in)):
            self.oddities.append(
                f"the pot is {_written(pot)} chips, though the summary says {_written(total)}"
            )

    def _has_fractions(self) -> bool:
        return any(chips % 1 for chips in self.put_in)

    def check_stacks(self) -> None:
        if any(map(gt, self.put_in, self._stacks)):
            left = list(map(sub, self._stacks, self.put_in))
            seat = left.index(min(left))
            chips = f"{_written(self.put_in[seat])} of {_written(self._stacks[seat])} chips"
            raise PassageError(f"it does not balance: {self.names[seat]} bets {chips}")

    def hand(self, billing: Billing, hand_id: str, button_number: int) -> Hand:
        dealt = sum(self._holes, self._board)
        if FOREIGN_CARD in dealt or len(set(dealt)) < len(dealt) or len(self._board) > 5:
            fault = "in another language" if FOREIGN_CARD in dealt else "impossible"
            self.oddities.append(f"its cards are {fault}, so only its chips are used")
            self._board, self._holes = (), [()] * len(self.names)
        rows = zip(self.names, self._stacks, self._holes, repeat(()), repeat(False))
        seats = tuple(map(tuple.__new__, repeat(Seat), rows))
        payouts = tuple(map(add, self.collected, self.returned))
        # The button may be on an empty seat, and the last player before it then has its place.
        button = (bisect(self.numbers, button_number) - 1) % len(seats)
        blind, actions = self._big_blind(billing), tuple(self._actions)
        game, board = billing.tournament, self._board
        hand = Hand(game, hand_id, seats, button, blind, actions, board, payouts, billing.variant)
        is_whole = type(sum(self._stacks) + sum(self.put_in) + sum(payouts)) is int
        return hand if is_whole else _in_hundredths(hand)

    def _big_blind(self, billing: Billing) -> int:
        """As posted, since a header may give the next level's. An all-in post may be short."""
        small = most = 0
        for seat, _, kind, amount, paid in self._actions:
            if kind is ANTE:
                continue
            if kind < ANTE:
                break
            most = max(most, paid)
            if paid and (self.put_in[seat] < self._stacks[seat] or self._pays_later(seat)):
                if kind is _BIG_BLIND:
                    return amount
                small = amount
        nominal = billing.big_blind if small in (0, billing.small_blind) else 2 * small
        # With no blinds at all, as when everybody is put all-in, the antes set the scale.
        return max(nominal, most) or max(int(min(self.put_in)), 1)

    def _pays_later(self, seat: int) -> bool:
        return any(each.paid for each in self._actions if each.seat == seat and each.kind < ANTE)

    def close(
        self,
        billing: Billing,
        hand_id: str,
        button_number: int,
        time: datetime | None,
        heads: Sequence[float] = (),
    ) -> RoomHand:
        """The hand, once it balances."""
        hand = self.hand(billing, hand_id, button_number)
        out = eliminations(hand) if any(map(eq, self.put_in, self._stacks)) else []
        if heads and billing.terms.kind is Format.REGULAR:
            billing = billing._replace(terms=billing.terms._replace(kind=Format.KNOCKOUT))
        setting = Setting(_stage(billing.level), time, (), (), (), tuple(heads))
        return RoomHand(billing, hand, setting, out, self.hero, self.oddities)


def _written(chips: Chips) -> str:
    return f"{float(chips):.2f}".removesuffix(".00")


def _in_hundredths(hand: Hand) -> Hand:
    def fine(chips: Chips) -> int:
        return int(chips * HUNDREDTHS)

    return replace(
        hand,
        seats=tuple(seat._replace(stack=fine(seat.stack)) for seat in hand.seats),
        big_blind=fine(hand.big_blind),
        actions=tuple(e._replace(amount=fine(e.amount), paid=fine(e.paid)) for e in hand.actions),
        payouts=tuple(map(fine, hand.payouts)),
        chip=HUNDREDTHS,
    )


@lru_cache(maxsize=256)
def _stage(level: int | None) -> str:
    if level is None or level < 1:
        return "no level"
    first = (level - 1) // STAGE_LEVELS * STAGE_LEVELS + 1
    return f"levels {first}–{first + STAGE_LEVELS - 1}"
