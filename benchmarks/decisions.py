"""What other versions of the bot would gain, decision by decision, by the opponents' true play.

`python -m benchmarks.decisions [FIELD [GAMES [RIVAL]...]]`

The bot plays a field as a stranger, at `quick`. Each rival watches the same hands, and says what it
would do at each of the bot's turns. Where they differ, the oracle values both moves. The luck of a
game never enters, so this needs far fewer games than `felted compare`. But it cannot see what a
move does to later hands, such as to the bot's image.

A RIVAL is one of `RIVALS`, a configuration file, or `true-strategies`, which chooses by an oracle
of its own. The field `yardstick` is for measuring: tune nothing on it.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from arena.fields import Field, load_field
from arena.series import SERIES_GAMES, count_series
from arena.sparring.bot import SparringBot
from arena.statistics.oracle import Oracle
from arena.table.fast import MOST_PLAYERS, play_game
from arena.table.guest import StrategyGuest
from arena.workers import usable_cores
from benchmarks.ladder import opponents
from benchmarks.measure import Estimate, reference_data, report
from benchmarks.strength import SEED
from holdem.hand import Hand
from holdem.player import Turn
from holdem.rules import Move, Rules
from strategy.config import Config, Think
from strategy.search.planner import Planner
from strategy.search.thought import Thought

RIVALS: dict[str, Callable[[], Planner]] = {
    "no-rollouts": partial(Planner, Config(quick_rollouts=0), seed=1),
    "no-margins": partial(Planner, Config(margin=0, weak_margin=0), seed=1),
    "one-model": partial(Planner, seed=1, members=()),
    "one-model-full": partial(Planner, think=Think.FULL, seed=1, members=()),
    "full": partial(Planner, think=Think.FULL, seed=1),
}
TRUE_STRATEGIES = "true-strategies"
DEALS_TO_JUDGE, DEALS_TO_CHOOSE = 64, 300
RAREST_LINE = 1 / 15


class Shadowed:
    """The bot, with rivals who look over its shoulder."""

    def __init__(self, rivals: Sequence[str], bots: Mapping[str, SparringBot], seed: int) -> None:
        self._bot, self._bots = Planner(seed=seed), bots
        self._rivals = {name: _planner(name) for name in rivals if name != TRUE_STRATEGIES}
        self._rng = np.random.default_rng(seed)
        self.gains = dict.fromkeys(rivals, 0.0)
        """The chips that each rival's moves would have gained over the bot's."""

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        for planner in (self._bot, *self._rivals.values()):
            planner.start_game(rules, names, seat)

    def observe(self, hand: Hand) -> None:
        for planner in (self._bot, *self._rivals.values()):
            planner.observe(hand)

    def decide(self, turn: Turn) -> Move:
        thought = self._bot.think(turn)
        choices = {name: rival.decide(turn) for name, rival in self._rivals.items()}
        if TRUE_STRATEGIES in self.gains:
            oracle = self._oracle(thought)
            usual = sorted(set(oracle.usual_moves.values()))
            choices[TRUE_STRATEGIES] = usual[oracle.values(usual, DEALS_TO_CHOOSE).argmax()]
        if len(moves := sorted({thought.choice, *choices.values()})) > 1:
            values = self._oracle(thought).values(moves, DEALS_TO_JUDGE)
            for name, move in choices.items():
                self.gains[name] += values[moves.index(move)] - values[moves.index(thought.choice)]
        return thought.choice

    def _oracle(self, thought: Thought) -> Oracle:
        seats = enumerate(thought.turn.hand.seats)
        bots = {at: self._bots[seat.name] for at, seat in seats if at != thought.turn.seat}
        thought.ensemble.limit(RAREST_LINE, stops_at_the_flop=False)
        return Oracle(thought.ensemble.first, bots, self._rng)


def _planner(name: str) -> Planner:
    return RIVALS[name]() if name in RIVALS else Planner(Config.load(Path(name)), seed=1)


def gains_in_a_series(field: Field, rivals: Sequence[str], number: int) -> list[float]:
    """Each rival's, a game."""
    rng = np.random.default_rng([SEED, number])
    bots = {f"player {at}": bot for at, bot in enumerate(field.draw(rng, MOST_PLAYERS - 1))}
    hero = Shadowed(rivals, bots, number)
    guest = StrategyGuest(hero)
    for _ in range(SERIES_GAMES):
        names = rng.permutation(["hero", *bots]).tolist()
        players = [bots.get(name, guest) for name in names]
        play_game(players, names, seed=int(rng.integers(2**63)), hero=names.index("hero"))
    if guest.swallowed:
        raise RuntimeError(f"swallowed exceptions in series {number}")
    return [hero.gains[name] / SERIES_GAMES for name in rivals]


def main(field_name: str = "final", games: str = "100", *rivals: str) -> None:
    if field_name != "yardstick":
        field = load_field(field_name)
    elif data := reference_data():
        field, _ = opponents(field_name, data)
    else:
        return
    rivals = rivals or (*RIVALS, TRUE_STRATEGIES)
    with ProcessPoolExecutor(usable_cores()) as pool:
        series = range(count_series(int(games)))
        gains = list(pool.map(partial(gains_in_a_series, field, rivals), series))
    for name, each in zip(rivals, zip(*gains, strict=True), strict=True):
        report(f"{field_name}, {name}", Estimate.of(each), "chips a game")


if __name__ == "__main__":
    main(*sys.argv[1:])
