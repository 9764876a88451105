"""Exact all-in equity of known hands, pot by pot, in well under a millisecond."""

import ctypes
from collections.abc import Collection, Sequence
from itertools import chain
from math import comb

from holdem.cards import Cards, card_set
from holdem.errors import UsageError
from holdem.system.native import DOUBLE, INT, POINTER, UINT64, Kernel

_runout_shares = Kernel("runout_shares", None, POINTER)


class _Runouts(ctypes.Structure):
    _fields_ = (
        *((name, INT) for name in ("players", "pots", "to_come")),
        *((name, POINTER) for name in ("cards", "eligible", "shares")),
    )


def pot_equities(
    holes: Sequence[Cards], board: Cards, pots: Sequence[Collection[int]]
) -> list[list[float]]:
    """Each player's equity in each pot. A pot is given as the players who can win it.

    >>> from holdem.cards import parse_cards
    >>> pot_equities([parse_cards("AhKh"), parse_cards("QsQd")], parse_cards("2h7h9c3s"), [{0, 1}])
    [[0.3409090909090909, 0.6590909090909091]]
    """
    players, to_come = len(holes), 5 - len(board)
    deck = 52 - card_set(chain(board, *holes)).bit_count()
    if {len(hole) for hole in holes} != {2} or not 0 <= to_come <= deck or players > 23:
        raise UsageError("all-in equity needs two cards a player, and a board of at most five")
    if not all(pot and all(0 <= player < players for player in pot) for pot in pots):
        raise UsageError(f"each pot needs some of the {players} players")
    cards = (UINT64 * players)(*(card_set(hole + board) for hole in holes))
    eligible = (ctypes.c_uint32 * len(pots))(*(sum(1 << each for each in {*pot}) for pot in pots))
    shares = (DOUBLE * players * len(pots))()
    addresses = ctypes.addressof(cards), ctypes.addressof(eligible), ctypes.addressof(shares)
    job = _Runouts(players, len(pots), to_come, *addresses)
    _runout_shares(ctypes.byref(job))
    boards = comb(deck, to_come)
    return [[share / boards for share in pot] for pot in shares]
