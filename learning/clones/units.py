"""The units in which rule bots and clones size a raise."""

from enum import IntEnum


class Unit(IntEnum):
    """What a size of `x` raises to. The result is rounded, then kept within the offer."""

    POTS = 0
    """A call, plus `x` times the pot after calling."""
    BARE_POTS = 1
    """`x` times the pot as it stands."""
    BLINDS = 2
    """A call, plus `x` big blinds."""
    BETS = 3
    """`x` times the bet faced."""
    MIN_RAISES = 4
    """`x` times the least raise."""
    STACKS = 5
    """`x` times the all-in."""
    LEGAL_RANGE = 6
    """`x` of the way from the least raise to the all-in."""
