"""What each action faced, worked out for many hands at once."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from holdem.hand import ANTE, RAISE

Integers = NDArray[np.int64]


def faced(actions: Mapping[str, Integers]) -> dict[str, NDArray[np.generic]]:
    """The columns that docs/store.md gives as "just before", from those of whole hands in order."""
    step, seat, street, kind, amount, paid = (
        actions[name] for name in ("step", "seat", "street", "kind", "amount", "paid")
    )
    opens_street = (step == 0) | (street != np.roll(street, 1))
    rounds, is_raise, is_bet = opens_street.cumsum(), kind == RAISE, kind != ANTE
    pot, raises = _sum_before(paid, step == 0), _sum_before(is_raise * 1, opens_street)

    # Ranking the amounts lets one running maximum serve all the streets.
    amounts, ranks = np.unique(amount * is_bet, return_inverse=True)
    highest = np.maximum.accumulate(rounds * len(amounts) + ranks) - rounds * len(amounts)
    top = np.where(opens_street, 0, np.roll(amounts[highest], 1))

    by_seat = np.lexsort((seat, rounds))
    first_turn = opens_street | (seat[by_seat] != np.roll(seat[by_seat], 1))
    bet, has_acted = np.empty_like(paid), np.empty_like(first_turn)
    bet[by_seat], has_acted[by_seat] = (
        _sum_before((paid * is_bet)[by_seat], first_turn),
        ~first_turn,
    )

    # A bet or raise is measured by its chips above a call, against the pot after that call.
    sizes = (amount - top) / np.maximum(pot + top - bet, 1)
    last_raise = np.roll(np.maximum.accumulate(np.arange(len(kind)) * is_raise), 1)
    return {
        "pot": pot,
        "to_call": np.maximum(top - bet, 0) * (kind < ANTE),
        "raises": raises,
        "faced": np.where(raises > 0, sizes[last_raise], np.nan),
        "checked": has_acted & (bet == 0) & (street > 0),
    }


def _sum_before(values: Integers, starts: NDArray[np.bool_]) -> Integers:
    """Of the earlier values since the last start."""
    before = values.cumsum() - values
    since: Integers = before - before[starts][starts.cumsum() - 1]
    return since
