"""A player's habits as a few numbers, measured by asking the action model about set spots.

The rollout policy and the utility know an opponent only by these, so they work with any model.
"""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting
from holdem.cards import CLASS_OF_COMBO, parse_cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move
from holdem.system.arrays import Floats
from holdem.system.native import INT, POINTER, UINT64, Kernel
from strategy.opponents.network import BASIS, ROWS_A_HAND, SITUATION_INPUTS, Weights, hand_vectors
from strategy.strength.holding import board_set, load_strengths


class Spot(NamedTuple):
    """A spot, and the names of the traits measured there."""

    line: str
    """The moves from seat 3 on, until it is seat 4's turn. A number is a raise."""
    folds: str = ""
    raises: str = ""
    strength: str = ""
    """The mean equity of the hands that raise or, facing an all-in, that call."""


_LIMPED = "c c f f f f f f f"
SPOTS = (
    Spot("f", "folds_unraised", "opens", "opening_strength"),
    Spot("90", "folds_to_open", "three_bets", "three_bet_strength"),
    Spot("c c 135 f f f f f f f", "limp_folds"),
    Spot("300", "folds_to_big_open"),
    Spot("1500", "folds_to_shove", strength="shove_call_strength"),
    Spot("c 90 f f f f f f f 300", "folds_to_three_bet", "four_bets"),
    Spot(f"{_LIMPED} c", raises="bets", strength="betting_strength"),
    Spot(f"{_LIMPED} 30", "folds_to_small"),
    Spot(f"{_LIMPED} 60", "folds_to_half", "raises", "raising_strength"),
    Spot(f"{_LIMPED} 220", "folds_to_overbet"),
    Spot(f"{_LIMPED} 1470", "folds_to_flop_shove", strength="flop_shove_call_strength"),
    Spot(f"{_LIMPED} c 60 240", "bet_folds", "reraises"),
    Spot(f"{_LIMPED} 60 c 170", "folds_on_turn"),
    Spot(f"{_LIMPED} c c c c c", raises="bets_river", strength="river_betting_strength"),
    Spot(f"{_LIMPED} 60 c 170 c 450", "folds_on_river", "raises_river"),
)
TRAITS = tuple(name for spot in SPOTS for name in spot[1:] if name)
POLICY_INPUTS = SITUATION_INPUTS + 2 * len(TRAITS) + 24
"""The rollout policy sees the traits of the main opponent, and the mean of all."""
FAILED_TRAITS = np.array([("folds" in n) + 0.7 * ("strength" in n) for n in TRAITS], np.float32)
"""Those of a bot that the tester has failed, which folds everything."""
HERO, SUBJECT, ROUND = 3, 4, 20
BOARDS = ("Kd8h3c5sJd", "Th9h4s2c4d", "As7d6dQc9h", "Qs8c2s7hKc", "7c5h2dAhTs", "JcJh6s3d8c")
SAMPLES = 64

_SAMPLE = np.dtype([("vector", "f4", BASIS), ("weight", "f4"), ("strength", "f4")])

_encode_combos = Kernel("encode_combos", None, UINT64, POINTER, POINTER)
_measure = Kernel("measure_traits", None, POINTER, INT, POINTER)


class _Probe(ctypes.Structure):
    _fields_ = (("betting", Betting), ("samples", POINTER), ("count", INT), ("traits", INT * 3))


def encode_combos(board: tuple[int, ...]) -> tuple[NDArray[np.int32], Floats]:
    """Each combination's rows, as in inputs.h, and its strength, which is 0 where it is blocked."""
    load_strengths()
    count = len(CLASS_OF_COMBO)
    rows, strengths = np.empty((count, ROWS_A_HAND), np.int32), np.empty(count, np.float32)
    _encode_combos(board_set(board), rows.ctypes.data, strengths.ctypes.data)
    return rows, strengths


def _betting_after(line: str) -> Betting:
    blinds = (
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
        Action(2, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
    )
    betting = Betting(HERO).follow(Hand("", str(ROUND), (Seat("", 1500),) * 9, 0, 30, blinds))
    for word in line.split():
        kind = {"f": Kind.FOLD, "c": Kind.CALL}.get(word, Kind.RAISE)
        betting.play(betting.offer.nearest(Move(kind, int(word.strip("fc") or 0))))
    assert betting.to_act == SUBJECT, line
    betting.hero = max(betting.aggressor, HERO)
    return betting


def _samples(weights: Weights, street: Street) -> NDArray[Any]:
    """Hands that stand for all of them, closer together among the strongest."""
    boards = dict.fromkeys(parse_cards(board)[: street.board_size] for board in BOARDS)
    rows, strengths = map(np.concatenate, zip(*map(encode_combos, boards), strict=True))
    order = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths)]
    edges = np.linspace(0, 1, SAMPLES + 1) ** 1.6
    chosen = order[((edges[1:] + edges[:-1]) / 2 * len(order)).astype(int)]
    samples = np.empty(SAMPLES, _SAMPLE)
    samples["vector"] = hand_vectors(weights, rows[chosen])
    samples["weight"], samples["strength"] = np.diff(edges), strengths[chosen]
    return samples


class Probes:
    """The set spots, with the hands as one model sees them."""

    def __init__(self, weights: Weights) -> None:
        self._samples = [_samples(weights, street) for street in Street]
        self._probes = (_Probe * len(SPOTS))()
        for probe, (line, *names) in zip(self._probes, SPOTS, strict=True):
            probe.betting = betting = _betting_after(line)
            probe.samples, probe.count = self._samples[betting.street].ctypes.data, SAMPLES
            probe.traits = tuple(TRAITS.index(name) if name else -1 for name in names)

    def measure(self, read: int) -> None:
        """Fill in the traits of the `Read` at this address."""
        _measure(self._probes, len(SPOTS), read)
