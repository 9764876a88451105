"""Each range's share of the pot, when all the cards are dealt and nobody folds."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from holdem.cards import Card
from holdem.errors import UsageError
from holdem.ranking import Ranking
from strategy.equity.enumeration import Enumerator
from strategy.equity.matchup import Equities, Matchup
from strategy.equity.sampling import Sampler
from strategy.ranges import COMBO_CLASSES, Range
from strategy.strength.all_in import heads_up

STDERR = 2e-4
# In the steps of `Enumerator.work`: some tens of milliseconds, and some minutes.
CHEAP_WORK, MOST_WORK = 3 * 10**7, 10**11
WORK_A_HAND = 2
"""The steps that sampling takes to deal and rank one hand."""


class Method(StrEnum):
    AUTO = "auto"
    """Exact where that is cheap, or cheaper than sampling. Otherwise sampled."""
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
        if enumerator.work <= CHEAP_WORK or (
            enumerator.work <= MOST_WORK
            and (method == Method.EXACT or enumerator.work <= _sampling_work(matchup, stderr))
        ):
            return enumerator.equities()
        if method == Method.EXACT:
            raise UsageError(
                f"an exact answer would take about {enumerator.work:.0e} steps, and the limit is "
                f"{MOST_WORK:.0e}; sample instead, or narrow the ranges"
            )
    return Sampler(matchup, seed).equities(stderr)


def _sampling_work(matchup: Matchup, stderr: float) -> float:
    """What sampling would take, judged from a small sample."""
    pilot = Sampler(matchup, seed=0).equities(stderr=1)
    return pilot.trials * (pilot.stderr / max(stderr, 1e-9)) ** 2 * matchup.players * WORK_A_HAND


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
