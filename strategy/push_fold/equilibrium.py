"""Solving the game of game.py by predictive regret matching (Farina, Kroer and Sandholm).

Nobody acts twice, so a best response picks the better action at each node with each class.
Exploitability is the most that any one seat gains by it, in big blinds a hand.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from holdem.errors import UsageError
from holdem.system.arrays import Doubles, Floats
from strategy.preflop import FOLD, Menu, Prizes, Table, solve_preflop
from strategy.push_fold.game import DEALT, MOST_ALL_IN, Game, Node
from strategy.ranges import Range

TARGET = 0.0002
MOST_ITERATIONS = 3000
_CHECK_EVERY = 20
# An average keeps a trace of the first iterations. Frequencies this close to 0 or 1 are rounded.
_TRACE = 0.01


@dataclass(frozen=True, eq=False)
class Decision:
    """The arrays follow `CLASS_NAMES`. EVs are in big blinds, from before the blinds and antes."""

    frequencies: Doubles
    """How often each class goes all-in."""
    evs: Doubles
    """What going all-in earns with each class."""
    fold_ev: float

    @property
    def range(self) -> Range:
        return Range.of_classes(self.frequencies)

    @property
    def share(self) -> float:
        """Of all hands."""
        return float(self.frequencies @ DEALT)


@dataclass(frozen=True, eq=False)
class Equilibrium:
    decisions: Mapping[Node, Decision]
    values: tuple[float, ...]
    """What each seat makes, in big blinds a hand."""
    exploitability: float
    iterations: int

    def decision(self, seat: int, all_in: Iterable[int] = ()) -> Decision:
        """The play of `seat` once the seats `all_in` are all-in and the others have folded."""
        node = Node(seat, tuple(sorted(all_in)))
        if node not in self.decisions:
            raise UsageError(
                f"seat {seat} has no decision after all-ins from {list(node.all_in)}: those are "
                f"at most {MOST_ALL_IN - 1} earlier seats, and at least one for the big blind"
            )
        return self.decisions[node]


def solve_push_fold(
    stacks: Sequence[float],
    *,
    ante: float = 0.0,
    big_blind_ante: float = 0.0,
    small_blind: float = 0.5,
    prizes: Prizes | None = None,
    target: float = TARGET,
) -> Equilibrium:
    """Solve until the exploitability is at most `target`. Recent answers are remembered.

    `stacks` are in big blinds before posting, in the order of play: the blinds come last.

    >>> solved = solve_push_fold([10, 10], target=1e-6)
    >>> round(solved.decision(0).share, 2), round(solved.decision(1, all_in=[0]).share, 2)
    (0.58, 0.37)
    """
    if not target > 0:
        raise UsageError(f"the exploitability to reach must be above 0, not {target}")
    if big_blind_ante or (prizes and prizes.counts_money):
        table = Table.of(
            stacks, ante=ante, big_blind_ante=big_blind_ante, small_blind=small_blind, prizes=prizes
        )
        return _by_the_preflop_solver(table, max(target, TARGET))
    return _solve(tuple(stacks), ante, small_blind, target)


@lru_cache(maxsize=8)
def _by_the_preflop_solver(table: Table, target: float) -> Equilibrium:
    """It counts money, but its three-way equities are a little rougher."""
    solved, decisions = solve_preflop(table, Menu(push_fold_stack=math.inf), target=target), {}
    for _, each in solved.decisions():
        node = Node(each.betting.seat, tuple(sorted(each.betting.entered)))
        folds = each.frequencies[:, 0] * (each.actions[0] == FOLD)
        fold_ev = float(each.weights @ (each.evs - each.gains)[:, -1])
        decisions[node] = Decision(1 - folds, fold_ev + each.gains[:, -1], fold_ev)
    return Equilibrium(decisions, solved.values, solved.exploitability, solved.iterations)


@lru_cache(maxsize=64)
def _solve(
    stacks: tuple[float, ...], ante: float, small_blind: float, target: float
) -> Equilibrium:
    game = Game(stacks, ante, small_blind)
    # A seat that its blind has put all-in has no choice.
    forced = np.array([game.posted[seat] >= stacks[seat] for seat, _ in game.nodes])
    profile = np.full((len(game.nodes), len(DEALT)), 0.5, np.float32)
    average, regrets = profile.copy(), np.zeros((2, *profile.shape), np.float32)
    for iteration in range(1, MOST_ITERATIONS + 1):
        gains = game.gains(profile)
        latest = np.array([(1 - profile) * gains, -profile * gains])
        regrets = np.maximum(regrets + latest, 0)
        shove, fold = np.maximum(regrets + latest, 0) + np.float32(1e-20)
        profile = shove / (shove + fold)
        profile[forced] = 1
        average += (profile - average) * (4 / (iteration + 3))
        if iteration % _CHECK_EVERY == 0:
            pure = np.rint(average)
            cleaned = np.where(np.abs(average - pure) < _TRACE, pure, average)
            found = _assess(game, cleaned, iteration)
            if found.exploitability <= target:
                break
    return found


def _assess(game: Game, profile: Floats, iterations: int) -> Equilibrium:
    seats = [node.seat for node in game.nodes]
    gains, met = game.gains(profile).astype(np.float64), game.reach(profile) * DEALT
    earned = np.bincount(seats, (met * gains * profile).sum(axis=1))
    best = np.bincount(seats, (met * np.maximum(gains, 0)).sum(axis=1))
    values = earned - game.posted
    walks, pot = game.walk(profile)
    values[-1] += walks @ DEALT * pot

    frequencies, evs = profile.astype(np.float64), gains - game.posted[seats, None]
    frequencies.flags.writeable = evs.flags.writeable = False
    decisions = {
        node: Decision(frequencies[row], evs[row], 0 - float(game.posted[node.seat]))
        for row, node in enumerate(game.nodes)
    }
    return Equilibrium(decisions, tuple(values.tolist()), float((best - earned).max()), iterations)
