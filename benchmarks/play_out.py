"""What a move really earns against a solution's own play, found by dealing it out.

Nothing here is valued as the solver values it. The cards are dealt from one deck, the betting and
the pots are the real table's, and prizes and bounties have plain rules of their own. The solution
gives only the ranges and each player's mix. Where its tree has not grown, it is solved on from
there, so nobody is ever made to fold. The later streets are checked down.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.references.rounds import Round
from coach.situation import Situation
from holdem.betting import NOBODY, Betting
from holdem.hand import Kind
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.betting_round.solution import Solution, SolveEffort
from strategy.betting_round.tree import Growth, RoundNode
from strategy.equity.matchup import Matchup
from strategy.equity.sampling import BLOCK, Sampler
from strategy.ranges import Range

Deals = NDArray[np.intp]
ONWARD = SolveEffort(0.01, 32, 32, 0, 0, Growth(0.1, 400), 0)


class Outcomes(NamedTuple):
    """For each deal. Amounts are in big blinds."""

    gains: Doubles
    pots: Doubles
    is_unfinished: NDArray[np.bool_]
    """Whether the hand went on to the next street with nobody all-in."""


class Point(NamedTuple):
    """One moment of the hand, at the real table and in the solution."""

    betting: Betting
    solution: Solution
    node: RoundNode
    ranges: Doubles


class PlayOut:
    """The same deals for every move of one decision."""

    def __init__(
        self, situation: Situation, rules: Round, solution: Solution, deals: int, seed: int
    ) -> None:
        self._situation, self._round, self._solution = situation, rules, solution
        hand, hero = situation.hand, situation.seat
        dealt = [hero, *situation.opponents]
        held = solution.root_ranges
        ranges = [rules.range_of(seat, held[rules.order.index(seat)]) for seat in dealt[1:]]
        players = [Range.of_hole(situation.hole), *ranges]
        sampler = Sampler(Matchup(players, hand.board, ranking=situation.ranking), seed)
        combos, ranks, self._weights = sampler.showdowns(deals)
        self._classes, self._ranks = np.zeros((2, len(hand.seats), len(self._weights)), np.intp)
        self._classes[dealt], self._ranks[dealt] = rules.classes[combos], ranks
        self._dice = np.random.default_rng(seed)

    def results(self, move: Move) -> Outcomes:
        """Of one of the options, or of a fold."""
        count, solution = len(self._weights), self._solution
        results = Outcomes(np.zeros(count), np.zeros(count), np.zeros(count, bool))
        root = solution.tree.nodes[0]
        start = Point(self._situation.betting, solution, root, solution.root_ranges)
        moves = [self._move(start, place) for place in range(len(root.actions))]
        if move.kind is Kind.FOLD and (move not in moves or not self._has_payouts):
            self._show_down(self._played(start, move), np.arange(count), results)
        else:
            self._play_on(self._after(start, moves.index(move)), np.arange(count), results)
        return results

    def mean(self, figures: Doubles | NDArray[np.bool_]) -> float:
        return float(self._weights @ figures)

    def error(self, figures: Doubles) -> float:
        """One standard error of the mean. Only the sampler's blocks are independent."""
        blocks = (self._weights * (figures - self.mean(figures))).reshape(-1, BLOCK).sum(axis=1)
        return float(np.sqrt(blocks @ blocks * len(blocks) / (len(blocks) - 1)))

    @property
    def _has_payouts(self) -> bool:
        return bool(self._situation.stakes.prizes.payouts)

    def _play_on(self, point: Point, deals: Deals, results: Outcomes) -> None:
        betting, hero = point.betting, self._situation.seat
        is_out = hero not in betting.live_seats and not self._has_payouts
        if betting.to_act == NOBODY or betting.street != self._situation.street or is_out:
            return self._show_down(point, deals, results)
        waiting = [self._round.order[seat] for seat in point.node.betting.waiting]
        if waiting[:1] != [betting.to_act]:
            # The real table also asks a player who has no chips, or nobody left to bet against.
            assert not betting.stack[betting.to_act] or not waiting
            stays = betting.offer.nearest(Move(Kind.CALL))
            return self._play_on(self._played(point, stays), deals, results)
        if point.node.is_stub:
            onward = point.solution.onward(point.node, point.ranges, ONWARD)
            point = point._replace(solution=onward, node=onward.tree.nodes[0])
        decision = point.solution.decision_at(point.node, point.ranges)
        classes = self._classes[betting.to_act, deals]
        if betting.to_act == hero:
            chosen = decision.evs[classes].argmax(axis=1)
        else:
            reached = decision.frequencies[classes].cumsum(axis=1)[:, :-1]
            chosen = (self._dice.random((len(deals), 1)) >= reached).sum(axis=1)
        for place in np.unique(chosen).tolist():
            self._play_on(self._after(point, place), deals[chosen == place], results)
        return None

    def _move(self, point: Point, place: int) -> Move:
        action = point.node.actions[place]
        if not action.is_wager:
            kind = Kind.FOLD if action.verb == "fold" else Kind.CALL
            return point.betting.offer.nearest(Move(kind))
        chips = self._round.chips(action, self._situation.hand.big_blind)
        return point.betting.offer.nearest(Move(Kind.RAISE, chips))

    def _played(self, point: Point, move: Move) -> Point:
        betting = point.betting.copy()
        betting.play(move)
        return point._replace(betting=betting)

    def _after(self, point: Point, place: int) -> Point:
        solution, node = point.solution, point.node
        ranges = solution.decision_at(node, point.ranges).ranges_after(place)
        moved = self._played(point, self._move(point, place))
        return moved._replace(node=solution.child(node, place), ranges=ranges)

    def _show_down(self, point: Point, deals: Deals, results: Outcomes) -> None:
        """The deals in which the hands come in the same order are settled once."""
        betting, hand = point.betting, self._situation.hand
        live = betting.live_seats
        ranks = self._ranks[live][:, deals]
        beaten = (ranks[:, None] > ranks).sum(axis=1)
        orders, which = np.unique(beaten, axis=1, return_inverse=True)
        gains = [
            self._gain(point, dict(zip(live, each, strict=True))) for each in orders.T.tolist()
        ]
        results.gains[deals] = np.array(gains)[which.ravel()]
        unmatched = np.diff(sorted(betting.put_in)[-2:]).item()
        results.pots[deals] = (betting.pot - unmatched) / hand.big_blind
        goes_on = len(live) > 1 and all(betting.stack[seat] for seat in live)
        results.is_unfinished[deals] = (
            goes_on and len(hand.board) < 5 and self._situation.seat in live
        )

    def _gain(self, point: Point, beaten: dict[int, int]) -> float:
        """What the player is worth after the hand, in big blinds."""
        situation, prizes = self._situation, self._situation.stakes.prizes
        hand, hero = situation.hand, situation.seat
        payouts = point.betting.settle([beaten.get(seat, 0) + 1 for seat in range(len(hand.seats))])
        stacks = [point.betting.stack[seat] + paid for seat, paid in enumerate(payouts)]
        before = [seat.stack for seat in hand.seats]
        gain = _worth(hero, before, stacks, prizes.payouts) / hand.big_blind
        put_in = point.betting.put_in
        for victim in (seat for seat in beaten if prizes.bounties and not stacks[seat]):
            last_pot = {seat: beaten[seat] for seat in beaten if put_in[seat] >= put_in[victim]}
            winners = [seat for seat in last_pot if last_pot[seat] == max(last_pot.values())]
            gain += prizes.bounties[victim] * winners.count(hero) / len(winners)
        return gain


def _worth(
    hero: int, before: Sequence[int], stacks: Sequence[int], payouts: Sequence[float]
) -> float:
    """In chips' worth: the money that is not yet sure, for each chip in play."""
    players = [seat for seat, stack in enumerate(before) if stack]
    prizes = [*payouts, *[0.0] * len(players)][: len(players)]
    prizes = [prize - prizes[-1] for prize in prizes]
    if not any(prizes):
        return stacks[hero]
    left = frozenset(seat for seat in players if stacks[seat])
    if hero not in left:
        busted = [seat for seat in players if seat not in left]
        first = len(left) + sum(before[seat] > before[hero] for seat in busted)
        level = sum(before[seat] == before[hero] for seat in busted)
        return sum(prizes[first : first + level]) / level * sum(before) / sum(prizes)

    @cache
    def money(unplaced: frozenset[int]) -> float:
        place, chips = len(left) - len(unplaced), sum(stacks[seat] for seat in unplaced)
        if not prizes[place]:
            return 0
        others = (stacks[seat] * money(unplaced - {seat}) for seat in unplaced if seat != hero)
        return (stacks[hero] * prizes[place] + sum(others)) / chips

    return money(left) * sum(before) / sum(prizes)
