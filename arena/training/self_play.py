"""The bot itself among the population, so that training sees the spots that it really reaches."""

from collections.abc import Sequence

import numpy as np

from arena.table.guest import StrategyGuest
from holdem.hand import Hand
from holdem.rules import Rules
from learning.utility import Moment
from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.traits import TRAITS
from strategy.search.planner import Planner
from strategy.search.policy import TEMPERATURE, Policy
from strategy.search.utility import outlook

HANDS_BETWEEN_MOMENTS = 4


class Explorer(StrategyGuest):
    """Plays by the policy alone, with bet sizes of its own, and notes how its games turn out."""

    def __init__(
        self, model: Model, policy: Policy, moments: list[Moment], rng: np.random.Generator
    ) -> None:
        config = Config(
            quick_rollouts=0,
            correction=0,
            bet_scale=float(np.exp(rng.normal(0, 0.25))),
            mixing=float(TEMPERATURE * rng.uniform(0.2, 1)),
        )
        self._planner = Planner(config, seed=int(rng.integers(2**60)), model=model, policy=policy)
        super().__init__(self._planner)
        self._moments, self._first_of_game, self._rounds = moments, 0, 0

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._first_of_game, self._rounds = len(self._moments), rules.rounds
        super().start_game(rules, names, seat)

    def observe(self, hand: Hand) -> None:
        stacks, number = hand.final_stacks, int(hand.id)
        if (stack := hand.seats[self.seat].stack) and number % HANDS_BETWEEN_MOMENTS == 1:
            traits = np.zeros((len(stacks), len(TRAITS)), np.float32)
            for seat, read in self._planner.rivals.reads.items():
                traits[seat] = read.traits
            view = outlook(hand, self.seat, traits, self._rounds - number + 1)
            self._moments.append(Moment(view, stack, sum(stacks), hand.big_blind, 0))
        for moment in self._moments[self._first_of_game :]:
            moment.final_stack = stacks[self.seat]
        super().observe(hand)
