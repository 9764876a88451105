"""What each part of the bot adds, measured by turning it off on the same deals.

`python -m benchmarks.parts [FIELD [GAMES]]`
"""

import sys
from dataclasses import dataclass, replace

from arena.bots import Bot, ConfigBot, Terms
from arena.comparison import Comparison
from arena.fields import load_field
from arena.series import Match
from arena.simulation import simulate
from arena.workers import local_workers, usable_cores
from benchmarks.measure import report
from benchmarks.strength import FELTED, SEED, clean, interval
from holdem.hand import Hand
from strategy.config import Config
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
class WithoutLearning:
    """Everybody stays a stranger."""

    name: str = "learning"

    def enter(self, terms: Terms) -> Planner:
        return _Forgetful(Config(), terms.think, terms.seed)


class _Forgetful(Planner):
    def observe(self, hand: Hand) -> None:
        """Nothing is tallied."""


LACKING: tuple[Bot, ...] = (
    WithoutRanges(),
    WithoutLearning(),
    ConfigBot("rollouts", Config(quick_rollouts=0)),
    ConfigBot("utility", Config(edge_scale=0)),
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
