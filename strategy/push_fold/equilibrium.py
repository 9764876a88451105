"""The push-or-fold equilibrium: the preflop game with no other actions, and its whole tree."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from holdem.errors import UsageError
from holdem.system.arrays import Doubles
from strategy import preflop
from strategy.betting_round.solution import QUICK, solve_tree
from strategy.betting_round.table import RoundBetting
from strategy.betting_round.tree import GrowingTree, Growth
from strategy.preflop import CALL, FOLD, Menu, Prizes, Solution, Table, solve_preflop
from strategy.ranges import Range
from strategy.strength.all_in import CLASS_SIZES

TARGET = 0.0002
MOST_ITERATIONS = 3000
SHOVES = Menu(push_fold_stack=math.inf)
WHOLE_TREE = Growth(least_stake=0, most_nodes=2**12)


@dataclass(frozen=True, eq=False)
class Decision:
    """The arrays follow `CLASS_NAMES`. EVs are in big blinds, from before the blinds and antes."""

    frequencies: Doubles
    """How often each class goes all-in."""
    evs: Doubles
    """What going all-in earns with each class."""
    fold_ev: float

    @classmethod
    def of(cls, decision: preflop.Decision) -> Self:
        fold_ev = float(decision.weights @ (decision.evs - decision.gains)[:, -1])
        return cls(decision.frequencies[:, -1], decision.evs[:, -1], round(fold_ev, 6))

    @property
    def range(self) -> Range:
        return Range.of_classes(self.frequencies)

    @property
    def share(self) -> float:
        """Of all hands."""
        return float(self.frequencies @ CLASS_SIZES / CLASS_SIZES.sum())


@dataclass(frozen=True, eq=False)
class Equilibrium:
    solution: Solution

    @property
    def table(self) -> Table:
        return self.solution.tree.nodes[0].betting.table

    @property
    def iterations(self) -> int:
        return self.solution.iterations

    @property
    def values(self) -> tuple[float, ...]:
        """What each seat makes, in big blinds a hand."""
        return self.solution.values

    @property
    def exploitability(self) -> float:
        """The most that any one seat gains by a best response, in big blinds a hand."""
        return self.solution.exploitability

    @cached_property
    def decisions(self) -> Mapping[tuple[int, tuple[int, ...]], Decision]:
        """Of each seat that has a choice, by that seat and the earlier ones that are all-in."""
        found = {}
        for _, decision in self.solution.decisions(most_entered=len(self.values)):
            seat, live = decision.betting.seat, decision.betting.live
            found[seat, live[: live.index(seat)]] = Decision.of(decision)
        return found

    def decision(self, seat: int, all_in: Iterable[int] = ()) -> Decision:
        """The play of `seat` once the seats `all_in` are all-in and the others have folded."""
        earlier = tuple(sorted(all_in))
        if (seat, earlier) in self.decisions:
            return self.decisions[seat, earlier]
        line, betting = [], self.table.start()
        while betting.waiting and betting.seat < seat:
            line.append(SHOVES.actions(betting)[-1] if betting.seat in earlier else FOLD)
            betting = betting.after(line[-1])
        found = self.solution.find(line)
        is_contested = seat in betting.live and len(betting.live) > 1
        if not (found and is_contested and betting.live[: betting.live.index(seat)] == earlier):
            raise UsageError(
                f"seat {seat} has no decision after all-ins from {list(earlier)}: those must be "
                "earlier seats, and at least one for the big blind"
            )
        return self._without_a_choice(seat, betting, found[1])

    def _without_a_choice(self, seat: int, betting: RoundBetting, ranges: Doubles) -> Decision:
        """A seat whose blind has put in all that it can lose stays in with every hand."""
        tree = GrowingTree(betting._replace(waiting=(seat, *betting.waiting)), SHOVES, (CALL,))
        return Decision.of(solve_tree(tree, ranges, self.solution.classes, QUICK).decision())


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
    table = Table.of(
        stacks, ante=ante, big_blind_ante=big_blind_ante, small_blind=small_blind, prizes=prizes
    )
    return _solve(table, target)


@lru_cache(maxsize=16)
def _solve(table: Table, target: float) -> Equilibrium:
    return Equilibrium(
        solve_preflop(
            table, SHOVES, target=target, most_iterations=MOST_ITERATIONS, growth=WHOLE_TREE
        )
    )
