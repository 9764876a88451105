"""`felted analyse --html` on the final's archive, and on ten times as many games.

Each run is the whole command in a process of its own, start-up included. The peer does no more
than unzip the same games and parse them with the standard library.
"""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import Estimate, reference_data, report

ROUNDS = 6
COPIES = 10
PARSE_ONLY = """
import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1]) as archive:
    for name in archive.namelist():
        json.loads(archive.read(name))
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(*arguments: str | Path) -> Run:
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak)


def multiply(archive: Path, target: Path) -> None:
    """Each game again with one player renamed, which makes it a new game to the reader."""
    with (
        zipfile.ZipFile(archive) as games,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copies,
    ):
        for name in games.namelist():
            replay = games.read(name)
            for copy in range(COPIES):
                renamed = replay.replace(b'"name": "fcll"', b'"name": "fcll %d"' % copy)
                copies.writestr(f"{copy}-{name}", renamed)


def main() -> None:
    data = reference_data()
    if data is None:
        return
    archive = data / "final" / "games.zip"
    with tempfile.TemporaryDirectory() as scratch:
        page, larger = Path(scratch, "report.html"), Path(scratch, "games.zip")
        analyse = ("-m", "felted", "analyse", "--html", page)
        pairs = [(run(*analyse, archive), run("-c", PARSE_ONLY, archive)) for _ in range(ROUNDS)]
        ours, peer = zip(*pairs, strict=True)
        seconds, cpu, _ = (Estimate.of(column) for column in zip(*ours, strict=True))
        report("analyse, 408 games", seconds, "s")
        report("  processor time", cpu, "s")
        report("  peak memory", f"{max(each.megabytes for each in ours):,.0f}", "MB")
        report("  page", f"{page.stat().st_size / 1e6:.1f}", "MB")
        report("json.loads alone, 408 games", Estimate.of([each.seconds for each in peer]), "s")
        for label, clock in (("against it", 0), ("in processor time", 1)):
            ratios = [one[clock] / other[clock] for one, other in pairs]
            report(f"  analyse {label}", Estimate.of(ratios), "times as long")

        multiply(archive, larger)
        large = run(*analyse, larger)
        report(f"analyse, {COPIES} times as many, one run", f"{large.seconds:.1f}", "s")
        report("  against 408 games", f"{large.seconds / seconds.mean:.1f}", "times")
        report("  in processor time", f"{large.cpu_seconds / cpu.mean:.1f}", "times")
        report("  peak memory", f"{large.megabytes:,.0f}", "MB")
        report("  page", f"{page.stat().st_size / 1e6:.1f}", "MB")


if __name__ == "__main__":
    main()
