"""The solver, for streets that begin with two players.

Each street is solved from its start. The first solved street takes its ranges from the population
model, and each later one from the solution before it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.advice import Advice, Chart, Floats, Reference, Response, fold_chance, options_of
from coach.references import population
from coach.references.trees import CHEAP, Plan, Plans, stand_ins, thinned, with_line
from coach.situation import Situation
from coach.verdicts import MISTAKE_COST
from holdem.betting import Betting
from holdem.cards import Cards, combo_index
from holdem.hand import Hand, Kind, Street
from holdem.rules import Move
from strategy.ranges import Range
from strategy.solver import CALL, CHECK, Action, Decision, Solution, Spot

NOISE = 0.03
"""A frequency below this is a trace of the solver's early iterations, not part of its strategy."""
UNSETTLED = 0.03
"""So is an action that trails the best by this share of the pot, or by the cost of a MISTAKE."""
STRAY = 0.02
"""The weight of the population model's reading in a carried range, for lines the solver shuns."""


class Solved(NamedTuple):
    """One street, as far as it has been played."""

    solution: Solution
    seats: tuple[int, int]
    """OOP's and IP's."""
    line: tuple[Action, ...]
    ranges: tuple[Range, ...]
    """At the street's start, before thinning."""


class Solver:
    """Remembers its latest solutions, so use one for each hand. One thread at a time."""

    def __init__(self, plans: Plans = CHEAP) -> None:
        self._plans = plans
        self._solve = lru_cache(maxsize=8)(Plan.solve)

    def advise(self, situation: Situation, played: Move | None = None) -> Advice | None:
        """None unless the street began heads-up and the solver can follow its line."""
        solved = self._street(situation, situation.seat, played)
        if solved is None:
            return None
        solution, line = solved.solution, solved.line
        decision = solution.decision(line)
        villain = solution.ranges(line)[1 - decision.player]
        if not villain.without(situation.hole).combinations:
            return None
        moves = [_move(situation, action) for action in decision.actions]
        big_blind = situation.hand.big_blind
        responses = {
            move: _response(situation, villain, solution.strategy((*line, action))[1])
            for move, action in zip(moves, decision.actions, strict=True)
            if action.is_wager
        }
        frequencies, evs = settled(decision, big_blind), decision.evs / big_blind
        if played == Move(Kind.FOLD) and played not in moves:
            moves.insert(0, played)
            frequencies, evs = (np.insert(each, 0, 0, axis=1) for each in (frequencies, evs))
        weights = _weights_now(solved, decision.player)
        chart, own = Chart(weights, frequencies, evs), combo_index(*situation.hole)
        options = options_of(situation, moves, frequencies[own], evs[own])
        ranges = {situation.opponents[0]: villain}
        return Advice(
            situation, Reference.SOLVER, options, ranges, responses.__getitem__, lambda: chart
        )

    def reply(self, situation: Situation, hero: int, hero_hole: Cards) -> dict[Move, float] | None:
        """The mix of the hero's opponent, in the same solution by which the hero is graded."""
        seats = list(situation.hand.seats)
        seats[hero] = seats[hero]._replace(hole=hero_hole)
        seen = replace(situation, hand=replace(situation.hand, seats=tuple(seats)))
        solved = self._street(seen, hero, None)
        if solved is None:
            return None
        decision = solved.solution.decision(solved.line)
        shares = settled(decision, situation.hand.big_blind)[combo_index(*situation.hole)].tolist()
        moves = (_move(situation, action) for action in decision.actions)
        return dict(zip(moves, shares, strict=True))

    def _street(self, situation: Situation, hero: int, played: Move | None) -> Solved | None:
        """The situation's street, with the played move in the tree but not in the line."""
        hand = situation.hand if played is None else situation.after(played)
        solved = self._follow(situation, hand, hero, situation.street)
        made = len(situation.moves_so_far)
        if solved is None or len(solved.line) < made or _ends(solved.line[:made]):
            return None
        if solved.seats[made % 2] != situation.seat:
            return None
        return solved._replace(line=solved.line[:made])

    def _follow(self, situation: Situation, hand: Hand, hero: int, street: Street) -> Solved | None:
        earlier = tuple(action for action in hand.actions if action.street < street)
        start = replace(hand, actions=earlier, board=hand.board_on(street))
        betting = Betting.after(start)
        if street is Street.PREFLOP or len(betting.live_seats) != 2:
            return None
        actions = [action for action in hand.actions if action.street == street]
        first = actions[0].seat if actions else situation.seat
        seats = first, sum(betting.live_seats) - first
        stack = min(betting.stack[seat] for seat in seats)
        if not stack or any(each.seat != seats[n % 2] for n, each in enumerate(actions)):
            return None
        line = _line([Move(action.kind, action.amount) for action in actions], stack)
        ranges = self._carried(situation, start, hero, street, seats)
        plan, hole = self._plans[street], hand.seats[hero].hole
        oop, ip = (
            thinned(hands, start.board, plan.most_hands, hole if seat == hero else ())
            for seat, hands in zip(seats, ranges, strict=True)
        )
        rules = (), plan.runouts, hand.big_blind, situation.ranking
        spot = Spot(start.board, betting.pot, stack, oop, ip, plan.sizings, *rules)
        return Solved(self._solve(plan, with_line(spot, line)), seats, line, ranges)

    def _carried(
        self, situation: Situation, start: Hand, hero: int, street: Street, seats: tuple[int, int]
    ) -> tuple[Range, ...]:
        read = tuple(population.range_of(start, seat) for seat in seats)
        before = self._follow(situation, start, hero, Street(street - 1))
        if before is None or not before.line:
            return read
        played = (_weights_now(before, before.seats.index(seat)) for seat in seats)
        return tuple(
            Range(weights + STRAY * stray.weights).without(start.board)
            for weights, stray in zip(played, read, strict=True)
        )


