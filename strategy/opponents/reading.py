"""Reading a hand: what a player's actions say about their cards, and about who they are."""

import ctypes
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting, pack_actions
from holdem.cards import CLASS_NAMES, COMBOS, Cards, card_set, combo_index
from holdem.errors import UsageError
from holdem.hand import Hand, Kind, Street
from holdem.system.native import FLOAT, INT, POINTER, Kernel
from strategy.opponents.network import (
    CHOICES,
    CONTEXTS,
    LANES,
    SITUATION_INPUTS,
    STYLE,
    Floats,
    Network,
)
from strategy.ranges import COMBO_CLASSES
from strategy.strength.holding import bucket_combos

Guesses = NDArray[Any]
"""Guesses at who a player is: a `type`, a `leaning` of its style, `offsets` to its logits."""

GUESS = np.dtype(
    [
        ("type", np.uint32),
        ("leaning", np.float32, STYLE),
        ("offsets", np.float32, (CONTEXTS, CHOICES)),
    ]
)
_FORECAST = np.dtype(
    [("context", np.int32), ("choice", np.int32), ("odds", np.float32, (CHOICES, LANES))]
)
MOST_MOVES_READ = 8

_CARDS = np.array(COMBOS)
_EVERY_CLASS = np.arange(len(CLASS_NAMES), dtype=np.int16)
_ANY_HAND = np.ones(len(COMBOS), np.float32)
_RANK_PAIRS = _CARDS[:, 0] // 4 * 13 + _CARDS[:, 1] // 4
_WITHOUT = np.array([np.all(card != _CARDS, axis=1) for card in range(52)])

_read_seat = Kernel("read_seat", None, POINTER, POINTER, INT, POINTER, POINTER, POINTER)
_weigh_guesses = Kernel(
    "weigh_guesses", None, POINTER, POINTER, INT, POINTER, INT, *[POINTER] * 4, INT, POINTER, INT
)


class Forecast(NamedTuple):
    """One action, and the odds that each guess gave each choice, as `[guess, choice]`."""

    context: int
    choice: int
    odds: Floats


class Weighed(NamedTuple):
    """What one seat's hand says of each guess."""

    likelihoods: Floats
    """Of all that the seat did and showed."""
    forecasts: list[Forecast]
    slopes: Floats
    """Of the log-likelihood in the leaning, for as many guesses as were asked for."""


class _Struct(ctypes.Structure):
    _fields_ = (
        *((name, POINTER) for name in ("start", "actions", "buckets")),
        *((name, INT) for name in ("action_count", "hands")),
        ("floor", FLOAT),
    )


def guesses_of(types: NDArray[np.integer] | list[int]) -> Guesses:
    """Uncorrected guesses."""
    guesses = np.zeros(len(types), GUESS)
    guesses["type"] = types
    return guesses


def check_guesses(network: Network, guesses: Guesses) -> None:
    if len(network.first) != SITUATION_INPUTS:
        raise UsageError("that network is not an action model")
    if guesses.dtype != GUESS or guesses["type"].max() >= len(network.styles):
        raise UsageError("these guesses do not belong to this model")


_buckets_on = lru_cache(maxsize=16)(bucket_combos)


class _View(NamedTuple):
    """The hands that a reading tells apart: C's `Story`, and how many combinations each has."""

    struct: _Struct
    possible: Floats


