"""Quick games a second of processor time, and the chips won, beside another release of felted.

`FELTED_PEER` names that release's `felted` command. All play the same seeds, taking turns.
"""

import json
import os
import resource
import subprocess
import sys

from benchmarks.measure import Estimate, report
from benchmarks.strength import SEED

ROUNDS, GAMES = 6, 40


def _processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _play(simulate: list[str], seed: int) -> tuple[float, float]:
    """Games a second, start-up included, and the mean chips without luck."""
    options = f"--field final --anonymous --games {GAMES} --seed {seed} --jobs 1 --json".split()
    started = _processor_seconds()
    done = subprocess.run([*simulate, *options], capture_output=True, check=True)
    return GAMES / (_processor_seconds() - started), json.loads(done.stdout)["corrected_mean_chips"]


def main() -> None:
    if (peer := os.environ.get("FELTED_PEER")) is None:
        print("Skipping: FELTED_PEER is not set.")
        return
    felted = [sys.executable, "-m", "felted", "simulate"]
    commands = {"The peer": [peer, "simulate"], "felted": felted}
    rounds = [[_play(each, SEED + at) for each in commands.values()] for at in range(ROUNDS)]
    for place, label in enumerate(commands):
        paces, chips = zip(*(runs[place] for runs in rounds), strict=True)
        report(f"{label}: games a second", Estimate.of(paces))
        report(f"{label}: chips", Estimate.of(chips))
        if place:
            ratios = [pace / runs[0][0] for pace, runs in zip(paces, rounds, strict=True)]
            report(f"{label}: times as fast", Estimate.of(ratios))


if __name__ == "__main__":
    main()
