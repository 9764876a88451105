"""The whole training of the shipped networks.

Generation 0 learns from games against a rule bot that tries every size. Each later generation
learns from the games that the one before it played with the search. The ensemble's further members
come last, and each starts from nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from arena.sparring.clones import ZOO_FIELD, ZOO_HELD_OUT
from arena.training.examples import played_examples, replayed_examples
from arena.training.population import Population
from arena.training.prober import prober
from arena.training.self_play import Explorer, SelfPlay, self_play
from arena.training.stages import Stages, digest_of
from arena.training.tables import practice_tables
from learning.clones.field_file import read_clones
from learning.clones.fit import Cloner
from learning.fitting import fit_profiles
from learning.networks.action_model import train_action_model
from learning.networks.policy import train_policy
from learning.pool import Pool, fill_pool, singling_out
from learning.splits import split_series
from learning.utility import fit_forecast, fit_utility
from replays.game import Game
from replays.read import read_all_games
from strategy.config import Config
from strategy.opponents.examples import Examples
from strategy.opponents.model import Model
from strategy.opponents.model_file import read_model, write_model
from strategy.search.policy import Policy

GENERATIONS = 2
"""After generation 0."""
MEMBERS = 4
"""Of the ensemble, beside the last generation's model."""
POOLS = {
    "probed": (7_000_000, 0.31),
    "winners": (2_200_000, 0.25),
    "two_faced": (2_000_000, 0.13),
    "mutants": (1_600_000, 0.24),
    "zoo_replays": (400_000, 0.02),
    "final_replays": (600_000, 0.05),
}
"""The decisions in each, and its share of a batch."""
SINGLED_OUT_SHARE, SELF_PLAY_SHARE = 0.07, 0.35
SELF_PLAY_PARTS, SELF_PLAY_DECISIONS = 2, 300_000
"""A generation's games are kept in so many stages, of this size each."""
FIRST_MODEL_STEPS, MODEL_STEPS, MEMBER_STEPS = 16_000, 6000, 12_000
FIRST_POLICY_ROUNDS, POLICY_ROUNDS = 400, 300
TABLES, ENTRANTS = 3000, 12_000
CONTEST_SHARE = 0.8
"""Of the players in a contest, those who are variations on real bots."""


