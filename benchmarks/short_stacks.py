"""The bot among players of the push-or-fold equilibrium, with short stacks and rising blinds.

`python -m benchmarks.short_stacks`. One more of those players would take an even share.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from arena.bots import Terms
from arena.fields import load_field
from arena.series import Match
from arena.workers import local_workers, usable_cores
from benchmarks.strength import EQUITY, FELTED, SEED, measure
from holdem.betting import Betting
from holdem.cards import CLASS_OF_COMBO, combo_index
from holdem.hand import Hand, Kind
from holdem.player import Turn
from holdem.rules import Level, Move, Rules
from strategy.config import Config
from strategy.factory import make_strategy
from strategy.push_fold.equilibrium import solve_push_fold

RULES = Rules(rounds=20, stack=300, levels=(Level(6, 25, 0), Level(11, 40, 0), Level(16, 60, 0)))
GAMES = {2: 2000, 3: 1000}
"""By the seats at the table."""
TARGET = 0.002


class PushOrFold:
    """Where the equilibrium has no answer, as to a limp, it plays as the `equity` bot does."""

    def __init__(self, terms: Terms) -> None:
        self._otherwise = make_strategy(Config(strategy="equity"), terms.think, terms.seed)
        self._dice = random.Random(terms.seed)

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._otherwise.start_game(rules, names, seat)

    def observe(self, hand: Hand) -> None:
        self._otherwise.observe(hand)

    def decide(self, turn: Turn) -> Move:
        chance = _chance_of_a_shove(turn)
        if chance is None:
            return self._otherwise.decide(turn)
        shove = Move(Kind.RAISE, turn.hand.seats[turn.seat].stack)
        return turn.offer.nearest(shove if self._dice.random() < chance else Move(Kind.FOLD))


def _chance_of_a_shove(turn: Turn) -> float | None:
    hand, betting = turn.hand, Betting.after(turn.hand, turn.seat)
    entered = [each.seat for each in hand.actions if each.kind in (Kind.CALL, Kind.RAISE)]
    is_for_all = betting.to_call >= betting.stack[turn.seat] or not any(
        betting.stack[seat] for seat in entered
    )
    if hand.board or turn.seat in entered or not betting.to_call or (entered and not is_for_all):
        return None
    after_the_blinds = (
        (betting.big_blind_seat + step + 1) % betting.seats for step in range(betting.seats)
    )
    order = [seat for seat in after_the_blinds if hand.seats[seat].stack]
    # Rounding to half a blind lets solutions be used again.
    stacks = [round(2 * hand.seats[seat].stack / hand.big_blind + 0.49) / 2 for seat in order]
    decisions = solve_push_fold(stacks, target=TARGET).decisions
    decision = decisions.get((order.index(turn.seat), tuple(map(order.index, entered))))
    starting_class = CLASS_OF_COMBO[combo_index(*hand.seats[turn.seat].hole)]
    return None if decision is None else float(decision.frequencies[starting_class])


@dataclass(frozen=True)
class PushOrFoldBot:
    name: str = "equilibrium"

    def enter(self, terms: Terms) -> PushOrFold:
        return PushOrFold(terms)


def main() -> None:
    with local_workers(usable_cores()) as workers:
        for seats, games in GAMES.items():
            rivals = (PushOrFoldBot(),) * (seats - 1)
            for hero in (FELTED, EQUITY):
                match = Match(hero, load_field("fish"), rivals, seed=SEED, seats=seats, rules=RULES)
                label = f"{hero.name} at {seats} seats, where {RULES.stack} is an even share"
                measure(label, match, games, workers)


if __name__ == "__main__":
    main()
