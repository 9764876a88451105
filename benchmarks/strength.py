"""The bot's mean final chips in each field, beside the `equity` baseline on the same deals.

`python -m benchmarks.strength [ROW | styles]...`
"""

import sys
from dataclasses import replace

from scipy import stats

from arena.bots import resolve_bot
from arena.fields import Field, load_field
from arena.series import SERIES_GAMES, Match
from arena.simulation import Simulation, simulate
from arena.sparring.ambush import HELD_OUT
from arena.sparring.clones import ZOO_HELD_OUT
from arena.sparring.styles import OPEN_STYLES
from arena.workers import Workers, local_workers, usable_cores
from benchmarks.measure import Estimate, report
from replays.reports.interval import Mean

SEED = 20_261_231
"""Nothing is tuned on this seed."""
FELTED, EQUITY = resolve_bot("felted"), resolve_bot("equity")
BASELINE_GAMES, STYLE_GAMES = 100, 60


def _against(field: Field) -> Match:
    return Match(FELTED, field, seed=SEED, anonymous=True)


def rows() -> dict[str, tuple[Match, int]]:
    """Each with its games."""
    ambushers = load_field("ambush").only(*(counter.__name__ for counter in HELD_OUT))
    return {
        "unseen": (_against(load_field("unseen")), 400),
        "zoo": (_against(load_field("zoo").only(*ZOO_HELD_OUT)), 200),
        "ambush": (_against(ambushers), 400),
        "solid": (_against(load_field("solid")), 400),
        "equity": (replace(_against(load_field("fish")), opponents=(EQUITY,) * 8), 200),
        "final": (_against(load_field("final")), 400),
        **{name: (_against(load_field(name)), 200) for name in ("open", "random", "fish")},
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


def measure(label: str, match: Match, games: int, workers: Workers) -> None:
    simulation = clean(simulate(match, games, workers=workers))
    (_, raw, corrected), first = simulation.score(), simulation.first_games().corrected
    busts = (simulation.hero_games()[0] == 0).mean()
    others = f"raw {interval(raw, games)}; first games {interval(first, games)}; busts {busts:.0%}"
    report(f"{label}, {games} games", interval(corrected, games), f"({others})")


def main(*parts: str) -> None:
    table = rows()
    with local_workers(usable_cores()) as workers:
        for part in parts or (*table, "styles"):
            if part == "styles":
                for name in OPEN_STYLES:
                    measure(f"Eight of {name}", _against(load_field(name)), STYLE_GAMES, workers)
                continue
            match, games = table[part]
            measure(f"felted, {part}", match, games, workers)
            if part != "equity":
                measure(f"equity, {part}", replace(match, hero=EQUITY), BASELINE_GAMES, workers)


if __name__ == "__main__":
    main(*sys.argv[1:])
