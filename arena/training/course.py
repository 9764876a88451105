"""The whole training of the shipped networks, stage by stage.

The finalists come in only after `honed_policy`. So the networks up to there make a bot that has
never met them, on which the benchmarks measure play against real strangers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from arena.sparring.clones import ZOO_FIELD, ZOO_HELD_OUT
from arena.training.examples import played_examples, replayed_examples
from arena.training.population import Population
from arena.training.prober import prober
from arena.training.self_play import Explorer
from arena.training.tables import practice_tables
from holdem.system.atomic import replacing
from learning.clones.clone import Clone
from learning.clones.field_file import read_clones
from learning.clones.fit import Cloner
from learning.networks.action_model import train_action_model
from learning.networks.policy import train_policy
from learning.pool import fill_pool, singling_out
from learning.splits import split_series
from learning.utility import Moment, fit_utility
from replays.game import Game
from strategy.opponents.model import Model
from strategy.opponents.network import Weights
from strategy.search.policy import Policy


def stage(make: Callable[["Course", Generator], Weights]) -> Any:
    """Arrays that are kept in the course's folder, so that a stopped course goes on from there."""

    def kept(course: "Course") -> Weights:
        path = course.folder / f"{make.__name__}.npz"
        if not path.exists():
            arrays = make(course, np.random.default_rng(list(make.__name__.encode())))
            with replacing(path) as draft, draft.open("wb") as file:
                np.savez(file, **arrays)
        with np.load(path) as stored:
            return dict(stored)

    return cached_property(kept)


@dataclass
class Course:
    folder: Path
    zoo: Callable[[], Sequence[Game]]
    final: Callable[[], Sequence[Game]]
    effort: float = 1
    """Scales every stage."""

    def _scaled(self, count: int) -> int:
        return max(round(count * self.effort), 1)

    @cached_property
    def population(self) -> Population:
        clones = [each for each in read_clones(ZOO_FIELD) if each.name not in ZOO_HELD_OUT]
        return Population.of_rule_bots().with_clones(clones, share=0.1)

    @cached_property
    def finalists(self) -> list[Clone]:
        """Cloned from other series than the `final` field is."""
        games = self.final()
        _, ours = split_series(game.series for game in games)
        hands = (hand for game in games if game.series in ours for hand in game.hands)
        return list(Cloner(hands).clones())

    @stage
    def probed(self, rng: Generator) -> Weights:
        games = played_examples(self.population, prober, rng)
        return {"pool": fill_pool(games, self._scaled(7_000_000), rng)}

    @stage
    def zoo_replays(self, rng: Generator) -> Weights:
        games = replayed_examples(self.zoo(), ZOO_HELD_OUT, rng)
        return {"pool": fill_pool(games, self._scaled(400_000), rng)}

    @stage
    def first_model(self, rng: Generator) -> Weights:
        pools = (self.probed["pool"], 0.975), (self.zoo_replays["pool"], 0.025)
        return train_action_model(pools, self._scaled(10_000), rng)

    @stage
    def first_policy(self, rng: Generator) -> Weights:
        model = Model(self.first_model)
        tables = practice_tables(model, self.population, prober, self._scaled(2500), rng)
        return train_policy(tables, self._scaled(300), rng).weights

    @stage
    def self_play(self, rng: Generator) -> Weights:
        moments: list[Moment] = []
        hero = partial(Explorer, Model(self.first_model), Policy(self.first_policy), moments)
        pool = fill_pool(played_examples(self.population, hero, rng), self._scaled(1_500_000), rng)
        return {"pool": pool, "utility": fit_utility(moments)}

    @stage
    def winners(self, rng: Generator) -> Weights:
        games = played_examples(self.population.winners(self._scaled(12_000), rng), prober, rng)
        return {"pool": fill_pool(games, self._scaled(2_200_000), rng)}

    @stage
    def two_faced(self, rng: Generator) -> Weights:
        games = played_examples(Population.of_rule_bots().with_two_faces(), prober, rng)
        return {"pool": fill_pool(games, self._scaled(2_000_000), rng)}

    @stage
    def model_without_finalists(self, rng: Generator) -> Weights:
        shares = (
            (self.probed, 0.35),
            (self.winners, 0.3),
            (self.two_faced, 0.15),
            (self.self_play, 0.18),
            (self.zoo_replays, 0.02),
        )
        pools = [(each["pool"], share) for each, share in shares]
        return train_action_model(pools, self._scaled(10_000), rng, self.first_model)

    @stage
    def policy(self, rng: Generator) -> Weights:
        model = Model(self.model_without_finalists)
        start = Policy(self.first_policy | {"utility": self.self_play["utility"]})
        hero = partial(Explorer, model, start, [])
        tables = practice_tables(model, self.population, hero, self._scaled(2000), rng)
        return train_policy(tables, self._scaled(300), rng, start).weights

    @stage
    def honed_policy(self, rng: Generator) -> Weights:
        """Against better players, where a loose habit costs the most."""
        model, start = Model(self.model_without_finalists), Policy(self.policy)
        winners, hero = (
            self.population.winners(self._scaled(4000), rng),
            partial(Explorer, model, start, []),
        )
        tables = [
            *practice_tables(model, winners, hero, self._scaled(1300), rng),
            *practice_tables(model, self.population, hero, self._scaled(700), rng),
        ]
        return train_policy(tables, self._scaled(600), rng, start).weights

    @stage
    def final_replays(self, rng: Generator) -> Weights:
        games = replayed_examples(self.final(), (), rng)
        return {"pool": fill_pool(games, self._scaled(600_000), rng)}

    @stage
    def final_mutants(self, rng: Generator) -> Weights:
        population = self.population.with_clones(self.finalists, share=0.8)
        explorer = partial(Explorer, Model(self.first_model), Policy(self.first_policy), [])
        played = played_examples(
            population, lambda rng: (explorer if rng.random() < 0.3 else prober)(rng), rng
        )
        return {"pool": fill_pool(played, self._scaled(1_200_000), rng)}

    @stage
    def model(self, rng: Generator) -> Weights:
        shares = (
            (self.probed, 0.27),
            (self.winners, 0.22),
            (self.two_faced, 0.11),
            (self.self_play, 0.13),
            (self.zoo_replays, 0.02),
            (self.final_mutants, 0.2),
            (self.final_replays, 0.05),
        )
        pools = [(each["pool"], share) for each, share in shares]
        pools.append((np.concatenate([singling_out(pool) for pool, _ in pools]), 0.07))
        return train_action_model(pools, self._scaled(6000), rng, self.model_without_finalists)

    @stage
    def final_policy(self, rng: Generator) -> Weights:
        model, start = Model(self.model), Policy(self.honed_policy)
        hero = partial(Explorer, model, start, [])
        finalists = self.population.with_clones(self.finalists, share=0.85)
        winners = self.population.winners(self._scaled(2000), rng)
        tables = [
            *practice_tables(model, finalists, hero, self._scaled(900), rng),
            *practice_tables(model, winners, hero, self._scaled(500), rng),
            *practice_tables(model, self.population, hero, self._scaled(400), rng),
        ]
        return train_policy(tables, self._scaled(400), rng, start).weights
