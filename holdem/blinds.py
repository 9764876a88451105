"""How the contest's engine moves the button and finds the blinds.

Nobody posts a short blind: a player who is passed over loses their chips to nobody.
"""

from collections.abc import Sequence
from typing import NamedTuple

from holdem.rules import Level


class Opening(NamedTuple):
    """The table just before the forced bets of a round."""

    stacks: tuple[int, ...]
    """After confiscation."""
    button: int
    blinds: tuple[int, int] | None
    """The seats of the small and the big blind, or None if the game ends for want of them."""
    confiscated: tuple[int, ...]
    """The seats that have just lost their chips."""


def next_button(stacks: Sequence[int], button: int) -> int:
    """The next seat with chips. The button moves there after every hand."""
    return next((seat for seat in _after(button, len(stacks)) if stacks[seat]), button)


def open_round(stacks: Sequence[int], button: int, level: Level) -> Opening:
    """Walk once round the table from `button`, looking for players who can pay the blinds.

    >>> open_round([500, 14, 500, 29, 500], 0, Level(1, small_blind=15, ante=0))
    Opening(stacks=(500, 0, 500, 0, 500), button=0, blinds=(2, 4), confiscated=(1, 3))
    """
    left = [chips if chips >= level.ante else 0 for chips in stacks]
    if not left[button]:
        button = next_button(left, button)
    posters: list[int] = []
    for seat in _after(button, len(left)):
        if left[seat] < level.ante + level.small_blind * (1 + len(posters)):
            left[seat] = 0
            continue
        posters.append(seat)
        if len(posters) == 2:
            break
    blinds = (posters[0], posters[1]) if len(posters) == 2 else None
    confiscated = tuple(seat for seat, chips in enumerate(stacks) if chips and not left[seat])
    return Opening(tuple(left), button, blinds, confiscated)


def _after(button: int, seats: int) -> list[int]:
    return [(button + step) % seats for step in range(1, seats + 1)]
