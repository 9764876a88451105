"""A player's habits as a few numbers, measured by asking the action model about set spots.

Each is measured over the range with which the player reaches that spot. So the traits tell what a
second bet does to somebody who only called the first, which is what a plan needs to know. The
rollout policy and the utility can read them whichever model they come from.
"""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move
from holdem.system.native import INT, POINTER, Kernel
from strategy.opponents.network import SITUATION_INPUTS


class SetSpot(NamedTuple):
    """A spot, and the names of the traits measured there."""

    line: str
    """The moves from seat 3 on, until it is seat 4's turn. A number is a raise."""
    folds: str = ""
    raises: str = ""
    strength: str = ""
    """The mean tier of the hands that raise or, facing an all-in, that call, from 0 to 1."""


_FOLDED = "f f f f f f f"
_LIMPED, _RAISED = f"c c {_FOLDED}", f"90 c {_FOLDED}"
SET_SPOTS = (
    # Before the flop.
    SetSpot("f", "folds_unraised", "opens", "opening_strength"),
    SetSpot("60", "folds_to_least_open"),
    SetSpot("90", "folds_to_open", "three_bets", "three_bet_strength"),
    SetSpot("300", "folds_to_big_open"),
    SetSpot("1500", "folds_to_shove", strength="shove_call_strength"),
    SetSpot(f"c c 135 {_FOLDED}", "limp_folds"),
    SetSpot(f"c 90 {_FOLDED} 300", "folds_to_three_bet", "four_bets"),
    # On the flop.
    SetSpot(f"{_LIMPED} c", raises="bets", strength="betting_strength"),
    SetSpot(f"{_LIMPED} 30", "folds_to_small", "raises_small"),
    SetSpot(f"{_LIMPED} 60", "folds_to_half", "raises", "raising_strength"),
    SetSpot(f"{_LIMPED} 220", "folds_to_overbet"),
    SetSpot(f"{_LIMPED} 1470", "folds_to_flop_shove", strength="flop_shove_call_strength"),
    SetSpot(f"{_LIMPED} c 60 120", "bet_folds_to_least", "reraises_least"),
    SetSpot(f"{_LIMPED} c 60 240", "bet_folds", "reraises"),
    SetSpot(f"{_LIMPED} c 60 1470", "bet_folds_to_shove"),
    SetSpot(f"{_RAISED} 60", "folds_raised_pot_to_small", "raises_raised_pot"),
    SetSpot(f"{_RAISED} 220", "folds_raised_pot_to_pot"),
    # On the turn: after a checked flop, after calling a bet, and after betting.
    SetSpot(f"{_LIMPED} c c c", raises="bets_checked_turn"),
    SetSpot(f"{_LIMPED} c c 30", "folds_checked_turn_to_small"),
    SetSpot(f"{_LIMPED} c c 105", "folds_checked_turn_to_pot"),
    SetSpot(f"{_LIMPED} 30 c 45", "folds_to_second_small", "raises_second_small"),
    SetSpot(f"{_LIMPED} 30 c 160", "folds_to_pot_after_small"),
    SetSpot(f"{_LIMPED} 30 c 700", "folds_to_huge_after_small"),
    SetSpot(f"{_LIMPED} 60 c 170", "folds_on_turn"),
    SetSpot(f"{_RAISED} 60 c 330", "folds_raised_pot_on_turn"),
    SetSpot(f"{_LIMPED} c 60 c c", raises="bets_again"),
    SetSpot(f"{_LIMPED} c 60 c 220", "bet_folds_on_turn"),
    # On the river.
    SetSpot(f"{_LIMPED} c c c c c", raises="bets_river", strength="river_betting_strength"),
    SetSpot(f"{_LIMPED} 30 c 45 c 70", "folds_to_third_small"),
    SetSpot(f"{_LIMPED} 30 c 45 c 480", "folds_to_overbet_after_smalls"),
    SetSpot(f"{_LIMPED} 60 c 170 c 450", "folds_on_river", "raises_river"),
)
TRAITS = tuple(name for spot in SET_SPOTS for name in spot[1:] if name)
POLICY_INPUTS = SITUATION_INPUTS + 2 * len(TRAITS) + 69
"""strategy/search/policy.c lists them."""
FAILED_TRAITS = np.array(["folds" in name or "strength" in name for name in TRAITS], np.float32)
"""Those of a bot that the tester has failed, which folds everything."""
HERO, SUBJECT, ROUND = 3, 4, 20
NONE = -1

_measure = Kernel("measure_traits", None, POINTER, POINTER, INT, POINTER)


class _Probe(ctypes.Structure):
    _fields_ = (("betting", Betting), ("earlier", INT), ("has_raised", INT), ("traits", INT * 3))


def _subjects_turns(line: str) -> list[tuple[list[str], Betting]]:
    """The moves before each of the subject's turns in a line, and the betting there."""
    blinds = (
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
        Action(2, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
    )
    betting = Betting(HERO).follow(Hand("", str(ROUND), (Seat("", 1500),) * 9, 0, 30, blinds))
    words, turns = line.split(), []
    for played, word in enumerate(words, 1):
        kind = {"f": Kind.FOLD, "c": Kind.CALL}.get(word, Kind.RAISE)
        betting.play(betting.offer.nearest(Move(kind, int(word.strip("fc") or 0))))
        if betting.to_act == SUBJECT:
            turns.append((words[:played], turn := betting.copy()))
            turn.hero = turn.aggressor if turn.aggressor > SUBJECT else HERO
    assert betting.to_act == SUBJECT, line
    return turns


def _probes() -> list[_Probe]:
    """One for each of the subject's turns, which the lines share where they begin alike."""
    probes: dict[tuple[str, ...], _Probe] = {}
    for line, *names in SET_SPOTS:
        earlier, has_raised = NONE, False
        for before, betting in _subjects_turns(line):
            key = tuple(before)
            probe = probes.setdefault(key, _Probe(betting, earlier, has_raised, (NONE,) * 3))
            earlier = list(probes).index(key)
            has_raised = [*line.split(), "c"][len(before)] != "c"
        probe.traits = tuple(TRAITS.index(name) if name else NONE for name in names)
    return list(probes.values())


class Probes:
    """The set spots, with the tiers as one model sees them."""

    def __init__(self, tiers: NDArray[Any]) -> None:
        probes = _probes()
        self._tiers, self._probes = tiers, (_Probe * len(probes))(*probes)

    def measure(self, read: int) -> None:
        """Fill in the traits of the `Read` at this address."""
        _measure(self._tiers.ctypes.data, self._probes, len(self._probes), read)
