"""Fits the `zoo` field: `python -m scripts.make_zoo_field ARCHIVE` (about a minute)."""

import argparse
from pathlib import Path

from arena.sparring.clones import ZOO_FIELD
from learning.clones.field_file import write_clones
from learning.clones.fit import Cloner
from replays.read import read_games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="games of felted against public bots")
    reading = read_games([parser.parse_args().archive])
    cloner = Cloner(reading.hands())
    reading.require_readable()
    clones = [cloner.clone(name) for name in cloner.decisions if name != "felted"]
    write_clones(ZOO_FIELD, clones)
    print(f"{len(clones)} clones written to {ZOO_FIELD}")


if __name__ == "__main__":
    main()
