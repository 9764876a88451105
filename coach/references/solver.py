"""The solver, for streets that begin with two players.

Each street is solved from its start, and counts chips.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from coach.advice import Advice, Chart, Reference, heads_up_response, options_of, without_noise
from coach.references.trees import CHEAP, Plan, Plans, stand_ins, thinned, with_line
from coach.situation import Situation
from holdem.betting import Betting
from holdem.cards import combo_index
from holdem.hand import Hand, Kind, Street
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.ranges import Range
from strategy.solver import CALL, CHECK, Action, Decision, Solution, Spot
from strategy.solver.workspace import Mode

STRAY = 0.02
"""The share of a carried range that is taken to have played the street in just any way."""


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

    def advise(
        self, start: Situation, ranges: Mapping[int, Range], asked: Situation, played: Move | None
    ) -> Advice | None:
        """None unless the street began heads-up and the solver can follow its line.

        `start` is the street's start, as seen by the player whose hand must be in the sample.
        """
        hand = asked.hand if played is None else asked.after(played)
        solved, made = self._follow(start, ranges, hand, asked.seat), len(asked.moves_so_far)
        if solved is None or len(solved.line) < made or _ends(solved.line[:made]):
            return None
        solved = solved._replace(line=solved.line[:made])
        solution, line = solved.solution, solved.line
        decision, own = solution.decision_in_range(line, Mode.EXPLOIT), combo_index(*asked.hole)
        villain = solution.ranges(line)[1 - decision.player]
        if solved.seats[made % 2] != asked.seat or not villain.without(asked.hole).combinations:
            return None
        moves = [_move(asked, action) for action in decision.actions]
        rival, big_blind = asked.opponents[0], asked.hand.big_blind
        staying = {
            move: Range(
                (villain.weights * (1 - solution.strategy((*line, action))[1][:, 0])).clip(0)
            )
            for move, action in zip(moves, decision.actions, strict=True)
            if action.is_wager
        }
        is_free_fold = played == Move(Kind.FOLD) and played not in moves
        if is_free_fold:
            moves.insert(0, Move(Kind.FOLD))

        def chart_of(shown: Decision) -> Chart:
            grids = [settled(shown, big_blind), shown.evs / big_blind]
            if is_free_fold:
                grids = [np.insert(each, 0, 0, axis=1) for each in grids]
            return Chart(weights, *grids)

        @cache
        def whole_chart() -> Chart:
            return chart_of(solution.with_strangers(decision, line))

        weights = _weights_now(solved, decision.player)
        unsampled = _weights_now(solved, 1 - decision.player)
        _, frequencies, evs = chart_of(decision) if decision.weights[own] else whole_chart()
        return Advice(
            asked,
            Reference.SOLVER,
            options_of(asked, moves, frequencies[own], evs[own]),
            {rival: Range(unsampled / unsampled.max())},
            lambda move, hole: heads_up_response(villain, staying[move], hole),
            whole_chart,
        )

    def ranges_after(
        self, start: Situation, ranges: Mapping[int, Range], hand: Hand
    ) -> dict[int, Range] | None:
        """Both ranges once `hand` has played the street out, unless the solver cannot follow."""
        solved = self._follow(start, ranges, hand, start.seat)
        if solved is None:
            return None
        after = {}
        for player, (seat, before) in enumerate(zip(solved.seats, solved.ranges, strict=True)):
            played = _weights_now(solved, player)
            stray = STRAY * before.weights / before.combinations
            after[seat] = Range(played / (played.sum() or 1) + stray)
        return after

    def _follow(
        self, start: Situation, ranges: Mapping[int, Range], hand: Hand, to_act: int
    ) -> Solved | None:
        board, betting = start.hand.board, Betting.after(start.hand)
        street = Street(len(board) - 2)
        if len(betting.live_seats) != 2:
            return None
        actions = [action for action in hand.actions if action.street == street]
        first = actions[0].seat if actions else to_act
        seats = first, sum(betting.live_seats) - first
        stack = min(betting.stack[seat] for seat in seats)
        if not stack or any(each.seat != seats[n % 2] for n, each in enumerate(actions)):
            return None
        line = _line([Move(action.kind, action.amount) for action in actions], stack)
        plan = self._plans[street]
        oop, ip = (
            thinned(ranges[seat], board, plan.most_hands, start.hand.seats[seat].hole)
            for seat in seats
        )
        spot = Spot(
            board,
            betting.pot,
            stack,
            oop,
            ip,
            (plan.sizing,),
            min_bet=hand.big_blind,
            ranking=start.ranking,
        )
        solution = self._solve(plan, with_line(spot, line))
        return Solved(solution, seats, line, tuple(ranges[seat] for seat in seats))


def settled(decision: Decision, big_blind: int) -> Doubles:
    """The frequencies without the solver's noise."""
    pot = (decision.pot + decision.to_call) / big_blind
    return without_noise(decision.frequencies, decision.evs / big_blind, pot)


def _weights_now(solved: Solved, player: int) -> Doubles:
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
        return situation.legal(Move(Kind.RAISE, int(action.amount)))
    return situation.legal(Move(Kind.FOLD if action.verb == "fold" else Kind.CALL))