class Story:
    """A hand as the observer saw it, who knows the board and the cards in `hidden`.

    `floor` is the share of every likelihood that is spread evenly, so that no action can rule a
    hand or a type out. `game` holds the players' images from earlier hands.
    """

    def __init__(
        self, hand: Hand, floor: float, game: Betting | None = None, hidden: Cards = ()
    ) -> None:
        self.hand, self._floor, self._seen = hand, floor, [*hand.board, *hidden]
        self._start = (game.copy() if game else Betting()).start(hand)
        self._actions = pack_actions(hand.actions, len(hand.seats))

    @cached_property
    def _buckets(self) -> NDArray[np.int16]:
        last = max((action.street for action in self.hand.actions), default=Street.PREFLOP)
        return np.array([_buckets_on(self.hand.board_on(Street(n))) for n in range(last + 1)])

    @cached_property
    def _combos(self) -> _View:
        card_set(self._seen)
        return self._view(self._buckets, np.asarray(_WITHOUT[self._seen].all(axis=0), np.float32))

    @cached_property
    def _classes(self) -> _View:
        """Most players fold before the flop, which is read eight times faster by class."""
        counts = np.bincount(COMBO_CLASSES, self._combos.possible).astype(np.float32)
        return self._view(_EVERY_CLASS, counts)

    def _view(self, buckets: NDArray[np.int16], possible: Floats) -> _View:
        arrays = ctypes.addressof(self._start), self._actions.buffer_info()[0], buckets.ctypes.data
        return _View(_Struct(*arrays, len(self.hand.actions), len(possible), self._floor), possible)

    @property
    def address(self) -> int:
        """Its `Story *` in C."""
        return ctypes.addressof(self._combos.struct)

    @property
    def possible(self) -> Floats:
        """1 for each combination that the cards in view allow."""
        return self._combos.possible

    def range_of(self, network: Network, seat: int, guesses: Guesses) -> Floats:
        """Weights on `COMBOS` that sum to 1, given up to eight equally likely guesses."""
        check_guesses(network, guesses)
        lanes = np.resize(guesses, LANES)
        weights = np.repeat(self.possible[:, None], LANES, axis=1)
        _read_seat(network.address, self.address, seat, lanes.ctypes.data, weights.ctypes.data, 0)
        combos: Floats = weights.sum(axis=1) + np.float32(1e-35) * self.possible
        combos /= combos.sum()
        return combos

    def weigh(self, network: Network, seat: int, guesses: Guesses, slopes: int = 0) -> Weighed:
        """Judge the guesses by a seat's play, and find the slopes of the first `slopes` of them."""
        streets = self._streets_of_moves(seat)
        if len(ranks := self.hand.seats[seat].shown_ranks) == 2:
            shown = (max(ranks) * 13 + min(ranks) == _RANK_PAIRS).astype(np.float32)
            return _weigh(network, self._combos, shown, seat, len(streets), guesses, slopes)
        view = self._combos if any(streets) else self._classes
        return _weigh(network, view, _ANY_HAND, seat, len(streets), guesses, slopes)

    def forecast(self, network: Network, seat: int, guesses: Guesses) -> list[Forecast]:
        """The forecasts of somebody who can see the seat's hole cards."""
        held = np.zeros(len(COMBOS), np.float32)
        held[combo_index(*self.hand.seats[seat].hole)] = 1
        view, moves = self._combos._replace(possible=held), len(self._streets_of_moves(seat))
        return _weigh(network, view, held, seat, moves, guesses, 0).forecasts

    def _streets_of_moves(self, seat: int) -> list[Street]:
        own = [action for action in self.hand.actions if action.seat == seat]
        return [action.street for action in own if action.kind <= Kind.RAISE][:MOST_MOVES_READ]


def _weigh(
    network: Network,
    view: _View,
    shown: Floats,
    seat: int,
    moves: int,
    guesses: Guesses,
    wanted: int,
) -> Weighed:
    check_guesses(network, guesses)
    count, blocks = len(guesses), -(-len(guesses) // LANES)
    padded = guesses.tobytes().ljust(blocks * LANES * GUESS.itemsize, b"\0")
    evidence, forecasts = np.empty(blocks * LANES, np.float32), np.empty((blocks, moves), _FORECAST)
    sloped = -(-wanted // LANES)
    slopes = np.zeros((sloped * LANES, STYLE), np.float32)
    _weigh_guesses(
        *(network.address, ctypes.addressof(view.struct), seat, padded, blocks),
        *(view.possible.ctypes.data, shown.ctypes.data),
        *(evidence.ctypes.data, forecasts.ctypes.data, moves, slopes.ctypes.data, sloped),
    )
    odds = forecasts["odds"].transpose(1, 0, 3, 2).reshape(moves, len(evidence), CHOICES)
    made = forecasts["context"][0].tolist(), forecasts["choice"][0].tolist()
    by_move = list(map(Forecast, *made, odds[:, :count]))
    return Weighed(evidence[:count], by_move, slopes[: min(wanted, count)])