@dataclass
class Training:
    folder: Path
    final: Path
    """The replays of the 2017 final."""
    zoo: Path
    """Games against public bots."""
    effort: float = 1
    """Scales every stage."""

    @cached_property
    def recipe(self) -> dict[str, Any]:
        """The settings and the data that make the networks."""
        return {
            "effort": self.effort,
            "generations": GENERATIONS,
            "members": MEMBERS,
            "settings": asdict(Config()),
            "data": {"final": digest_of([self.final]), "zoo": digest_of([self.zoo])},
        }

    def model(self, generation: int) -> Model:
        return self._kept_model(f"model {generation}", partial(self._train_model, generation))

    def members(self) -> list[Model]:
        names = (f"member {number + 1}" for number in range(MEMBERS))
        return [self._kept_model(name, self._train_member) for name in names]

    def policy(self, generation: int) -> Policy:
        train = partial(self._train_policy, generation)
        return Policy.load(self._stages.file(f"policy {generation}", train, Policy.save))

    def games_of(self, generation: int, part: int) -> SelfPlay:
        def play(rng: Generator) -> dict[str, Any]:
            bot, size = (self.model(generation), self.policy(generation)), SELF_PLAY_DECISIONS
            return self_play(*bot, self._populations(rng), self._scaled(size), rng)._asdict()

        return SelfPlay(**self._stages.arrays(f"games {generation}.{part}", play))

    def _kept_model(self, name: str, train: Callable[[Generator], Model]) -> Model:
        return read_model(self._stages.file(name, train, lambda made, at: write_model(at, made)))

    def _games_by(self, generations: Sequence[int]) -> SelfPlay:
        parts = product(generations, range(SELF_PLAY_PARTS))
        pools, moments = zip(*(self.games_of(*each) for each in parts), strict=True)
        return SelfPlay(np.concatenate(pools), np.concatenate(moments))

    def _pools_with(self, generations: Sequence[int]) -> list[tuple[Pool, float]]:
        """All that a model learns from, with the games of these generations."""
        pools = [(self._pool(name), share) for name, (_, share) in POOLS.items()]
        if generations:
            pools.append((self._games_by(generations).pool, SELF_PLAY_SHARE))
        pools.append((np.concatenate([singling_out(pool) for pool, _ in pools]), SINGLED_OUT_SHARE))
        return pools

    def _train_member(self, rng: Generator) -> Model:
        pools = self._pools_with([GENERATIONS])
        return Model(train_action_model(pools, self._scaled(MEMBER_STEPS), rng))

    def _train_model(self, generation: int, rng: Generator) -> Model:
        pools = self._pools_with(range(generation))
        if generation:
            start = self.model(generation - 1).weights
            weights = train_action_model(pools, self._scaled(MODEL_STEPS), rng, start)
        else:
            weights = train_action_model(pools, self._scaled(FIRST_MODEL_STEPS), rng)
        finalists = fit_profiles(Model(weights), self._final_games, min(self.effort, 1))
        return Model(weights, finalists=finalists)

    def _train_policy(self, generation: int, rng: Generator) -> Policy:
        """It sees the reads only through their forecasts, so the last model's serve as well."""
        model, populations = self.model(max(generation - 1, 0)), self._populations(rng)
        if not generation:
            tables = practice_tables(model, populations, prober, self._scaled(TABLES), rng)
            return train_policy(tables, self._scaled(FIRST_POLICY_ROUNDS), rng)
        moments = self._games_by(range(generation)).moments
        utility = fit_utility(moments)
        value = {"utility": utility, "forecast": np.array(fit_forecast(utility, moments))}
        start = Policy(self.policy(generation - 1).weights | value)
        hero = partial(Explorer, model, start, Config(quick_rollouts=0, correction=0))
        tables = practice_tables(model, populations, hero, self._scaled(TABLES), rng)
        return train_policy(tables, self._scaled(POLICY_ROUNDS), rng, start)

    def _pool(self, name: str) -> Pool:
        def fill(rng: Generator) -> dict[str, Pool]:
            return {"pool": fill_pool(self._games(name, rng), self._scaled(POOLS[name][0]), rng)}

        pool: Pool = self._stages.arrays(name, fill)["pool"]
        return pool

    def _games(self, pool: str, rng: Generator) -> Iterable[Examples]:
        match pool:
            case "zoo_replays":
                return replayed_examples(read_all_games(self.zoo), ZOO_HELD_OUT, rng)
            case "final_replays":
                return replayed_examples(self._final_games, (), rng)
            case "winners":
                population = self.everybody.winners(self._scaled(ENTRANTS), rng)
            case "two_faced":
                population = Population.of_rule_bots().with_two_faces()
            case "mutants":
                population = self._contest
            case _:
                population = self.everybody
        return played_examples(population, prober, rng)

    @cached_property
    def everybody(self) -> Population:
        clones = [each for each in read_clones(ZOO_FIELD) if each.name not in ZOO_HELD_OUT]
        return Population.of_rule_bots().with_clones(clones, share=0.1)

    @cached_property
    def _contest(self) -> Population:
        """Its finalists are cloned from other series than those of the `final` field."""
        _, ours = split_series(game.series for game in self._final_games)
        hands = (hand for game in self._final_games if game.series in ours for hand in game.hands)
        return self.everybody.with_clones(list(Cloner(hands).clones()), CONTEST_SHARE)

    def _populations(self, rng: Generator) -> list[Population]:
        """Those that the bot plays against, in equal parts."""
        winners = self.everybody.winners(self._scaled(ENTRANTS // 6), rng)
        return [self._contest, winners, self.everybody]

    @cached_property
    def _final_games(self) -> list[Game]:
        return read_all_games(self.final)

    @cached_property
    def _stages(self) -> Stages:
        return Stages(self.folder, self.recipe)

    def _scaled(self, count: int) -> int:
        return max(round(count * self.effort), 1)
