"""Where the chips are: the bot against clones of real bots, given more and more to go on.

`python -m benchmarks.ladder [yardstick | final [RUNG]...]`

The top rung, the opponents' true strategies, is in `benchmarks.decisions`.

The yardstick's games are for measuring. Nothing that ships is trained or tuned on them.
"""

import os
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from arena.bots import ConfigBot, resolve_bot
from arena.fields import Field, load_field
from arena.series import Match
from arena.simulation import simulate
from arena.workers import Workers, local_workers, usable_cores
from benchmarks.measure import Estimate, reference_data, report
from benchmarks.strength import FELTED, SEED, clean, measure
from learning.clones.fit import Cloner
from learning.fitting import fit_profiles
from learning.honing import hone
from learning.splits import split_series
from replays.game import Game
from replays.read import read_all_games
from strategy.config import Config, Think
from strategy.opponents.model import Model
from strategy.opponents.model_file import shipped_model, write_model

GAMES, NAMED_FULL_GAMES = 400, 300


@dataclass
class Ladder:
    name: str
    field: Field
    replays: list[Game]
    """Other games of the real bots than those from which they were cloned."""
    folder: Path
    workers: Workers

    def climb(self, rung: str) -> None:
        games = NAMED_FULL_GAMES if rung == "named-full" else GAMES
        match = Match(FELTED, self.field, seed=SEED)
        if rung.endswith("full"):
            match = replace(match, think=Think.FULL)
        match rung.removesuffix("-full"):
            case "no-rollouts":
                hero = ConfigBot(FELTED.name, Config(quick_rollouts=0))
                match = replace(match, hero=hero, anonymous=True)
            case "strangers":
                match = replace(match, anonymous=True)
            case "unhoned":
                match = replace(match, model=self._saved("unhoned", self._profiled))
            case "named":
                match = replace(match, model=self._honed)
            case _:
                raise SystemExit(f"The rungs are: {', '.join(RUNGS)}, and peer")
        measure(f"{self.name}, {rung}", match, games, self.workers)

    def beside_the_peer(self) -> None:
        """One table for felted, the release that `FELTED_PEER` names, and seven clones."""
        if (peer := os.environ.get("FELTED_PEER")) is None:
            print("Skipping the table with a peer: FELTED_PEER is not set.")
            return
        packed = self.folder / "peer.zip"
        subprocess.run([peer, "pack", "--think", "quick", "--out", packed], check=True)
        rival = resolve_bot(f"peer={packed}")
        match = Match(FELTED, self.field, (rival,), seed=SEED)
        results = clean(simulate(match, GAMES, workers=self.workers)).results
        means = np.array([np.mean(each.chips, axis=0)[:2] for each in results])
        ours, theirs = (Estimate.of(each.tolist()) for each in means.T)
        lead = Estimate.of((means[:, 0] - means[:, 1]).tolist())
        report(f"{self.name}, lead over the peer at one table", lead, f"({ours} against {theirs})")

    @cached_property
    def _profiled(self) -> Model:
        return shipped_model().with_profiles(fit_profiles(shipped_model(), self.replays))

    @cached_property
    def _honed(self) -> str:
        return self._saved("honed", hone(self._profiled))

    def _saved(self, name: str, model: Model) -> str:
        write_model(path := self.folder / f"{name}.npz", model)
        return str(path)


RUNGS = ("no-rollouts", "strangers", "strangers-full", "unhoned", "named", "named-full")


def opponents(name: str, data: Path) -> tuple[Field, list[Game]]:
    if name == "final":
        games = read_all_games(data / "final" / "games.zip")
        _, others = split_series(game.series for game in games)
        return load_field("final"), [game for game in games if game.series in others]
    first, second = (read_all_games(data / "yardstick" / f"night-{n}.jsonl.xz") for n in (1, 2))
    cloner = Cloner((hand for game in first for hand in game.hands), me=FELTED.name)
    return Field.of_clones("yardstick", cloner.clones()), second


def main(table: str = "", *rungs: str) -> None:
    if (data := reference_data()) is None:
        return
    for name in [table] if table else ["yardstick", "final"]:
        with TemporaryDirectory() as folder, local_workers(usable_cores()) as workers:
            ladder = Ladder(name, *opponents(name, data), Path(folder), workers)
            for rung in rungs or (*RUNGS, "peer"):
                if rung == "peer":
                    ladder.beside_the_peer()
                else:
                    ladder.climb(rung)


if __name__ == "__main__":
    main(*sys.argv[1:])
