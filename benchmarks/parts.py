"""What each part of the bot adds, measured by turning it off on the same deals.

`python -m benchmarks.parts [FIELD [GAMES]]`
"""

import sys
from dataclasses import dataclass, replace

import numpy as np

from arena.bots import Bot, ConfigBot, Terms
from arena.comparison import Comparison
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from arena.workers import local_workers, usable_cores
from benchmarks.measure import report
from benchmarks.strength import FELTED, SEED, clean, interval
from strategy.config import Config
from strategy.opponents.model import ANYONE, shipped_model
from strategy.opponents.rivals import Rivals
from strategy.search.planner import Planner


@dataclass(frozen=True)
class WithoutRanges:
    """Still learns who its opponents are, but deals them any two cards."""

    name: str = "ranges"

    def enter(self, terms: Terms) -> Planner:
        planner = Planner(Config(likelihood_floor=1), terms.think, terms.seed)
        planner.rivals = Rivals(planner.model, Config())
        return planner


@dataclass(frozen=True)
class WithoutTypes:
    """Takes everybody for the average player, plus their personal corrections."""

    name: str = "types"

    def enter(self, terms: Terms) -> Planner:
        model = shipped_model()
        prior = (np.arange(len(model.prior)) == ANYONE).astype(np.float32)
        return Planner(Config(), terms.think, terms.seed, replace(model, prior=prior))


LACKING: tuple[Bot, ...] = (
    WithoutRanges(),
    WithoutTypes(),
    ConfigBot("leanings", Config(leaning=0)),
    ConfigBot("search", Config(quick_rollouts=0)),
    ConfigBot("stack value", Config(edge_rate=0, soft_edge_rate=0)),
)


def main(field_name: str = "open", games: str = "200") -> None:
    match = Match(FELTED, load_field(field_name), seed=SEED, anonymous=True)
    with local_workers(usable_cores()) as workers:
        whole = simulate(match, int(games), workers=workers)
        for bot in LACKING:
            lacking = simulate(replace(match, hero=bot), int(games), workers=workers)
            added = interval(
                Comparison(clean(whole), clean(lacking)).difference().corrected, int(games)
            )
            report(f"Added by {bot.name}, against {field_name}, {games} games", added, "chips")


if __name__ == "__main__":
    main(*sys.argv[1:])
