"""The bot's mean final chips in each field, beside the `equity` baseline on the same deals.

`python -m benchmarks.strength [ROW | styles | full | yardstick]...`
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scipy import stats

from arena.bots import Bot, ConfigBot, Terms, resolve_bot
from arena.comparison import compare
from arena.fields import Field, load_field
from arena.series import SERIES_GAMES, Match
from arena.simulation import Simulation, simulate
from arena.sparring.ambush import HELD_OUT
from arena.sparring.clones import ZOO_HELD_OUT
from arena.sparring.styles import OPEN_STYLES
from arena.workers import Workers, local_workers, usable_cores
from benchmarks.measure import Estimate, reference_data, report
from learning.clones.fit import Cloner
from learning.fitting import fit_profiles
from learning.honing import hone
from replays.game import Game
from replays.read import read_games
from replays.reports.interval import Mean
from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.model_file import load_model, write_model
from strategy.search.planner import Planner
from strategy.search.policy import Policy

SEED = 20_261_225
"""Nothing is tuned on this seed."""
MODEL_WITHOUT_FINALISTS = Path(__file__).with_name("data") / "model_without_finalists.npz"
POLICY_WITHOUT_FINALISTS = MODEL_WITHOUT_FINALISTS.with_name("policy_without_finalists.npz")
FELTED, EQUITY = resolve_bot("felted"), resolve_bot("equity")
BASELINE_GAMES, STYLE_GAMES, FULL_GAMES = 100, 60, 500
YARDSTICK_GAMES = 600


@dataclass(frozen=True)
class WithoutFinalists:
    """The bot as it was before the finalists came into its training."""

    name: str = FELTED.name

    def enter(self, terms: Terms) -> Planner:
        model, policy = load_model(MODEL_WITHOUT_FINALISTS), Policy.load(POLICY_WITHOUT_FINALISTS)
        return Planner(Config(), terms.think, terms.seed, model, policy)


@dataclass(frozen=True)
class KnowingFinalists:
    """The bot of a user who has fitted the finalists, and so knows them by name."""

    name: str = FELTED.name

    def enter(self, terms: Terms) -> Planner:
        shipped = load_model(None)
        return Planner(Config(), terms.think, terms.seed, shipped.with_profiles(shipped.finalists))


class Row(NamedTuple):
    """Its games are shared among its matches."""

    matches: list[Match]
    games: int


def _against(field: Field, seed: int = SEED) -> Match:
    return Match(FELTED, field, seed=seed, anonymous=True)


def _folds() -> Iterator[Match]:
    """Tables of three finalists at a time, for a bot that has met none of the nine."""
    final = load_field("final")
    for fold in range(3):
        field = final.only(*sorted(final.players)[fold::3])
        yield replace(_against(field, SEED + fold), hero=WithoutFinalists())


def rows() -> dict[str, Row]:
    ambushers = load_field("ambush").only(*(counter.__name__ for counter in HELD_OUT))
    return {
        "unseen": Row([_against(load_field("unseen"))], 400),
        "folds": Row(list(_folds()), 450),
        "zoo": Row([_against(load_field("zoo").only(*ZOO_HELD_OUT))], 200),
        "ambush": Row([_against(ambushers)], 400),
        "solid": Row([_against(load_field("solid"))], 400),
        "equity": Row([replace(_against(load_field("fish")), opponents=(EQUITY,) * 8)], 200),
        "final": Row([_against(load_field("final"))], 400),
        "named": Row([Match(KnowingFinalists(), load_field("final"), seed=SEED)], 400),
        **{name: Row([_against(load_field(name))], 200) for name in ("open", "random", "fish")},
    }


def interval(mean: Mean, games: int) -> Estimate:
    """Series are the independent units."""
    quantile = float(stats.t.ppf(0.975, games / SERIES_GAMES - 1))
    return Estimate(mean.value, quantile * (mean.stderr or 0))


def clean(simulation: Simulation) -> Simulation:
    """A bot that raises an exception just folds, which would pass for poor play."""
    if simulation.swallowed().total():
        raise RuntimeError(f"swallowed exceptions: {simulation.swallowed()}")
    return simulation


def _measure(label: str, row: Row, workers: Workers) -> None:
    together = Simulation(row.matches[0].hero.name)
    for match in row.matches:
        for result in clean(
            simulate(match, row.games // len(row.matches), workers=workers)
        ).results:
            together.results.append(replace(result, number=len(together.results)))
    (games, raw, corrected), first = together.score(), together.first_games().corrected
    busts = (together.hero_games()[0] == 0).mean()
    others = f"raw {interval(raw, games)}; first games {interval(first, games)}; busts {busts:.0%}"
    report(f"{label}, {games} games", interval(corrected, games), f"({others})")


def _beside_the_baseline(name: str, row: Row, workers: Workers) -> None:
    _measure(f"felted, {name}", row, workers)
    if name not in ("named", "equity"):
        matches = [replace(match, hero=EQUITY) for match in row.matches]
        games = max(BASELINE_GAMES // len(matches), 5 * SERIES_GAMES) * len(matches)
        _measure(f"equity, {name}", Row(matches, games), workers)


def styles(workers: Workers) -> None:
    for name in OPEN_STYLES:
        _measure(f"Eight of {name}", Row([_against(load_field(name))], STYLE_GAMES), workers)


def full(workers: Workers) -> None:
    thinker = ConfigBot("full", Config(quick_rollouts=Config().full_rollouts))
    match = replace(_against(load_field("unseen")), hero=thinker)
    comparison = compare(match, FELTED, FULL_GAMES, stop_early=False, workers=workers)
    difference = interval(comparison.difference().corrected, FULL_GAMES)
    report(f"full minus quick against unseen --anonymous, {FULL_GAMES} games", difference)


def _ahead(label: str, match: Match, rival: Bot, games: int, workers: Workers) -> None:
    comparison = compare(match, rival, games, stop_early=False, workers=workers)
    clean(comparison.first), clean(comparison.second)
    first, second = (interval(each.corrected, games) for each in comparison.scores())
    difference = interval(comparison.difference().corrected, games)
    report(f"{label}, {games} games each", difference, f"({first} against {second})")


def _night(data: Path, number: int) -> list[Game]:
    reading = read_games([data / "yardstick" / f"night-{number}.jsonl.xz"])
    games = list(reading)
    reading.require_readable()
    return games


def yardstick(workers: Workers) -> None:
    """Clones of eight strong real bots from one night, met with profiles from another.

    These games are for measuring. Nothing that ships is trained or tuned on them.
    """
    if (data := reference_data()) is None:
        return
    cloner = Cloner((hand for game in _night(data, 1) for hand in game.hands), me=FELTED.name)
    field = Field.of_clones("yardstick", cloner.clones())
    _measure("felted, yardstick, as strangers", Row([_against(field)], YARDSTICK_GAMES), workers)

    profiled = load_model(None).with_profiles(fit_profiles(load_model(None), _night(data, 2)))
    with TemporaryDirectory() as folder:

        def knowing(name: str, model: Model) -> ConfigBot:
            write_model(path := Path(folder, f"{name}.npz"), model)
            return ConfigBot(FELTED.name, Config(model=str(path)))

        match = Match(knowing("honed", hone(profiled)), field, seed=SEED)
        label = "yardstick, by name: honed minus unhoned"
        _ahead(label, match, knowing("unhoned", profiled), YARDSTICK_GAMES, workers)


def main(*parts: str) -> None:
    table, others = rows(), {"styles": styles, "full": full, "yardstick": yardstick}
    with local_workers(usable_cores()) as workers:
        for part in parts or (*table, *others):
            if part in others:
                others[part](workers)
            else:
                _beside_the_baseline(part, table[part], workers)


if __name__ == "__main__":
    main(*sys.argv[1:])
