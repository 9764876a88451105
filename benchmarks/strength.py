"""The bot's mean final chips in each field, beside the `equity` baseline on the same deals.

`python -m benchmarks.strength [fields | styles | folds | full]...`
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from scipy import stats

from arena.bots import Bot, ConfigBot, resolve_bot
from arena.comparison import compare
from arena.fields import load_field
from arena.series import SERIES_GAMES, Match
from arena.simulation import Simulation, simulate
from arena.sparring.styles import OPEN_STYLES
from arena.statistics.estimate import Mean
from arena.training.model import BOTS, STEPS
from arena.training.population import play_population
from arena.workers import Workers, local_workers, usable_cores
from benchmarks.measure import Estimate, reference_data, report
from learning.decisions import Decisions
from learning.fitting import fit_model
from learning.splits import split_series
from replays.read import read_games
from strategy.config import Config

SEED = 20_261_225
"""Nothing is tuned on this seed."""
FELTED, EQUITY = resolve_bot("felted"), resolve_bot("equity")
FIELDS = (
    ("final", False, 400),
    ("final", True, 400),
    ("unseen", True, 400),
    ("open", True, 600),
    ("random", True, 500),
    ("fish", True, 300),
)
BASELINE_GAMES, STYLE_GAMES, FOLD_GAMES, FULL_GAMES = 200, 60, 150, 200


def interval(mean: Mean, games: int) -> Estimate:
    """Series are the independent units."""
    quantile = float(stats.t.ppf(0.975, games / SERIES_GAMES - 1))
    return Estimate(mean.value, quantile * (mean.stderr or 0))


def clean(simulation: Simulation) -> Simulation:
    """A bot that raises an exception just folds, which would pass for poor play."""
    if simulation.swallowed().total():
        raise RuntimeError(f"swallowed exceptions: {simulation.swallowed()}")
    return simulation


def _corrected(simulation: Simulation) -> Estimate:
    return interval(clean(simulation).score().corrected, simulation.games)


def _report(label: str, simulation: Simulation) -> None:
    raw, first = simulation.score().raw, simulation.first_games().corrected
    others = (
        f"raw {interval(raw, simulation.games)}; first games {interval(first, simulation.games)}"
    )
    report(f"{label}, {simulation.games} games", _corrected(simulation), f"({others})")


def fields(workers: Workers) -> None:
    for name, anonymous, games in FIELDS:
        for bot, count in ((FELTED, games), (EQUITY, BASELINE_GAMES)):
            if bot is FELTED or anonymous:
                match = Match(bot, load_field(name), seed=SEED, anonymous=anonymous)
                label = f"{bot.name} against {name}{' --anonymous' * anonymous}"
                _report(label, simulate(match, count, workers=workers))


def styles(workers: Workers) -> None:
    tables = {name: Match(FELTED, load_field(name), seed=SEED) for name in OPEN_STYLES}
    tables["equity"] = Match(FELTED, load_field("fish"), (EQUITY,) * 8, SEED)
    for name, match in tables.items():
        simulation = simulate(match, STYLE_GAMES * (1 + (name == "equity")), workers=workers)
        report(f"Eight of {name}, {simulation.games} games", _corrected(simulation))


def folds(workers: Workers) -> None:
    """Fit on six finalists, and play clones of the other three, with leanings and without."""
    if (data := reference_data()) is None:
        return
    games = list(read_games([data / "final" / "games.zip"]))
    _, ours = split_series(game.series for game in games)
    real = Decisions.of(hand for game in games if game.series in ours for hand in game.hands)
    population, names = play_population(BOTS), sorted(real.names)
    together = {leaning: Simulation(FELTED.name) for leaning in (Config().leaning, 0)}
    with tempfile.TemporaryDirectory() as scratch:
        for fold in range(3):
            held_out, path = names[fold::3], Path(scratch, f"{fold}.npz")
            fit_model(real.without(held_out), population, STEPS).save(path)
            field = load_field("final").only(*held_out)
            for leaning, so_far in together.items():
                bot: Bot = ConfigBot(FELTED.name, Config(model=str(path), leaning=leaning))
                match = Match(bot, field, seed=SEED + fold, anonymous=True)
                simulation = simulate(match, FOLD_GAMES, workers=workers)
                _report(f"Unseen {', '.join(held_out)}, leaning {leaning}", simulation)
                for result in simulation.results:
                    result.number = len(so_far.results)
                    so_far.results.append(result)
    for leaning, so_far in together.items():
        _report(f"The three folds, leaning {leaning}", so_far)


def full(workers: Workers) -> None:
    thinker = ConfigBot("full", Config(quick_rollouts=Config().full_rollouts))
    match = Match(thinker, load_field("final"), seed=SEED, anonymous=True)
    comparison = compare(match, FELTED, FULL_GAMES, stop_early=False, workers=workers)
    difference = interval(comparison.difference().corrected, FULL_GAMES)
    report(f"full minus quick against final --anonymous, {FULL_GAMES} games", difference)


PARTS: dict[str, Callable[[Workers], None]] = {
    part.__name__: part for part in (fields, styles, folds, full)
}


def main(*parts: str) -> None:
    with local_workers(usable_cores()) as workers:
        for part in parts or PARTS:
            PARTS[part](workers)


if __name__ == "__main__":
    main(*sys.argv[1:])
