"""Played hands as a table of decisions, ready for fitting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting
from holdem.errors import FeltedError
from holdem.hand import NO_LIMIT_HOLDEM, Hand
from strategy.features import describe_hand, feature_names


def open_hands(hands: Iterable[Hand]) -> Iterator[Hand]:
    """The hold'em hands that show all cards. Those shown only at showdowns would bias a fit."""
    for hand in hands:
        if hand.variant == NO_LIMIT_HOLDEM and all(seat.hole for seat in hand.seats if seat.stack):
            yield hand


@dataclass(frozen=True)
class Decisions:
    """One row for each fold, call or raise whose player's hole cards are known."""

    names: tuple[str, ...]
    player: NDArray[np.int32]
    """An index into `names`."""
    game: NDArray[np.int32]
    """Games are numbered from 0 in the order read."""
    features: NDArray[np.float32]
    kind: NDArray[np.int32]
    amount: NDArray[np.int32]
    big_blind: NDArray[np.int32]
    offer: NDArray[np.int32]
    """Columns: call, least raise, most raise."""

    @classmethod
    def of(cls, hands: Iterable[Hand], trials: int = 0) -> Self:
        """Describe hands, given in the order played. `trials` samples the `equity` column."""
        names: dict[str, int] = {}
        features, offers, rows = [], [], []
        games, game_id, betting = 0, None, Betting()
        for seed, hand in enumerate(hands):
            if hand.variant != NO_LIMIT_HOLDEM:
                continue
            if hand.game != game_id:
                games, game_id, betting = games + 1, hand.game, Betting()
            described, choices = describe_hand(hand, betting, trials, seed)
            features.append(described)
            offers.append(choices[:, 1:])
            for index in choices[:, 0].tolist():
                action = hand.actions[index]
                player = names.setdefault(hand.seats[action.seat].name, len(names))
                rows.append((player, games - 1, action.kind, action.amount, hand.big_blind))
        if not rows:
            raise FeltedError("these games hold no no-limit hold'em decision with known hole cards")
        player_of, game, kind, amount, big_blind = np.array(rows, np.int32).T
        table, offer = np.concatenate(features), np.concatenate(offers)
        return cls(tuple(names), player_of, game, table, kind, amount, big_blind, offer)

    def __len__(self) -> int:
        return len(self.kind)

    def column(self, name: str) -> NDArray[np.float32]:
        return self.features[:, feature_names().index(name)]

    def where(self, rows: NDArray[np.bool_]) -> Self:
        arrays = (field.name for field in fields(self) if field.name != "names")
        return replace(self, **{name: getattr(self, name)[rows] for name in arrays})
