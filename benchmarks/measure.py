"""Timing with intervals, and one way to print a figure."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy import stats


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half the width of the 95% interval."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> Self:
        quantile = stats.t.ppf(0.975, len(samples) - 1)
        return cls(float(np.mean(samples)), float(quantile * stats.sem(samples)))

    def __str__(self) -> str:
        digits = max(0, 2 - int(np.floor(np.log10(abs(self.mean) or 1))))
        return f"{self.mean:,.{digits}f} ± {self.margin:,.{digits}f}"


def race(
    runners: Mapping[str, Callable[[], object]],
    rounds: int = 5,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, list[float]]:
    """Each runner's seconds. They take turns, so that a busy spell slows them all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, run in runners.items():
            started = clock()
            run()
            seconds[name].append(clock() - started)
    return seconds


def report(label: str, figure: object, unit: str = "") -> None:
    print(f"{label:<64} {figure} {unit}".rstrip(), flush=True)


def reference_data() -> Path | None:
    """The folder that `FELTED_DATA` names, holding `final/`, `rooms/` and `yardstick/`."""
    folder = os.environ.get("FELTED_DATA")
    if folder is None:
        print("Skipping what needs outside games: FELTED_DATA is not set.")
    return Path(folder) if folder else None
