"""The bot itself among the population, so that the networks learn from the play that it meets.

The action model sees the answers to the search's own bets, and the value of the table is fitted to
how the search's own games end.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arena.table.guest import StrategyGuest
from arena.table.record import PlayedGame
from arena.training.population import HERO, Population, play_series
from holdem.betting import MAX_SEATS
from holdem.hand import Hand
from holdem.rules import Rules
from holdem.system.arrays import Floats
from learning.pool import Pool, fill_pool
from learning.utility import MOMENT, SCORINGS, Moments
from strategy.config import Config
from strategy.opponents.examples import Examples
from strategy.opponents.model import Model
from strategy.opponents.traits import TRAITS
from strategy.opponents.watching import Watcher
from strategy.search.planner import Planner
from strategy.search.policy import Policy
from strategy.search.utility import outlooks

HANDS_BETWEEN_MOMENTS = 4
SPREAD_OF_SIZES = 0.15
"""Each series has its own `bet_scale`, so that the model sees the sizes between the usual ones."""


class SelfPlay(NamedTuple):
    pool: Pool
    moments: Moments


class Explorer(StrategyGuest):
    """The bot with one model, which notes how it read the table before some of its hands."""

    def __init__(
        self, model: Model, policy: Policy, config: Config, rng: np.random.Generator
    ) -> None:
        seed = int(rng.integers(2**60))
        self._planner = Planner(config, seed=seed, model=model, policy=policy, members=())
        super().__init__(self._planner)
        self._traits: dict[int, Floats] = {}
        """By round."""

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._traits = {}
        super().start_game(rules, names, seat)

    def observe(self, hand: Hand) -> None:
        if hand.seats[self.seat].stack and int(hand.id) % HANDS_BETWEEN_MOMENTS == 1:
            traits = self._traits[int(hand.id)] = np.zeros((MAX_SEATS, len(TRAITS)), np.float32)
            for seat, read in self._planner.rivals.reads.items():
                traits[seat] = read.traits
        super().observe(hand)

    def moments(self, game: PlayedGame) -> Moments:
        """Of the game that it has just played."""
        hero, ahead, knockouts = self.seat, game.players_ahead(), game.eliminations()
        moments = []
        for number, traits in self._traits.items():
            hand, rounds_left = game.hands[number - 1], game.rules.rounds - number + 1
            stacks = [seat.stack for seat in hand.seats] + [0] * (MAX_SEATS - len(hand.seats))
            later = sum(each.share(HERO) for each in knockouts if int(each.hand) >= number)
            results = game.final_stacks, ahead, [later] * len(ahead)
            scores = [scoring.scores(*results)[hero] for scoring in SCORINGS]
            seen = outlooks(traits, int(np.count_nonzero(stacks)) - 1, rounds_left)
            final = game.final_stacks[hero]
            moments.append((seen, stacks, hero, rounds_left, hand.big_blind, final, scores))
        return np.array(moments, MOMENT)


def self_play(
    model: Model,
    policy: Policy,
    populations: Sequence[Population],
    size: int,
    rng: np.random.Generator,
) -> SelfPlay:
    """Series against one of the `populations` after another, until the pool has this size."""
    moments: list[Moments] = []

    def games() -> Iterator[Examples]:
        while True:
            config = Config(bet_scale=float(np.exp(rng.normal(0, SPREAD_OF_SIZES))))
            hero, watcher = Explorer(model, policy, config, rng), Watcher(ignored={HERO})
            population = populations[int(rng.integers(len(populations)))]
            for game in play_series(population, hero, rng):
                moments.append(hero.moments(game))
                yield watcher.watch(game.hands, HERO)

    pool = fill_pool(games(), size, rng)
    return SelfPlay(pool, np.concatenate(moments))