def settled(decision: Decision, big_blind: int) -> Floats:
    """The frequencies without the solver's noise. A hand with none left takes its best action."""
    behind = decision.evs.max(axis=1, keepdims=True) - decision.evs
    sound = behind < min(UNSETTLED * (decision.pot + decision.to_call), MISTAKE_COST * big_blind)
    kept = decision.frequencies * (sound & (decision.frequencies >= NOISE))
    lost = np.flatnonzero(~kept.any(axis=1))
    kept[lost, decision.evs[lost].argmax(axis=1)] = 1
    return np.asarray(kept / kept.sum(axis=1, keepdims=True))


def _weights_now(solved: Solved, player: int) -> Floats:
    """A player's whole range, times each hand's chance of playing the line so far."""
    weights = solved.ranges[player].weights / solved.ranges[player].combinations
    spot = solved.solution.spot
    solved_as = stand_ins((spot.oop, spot.ip)[player], spot.board)
    for made in range(player, len(solved.line), 2):
        actions, frequencies = solved.solution.strategy(solved.line[:made])
        taken = solved.line[made]
        amounts = [action.amount for action in actions]
        column = amounts.index(taken.amount) if taken.is_wager else actions.index(taken)
        weights = weights * frequencies[solved_as, column]
    return weights


def _line(moves: list[Move], stack: int) -> tuple[Action, ...]:
    """A street's moves in the solver's words, up to a fold or the move that closes it."""
    line: list[Action] = []
    faced = 0
    for kind, amount in moves:
        if kind is Kind.FOLD or _ends(line):
            break
        total = min(amount, stack)
        if kind is Kind.RAISE and total > faced:
            line.append(Action("raise" if faced else "bet", total))
            faced = total
        else:
            line.append(CALL if faced else CHECK)
    return tuple(line)


def _ends(line: Sequence[Action]) -> bool:
    return len(line) > 1 and not line[-1].is_wager


def _move(situation: Situation, action: Action) -> Move:
    if action.is_wager:
        return situation.legal(Move(Kind.RAISE, action.amount))
    return situation.legal(Move(Kind.FOLD if action.verb == "fold" else Kind.CALL))


def _response(situation: Situation, villain: Range, answers: Floats) -> Response:
    continuing = Range((villain.weights * (1 - answers[:, 0])).clip(0))
    return Response(fold_chance(villain, continuing, situation), continuing)
