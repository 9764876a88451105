"""Reading a hand: what a player's actions say about their cards, and about who they are."""

import ctypes
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting, pack_actions
from holdem.cards import COMBOS, Cards, combo_index
from holdem.errors import UsageError
from holdem.hand import Hand, Street
from holdem.native import FLOAT, INT, POINTER, Kernel
from strategy.holding import bucket_combos
from strategy.opponents.network import CHOICES, CONTEXTS, LANES, Floats, Network

Guesses = NDArray[Any]
"""Guesses at who a player is: each a `type`, with personal `offsets` to its logits."""

GUESS = np.dtype([("type", np.int32), ("offsets", np.float32, (CONTEXTS, CHOICES))])
_FORECAST = np.dtype(
    [("context", np.int32), ("choice", np.int32), ("odds", np.float32, (CHOICES, LANES))]
)
_CARDS = np.array(COMBOS)
_RANK_PAIRS = _CARDS[:, 0] // 4 * 13 + _CARDS[:, 1] // 4
_WITHOUT = np.array([np.all(card != _CARDS, axis=1) for card in range(52)])

_read_seat = Kernel("read_seat", None, POINTER, POINTER, INT, POINTER, POINTER, POINTER)
_weigh_guesses = Kernel(
    "weigh_guesses", None, POINTER, POINTER, INT, POINTER, INT, *[POINTER] * 4, INT
)


class Forecast(NamedTuple):
    """One action, and the odds that each guess gave each choice, as `[guess, choice]`."""

    context: int
    choice: int
    odds: Floats


class _Struct(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("start", "actions", "buckets")),
        ("action_count", INT),
        ("floor", FLOAT),
    )


def guesses_of(types: NDArray[np.integer] | list[int]) -> Guesses:
    """Uncorrected guesses."""
    guesses = np.zeros(len(types), GUESS)
    guesses["type"] = types
    return guesses


def check_guesses(network: Network, guesses: Guesses) -> None:
    types = guesses["type"]
    if guesses.dtype != GUESS or types.min() < 0 or types.max() >= len(network.styles):
        raise UsageError("these guesses do not belong to this model")


_buckets_on = lru_cache(maxsize=16)(bucket_combos)


class Story:
    """A hand as the observer saw it, who knows the board and the cards in `hidden`.

    `floor` is the share of every likelihood that is spread evenly, so that no action can rule a
    hand or a type out. `game` holds the players' images from earlier hands.
    """

    def __init__(
        self, hand: Hand, floor: float, game: Betting | None = None, hidden: Cards = ()
    ) -> None:
        self.hand = hand
        self._start = (game.copy() if game else Betting()).start(hand)
        self._actions = pack_actions(hand.actions, len(hand.seats))
        last = max((action.street for action in hand.actions), default=Street.PREFLOP)
        boards = (hand.board_on(Street(street)) for street in range(last + 1))
        self._buckets = np.array([_buckets_on(board) for board in boards])
        self._seen = [*hand.board, *hidden]
        actions, buckets = self._actions.buffer_info()[0], self._buckets.ctypes.data
        start = ctypes.addressof(self._start)
        self._struct = _Struct(start, actions, buckets, len(hand.actions), floor)
        self.address = ctypes.addressof(self._struct)
        self._possible: Floats | None = None

    @property
    def possible(self) -> Floats:
        """1 for each combination that the cards in view allow."""
        if self._possible is None:
            self._possible = np.all(_WITHOUT[self._seen], axis=0).astype(np.float32)
        return self._possible

    def range_of(self, network: Network, seat: int, guesses: Guesses) -> Floats:
        """Weights on `COMBOS` that sum to 1, given up to eight equally likely guesses."""
        check_guesses(network, guesses)
        lanes = np.resize(guesses, LANES)
        weights = np.repeat(self.possible[:, None], LANES, axis=1)
        _read_seat(network.address, self.address, seat, lanes.ctypes.data, weights.ctypes.data, 0)
        combos: Floats = weights.sum(axis=1) + np.float32(1e-35) * self.possible
        combos /= combos.sum()
        return combos

    def weigh(self, network: Network, seat: int, guesses: Guesses) -> tuple[Floats, list[Forecast]]:
        """Each guess's likelihood of all that the seat did and showed, and its forecasts."""
        return self._weigh(network, seat, guesses, self.possible, self._shown(seat))

    def forecast(self, network: Network, seat: int, guesses: Guesses) -> list[Forecast]:
        """The forecasts of somebody who can see the seat's hole cards."""
        held = np.zeros(len(COMBOS), np.float32)
        held[combo_index(*self.hand.seats[seat].hole)] = 1
        return self._weigh(network, seat, guesses, held, held)[1]

    def _weigh(
        self, network: Network, seat: int, guesses: Guesses, possible: Floats, shown: Floats
    ) -> tuple[Floats, list[Forecast]]:
        check_guesses(network, guesses)
        moves = sum(each.seat == seat and each.kind < 3 for each in self.hand.actions)
        blocks = -(-len(guesses) // LANES)
        padded = np.zeros(blocks * LANES, GUESS)
        padded[: len(guesses)] = guesses
        evidence = np.empty(len(padded), np.float32)
        forecasts = np.empty((blocks, moves), _FORECAST)
        _weigh_guesses(
            *(network.address, self.address, seat, padded.ctypes.data, blocks),
            *(possible.ctypes.data, shown.ctypes.data),
            *(evidence.ctypes.data, forecasts.ctypes.data, moves),
        )
        odds = forecasts["odds"].transpose(1, 0, 3, 2).reshape(moves, len(padded), CHOICES)
        moves_made = forecasts["context"][0].tolist(), forecasts["choice"][0].tolist()
        return evidence[: len(guesses)], list(map(Forecast, *moves_made, odds[:, : len(guesses)]))

    def _shown(self, seat: int) -> Floats:
        """1 for the combinations that fit the ranks that a showdown revealed."""
        ranks = self.hand.seats[seat].shown_ranks
        if len(ranks) != 2:
            return self.possible
        shown: Floats = (max(ranks) * 13 + min(ranks) == _RANK_PAIRS).astype(np.float32)
        return shown
