"""Ranges that meet on a board, checked and laid out for the equity kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem.cards import Card, card_set
from holdem.errors import UsageError
from holdem.ranking import Ranking
from strategy.ranges import COMBO_SETS, Range
from strategy.strength.holding import board_set

MAX_PLAYERS = 9
MAX_DEAD_CARDS = 52 - 5 - 2 * MAX_PLAYERS
# The kernels weigh in single precision, where less than this could round to nothing.
_LEAST_WEIGHT = 1e-30


class Equities(NamedTuple):
    """One figure for each range, in the order given."""

    equities: tuple[float, ...]
    """The mean share of the pot."""
    ties: tuple[float, ...]
    """How often the pot is split with this player."""
    stderrs: tuple[float, ...]
    trials: int
    """The showdowns sampled, or 0 when the figures are exact."""

    @property
    def stderr(self) -> float:
        """The largest standard error."""
        return max(self.stderrs)


class ImpossibleDealError(UsageError):
    def __init__(self, player: int, hands: str) -> None:
        self.player = player
        hands = hands if len(hands) <= 40 else hands[:37] + "..."
        super().__init__(
            f"range {player + 1}, {hands!r}, cannot be dealt: "
            "the board, the dead cards or the other players hold its cards"
        )


class Matchup:
    """The kernels see the narrowest range first, and `restore` undoes that order."""

    def __init__(
        self,
        ranges: Sequence[Range],
        board: Sequence[Card] = (),
        dead: Sequence[Card] = (),
        ranking: Ranking = Ranking.STANDARD,
    ) -> None:
        if not 2 <= len(ranges) <= MAX_PLAYERS:
            raise UsageError(f"equity needs 2 to {MAX_PLAYERS} ranges, not {len(ranges)}")
        if len(dead) > MAX_DEAD_CARDS:
            raise UsageError(f"at most {MAX_DEAD_CARDS} cards can be dead, not {len(dead)}")
        self._ranges = ranges
        self.players, self.ranking = len(ranges), Ranking(ranking)
        self.board = board_set(board)
        self.seen = card_set((*board, *dead))
        """The cards that no player holds."""
        self.taken = self.seen
        """The cards that cannot come on the board: those, and the hands known for certain."""
        weights = self._remove_known_cards()
        sizes = np.count_nonzero(weights, axis=1)
        self._order = np.argsort(sizes, kind="stable")
        self.sizes: list[int] = sizes[self._order].tolist()
        scaled = np.maximum(weights / weights.max(1, keepdims=True), _LEAST_WEIGHT * (weights > 0))
        self.weights: NDArray[np.float32] = scaled[self._order].astype(np.float32)

    def _remove_known_cards(self) -> NDArray[np.float64]:
        weights = np.array([each.weights for each in self._ranges])
        unknown, taken = list(range(self.players)), None
        while taken != self.taken:
            taken = self.taken
            for player in unknown.copy():
                weights[player] *= COMBO_SETS & np.uint64(self.taken) == 0
                size = np.count_nonzero(weights[player])
                if not size:
                    raise ImpossibleDealError(player, str(self._ranges[player]))
                if size == 1:
                    self.taken |= int(COMBO_SETS[weights[player].argmax()])
                    unknown.remove(player)
        return weights

    def impossible(self, place: int) -> ImpossibleDealError:
        """The error that blames the range at `place` in the kernels' order."""
        player = int(self._order[place])
        return ImpossibleDealError(player, str(self._ranges[player]))

    @property
    def restore(self) -> NDArray[np.intp]:
        """Index the kernels' rows with this to get them in the order given."""
        return np.argsort(self._order)

    def result(self, figures: Sequence[NDArray[np.float64]], trials: int) -> Equities:
        """From the equities, ties and standard errors in the kernels' order."""
        equities, ties, stderrs = (tuple(row[self.restore].tolist()) for row in figures)
        return Equities(equities, ties, stderrs, trials)
