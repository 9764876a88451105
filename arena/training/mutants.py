"""Variations on the clones of real players, so that a few of them stand for many like them."""

import numpy as np

from arena.sparring.bot import SparringBot
from arena.sparring.clones import clone_bot
from arena.sparring.dials import Dials
from holdem.hand import Kind
from learning.clones.clone import Branch, Clone
from learning.forest import LEAF
from strategy.features import feature_names

EQUITY_TRIALS = 100
_STRENGTHS = ("preflop_strength", "strength", "equity", "equity_margin", "raw_equity_margin")
_SIZES = ("to_call", "top", "pot", "raw_pot", "bet_to_pot", "raw_bet_to_pot", "commitment")


def mutant(before: Clone, after: Clone, dials: Dials) -> SparringBot:
    """One clone before the flop and one after, with thresholds moved as far as the dials go."""
    preflop, postflop = _mutated(before.preflop, dials), _mutated(after.postflop, dials)
    return clone_bot(Clone("mutant", 0, EQUITY_TRIALS, preflop, postflop))


def _mutated(choices: tuple[Branch, ...], dials: Dials) -> tuple[Branch, ...]:
    names, larger = feature_names(), dials.scale(0.65, 1.55)
    mutated = []
    for kind, original, sizing in choices:
        forest = original.copy()
        if kind is Kind.RAISE:
            sizing = sizing._replace(least=sizing.least * larger, most=sizing.most * larger)
        else:
            columns, values = forest["column"], forest["value"]
            values[np.isin(columns, [*map(names.index, _STRENGTHS)])] *= dials.scale(0.88, 1.1)
            values[np.isin(columns, [*map(names.index, _SIZES)])] *= dials.scale(0.5, 2)
            values[columns == LEAF] *= dials.scale(0.7, 2)
            if len(forest):
                first_tree = slice(int(forest["skip"][np.argmax(columns == LEAF)]))
                values[first_tree][columns[first_tree] == LEAF] += dials.number(-2, 2)
        mutated.append(Branch(kind, forest, sizing))
    return tuple(mutated)
