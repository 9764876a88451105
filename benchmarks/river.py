"""Whether the bot should play the solver's river against strong or unknown opponents.

`python -m benchmarks.river [GAMES]`. Every heads-up river is played by the solver, in games that
are each the first of a series, and against the opponents who are hardest to beat.
"""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from arena.bots import Terms
from arena.comparison import compare
from arena.fields import load_field
from arena.series import Match
from arena.workers import local_workers, usable_cores
from benchmarks.measure import report
from benchmarks.strength import FELTED, SEED, interval
from holdem.betting import Betting
from holdem.cards import combo_index
from holdem.hand import Kind, Street
from holdem.player import Turn
from holdem.ranking import Ranking
from holdem.rules import Move, Rules
from strategy.opponents.belief import Belief
from strategy.opponents.reading import Story
from strategy.opponents.rivals import Rivals
from strategy.ranges import Range
from strategy.search.planner import Planner
from strategy.solver import CALL, CHECK, FOLD, Action, Sizing, Spot, solve

SIZING = Sizing.parse("33%,75%,150%", "100%", max_raises=1)
TARGET, ITERATIONS = 2, 60


class Forgetful(Planner):
    """Meets its opponents anew in every game."""

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self.rivals = Rivals(self.model, self.config)
        super().start_game(rules, names, seat)


class RiverSolver(Forgetful):
    def decide(self, turn: Turn) -> Move:
        hand, hero = turn.hand, turn.seat
        earlier = tuple(each for each in hand.actions if each.street < Street.RIVER)
        before = replace(hand, actions=earlier)
        start = Betting.after(before, hero)
        seats = sorted(start.live_seats, key=lambda seat: (seat - hand.button - 1) % start.seats)
        stack = min(start.stack[seat] for seat in seats)
        if start.street != Street.RIVER or len(seats) != 2 or not stack:
            return super().decide(turn)

        held, ranges = combo_index(*hand.seats[hero].hole), []
        for seat in seats:
            belief = self.rivals.beliefs.get(seat) or Belief.about("", self.model)
            story = Story(before, self.config.likelihood_floor, self.rivals.game)
            weights = story.range_of(self.model.network, seat, belief.sample())
            weights = np.where(weights > 0.02 * weights.max(), weights / weights.max(), 0)
            weights[held] = max(weights[held], 0.05 * (seat == hero))
            ranges.append(Range(weights))
        line = _line(turn, len(earlier), stack)
        spot = Spot(hand.board, start.pot, stack, ranges[0], ranges[1], (SIZING,), line)
        spot = replace(spot, min_bet=hand.big_blind, ranking=Ranking.TESTER)
        actions, odds = solve(spot, TARGET, max_iterations=ITERATIONS).strategy(line)
        (action,) = random.Random(hash((hand.board, len(line)))).choices(
            actions, odds[held].tolist()
        )
        kind = Kind.RAISE if action.is_wager else Kind.FOLD if action == FOLD else Kind.CALL
        return turn.offer.nearest(Move(kind, action.amount))


def _line(turn: Turn, first: int, stack: int) -> tuple[Action, ...]:
    line: list[Action] = []
    for each in turn.hand.actions[first:]:
        if each.kind is not Kind.RAISE:
            line.append(CALL if each.paid else CHECK)
        elif each.amount >= stack:
            line.append(Action("allin", stack))
        else:
            line.append(Action("raise" if line and line[-1].is_wager else "bet", each.amount))
    return tuple(line)


@dataclass(frozen=True)
class Player:
    name: str
    kind: type[Planner]

    def enter(self, terms: Terms) -> Planner:
        return self.kind(None, terms.think, terms.seed)


def main(games: str = "100") -> None:
    solver, searcher = Player("solver", RiverSolver), Player(FELTED.name, Forgetful)
    with local_workers(usable_cores()) as workers:
        for field in ("final", "trapper"):
            match = Match(solver, load_field(field), seed=SEED + 1, anonymous=True)
            found = compare(match, searcher, int(games), stop_early=False, workers=workers)
            gain = interval(found.difference().corrected, found.games)
            mishaps = found.first.swallowed().total()
            verdict = f"chips: {found.verdict()}, with {mishaps} swallowed exceptions"
            report(f"Solver's river minus the search's, against {field}", gain, verdict)


if __name__ == "__main__":
    main(*sys.argv[1:])
