from itertools import permutations

import numpy as np
import pytest

from holdem.errors import UsageError
from strategy.icm import Prizes, icm


def by_every_finish(stacks, payouts):
    worth = np.zeros(len(stacks))
    for order in permutations(range(len(stacks))):
        chips = np.array(stacks)[[*order]]
        chance = np.prod(chips / chips[::-1].cumsum()[::-1])
        worth[[*order[: len(payouts)]]] += chance * np.array(payouts[: len(stacks)])
    return worth


@pytest.mark.parametrize(("players", "paid"), [(2, 3), (4, 1), (5, 3), (6, 6)])
def test_icm_agrees_with_a_sum_over_every_finish(players, paid):
    stacks, payouts = (
        np.random.default_rng(players).integers(1, 99, (3, players)),
        [*range(paid, 0, -1)],
    )
    assert icm(stacks, payouts) == pytest.approx(
        np.array([by_every_finish(s, payouts) for s in stacks])
    )


@pytest.mark.parametrize("prizes", [((20, 30),), ((0,),), ((float("nan"),),), ((), (-1,))])
def test_impossible_prizes_are_refused(prizes):
    with pytest.raises(UsageError):
        Prizes(*prizes)
