"""Reading one opponent: the range that their actions leave, and what they will do with it.

A player who raises 10% of the time is taken to raise the best tenth of their range, to call with
the hands below those, and to fold the worst. The borders are soft. Showdowns tell how far that is
true of them, and the rest of their play is taken to ignore the cards.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CLASS_NAMES, COMBOS, Cards
from holdem.hand import Hand, Kind
from holdem.system.arrays import Doubles
from strategy.config import Config
from strategy.ranges import COMBO_CARDS, COMBO_CLASSES
from strategy.statistics import PlayerStatistics, Reaction
from strategy.strength.all_in import heads_up
from strategy.strength.holding import BUCKETS, LEVELS, bucket_combos

_COMBO_RANKS = COMBO_CARDS // 4
# The degrees to which a player may be playing their cards.
_HONESTIES = np.linspace(0.02, 0.98, 17)
# A choice that is made this often says nothing of the cards.
_ALWAYS = 0.97


@lru_cache(maxsize=8)
def strengths(board: Cards) -> NDArray[np.intp]:
    """A small whole number for each of `COMBOS`, higher for a better hand on this board."""
    if not board:
        return np.argsort(heads_up().order[::-1]).take(COMBO_CLASSES)
    buckets = np.maximum(bucket_combos(board).astype(np.intp) - len(CLASS_NAMES), 0)
    return buckets // ((BUCKETS - len(CLASS_NAMES)) // LEVELS)


def standing(weights: Doubles, board: Cards) -> Doubles:
    """For each of `COMBOS`, the share of a range that is better, counting half of its equals."""
    mass = np.bincount(strengths(board), weights)
    total = np.cumsum(mass)
    better: Doubles = (total[-1] - total + mass / 2) / total[-1]
    return better[strengths(board)]


def within_best(share: Doubles | float, standings: Doubles, softness: float) -> Doubles:
    """The chance that a hand counts among the best `share` of its range.

    Over a whole range it averages `share`: it is a ramp that is centred there and fits in 0 to 1.
    """
    width = 2 * softness * share * (1 - share) + 1e-9
    return np.minimum(np.maximum(0.5 + (share - standings) / (2 * width), 0), 1)


class Villain:
    """One opponent, through a series."""

    def __init__(self, statistics: PlayerStatistics, config: Config) -> None:
        self.statistics, self._config = statistics, config
        self._belief = _HONESTIES**config.equity_trust
        self._belief /= self._belief.sum()

    @property
    def honesty(self) -> float:
        """The share of their choices that follow from their cards."""
        return float(self._belief @ _HONESTIES)

    def weights(self, hand: Hand, reactions: Iterable[Reaction], honesty: float) -> Doubles:
        """Their range after `reactions`, by Bayes' rule."""
        rates, softness = self.statistics.rates(), self._config.equity_softness
        weights = np.ones(len(COMBOS))
        for action, facing, _ in reactions:
            fold, _, raises = rates[action.street, facing]
            rate = rates[action.street, facing, action.kind]
            if not 0 < rate < _ALWAYS:
                continue
            standings = standing(weights, hand.board_on(action.street))
            chance = within_best(raises, standings, softness)
            if action.kind == Kind.CALL:
                chance = np.maximum(within_best(1 - fold, standings, softness) - chance, 0)
            weights *= honesty * chance / rate + (1 - honesty)
        return weights

    def confidence(self, weights: Doubles, board: Cards) -> Doubles:
        """The standings they act on. Nobody folds a good hand for holding a better range."""
        own, overall = standing(weights, board), standing(np.ones(len(COMBOS)), board)
        return own * np.minimum(overall / own, 1) ** self._config.equity_stubbornness

    def see_showdown(
        self, hand: Hand, reactions: Iterable[Reaction], ranks: tuple[int, ...]
    ) -> None:
        """Believe in their honesty more if their actions pointed to these ranks, and else less."""
        weights = self.weights(hand, reactions, _HONESTIES[-1])
        shown = (_COMBO_RANKS[:, 0] == max(ranks)) & (_COMBO_RANKS[:, 1] == min(ranks))
        likelihood = weights[shown].mean() / weights.mean()
        self._belief *= _HONESTIES * likelihood + 1 - _HONESTIES
        self._belief /= self._belief.sum()
