"""From the zip: start-up, time for an action, bank and memory, on the tester's clock.

The peer is a bot that only decodes each line and calls, which shows what the protocol costs.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from arena.outside.archive import Metadata, write_zip
from arena.outside.image import IMAGE
from arena.submission.check import Report, Trial, check
from arena.submission.pack import pack
from benchmarks.measure import Estimate, report
from strategy.config import Config

REPEATS = 4
CALLER = """\
import json, sys
for line in sys.stdin:
    event, message = line.split("\\t")
    message = json.loads(message)
    if event == "declare_action":
        print(f"call\\t{message['valid_actions'][1]['amount']}", flush=True)
"""


def _pack_caller(folder: Path) -> Path:
    (folder / "caller").mkdir()
    (folder / "caller" / "caller.py").write_text(CALLER)
    write_zip(folder / "caller", Metadata(IMAGE, "python caller.py"), folder / "caller.zip")
    return folder / "caller.zip"


def _describe(name: str, runs: list[Report]) -> None:
    for failure in (failure for run in runs for failure in run.failures):
        report(f"{name}: FAILED", failure)
    figures: dict[str, list[float]] = {
        "first answer, start-up included (ms)": [1000 * run.seconds[0] for run in runs],
        "median action (ms)": [1000 * float(np.median(run.seconds)) for run in runs],
        "99th percentile action (ms)": [1000 * np.quantile(run.seconds, 0.99) for run in runs],
        "bank used in a series (ms)": [1000 * run.bank_used for run in runs],
        "peak memory (MB)": [run.peak_memory_mb for run in runs],
    }
    for label, samples in figures.items():
        report(f"{name}: {label}", Estimate.of(samples), f"(worst {max(samples):,.1f})")
    seconds = np.concatenate([run.seconds for run in runs])
    report(f"{name}: actions within 0.12 s", f"{np.mean(seconds <= 0.12):.2%} of {seconds.size:,}")
    report(f"{name}: swallowed exceptions", sum(run.swallowed for run in runs))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        felted = pack(Config(), Path(scratch, "felted.zip")).path
        # Random bots soon end a game. Against the finalists' clones it lasts, and sees more flops.
        matches = {
            "felted v random": (felted, Trial()),
            "felted v final, 2 games": (felted, Trial(games=2, field="final")),
            "caller v random": (_pack_caller(Path(scratch)), Trial()),
        }
        runs: dict[str, list[Report]] = {name: [] for name in matches}
        for seed in range(REPEATS):
            for name, (path, trial) in matches.items():
                runs[name].append(check(path, replace(trial, seed=seed)))
    print(f"{REPEATS} series of each, {runs['felted v random'][0].where}.")
    for name, reports in runs.items():
        _describe(name, reports)


if __name__ == "__main__":
    main()
