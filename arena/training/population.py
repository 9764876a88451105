"""Games among a broad population of rule bots, from which the action model learns its types."""

from collections.abc import Callable, Iterator

import numpy as np

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.rules import ALL_IN, MIN_RAISE, bet, call, pots
from arena.sparring.styles import draw_training_bot
from arena.table import play_game
from holdem.hand import Hand
from learning.decisions import Decisions

PROBE = "probe"
GAMES_EACH = 24
PROBES_A_TABLE = 2
BOTS_A_TABLE = 9 - PROBES_A_TABLE


def _probe(rng: np.random.Generator) -> SparringBot:
    """Sees many flops and tries every bet size, to show how the others answer them."""
    eagerness = rng.uniform(0.3, 1.6)
    sizes = (MIN_RAISE, pots(0.3, 0.2), pots(0.55, 0.2), pots(1, 0.25), pots(2, 0.3), pots(5, 0.4))
    shares = np.array([0.1, 0.12, 0.16, 0.12, 0.08, 0.04]) * eagerness
    rules = [
        bet(ALL_IN, c.POSTFLOP, c.strength >= 0.9, chance=0.25),
        bet(ALL_IN, c.PREFLOP, c.chart <= 0.04, chance=0.25),
    ]
    for size, share in zip(sizes, shares.tolist(), strict=True):
        rules += [
            bet(size, c.POSTFLOP, c.FREE, c.depth >= 1, chance=share),
            bet(size, c.raises <= 1, c.commitment <= 0.1, chance=share / 4),
        ]
    rules += [
        call(c.PREFLOP, c.to_call <= 1, chance=0.8),
        call(c.strength - 0.3 * c.commitment - 0.3 * c.price >= rng.uniform(0.35, 0.55)),
    ]
    return SparringBot(PROBE, rules)


def population_games(bots: int) -> int:
    return max(bots // BOTS_A_TABLE, 1) * GAMES_EACH


def _hands(bots: int, seed: int, advance: Callable[[int], None]) -> Iterator[Hand]:
    rng = np.random.default_rng(seed)
    tables = max(bots // BOTS_A_TABLE, 1)
    members = [draw_training_bot(rng).named(f"bot {n}") for n in range(tables * BOTS_A_TABLE)]
    probes = [_probe(rng) for _ in range(40)]
    for game in range(GAMES_EACH):
        for table, drawn in enumerate(rng.permutation(len(members)).reshape(tables, -1)):
            players = [members[index] for index in drawn]
            players += [probes[index] for index in rng.integers(len(probes), size=PROBES_A_TABLE)]
            players = [players[seat] for seat in rng.permutation(len(players))]
            names = [player.name for player in players]
            seeds = (seed, game, table)
            yield from play_game(players, names, seed=seeds, game=f"{game}/{table}").hands
            advance(1)


def play_population(
    bots: int, seed: int = 0, advance: Callable[[int], None] = lambda games: None
) -> Decisions:
    """The decisions of about `bots` rule bots, over `population_games(bots)` games."""
    return Decisions.of(_hands(bots, seed, advance)).without([PROBE])
