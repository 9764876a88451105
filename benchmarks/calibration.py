"""What the bot predicted beside what happened, by bet size, and its most expensive hands.

`python -m benchmarks.calibration [FIELD [GAMES [CONFIG]]]`. The intervals take decisions as
independent, so they are a little narrow.
"""

import sys
from bisect import bisect
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

from arena.bots import Terms
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from benchmarks.measure import Estimate
from benchmarks.strength import clean
from holdem.cards import RANKS, format_cards
from holdem.hand import Hand, Kind, Street
from holdem.player import Turn
from holdem.ranking import Ranking, rank, rank_combos
from holdem.rules import Move
from strategy.config import Config
from strategy.search.planner import Planner
from strategy.search.thought import Thought

SIZES = (0.38, 0.68, 1.35, 3)
SIZE_NAMES = ("small", "half pot", "pot", "overbet", "huge")
FOLDS, EQUITY, VALUE = "Everybody folds, %", "Equity of a river call, %", "Value, % of the pot"
FEWEST_CASES, COSTLIEST = 20, 20


class Log:
    """A bot for the arena, whose players write down their forecasts."""

    name = "felted"

    def __init__(self, config: Config) -> None:
        self.config = config
        self.pairs: defaultdict[tuple[str, int, str], list[tuple[float, float]]] = defaultdict(list)
        """(predicted, realised), by measure, size and kind of move."""
        self.results: list[tuple[int, str]] = []

    def enter(self, terms: Terms) -> Planner:
        return Watched(self, terms)

    def add(self, thought: Thought, equity: float | None, hand: Hand) -> None:
        betting, move, hero = thought.betting, thought.choice, thought.turn.seat
        pot = betting.pot + betting.to_call
        if move.kind is Kind.RAISE:
            size = (move.amount - betting.top) / pot
            verb = "re-raise" if betting.raises[betting.street] else "bet"
        else:
            size, verb = betting.to_call / (betting.pot - betting.to_call), "call"
        chosen = next(each for each in thought.values if each.move == move)
        if move.kind is Kind.FOLD or not size or not chosen.deals:
            return
        spot = bisect(SIZES, size), f"{'postflop' if betting.street else 'preflop'} {verb}"
        self.pairs[VALUE, *spot].append((chosen.value / pot, _gain(thought, hand) / pot))
        if move.kind is Kind.RAISE:
            answers = hand.actions[len(thought.turn.hand.actions) + 1 :]
            folded = not hand.seats[hero].shown_ranks and all(a.kind is Kind.FOLD for a in answers)
            self.pairs[FOLDS, *spot].append((chosen.fold_rate, folded))
        elif equity is not None:
            ours = hand.payouts[hero]
            share = 0 if not ours else 1 if ours >= 2 * hand.contributions[hero] else 0.5
            self.pairs[EQUITY, *spot].append((equity, share))


class Watched(Planner):
    def __init__(self, log: Log, terms: Terms) -> None:
        super().__init__(log.config, terms.think, terms.seed)
        self._log = log
        self._thoughts: list[tuple[Thought, float | None]] = []

    def decide(self, turn: Turn) -> Move:
        thought = self.think(turn)
        self._thoughts.append((thought, _river_equity(thought)))
        return thought.choice

    def observe(self, hand: Hand) -> None:
        super().observe(hand)
        thoughts, self._thoughts = self._thoughts, []
        for thought, equity in thoughts:
            self._log.add(thought, equity, hand)
        if thoughts:
            hero = thoughts[0][0].turn.seat
            won = hand.payouts[hero] - hand.contributions[hero]
            self._log.results.append((won, _tell(hand, hero)))


def _gain(thought: Thought, hand: Hand) -> float:
    """What the hand went on to bring, on the scale of the search."""
    hero, betting = thought.turn.seat, thought.betting
    worth = partial(thought.table_value.utility.worth, hero)
    rivals = [seat for seat in betting.live_seats if seat != hero]
    folded = np.array(betting.stack[: betting.seats], float)
    folded[rivals] += betting.pot / len(rivals)
    stacks = [seat.stack for seat in hand.seats]
    a_chip_less = stacks.copy()
    a_chip_less[hero] -= 1
    a_chip_less[max(rivals, key=stacks.__getitem__)] += 1
    return (worth(hand.final_stacks) - worth(folded.tolist())) / (
        worth(stacks) - worth(a_chip_less)
    )


def _river_equity(thought: Thought) -> float | None:
    """Against the range of a lone opponent on the river."""
    hand, hero = thought.turn.hand, thought.turn.seat
    others = [seat for seat in thought.betting.live_seats if seat != hero]
    if len(others) > 1 or len(hand.board) < 5:
        return None
    ours = rank(hand.seats[hero].hole + hand.board, Ranking.TESTER)
    theirs = rank_combos(hand.board, Ranking.TESTER).astype(np.int64)
    return float(thought.ensemble.range_of(others[0]) @ (np.sign(ours - theirs) + 1) / 2)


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
    ranks = ["".join(RANKS[each] for each in pair) for pair in shown if pair]
    return " ".join([*words, "against", *ranks] if ranks else words)


def main(field_name: str = "final", games: str = "200", config: str = "") -> None:
    log = Log(Config.load(Path(config)) if config else Config())
    clean(simulate(Match(log, load_field(field_name), seed=7001, anonymous=True), int(games)))
    for measure in (FOLDS, EQUITY, VALUE):
        print(f"{measure:<32}{'cases':>7}{'predicted':>11}   realised")
        for kind, size in sorted((kind, size) for each, size, kind in log.pairs if each == measure):
            if len(pairs := log.pairs[measure, size, kind]) >= FEWEST_CASES:
                predicted, realised = 100 * np.transpose(pairs)
                figures = f"{len(pairs):>7,}{predicted.mean():>11.0f}   {Estimate.of(realised)}"
                print(f"  {f'{kind}, {SIZE_NAMES[size]}':<30}{figures}")
    print("The most expensive hands")
    for chips, told in sorted(log.results)[:COSTLIEST]:
        print(f"  {chips:,} {told}")


if __name__ == "__main__":
    main(*sys.argv[1:])
