"""Whole solutions kept on disk, so that a chart is solved once.

Only the strategy is kept. Its EVs and exploitability are worked out afresh, so a file that is
stale or damaged can never give a wrong answer: it is just solved again.
"""

import hashlib
import io
import os
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from holdem.errors import FeltedError
from holdem.system.atomic import write_atomically
from strategy.preflop import realisation
from strategy.preflop.classes import CLASSES, preflop_classes
from strategy.preflop.game import Game
from strategy.preflop.solution import MOST_ITERATIONS, TARGET, Solution, solve_tree
from strategy.preflop.table import Table
from strategy.preflop.tree import Menu, grow

KEPT = 100
"""The newest so many. Each takes up to a megabyte."""


def usual_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "felted", "preflop")


def solve_once(table: Table, menu: Menu, folder: Path, target: float = TARGET) -> Solution:
    """As `solve_preflop`. A folder that cannot be written costs nothing but time."""
    nodes, classes = grow(table.start(), menu), preflop_classes()
    ranges = np.ones((len(table.stacks), CLASSES))
    game = repr((table, target, [node[1:] for node in nodes])).encode()
    path = folder / f"{hashlib.sha256(game + realisation.FILE.read_bytes()).hexdigest()[:32]}.npz"
    damaged = OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile, zlib.error
    with suppress(*damaged), np.load(path) as stored:
        assessment = Game(nodes, ranges, classes).assess(stored["frequencies"])
        return Solution(nodes, ranges, classes.sizes, assessment, int(stored["iterations"]))
    solution, packed = solve_tree(nodes, ranges, classes, target, MOST_ITERATIONS), io.BytesIO()
    frequencies = solution.assessment.frequencies
    np.savez_compressed(packed, frequencies=frequencies, iterations=solution.iterations)
    with suppress(FeltedError, OSError):
        write_atomically(path, packed.getvalue())
        for old in sorted(folder.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-KEPT]:
            old.unlink()
    return solution
