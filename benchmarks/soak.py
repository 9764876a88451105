"""Soak: a packed bot must play on and on with no failure, no swallowed exception and flat memory.

One process plays all the quick games, so that a leak has time to show. The full-budget games are
played in series of ten, each with its own bank, while a busy process shares the bot's core.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from arena.submission.check import SERIES, Report, Trial, check
from arena.submission.pack import pack
from benchmarks.measure import report
from strategy.config import Config, Think

FIELD = "mixed"
FLAT_MB = 10.0
SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"


@contextmanager
def _busy_core() -> Iterator[int]:
    core = max(os.sched_getaffinity(0))
    with subprocess.Popen([sys.executable, "-c", SPIN]) as spinner:
        try:
            os.sched_setaffinity(spinner.pid, {core})
            yield core
        finally:
            spinner.kill()


def _summarise(name: str, runs: list[Report]) -> bool:
    """Print the runs' figures, and return whether they were clean."""
    failures = [failure for run in runs for failure in run.failures]
    swallowed = sum(run.swallowed for run in runs)
    seconds = [each for run in runs for each in run.seconds] or [0.0]
    report(f"{name}: games finished", sum(len(run.chips) for run in runs))
    report(f"{name}: failures", "; ".join(failures) or "none")
    report(f"{name}: swallowed exceptions", swallowed)
    report(f"{name}: 99th percentile action", f"{np.quantile(seconds, 0.99):.3f}", "s")
    report(f"{name}: most bank used", f"{max(run.bank_used for run in runs):.2f}", "s")
    for run in runs:
        print(run.log, end="", file=sys.stderr)
    return not failures and not swallowed


def _soak_quick(folder: Path, games: int) -> bool:
    path = pack(Config(), folder / "quick.zip", think=Think.QUICK).path
    run = check(path, Trial(games, FIELD, docker=False))
    clean = _summarise("quick", [run])
    memory = [each.memory_mb for each in run.footprints] or [0.0]
    warm, last = memory[len(memory) // 10], memory[-1]
    report(
        "quick: memory after a tenth of the games, and at the end", f"{warm:.1f}, {last:.1f}", "MB"
    )
    return clean and last - warm < FLAT_MB


def _soak_full(folder: Path, games: int) -> bool:
    if not hasattr(os, "sched_setaffinity"):
        print("Skipping the full budget: this system cannot hold two processes to one core.")
        return True
    path = pack(Config(), folder / "full.zip").path
    with _busy_core() as core:
        runs = [
            check(path, Trial(min(SERIES, games - done), FIELD, seed=done, docker=False, core=core))
            for done in range(0, games, SERIES)
        ]
    return _summarise("full, on a busy core", runs)


def main(quick_games: int = 2000, full_games: int = 50) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        stages = ((_soak_quick, quick_games), (_soak_full, full_games))
        clean = [soak(Path(scratch), games) for soak, games in stages if games > 0]
    if not all(clean):
        sys.exit("The soak found a fault.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick-games", type=int, default=2000)
    parser.add_argument("--full-games", type=int, default=50)
    main(**vars(parser.parse_args()))
