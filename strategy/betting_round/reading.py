"""Which hands take an action, for a player who is sound but not perfect."""

import numpy as np

from holdem.system.arrays import Doubles
from strategy.betting_round.decision import Decision
from strategy.betting_round.table import FOLD, Action

STRAY, LEAST_STRAY = 0.03, 0.001
"""The hands that take an action against the equilibrium: as a share of those that rightly take
it, and at least, as a share of the whole range."""
FORGIVEN = 0.1
"""The share of the pot by which an action may trail before a hand is unlikely to take it."""
MIXED_UP = 0.2
"""Among the strays, the weight of a hand that is worth playing, but in another way."""
UNHEARD_OF = 1e-3
"""And the weight of any hand at all."""
LIMPED_BELOW, LIMPED_ABOVE = 0.15, 0.04
"""Limps fade out over about these shares of all hands, below and above the worst that is raised."""
TRAPS = 0.2
"""This share of the better hands is limped too."""
RARE, SHUNNED = 0.005, 0.15
"""Sound play shuns an action that has less than the first share of the range, or less than the
second share of the actions that it competes with."""


def is_shunned(decision: Decision, action: Action) -> bool:
    """A wager competes with the other wagers, and a call with every way of playing on."""
    place, shares = decision.find(action), decision.shares
    competing = [each.is_wager or each == action for each in decision.actions]
    return place is None or bool(shares[place] < max(RARE, SHUNNED * shares[competing].sum()))


def limped(first_in: Decision) -> Doubles:
    """People limp the hands that are nearly worth a raise, and a few that are well worth it."""
    gains, weights = first_in.gains[:, 1:].max(axis=1), first_in.weights
    better = (gains > gains[:, None]) @ weights
    past_the_raises = better - weights[gains > 0].sum()
    fading = np.where(gains > 0, LIMPED_ABOVE, LIMPED_BELOW)
    often = np.exp(-((past_the_raises / fading) ** 2)) + TRAPS * (gains > 0) + UNHEARD_OF
    return np.asarray(often.clip(max=1))


def likelihoods(decision: Decision, action: Action) -> Doubles:
    """How often each class takes an action.

    An action that the equilibrium never takes is put down to the hands that lose least by it.
    """
    place = decision.actions.index(action)
    losses = decision.evs.max(axis=1) - decision.evs[:, place]
    losses = (losses - losses[decision.weights > decision.weights.max() / 100].min()).clip(0)
    near = np.exp(-((losses / FORGIVEN / (decision.betting.pot + decision.betting.to_call)) ** 2))
    plays_on = 1 - decision.frequencies[:, 0] * (decision.actions[0] == FOLD)
    sound, strays = decision.frequencies[:, place] * near, near + MIXED_UP * plays_on + UNHEARD_OF
    strays *= max(STRAY * decision.weights @ sound, LEAST_STRAY) / (decision.weights @ strays)
    return np.asarray((sound + strays).clip(max=1))
