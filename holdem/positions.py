"""The names of the seats' places in the betting."""

from functools import lru_cache

from holdem.hand import ANTE, Hand, Kind

Blinds = tuple[tuple[int, Kind], ...]
"""The seats that posted a blind, in order, each with the blind."""

_LATE = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
_BLINDS = {Kind.SMALL_BLIND: "SB", Kind.BIG_BLIND: "BB"}


def order_of_play(players: int) -> tuple[str, ...]:
    """The positions at a table with both blinds, from the first to act before the flop.

    >>> order_of_play(8)
    ('UTG', 'UTG+1', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB')
    """
    early = [f"UTG+{n}" if n else "UTG" for n in range(players - len(_LATE))]
    return (*early, *_LATE)[-players:]


def positions(hand: Hand) -> tuple[str, ...]:
    """Each seat's position, such as `BB` or `CO`, or empty text if it is not dealt in."""
    blinds = []
    for action in hand.actions:
        if action.kind < ANTE:
            break
        if action.kind is not ANTE:
            blinds.append((action.seat, action.kind))
    return _name_seats(tuple([seat.stack > 0 for seat in hand.seats]), hand.button, tuple(blinds))


@lru_cache(maxsize=1 << 14)
def _name_seats(dealt: tuple[bool, ...], button: int, blinds: Blinds) -> tuple[str, ...]:
    """Each blind is whoever posted it first. The others are named backwards from the button."""
    named: dict[int, str] = {}
    for seat, kind in blinds:
        if _BLINDS[kind] not in named.values():
            named[seat] = _BLINDS[kind]
    backwards = ((button - step) % len(dealt) for step in range(len(dealt)))
    others = [seat for seat in backwards if dealt[seat] and seat not in named]
    before_the_blinds = order_of_play(len(others) + len(_BLINDS))[: len(others)]
    named |= dict(zip(others, reversed(before_the_blinds), strict=True))
    return tuple(named[seat] if dealt[seat] else "" for seat in range(len(dealt)))
