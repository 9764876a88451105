"""The fast table's speed beside PyPokerEngine's, and the bot's games a second."""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
from pypokerengine.api.game import setup_config, start_poker

from arena.bots import resolve_bot
from arena.fields import load_field
from arena.series import Engine, Match
from arena.simulation import simulate
from arena.sparring.bot import SparringBot
from arena.statistics.leaks import LeakMeter, leaks_of
from arena.table.engine import play_engine_game
from arena.table.fast import CONTEST, Player, play_game
from arena.table.guest import StrategyGuest
from arena.table.record import PlayedGame
from arena.workers import local_workers
from benchmarks import cheap_players
from benchmarks.measure import Estimate, race, report
from bot.player import FeltedPlayer
from replays.contest.writer import Occasion, encode_replay
from replays.read import read_games
from replays.reports.leaks import find_leaks
from replays.store.store import open_store

ROUNDS = 6
NAMES = tuple("ABCDEFGHI")
CORES = 2
CLASS_GAMES = 10
LEAK_GAMES = 100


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


def _processor_seconds() -> float:
    """Of this process and of all its children that have ended."""
    return sum(os.times()[:4])


def _race_classes(player: type[cheap_players.Plain]) -> None:
    """Nine of one class in `simulate`, their processes' start included, and in a plain loop."""
    bot = resolve_bot(f"{cheap_players.__file__}:{player.__name__}")
    seeds = count()

    def loop() -> None:
        for _ in range(CLASS_GAMES):
            config = setup_config(CONTEST.rounds, CONTEST.stack, CONTEST.small_blind)
            for name in NAMES:
                config.register_player(name, player())
            start_poker(config, verbose=0)

    def simulated() -> None:
        run = simulate(Match(bot, load_field("open"), (bot,) * 8, next(seeds)), CLASS_GAMES)
        assert not run.failures()

    seconds = race({"start_poker": loop, "simulate": simulated}, ROUNDS, _processor_seconds)
    for name, taken in seconds.items():
        rates = Estimate.of([CLASS_GAMES / each for each in taken])
        report(f"Nine {player.__name__.lower()} classes: {name}", rates, "games/s")
    ratios = [theirs / ours for theirs, ours in zip(*seconds.values(), strict=True)]
    report("  against start_poker", Estimate.of(ratios), "times")


def _race_leaks() -> None:
    """What the meter in C saves `simulate`, against finding the leaks as `analyse` does."""
    bots = load_field("open").draw(np.random.default_rng(0), len(NAMES))

    def play() -> list[PlayedGame]:
        return [play_game(bots, NAMES, seed=seed, game=str(seed)) for seed in range(LEAK_GAMES)]

    def with_meter() -> None:
        meter = LeakMeter(NAMES)
        for game in play():
            meter.measure(game, range(len(NAMES)))
        leaks_of([meter])

    def with_store() -> None:
        with tempfile.TemporaryDirectory() as folder, open_store() as store:
            for game in play():
                replay = encode_replay(game.hands, CONTEST, game.final_stacks, Occasion("series"))
                Path(folder, f"{game.id}.json").write_bytes(replay)
            store.add(read_games([Path(folder)]))
            find_leaks(store)

    runners = {"none": play, "by the meter": with_meter, "by the store": with_store}
    for name, taken in race(runners, ROUNDS).items():
        rates = Estimate.of([LEAK_GAMES / each for each in taken])
        report(f"Nine rule bots, leaks: {name}", rates, "games/s")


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

    for player in (cheap_players.Plain, cheap_players.Counting, cheap_players.Attentive):
        _race_classes(player)
    _race_leaks()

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
