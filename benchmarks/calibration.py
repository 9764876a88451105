"""What the bot predicted beside what happened, by bet size, and its most expensive hands.

`python -m benchmarks.calibration [FIELD [GAMES [CONFIG]]]`
"""

import sys
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.bots import Terms
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from benchmarks.measure import Estimate
from holdem.cards import format_cards
from holdem.hand import Hand, Kind, Street
from holdem.player import Turn
from holdem.ranking import Ranking, rank, rank_combos
from holdem.rules import Move
from strategy.config import Config
from strategy.search.planner import Planner, Thought
from strategy.search.stakes import Stakes

SIZES = (0.38, 0.68, 1.35, 3)
SIZE_NAMES = ("small", "half pot", "pot", "overbet", "huge")
COSTLIEST = 12


class Forecast(NamedTuple):
    """What was expected at the decision that made `hand.actions[index]`."""

    place: int
    spot: str
    fold_rate: float | None
    river_equity: float | None
    value: float | None
    """In pots."""
    pot: int
    stack: int
    stakes: Stakes


@dataclass
class Log:
    """Pairs of (predicted, realised), by spot."""

    folds: defaultdict[str, list[tuple[float, float]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    equities: defaultdict[str, list[tuple[float, float]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    values: defaultdict[str, list[tuple[float, float]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    losses: list[tuple[int, str]] = field(default_factory=list)
    config: Config = field(default_factory=Config)
    name: str = "felted"

    def enter(self, terms: Terms) -> Planner:
        return Watched(self, terms)


class Watched(Planner):
    def __init__(self, log: Log, terms: Terms) -> None:
        super().__init__(log.config, terms.think, terms.seed)
        self._log, self._seat = log, 0
        self._forecasts: list[Forecast] = []

    def decide(self, turn: Turn) -> Move:
        thought, self._seat = self.think(turn), turn.seat
        betting, move = thought.rollouts.betting, thought.choice
        chosen = next(each for each in thought.values if each.move == move)
        if move.kind is Kind.RAISE:
            size = (move.amount - betting.top) / (betting.pot + betting.to_call)
            verb = "re-raise" if betting.raises[betting.street] else "bet"
        else:
            size, verb = betting.to_call / (betting.pot - betting.to_call), "call"
        if size and move.kind is not Kind.FOLD:
            street = "postflop" if betting.street else "preflop"
            spot = f"{street} {verb}, {bisect(SIZES, size)} {SIZE_NAMES[bisect(SIZES, size)]}"
            folds = chosen.fold_rate if verb != "call" and chosen.deals else None
            equity = _river_equity(thought) if verb == "call" else None
            pot = betting.pot + betting.to_call
            value = chosen.value / pot if chosen.deals else None
            self._forecasts.append(
                Forecast(
                    len(turn.hand.actions),
                    spot,
                    folds,
                    equity,
                    value,
                    pot,
                    betting.stack[turn.seat],
                    thought.stakes,
                )
            )
        return move

    def observe(self, hand: Hand) -> None:
        super().observe(hand)
        seat = self._seat
        for index, spot, fold_rate, equity, value, pot, stack, stakes in self._forecasts:
            if value is not None:
                self._log.values[spot].append((value, _gain(hand, seat, stack, stakes) / pot))
            if fold_rate is not None:
                answers = hand.actions[index + 1 :]
                won = hand.payouts[seat] == sum(hand.payouts) and not hand.seats[seat].shown_ranks
                at_once = won and all(each.kind is Kind.FOLD for each in answers)
                self._log.folds[spot].append((fold_rate, at_once))
            if equity is not None:
                share = min(hand.payouts[seat] / (2 * hand.contributions[seat]), 1)
                self._log.equities[spot].append((equity, share))
        if self._forecasts:
            self._log.losses.append(
                (hand.payouts[seat] - hand.contributions[seat], _tell(hand, seat))
            )
        self._forecasts = []


def _gain(hand: Hand, hero: int, stack: int, stakes: Stakes) -> float:
    """What the hand went on to bring from a stack of `stack`, on the scale of the search."""
    chips, whole = sum(seat.stack for seat in hand.seats), hand.seats[hero].stack
    of_a_chip = stakes.worth(whole, chips) - stakes.worth(whole - 1, chips)
    return (stakes.worth(hand.final_stacks[hero], chips) - stakes.worth(stack, chips)) / of_a_chip


def _river_equity(thought: Thought) -> float | None:
    """The share of the pot expected from a call that ends a heads-up hand."""
    hand, hero = thought.turn.hand, thought.turn.seat
    others = [seat for seat in thought.rollouts.betting.live_seats if seat != hero]
    if len(others) > 1 or len(hand.board) < 5:
        return None
    ours = rank(hand.seats[hero].hole + hand.board, Ranking.TESTER)
    theirs = rank_combos(hand.board, Ranking.TESTER).astype(np.int64)
    return float(thought.rollouts.range_of(others[0]) @ (np.sign(ours - theirs) + 1) / 2)


def _tell(hand: Hand, hero: int) -> str:
    words, street = [f"round {hand.id}, {format_cards(hand.seats[hero].hole)}:"], Street.PREFLOP
    for action in hand.actions:
        if action.street != street:
            street = action.street
            words.append(f"[{format_cards(hand.board_on(street))}]")
        if action.kind in (Kind.CALL, Kind.RAISE):
            verb = "r" if action.kind is Kind.RAISE else "c"
            words.append(f"{'HERO' if action.seat == hero else action.seat}:{verb}{action.amount}")
    shown = (seat.shown_ranks for place, seat in enumerate(hand.seats) if place != hero)
    ranks = ["".join("23456789TJQKA"[each] for each in pair) for pair in shown if pair]
    return " ".join([*words, "against", *ranks] if ranks else words)


def main(field_name: str = "final", games: str = "200", config: str = "") -> None:
    log = Log(config=Config.load(Path(config)) if config else Config())
    simulate(Match(log, load_field(field_name), seed=7001, anonymous=True), int(games))
    for title, spots in (
        ("All fold", log.folds),
        ("River equity", log.equities),
        ("Value in pots", log.values),
    ):
        print(f"{title + ', %':<32}{'cases':>7}{'predicted':>11}   realised")
        for spot, pairs in sorted(spots.items()):
            if len(pairs) >= 20:
                predicted, realised = 100 * np.transpose(pairs)
                figures = f"{len(pairs):>7,}{predicted.mean():>11.0f}   {Estimate.of(realised)}"
                print(f"  {spot:<30}{figures}")
    print("The most expensive hands")
    for chips, story in sorted(log.losses)[:COSTLIEST]:
        print(f"  {chips:,} {story}")


if __name__ == "__main__":
    main(*sys.argv[1:])
