"""The thousands of players from whom the networks learn, and the series that they play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from arena.sparring import ambush
from arena.sparring.bot import SparringBot
from arena.sparring.dials import Dials
from arena.sparring.solid import imperfect_solid
from arena.sparring.sound import regular
from arena.sparring.styles import draw_training_bot, hybrid
from arena.table.fast import Player, play_game
from arena.table.record import PlayedGame
from arena.training.mutants import mutant
from arena.training.patchwork import patchwork
from arena.training.reckoners import reckoner
from arena.training.two_faced import two_faced
from holdem.rules import Rules
from learning.clones.clone import Clone

SERIES_LENGTHS = (1, 1, 1, 2, 2, 3, 5, 10)
"""First games are many, as they are in a daily tournament."""
HERO = "hero"
AMBUSH_SHARE, TWINS_SHARE, ODD_TABLE_SHARE = 0.1, 0.15, 0.15
SOLID_SHARE, SOLIDS = 0.25, 60
"""Of the sound bots. Their charts are slow to build, so the same few are met again."""
TRIAL_GAMES, WINNING_SHARE = 10, 0.35
TWO_FACED_SHARE = 0.75

Family = Callable[[np.random.Generator], SparringBot]


@dataclass(frozen=True)
class Population:
    families: Sequence[Family]
    shares: Sequence[float]

    @classmethod
    def of_rule_bots(cls) -> "Population":
        return cls((draw_training_bot, _patchwork, _reckoner, _sound), (0.36, 0.25, 0.3, 0.09))

    def with_clones(self, clones: Sequence[Clone], share: float) -> "Population":
        def family(rng: np.random.Generator) -> SparringBot:
            dials = Dials(rng, breadth=rng.uniform(0, 1.2))
            before = dials.pick(*clones)
            return mutant(before, dials.pick(before, before, dials.pick(*clones)), dials)

        shares = (*(each * (1 - share) for each in self.shares), share)
        return Population((*self.families, family), shares)

    def with_two_faces(self) -> "Population":
        def member(rng: np.random.Generator) -> SparringBot:
            return self.families[rng.choice(len(self.families), p=self.shares)](rng)

        def family(rng: np.random.Generator) -> SparringBot:
            return two_faced(member(rng), member(rng), Dials(rng))

        return Population((member, family), (1 - TWO_FACED_SHARE, TWO_FACED_SHARE))

    def winners(self, entrants: int, rng: np.random.Generator) -> "Population":
        """The best of some members, by a tournament. Nobody enters a bot that they saw lose."""
        kinds = rng.choice(len(self.families), 9 * max(entrants // 9, 1), p=self.shares)
        bots, chips = [self.families[kind](rng) for kind in kinds], np.zeros(len(kinds))
        for played in range(TRIAL_GAMES):
            # Like meets like, so that the best are not just those who beat the worst.
            order = np.argsort(chips + rng.normal(0, 1500 * (played + 1), len(bots)))
            for table in rng.permuted(order.reshape(-1, 9), axis=1):
                players = [bots[place] for place in table]
                game = play_game(players, list("abcdefghi"), seed=int(rng.integers(2**63)))
                chips[table] += game.final_stacks
        best = [bots[place] for place in np.argsort(-chips)[: int(WINNING_SHARE * len(bots))]]
        return Population([lambda rng: best[rng.integers(len(best))]], [1])

    def draw(self, rng: np.random.Generator, count: int) -> list[SparringBot]:
        """The players of one table, some of whom may be alike, or pick on the hero."""
        kinds = rng.choice(len(self.families), count, p=self.shares)
        bots = [self.families[kind](rng) for kind in kinds]
        dials = Dials(rng, 1.3)
        for place, bot in enumerate(bots):
            if dials.sometimes(AMBUSH_SHARE):
                counter = dials.pick(*ambush.TRAINED_ON)
                competent = ambush.ambusher(counter, dials)
                bots[place] = (
                    ambush.with_counter(bot, counter, dials)
                    if len(bot.rules) < 100 and dials.sometimes(0.5)
                    else competent
                )
        kinds_of_player = dials.pick(1, 1, 2, 3) if dials.sometimes(TWINS_SHARE) else count
        return [bots[place % kinds_of_player] for place in range(count)]


def _reckoner(rng: np.random.Generator) -> SparringBot:
    return reckoner(Dials(rng))


def _patchwork(rng: np.random.Generator) -> SparringBot:
    return patchwork(Dials(rng))


@cache
def _imperfect_solid(seed: int) -> SparringBot:
    return imperfect_solid(Dials(np.random.default_rng(seed), 2))


def _sound(rng: np.random.Generator) -> SparringBot:
    dials = Dials(rng, rng.uniform(1, 3))
    if dials.sometimes(SOLID_SHARE):
        return _imperfect_solid(int(rng.integers(SOLIDS)))
    bot = regular(dials)
    return dials.pick(
        bot, bot, hybrid(draw_training_bot(rng), bot), hybrid(bot, draw_training_bot(rng))
    )


def play_series(
    population: Population, hero: Player, rng: np.random.Generator, *, games: int = 0
) -> Iterator[PlayedGame]:
    """One table's games, reseated for each. Some have another size and other stacks."""
    seats, rules = 9, Rules()
    if rng.random() < ODD_TABLE_SHARE:
        seats, rules = int(rng.integers(2, 10)), Rules(stack=int(1500 * 2 ** rng.uniform(-2, 2.5)))
    players = [hero, *population.draw(rng, seats - 1)]
    names = [HERO, *(f"player {place}" for place in range(1, seats))]
    for _ in range(games or rng.choice(SERIES_LENGTHS)):
        seating = rng.permutation(seats).tolist()
        yield play_game(
            [players[place] for place in seating],
            [names[place] for place in seating],
            seed=int(rng.integers(2**63)),
            rules=rules,
            hero=seating.index(0),
        )
