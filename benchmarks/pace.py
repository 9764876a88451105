"""Quick games a second of processor time, and the chips won, beside another release of felted.

`FELTED_PEER` names that release's `felted` command. Both play the same seeds, taking turns.
"""

import json
import os
import resource
import subprocess
import sys

from benchmarks.measure import Estimate, report
from benchmarks.strength import SEED

ROUNDS, GAMES = 4, 50


def _processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _play(felted: list[str], seed: int) -> tuple[float, float]:
    """Games a second, start-up included, and the mean chips without luck."""
    options = f"--field final --anonymous --games {GAMES} --seed {seed} --jobs 1 --json".split()
    started = _processor_seconds()
    done = subprocess.run([*felted, "simulate", *options], capture_output=True, check=True)
    return GAMES / (_processor_seconds() - started), json.loads(done.stdout)["corrected_mean_chips"]


def main() -> None:
    if (peer := os.environ.get("FELTED_PEER")) is None:
        print("Skipping: FELTED_PEER is not set.")
        return
    commands = [sys.executable, "-m", "felted"], [peer]
    rounds = [[_play(each, SEED + number) for each in commands] for number in range(ROUNDS)]
    for label, runs in zip(("felted", "The peer"), zip(*rounds, strict=True), strict=True):
        paces, chips = zip(*runs, strict=True)
        report(f"{label}: games a second", Estimate.of(paces))
        report(f"{label}: chips", Estimate.of(chips))
    report("Times as fast", Estimate.of([ours[0] / theirs[0] for ours, theirs in rounds]))
