"""Whole solutions kept on disk, so that a chart is solved once.

Only the tree's shape and the strategy are kept. Its EVs and exploitability are worked out afresh,
so a file that is stale or damaged can never give a wrong answer: it is just solved again.
"""

import hashlib
import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from holdem.errors import FeltedError
from holdem.system.atomic import write_atomically
from strategy.betting_round import realisation
from strategy.betting_round.cfr import Cfr
from strategy.betting_round.classes import CLASSES, preflop_classes
from strategy.betting_round.menu import Menu
from strategy.betting_round.solution import THOROUGH, Solution
from strategy.betting_round.table import Table
from strategy.betting_round.tree import GrowingTree
from strategy.preflop.game import TARGET, WHOLE_GAME, solve_preflop

KEPT = 100
"""The newest so many. Each takes up to a few megabytes."""


def usual_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "felted", "preflop")


def solve_once(table: Table, menu: Menu, folder: Path, target: float = TARGET) -> Solution:
    """As `solve_preflop`. A folder that cannot be written costs nothing but time."""
    game = repr((table, menu, target, WHOLE_GAME)).encode()
    path = folder / f"{hashlib.sha256(game + realisation.FILE.read_bytes()).hexdigest()[:32]}.npz"
    damaged = OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile, zlib.error
    with suppress(FeltedError, *damaged), np.load(path) as stored:
        return _restored(table, menu, stored)
    solution, packed = solve_preflop(table, menu, target=target), io.BytesIO()
    kept: dict[str, Any] = {
        "expansions": np.array(solution.tree.expansions, np.int32),
        "frequencies": solution.evaluation.frequencies,
        "iterations": solution.iterations,
    }
    np.savez_compressed(packed, **kept)
    with suppress(FeltedError, OSError):
        write_atomically(path, packed.getvalue())
        for old in sorted(folder.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-KEPT]:
            old.unlink()
    return _restored(table, menu, kept)


def _restored(table: Table, menu: Menu, kept: Mapping[str, Any]) -> Solution:
    """A fresh solution is read back too, so that the first answer is the same as the later ones."""
    tree = GrowingTree.regrown(table.start(), menu, kept["expansions"].tolist())
    ranges, classes = np.ones((len(table.stacks), CLASSES)), preflop_classes()
    cfr = Cfr(tree, ranges, classes)
    cfr.adopt(kept["frequencies"])
    cfr.correct(THOROUGH.deals)
    return Solution(tree, ranges, classes, cfr.evaluate(), int(kept["iterations"]))
