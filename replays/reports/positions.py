"""The names of the seats' places in the betting, and of its rounds."""

from functools import lru_cache

from holdem.hand import ANTE, Hand, Kind, Street

POSITIONS = ("early", "middle", "cutoff", "button", "small blind", "big blind")
STREETS = tuple(street.name.lower() for street in Street)


def positions(hand: Hand) -> tuple[str | None, ...]:
    """None for a seat that is not dealt in."""
    blinds = []
    for action in hand.actions:
        if action.kind < ANTE:
            break
        if action.kind is not ANTE:
            blinds.append((action.seat, action.kind))
    return name_seats(tuple([seat.stack > 0 for seat in hand.seats]), hand.button, tuple(blinds))


@lru_cache(maxsize=1 << 14)
def name_seats(
    dealt: tuple[bool, ...], button: int, blinds: tuple[tuple[int, Kind], ...]
) -> tuple[str | None, ...]:
    """The blinds are whoever posted them. The others are named backwards from the button."""
    named = {seat: kind.name.lower().replace("_", " ") for seat, kind in blinds}
    backwards = ((button - step) % len(dealt) for step in range(len(dealt)))
    others = [seat for seat in backwards if dealt[seat] and seat not in named]
    named |= dict(zip(others, ("button", "cutoff", "middle", "middle"), strict=False))
    return tuple(named.get(seat, "early") if dealt[seat] else None for seat in range(len(dealt)))
