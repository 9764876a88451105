"""Each range's share of the pot, when all the cards are dealt and nobody folds."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from holdem.cards import Card
from holdem.errors import UsageError
from holdem.ranking import Ranking
from strategy.enumeration import Enumerator
from strategy.matchup import Equities, Matchup
from strategy.preflop import heads_up
from strategy.ranges import COMBO_CLASSES, Range
from strategy.sampling import Sampler

__all__ = ["Equities", "Method", "equity"]

STDERR = 2e-4
# In the steps of `Enumerator.work`: some tens of milliseconds, and some minutes.
CHEAP_WORK, MOST_WORK = 3 * 10**7, 10**11


class Method(StrEnum):
    AUTO = "auto"
    """Exact where that is cheap, otherwise sampled."""
    EXACT = "exact"
    SAMPLED = "sampled"


def equity(
    ranges: Sequence[Range],
    board: Sequence[Card] = (),
    *,
    dead: Sequence[Card] = (),
    method: Method = Method.AUTO,
    stderr: float = STDERR,
    seed: int = 0,
    ranking: Ranking = Ranking.STANDARD,
) -> Equities:
    """The equities of 2 to 9 ranges. A deal is as likely as the product of its hands' weights.

    Sampling goes on until every standard error is at most `stderr`.

    >>> round(equity([Range.parse("AA"), Range.parse("QQ")]).equities[0], 6)
    0.815471
    """
    matchup = Matchup(ranges, board, dead, ranking)
    if method != Method.SAMPLED:
        if looked_up := _look_up(matchup):
            return looked_up
        enumerator = Enumerator(matchup)
        if enumerator.work <= (MOST_WORK if method == Method.EXACT else CHEAP_WORK):
            return enumerator.equities()
        if method == Method.EXACT:
            raise UsageError(
                f"an exact answer would take about {enumerator.work:.0e} steps, and the limit is "
                f"{MOST_WORK:.0e}; sample instead, or narrow the ranges"
            )
    return Sampler(matchup, seed).equities(stderr)


def _look_up(matchup: Matchup) -> Equities | None:
    """The answer from the preflop table, for two ranges of whole classes."""
    if matchup.players > 2 or matchup.seen or matchup.ranking != Ranking.STANDARD:
        return None
    classes = np.zeros((2, COMBO_CLASSES.max() + 1))
    classes[:, COMBO_CLASSES] = matchup.weights
    if not np.array_equal(classes[:, COMBO_CLASSES], matchup.weights):
        return None
    table = heads_up()
    deals = np.outer(*classes) * table.deals
    share, tie = (np.average(figure, weights=deals) for figure in (table.equities, table.ties))
    return matchup.result((np.array([share, 1 - share]), np.full(2, tie), np.zeros(2)), trials=0)
