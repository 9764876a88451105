"""Fits the `Forecast` of strategy/search/table_value.py to the search's own games, and prints it.

python -m scripts.fit_table_value [GAMES]
"""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares

from arena.fields import load_field
from arena.series import SERIES_GAMES
from arena.table import play_game
from arena.table.guest import StrategyGuest
from holdem.betting import Betting
from holdem.hand import Hand
from holdem.player import Turn
from holdem.rules import Move
from holdem.scoring import Scoring
from holdem.system.arrays import Doubles
from strategy.search.planner import Planner
from strategy.search.table_value import Forecast, TableValue, rewards_of

FIELDS = ("mixed", "open", "final")
"""None of them is held out from training."""
SCORINGS = (Scoring((100,)), Scoring((50, 30, 20)), Scoring((0,), bounty=1))
SCALES = (1, 2, 1 / 4)
"""These make the three kinds of error about equally large."""
HANDS_BETWEEN_SAMPLES = 3


class Sample(NamedTuple):
    """The table after one hand, and what the hero went on to score by each of `SCORINGS`."""

    value: TableValue
    betting: Betting
    stacks: Sequence[int]
    scores: Sequence[float] = ()


class _Sampler(Planner):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.samples: dict[int, Sample] = {}
        """By round."""

    def decide(self, turn: Turn) -> Move:
        thought = self.think(turn)
        self.samples[int(turn.hand.id)] = Sample(thought.table_value, thought.rollouts.betting, ())
        return thought.choice

    def observe(self, hand: Hand) -> None:
        if sample := self.samples.get(int(hand.id)):
            self.samples[int(hand.id)] = sample._replace(stacks=hand.final_stacks)
        super().observe(hand)


def played_samples(games: int) -> Iterator[Sample]:
    rng = np.random.default_rng(0)
    for series in range(games // SERIES_GAMES):
        hero, rivals = _Sampler(series), load_field(FIELDS[series % len(FIELDS)]).draw(rng, 8)
        names = ["hero", *(f"player {seat}" for seat in range(1, 9))]
        for _ in range(SERIES_GAMES):
            hero.samples.clear()
            seed = int(rng.integers(2**60))
            game = play_game([StrategyGuest(hero), *rivals], names, seed=seed, hero=0)
            ahead, knockouts = game.players_ahead(), game.eliminations()
            for number, sample in hero.samples.items():
                if sample.stacks[0] and rng.integers(HANDS_BETWEEN_SAMPLES) == 0:
                    later = (each for each in knockouts if int(each.hand) > number)
                    shares = [sum(each.share("hero") for each in later)] * 9
                    scores = [each.scores(game.final_stacks, ahead, shares)[0] for each in SCORINGS]
                    yield sample._replace(scores=scores)


def errors(forecast: Forecast, samples: Sequence[Sample]) -> Doubles:
    """As `[sample, scoring]`, in shares of all the payouts, or in knockouts."""
    found = np.empty((len(samples), len(SCORINGS)))
    for row, (value, betting, stacks, scores) in enumerate(samples):
        chips = value.utility.chips
        for column, scoring in enumerate(SCORINGS):
            rewards = rewards_of(scoring, chips)
            rewards.chip = 0
            table = TableValue(value.utility, value.schedule, rewards, forecast)
            scored = scores[column] / max(sum(scoring.payouts), scoring.bounty)
            found[row, column] = table.worth(betting, 0, stacks) / chips - scored
    return found


def fitted(samples: Sequence[Sample]) -> Forecast:
    def scaled(logs: Doubles) -> Doubles:
        return np.ravel(errors(Forecast(*np.exp(logs)), samples) * SCALES)

    logs = least_squares(scaled, np.log(Forecast()), ftol=1e-4).x
    return Forecast(*(float(f"{each:.3g}") for each in np.exp(logs)))


def main(games: str = "450") -> None:
    samples = list(played_samples(int(games)))
    print(forecast := fitted(samples))
    for scoring, misses in zip(SCORINGS, errors(forecast, samples).T, strict=True):
        print(f"{scoring}: mean error {misses.mean():+.3f}, deviation {misses.std():.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
