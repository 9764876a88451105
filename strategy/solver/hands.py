"""The cards of an abstract game, and each player's hands and tables laid out board by board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.system.arrays import Doubles, Floats
from strategy.solver.layout import (
    CARDS,
    HAND,
    LANES,
    MAX_HANDS,
    Indices,
    LayerRecord,
    SideRecord,
    aligned_zeros,
    padded,
)


class NextCard(NamedTuple):
    """The public card that opens a street."""

    cards: Indices
    """[board of the street before][branch]. Boards are numbered in this order."""
    chance: float
    """The probability of each branch that neither hand blocks."""


@dataclass(frozen=True, slots=True)
class Hands:
    """One player's hands."""

    cards: Indices
    """[hand][2]. Hands that share a card never meet."""
    ranks: NDArray[np.uint32]
    """[board of the last street][hand]. A higher rank wins."""
    equity: Floats | None = None
    """[hand][opponent's hand]: stakes won at the first deal, on top of the play that follows."""


def unblocked(cards: Indices, deals: Sequence[NextCard]) -> list[NDArray[np.bool_]]:
    """For each street, [board][hand]: whether the board leaves both of the hand's cards."""
    live = [np.ones((1, len(cards)), np.bool_)]
    for deal in deals:
        dealt = deal.cards[:, :, None]
        left = live[-1][:, None, :] & (dealt != cards[:, 0]) & (dealt != cards[:, 1])
        live.append(left.reshape(deal.cards.size, len(cards)))
    return live


class Seating:
    """One player's hands on each board of a street: weakest first, and blocked ones left off."""

    def __init__(self, live: NDArray[np.bool_], ranks: NDArray[np.uint32] | None) -> None:
        keys = ~live if ranks is None else np.where(live, ranks, np.iinfo(np.uint32).max)
        self.order = np.argsort(keys, axis=1, kind="stable").astype(np.int16)
        """[board][place]: the hand there."""
        self.counts = live.sum(axis=1, dtype=np.int32)
        self.places = np.full((len(live), live.shape[1] + 1), -1, np.int16)
        """[board][hand]: its place. An extra column gives hand -1 the place -1."""
        self.places[np.arange(len(live))[:, None], self.order] = np.arange(live.shape[1])

    def hands_on(self, board: int) -> NDArray[np.int16]:
        return self.order[board, : self.counts[board]]


def seat(hands: Hands, deals: Sequence[NextCard]) -> list[Seating]:
    if not (
        0 < len(hands.cards) <= MAX_HANDS and 0 <= hands.cards.min() <= hands.cards.max() < CARDS
    ):
        raise ValueError(f"a player has 1 to {MAX_HANDS} hands, of cards below {CARDS}")
    live = unblocked(hands.cards, deals)
    return [Seating(street, hands.ranks if street is live[-1] else None) for street in live]


class Side:
    """One player's records on every street, with room for `table_rows` actions on each."""

    def __init__(
        self,
        hands: Hands,
        seatings: Sequence[Seating],
        opponent: tuple[Hands, Sequence[Seating]],
        table_rows: Sequence[int],
    ) -> None:
        self.hands, self.seatings = hands, seatings
        self.record = SideRecord()
        self._arrays: list[tuple[NDArray[Any], ...]] = []
        twins = twins_of(hands.cards, opponent[0].cards)
        for street, (seating, rows) in enumerate(zip(seatings, table_rows, strict=True)):
            records = self._hand_records(street, twins, opponent[1][street])
            lengths = padded(seating.counts.astype(np.int64)) * rows
            ends = np.cumsum(lengths)
            regrets, sums = aligned_zeros(ends[-1]), aligned_zeros(ends[-1])
            self._arrays.append((records, seating.counts, ends - lengths, regrets, sums))
            addresses = (array.ctypes.data for array in self._arrays[-1])
            self.record.streets[street] = LayerRecord(*addresses, len(hands.cards))
        if hands.equity is not None:
            own, other = seatings[0].order[0], opponent[1][0].order[0]
            self._equity = np.zeros((padded(len(own)), len(other)), np.float32)
            self._equity[: len(own)] = hands.equity[own][:, other]
            self.record.equity = self._equity.ctypes.data

    def _hand_records(self, street: int, twins: Indices, opponent: Seating) -> NDArray[Any]:
        order = self.seatings[street].order
        boards = np.arange(len(order))[:, None]
        records = np.zeros(order.shape, HAND)
        records["cards"] = self.hands.cards.astype(np.uint8)[order]
        records["twin"] = opponent.places[boards, twins[order]]
        if street == len(self.seatings) - 1:
            records["rank"] = self.hands.ranks[boards, order]
        if street:
            before = self.seatings[street - 1].places
            records["parent"] = before[boards // (len(order) // len(before)), order]
        return records

    def average(self, street: int, board: int, table_row: int, actions: int) -> Doubles:
        """[action][hand]: the average strategy at a decision, and 0 for a blocked hand."""
        _, _, starts, _, sums = self._arrays[street]
        hands = self.seatings[street].hands_on(board)
        frequencies = np.zeros((actions, len(self.hands.cards)))
        frequencies[:, hands] = 1
        if actions > 1:
            width = padded(len(hands))
            table = sums[starts[board] + table_row * width :][: actions * width]
            rows = table.reshape(-1, actions, LANES).swapaxes(0, 1).reshape(actions, width)
            shares = rows[:, : len(hands)].astype(np.float64) + 1e-18
            frequencies[:, hands] = shares / shares.sum(axis=0)
        return frequencies


def twins_of(cards: Indices, others: Indices) -> Indices:
    """For each hand, the one of `others` with the same two cards, or -1."""
    by_cards = np.full((CARDS, CARDS), -1)
    by_cards[others[:, 0], others[:, 1]] = by_cards[others[:, 1], others[:, 0]] = range(len(others))
    return by_cards[cards[:, 0], cards[:, 1]]


def meeting(cards: Indices, others: Indices, weights: Doubles) -> Doubles:
    """For each hand, the weight of the other player's hands that share no card with it.

    A remainder that would drown in the sweeps' single precision counts as none.
    """
    by_card = np.bincount(others.ravel(), weights.repeat(2), CARDS)
    twin = np.append(weights, 0)[twins_of(cards, others)]
    met: Doubles = weights.sum() - by_card[cards[:, 0]] - by_card[cards[:, 1]] + twin
    return np.where(met > 1e-6 * weights.sum(), met, 0)
