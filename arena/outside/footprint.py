"""The memory and threads that a running bot uses."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Footprint(NamedTuple):
    """Zero stands for what could not be measured."""

    memory_mb: float = 0.0
    peak_mb: float = 0.0
    threads: int = 0
    libraries: frozenset[str] = frozenset()
    """The paths of the shared libraries that are loaded."""


def of_process_group(group: int) -> Footprint:
    if not Path("/proc/self/status").exists():
        return _from_ps(group)
    statuses, libraries = [], set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # it may end at any moment
            if int((process / "stat").read_bytes().rpartition(b")")[2].split()[2]) == group:
                lines = (process / "status").read_text(errors="replace").splitlines()
                statuses.append(dict(line.partition(":")[::2] for line in lines))
                maps = (process / "maps").read_text(errors="replace")
                libraries.update(re.findall(r" (/.*\.so[.\d]*)$", maps, re.M))
    memory, peak, threads = (
        sum(int(status[key].split()[0]) for status in statuses if key in status)
        for key in ("VmRSS", "VmHWM", "Threads")
    )
    return Footprint(memory / 1024, peak / 1024, threads, frozenset(libraries))


def _from_ps(group: int) -> Footprint:
    rows = [line.split() for line in output_of("ps", "-A", "-o", "pgid=,rss=").splitlines()]
    sizes = [int(row[1]) / 1024 for row in rows if row[:1] == [str(group)]]
    return Footprint(sum(sizes), sum(sizes), len(sizes))


def of_container(name: str) -> Footprint:
    """From the container's control group, of either version."""
    figures = (
        ("memory.current", "memory/memory.usage_in_bytes"),
        ("memory.peak", "memory/memory.max_usage_in_bytes"),
    )
    reads = (f"cat {new} || cat {old} || echo 0" for new, old in figures)
    script = "cd /sys/fs/cgroup; " + "; ".join(reads)
    numbers = output_of("docker", "exec", name, "sh", "-c", script).split()
    if len(numbers) != 2 or not all(number.isdecimal() for number in numbers):
        return Footprint()
    memory, peak = (int(number) / 2**20 for number in numbers)
    return Footprint(memory, max(memory, peak))


def output_of(*command: str) -> str:
    """A short command's stdout, or nothing if it is absent, fails or hangs."""
    try:
        return subprocess.check_output(
            command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, text=True, timeout=20
        )
    except (OSError, subprocess.SubprocessError):
        return ""
