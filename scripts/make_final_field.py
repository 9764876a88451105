"""Fits the `final` field: `python -m scripts.make_final_field ARCHIVE` (under a minute).

Only half of the series are used. The clones in the bot's training are fitted on the others.
"""

import argparse
from pathlib import Path

from arena.sparring.clones import FINAL_FIELD
from learning.clones.field_file import write_clones
from learning.clones.fit import Cloner
from learning.splits import split_series
from replays.read import read_all_games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="the published games of the final")
    games = read_all_games(parser.parse_args().archive)
    ours, _ = split_series(game.series for game in games)
    cloner = Cloner(hand for game in games if game.series in ours for hand in game.hands)
    write_clones(FINAL_FIELD, cloner.clones())
    print(f"{len(cloner.decisions)} clones from {len(ours)} series written to {FINAL_FIELD}")


if __name__ == "__main__":
    main()
