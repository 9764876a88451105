"""Whether a tree will fit."""

import os
import re
from pathlib import Path

from holdem.errors import FeltedError

ALWAYS_FITS = 32 * 10**6
USABLE_SHARE = 0.85


class TooLargeError(FeltedError):
    """The tree will not fit in memory. Nothing has been allocated for it."""


def format_bytes(count: float) -> str:
    """
    >>> format_bytes(38_400_000)
    '38.4 MB'
    """
    for unit in ("kB", "MB", "GB", "TB"):  # noqa: B007
        count /= 1000
        if count < 1000:
            break
    return f"{count:,.1f} {unit}"


def available_bytes() -> int:
    """The memory that is free, within the container's limit if there is one."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for path, pattern, unit in (
        ("/proc/meminfo", r"MemAvailable:\s*(\d+)", 1024),
        ("/sys/fs/cgroup/memory.max", r"(\d+)", 1),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", r"(\d+)", 1),
    ):
        try:
            found = re.search(pattern, Path(path).read_text())
        except OSError:
            continue
        if found:
            limits.append(int(found[1]) * unit)
    return min(limits)


def too_large(needed: int, reason: str, how: str = "about") -> TooLargeError:
    return TooLargeError(
        f"the tree needs {how} {format_bytes(needed)} of memory, and {reason}; use fewer sizes, "
        "narrower ranges, a cap on raises or a sample of run-outs"
    )


def require(needed: int, limit: int | None, how: str = "about") -> None:
    """Refuse `needed` bytes if they pass `limit`, which is by default most of what is free."""
    if limit is None:
        limit = ALWAYS_FITS if needed <= ALWAYS_FITS else int(USABLE_SHARE * available_bytes())
    if needed > limit:
        raise too_large(needed, f"the limit is {format_bytes(limit)}", how)
