"""Hands as the rows of the store's tables, in a form that is cheap to send between processes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import msgspec
import numpy as np

from holdem.cards import CLASS_NAMES, RANKS, Cards, class_index, format_cards
from holdem.hand import Action
from holdem.positions import positions
from holdem.pots import PotError
from knockouts.tally import attempts
from replays.game import Game, Played
from replays.reports.expectation import all_in_expectations
from replays.reports.narrative import UNCALLED, at_showdown, board_seen, made_hand, told_pots
from replays.reports.positions import group_of
from replays.whole_chips import in_whole_chips

Row = tuple[object, ...]


class HandRows:
    """Some hands of one game. Seats and actions are many, so they are kept as columns."""

    def __init__(self, played: Sequence[Played]) -> None:
        played = [each._replace(hand=in_whole_chips(each.hand)) for each in played]
        hands = [each.hand for each in played]
        self.ids = [hand.id for hand in hands]
        self.rows: dict[str, list[tuple[int, Row]]] = defaultdict(list)
        """By table, each with its hand's place here."""
        for place, each in enumerate(played):
            for table, row in _rows(each):
                self.rows[table].append((place, row))

        self.steps = [len(hand.actions) for hand in hands]
        fields = chain.from_iterable(chain.from_iterable(hand.actions for hand in hands))
        self.actions = np.fromiter(fields, np.int64).reshape(-1, len(Action._fields))
        times = (setting.think or (None,) * len(hand.actions) for hand, setting, _ in played)
        self.think = np.array(list(chain.from_iterable(times)), float)

        self.seats = [len(hand.seats) for hand in hands]
        seats = chain.from_iterable(hand.seats for hand in hands)
        self.names, stacks, holes, ranks, failed = zip(*seats, strict=True) if hands else [()] * 5
        payouts = list(chain.from_iterable(hand.payouts for hand in hands))
        self.chips = np.array([stacks, payouts, failed], np.int64).T
        self.positions = list(map(group_of, chain.from_iterable(map(positions, hands))))
        self.holdings = list(map(_holding, holes, ranks))


class Tabled(NamedTuple):
    """A contest game whose hands have become rows."""

    game: Game
    rows: HandRows

    @classmethod
    def of(cls, game: Game) -> "Tabled":
        return cls(replace(game, hands=(), settings=()), HandRows(list(game.played())))


def _rows(played: Played) -> Iterable[tuple[str, Row]]:
    hand, setting, eliminated = played
    put_in = hand.contributions
    *_, called, most = sorted((0, *put_in))
    about = (hand.id, setting.time, setting.stage, hand.variant, hand.button, hand.big_blind)
    pot, winner = sum(put_in) - most + called, put_in.index(most)
    # Most hands end with everybody else folding to one bet, and need no working out.
    folded = hand.folded
    rivals = (seat for seat, chips in enumerate(put_in) if chips and seat != winner)
    is_simple = folded.issuperset(rivals) and hand.payouts[winner] == sum(put_in)
    board = hand.board_on(hand.actions[-1].street) if is_simple else board_seen(hand)
    yield "hands", (*about, format_cards(board), pot)
    for step, reasons in setting.reasons:
        yield "reasons", (step, msgspec.json.encode(reasons).decode())
    if any(chips == seat.stack > 0 for chips, seat in zip(put_in, hand.seats, strict=True)):
        yield from (("attempts", attempt) for attempt in attempts(hand, eliminated))
    if is_simple:
        yield "pots", ("pot", pot, 0, called, (winner,))
        if most > called:
            yield "pots", (UNCALLED, most - called, called, most, (winner,))
        return
    expected = all_in_expectations(hand)
    for seat in at_showdown(hand):
        yield "showdowns", (seat, made_hand(hand, seat) or None, *expected.get(seat, (None, None)))
    # A hand in which nobody busts is kept even if its payouts fit several divisions.
    with suppress(PotError):
        floor = 0
        for name, chips, cap, _, winners in told_pots(hand):
            yield "pots", (name, chips, floor, cap, winners)
            floor = cap


@lru_cache(maxsize=1 << 13)
def _holding(cards: Cards, ranks: tuple[int, ...]) -> str:
    """The hole cards, their class and the ranks shown, with a space after each of the first two."""
    hand_class = CLASS_NAMES[class_index(*cards)] if len(cards) == 2 else ""
    return f"{format_cards(cards)} {hand_class} {''.join(RANKS[rank] for rank in ranks)}"
