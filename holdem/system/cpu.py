"""Which vector instructions the C library uses. Every level gives the same answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from holdem.system.native import INT, Kernel

_level = Kernel("cpu_level", INT)
_cap = Kernel("cpu_cap", INT, INT)


class CpuLevel(IntEnum):
    PORTABLE = 0
    AVX2 = 1
    AVX512 = 2


def cpu_level() -> CpuLevel:
    """The level in use: the best that this CPU has, unless it is capped."""
    return CpuLevel(_level())


def cpu_levels() -> list[CpuLevel]:
    """Every level up to the one in use."""
    return [level for level in CpuLevel if level <= cpu_level()]


@contextmanager
def capped(level: int) -> Iterator[None]:
    """Use nothing above `level` inside the block, on any thread.

    >>> with capped(CpuLevel.PORTABLE):
    ...     cpu_level().name
    'PORTABLE'
    """
    previous = _cap(CpuLevel(level))
    try:
        yield
    finally:
        _cap(previous)
