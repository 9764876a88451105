"""The bot's mean final chips in each field, beside the `equity` baseline on the same deals.

`python -m benchmarks.strength [ROW | styles | full]...`
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from scipy import stats

from arena.bots import ConfigBot, Terms, resolve_bot
from arena.comparison import compare
from arena.fields import Field, load_field
from arena.series import SERIES_GAMES, Match
from arena.simulation import Simulation, simulate
from arena.sparring.ambush import HELD_OUT
from arena.sparring.clones import ZOO_HELD_OUT
from arena.sparring.styles import OPEN_STYLES
from arena.workers import Workers, local_workers, usable_cores
from benchmarks.measure import Estimate, report
from replays.reports.interval import Mean
from strategy.config import Config
from strategy.opponents.model_file import load_model
from strategy.search.planner import Planner
from strategy.search.policy import Policy

SEED = 20_261_225
"""Nothing is tuned on this seed."""
MODEL_WITHOUT_FINALISTS = Path(__file__).with_name("data") / "model_without_finalists.npz"
POLICY_WITHOUT_FINALISTS = MODEL_WITHOUT_FINALISTS.with_name("policy_without_finalists.npz")
FELTED, EQUITY = resolve_bot("felted"), resolve_bot("equity")
BASELINE_GAMES, STYLE_GAMES, FULL_GAMES = 100, 60, 500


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


def main(*parts: str) -> None:
    table, others = rows(), {"styles": styles, "full": full}
    with local_workers(usable_cores()) as workers:
        for part in parts or (*table, *others):
            if part in others:
                others[part](workers)
            else:
                _beside_the_baseline(part, table[part], workers)


if __name__ == "__main__":
    main(*sys.argv[1:])
