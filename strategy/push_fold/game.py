"""The push-or-fold game: its decisions, its endings, and the worth of going all-in.

Seats are numbered in the order of play, so the blinds come last. Chips are in big blinds.
Once three players are all-in, the rest fold. A player's own cards change what each opponent may
hold; the opponents' cards are taken not to block each other.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.errors import UsageError
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.pots import Pot, open_pots
from holdem.system.arrays import Floats
from strategy.equity.matchup import MAX_PLAYERS
from strategy.strength.all_in import CLASS_SIZES, heads_up, three_way

MOST_ALL_IN = 3
LEAST_STACK, MOST_STACK = 0.001, 10_000
DEALT = (CLASS_SIZES / CLASS_SIZES.sum()).astype(np.float32)
_CHIPS_A_BLIND = 10**6

Seats = tuple[int, ...]


class Node(NamedTuple):
    """A decision. Every earlier seat that is not in `all_in` has folded."""

    seat: int
    all_in: Seats = ()


class Game:
    """A strategy profile is `[node, class]`: how often to go all-in.

    A line is one way for the hand to end, as seen by one of the players who went all-in.
    """

    def __init__(self, stacks: Sequence[float], ante: float, small_blind: float) -> None:
        _check(stacks, ante, small_blind)
        self.stacks = stacks
        blinds = [0.0] * (len(stacks) - 2) + [small_blind, 1.0]
        self.posted = np.minimum(np.add(blinds, ante), stacks)
        endings = [
            all_in
            for count in range(1, MOST_ALL_IN + 1)
            for all_in in combinations(range(len(stacks)), count)
            if all_in != (len(stacks) - 1,)
        ]
        self.nodes = [Node(all_in[-1], all_in[:-1]) for all_in in endings]
        self._rows = {ending: row for row, ending in enumerate(endings)}

        lines = [(all_in, seat) for all_in in endings for seat in all_in]
        self._sum_lines = np.zeros((len(endings), len(lines)), np.float32)
        # The nodes of a line's own player, and of up to two rivals.
        self._players = np.zeros((MOST_ALL_IN, len(lines)), np.intp)
        # The chips that a line wins outright, against its first rival, its second, and both.
        self._prizes = np.zeros((4, len(lines), 1), np.float32)
        pots = {all_in: self._pots(all_in) for all_in in endings}
        for line, (all_in, seat) in enumerate(lines):
            self._sum_lines[self._row(all_in, seat), line] = 1
            rivals = [rival for rival in all_in if rival != seat]
            self._players[: len(all_in), line] = [
                self._row(all_in, each) for each in (seat, *rivals)
            ]
            for pot in pots[all_in]:
                against = sum(
                    1 << place for place, rival in enumerate(rivals) if rival in pot.eligible
                )
                self._prizes[against, line] += (seat in pot.eligible) * pot.amount / _CHIPS_A_BLIND
            self._prizes[0, line] -= stacks[seat] - self.posted[seat]
        self._three_way = slice(sum(len(all_in) < 3 for all_in, _ in lines), None)
        self._after = self._paths(
            [(all_in, range(seat + 1, len(stacks))) for all_in, seat in lines]
        )
        self._before = self._paths([(all_in, range(seat)) for seat, all_in in self.nodes])
        self._walk = self._paths([((), range(len(stacks) - 1))])

        table, fit = heads_up(), three_way()
        meets = (table.deals / table.deals.sum(axis=1, keepdims=True)).astype(np.float32)
        self._meets, self._wins = meets.T, (meets * table.equities).T.astype(np.float32)
        self._scales = np.ascontiguousarray(fit.scales.T)
        self._factors = np.ascontiguousarray((fit.factors * meets[:, None]).transpose(1, 2, 0))

    def gains(self, profile: Floats) -> Floats:
        """What going all-in earns over folding, at each node."""
        profile = profile + np.float32(1e-9)  # so that a range which is never played has an equity
        chances = profile @ self._meets
        equities = profile @ self._wins / chances
        (_, first, second), (outright, *against, against_both) = self._players, self._prizes
        won = outright + against[0] * equities[first] + against[1] * equities[second]
        if len(self.stacks) > 2:
            won[self._three_way] += against_both[self._three_way] * self._thirds(profile, chances)
        gains: Floats = self._sum_lines @ (won * _likelihood(self._after, chances))
        return gains

    def reach(self, profile: Floats) -> Floats:
        """The chance that each node comes up, for a player who holds each class."""
        return _likelihood(self._before, profile @ self._meets)

    def walk(self, profile: Floats) -> tuple[Floats, float]:
        """The chance that all fold to the big blind, and the pot that this wins."""
        return _likelihood(self._walk, profile @ self._meets)[0], float(self.posted.sum())

    def _thirds(self, profile: Floats, chances: Floats) -> Floats:
        """The equities in the lines that end three ways."""
        own, first, second = self._players[:, self._three_way]
        terms = profile @ self._factors
        shares = np.zeros((len(own), len(DEALT)), np.float32)
        for term, scale in zip(terms, self._scales, strict=True):
            shares += term[first] * term[second] * scale
        shares /= chances[first] * chances[second]
        # Rivals who block each other do better than the fit expects, so scale each pot to 1.
        held = profile[own] * DEALT
        totals = ((shares * held).sum(axis=1) / held.sum(axis=1)).reshape(-1, 3).sum(axis=1)
        shares /= totals.repeat(3)[:, None]
        return shares

    def _row(self, all_in: Seats, seat: int) -> int:
        """The node at which `seat` acts, on the way to an ending."""
        return self._rows[(*(earlier for earlier in all_in if earlier < seat), seat)]

    def _paths(self, spans: Sequence[tuple[Seats, range]]) -> NDArray[np.intp]:
        """What a span of seats does in an ending, as rows of the table in `_likelihood`."""
        paths = np.full((len(self.stacks) - 1, len(spans)), 2 * len(self.nodes))
        for column, (all_in, seats) in enumerate(spans):
            steps = list(self._steps(all_in, seats))
            paths[: len(steps), column] = steps
        return paths

    def _steps(self, all_in: Seats, seats: range) -> Iterator[int]:
        for seat in seats:
            if len(all_in) < MOST_ALL_IN or seat <= all_in[-1]:
                yield self._row(all_in, seat) + len(self.nodes) * (seat not in all_in)

    def _pots(self, all_in: Seats) -> list[Pot]:
        seats = tuple(Seat("", round(stack * _CHIPS_A_BLIND)) for stack in self.stacks)
        actions = tuple(
            Action(place, Street.PREFLOP, Kind.RAISE, paid=seat.stack)
            if place in all_in
            else Action(place, Street.PREFLOP, Kind.FOLD, paid=round(posted * _CHIPS_A_BLIND))
            for place, (seat, posted) in enumerate(zip(seats, self.posted.tolist(), strict=True))
        )
        return open_pots(Hand("", "", seats, 0, _CHIPS_A_BLIND, actions))


def _likelihood(paths: NDArray[np.intp], chances: Floats) -> Floats:
    table = np.concatenate([chances, np.maximum(1 - chances, 0), np.ones_like(chances[:1])])
    likelihood: Floats = table[paths].prod(axis=0)
    return likelihood


def _check(stacks: Sequence[float], ante: float, small_blind: float) -> None:
    if not 2 <= len(stacks) <= MAX_PLAYERS:
        raise UsageError(f"push-or-fold needs 2 to {MAX_PLAYERS} players, not {len(stacks)}")
    for stack in stacks:
        if not LEAST_STACK <= stack <= MOST_STACK:
            raise UsageError(
                f"a stack is {LEAST_STACK} to {MOST_STACK:,} big blinds, not {stack:g}"
            )
    if not 0 <= ante <= MOST_STACK:
        raise UsageError(f"an ante is 0 to {MOST_STACK:,} big blinds, not {ante:g}")
    if not 0 <= small_blind <= 1:
        raise UsageError(f"a small blind is 0 to 1 big blinds, not {small_blind:g}")
