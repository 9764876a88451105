"""The fast table's speed beside PyPokerEngine's, and the bot's games a second."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Engine, Match
from arena.simulation import simulate
from arena.sparring.bot import SparringBot
from arena.table.engine import play_engine_game
from arena.table.fast import Player, play_game
from arena.table.guest import StrategyGuest
from arena.workers import local_workers
from benchmarks.measure import Estimate, report
from bot.player import FeltedPlayer

ROUNDS = 6
NAMES = tuple("ABCDEFGHI")
CORES = 2


def _table_rates(bots: list[SparringBot], seed: int) -> dict[str, float]:
    """Hands a second of CPU, for the same nine rule bots at each table."""
    with_guest: list[Player] = [StrategyGuest(bots[0].strategy(seed)), *bots[1:]]
    listeners = [FeltedPlayer(bot.strategy(seed), seed=seed) for bot in bots]
    match = Match(resolve_bot("calculator"), load_field("open"), seed=seed)
    seeds = count(1000 * seed)

    def simulated(engine: Engine, games: int) -> int:
        return sum(each.hands for each in simulate(replace(match, engine=engine), games).results)

    tables: dict[str, Callable[[], int]] = {
        "PyPokerEngine": lambda: len(play_engine_game(listeners, NAMES, seed=next(seeds)).records),
        "fast table": lambda: len(play_game(bots, NAMES, seed=next(seeds)).records),
        "fast table, the ninth in Python": lambda: len(
            play_game(with_guest, NAMES, seed=next(seeds)).records
        ),
        "simulate on PyPokerEngine": lambda: simulated(Engine.PYPOKERENGINE, 2),
        "simulate on the fast table": lambda: simulated(Engine.FAST, 100),
    }
    rates = {}
    for name, play in tables.items():
        hands, started = 0, time.process_time()
        while time.process_time() - started < 0.5:
            hands += play()
        rates[name] = hands / (time.process_time() - started)
    return rates


def main() -> None:
    field = load_field("open")
    runs = [
        _table_rates(field.draw(np.random.default_rng(seed), 9), seed) for seed in range(ROUNDS)
    ]
    for name in runs[0]:
        report(f"Nine rule bots: {name}", Estimate.of([run[name] for run in runs]), "hands/s")
        if "fast" in name:
            peer = "simulate on PyPokerEngine" if "simulate" in name else "PyPokerEngine"
            report(
                "  against PyPokerEngine",
                Estimate.of([run[name] / run[peer] for run in runs]),
                "times",
            )

    match, games, speeds = Match(resolve_bot("felted"), load_field("final")), 40, []
    with local_workers(CORES) as workers:
        simulate(match, 11, workers=workers)  # the workers start and load the models
        for seed in range(1, ROUNDS):
            started = time.perf_counter()
            simulate(replace(match, seed=seed), games, workers=workers)
            speeds.append(games / (time.perf_counter() - started))
    report(f"felted, quick, against final, on {CORES} cores", Estimate.of(speeds), "games/s")


if __name__ == "__main__":
    main()
