"""The groups of positions, and the streets, by which reports split a player's hands."""

from functools import cache

from holdem.hand import Street

POSITIONS = ("early", "middle", "cutoff", "button", "small blind", "big blind")
STREETS = tuple(street.name.lower() for street in Street)
_GROUPS = {
    "LJ": "middle",
    "HJ": "middle",
    "CO": "cutoff",
    "BTN": "button",
    "SB": "small blind",
    "BB": "big blind",
}


@cache
def group_of(position: str) -> str | None:
    """Which of `POSITIONS` holds one such as `UTG+1`. A seat that is not dealt in is in none."""
    return _GROUPS.get(position, "early") if position else None
