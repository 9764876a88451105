"""Whether the bot does better by each scoring when it is told that scoring.

`python -m benchmarks.scorings [NAME]...`
"""

import sys
from dataclasses import replace

from arena.bots import ConfigBot
from arena.comparison import compare
from arena.fields import load_field
from arena.series import Match
from arena.workers import local_workers, usable_cores
from benchmarks.measure import report
from benchmarks.strength import FELTED, SEED, clean, interval
from holdem.scoring import Scoring
from strategy.config import Config

FIELD = "unseen"
SCORINGS = {
    "winner": (Scoring((100,)), 400),
    "three": (Scoring((50, 30, 20)), 1000),
    "bounty": (Scoring(bounty=1500), 600),
}
"""Each with its games."""


def main(*names: str) -> None:
    untold = Match(FELTED, load_field(FIELD), seed=SEED, anonymous=True, tells_scoring=False)
    with local_workers(usable_cores()) as workers:
        for scoring, games in (SCORINGS[name] for name in names or SCORINGS):
            told = ConfigBot("told", Config().playing_for(scoring))
            match = replace(untold, hero=told, scoring=scoring)
            comparison = compare(match, FELTED, games, stop_early=False, workers=workers)
            clean(comparison.first), clean(comparison.second)
            first, second = (interval(each.corrected, games) for each in comparison.scores())
            difference = interval(comparison.difference().corrected, games)
            label = f"Told minus untold, for {scoring}, {games} games each"
            report(label, difference, f"({first} against {second})")


if __name__ == "__main__":
    main(*sys.argv[1:])
