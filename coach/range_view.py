"""A range's play, as the data that `pages/assets/coach.js` draws."""

from collections import defaultdict

import numpy as np

from coach.advice import Advice
from holdem.cards import CLASS_OF_COMBO, COMBOS, class_index, combo_index, format_cards

FAINTEST = 0.005
"""Hands with less than this share of the likeliest hand's weight are left out."""


def range_json(advice: Advice) -> dict[str, object]:
    """Each row is a class, some of its combos, their weight, their percentages and their EVs.

    The combos of a class that play alike share a row. A weight of 100 is the likeliest combo's.
    """
    situation, chart = advice.situation, advice.chart()
    weights = 100 * chart.weights / (chart.weights.max() or 1)
    shown = weights >= 100 * FAINTEST
    shown[combo_index(*situation.hole)] = True
    percentages = np.rint(100 * chart.frequencies).astype(int).tolist()
    evs = (chart.evs.round(2) + 0.0).tolist()
    alike = defaultdict(list)
    for combo in np.flatnonzero(shown)[::-1].tolist():
        alike[CLASS_OF_COMBO[combo], tuple(percentages[combo]), tuple(evs[combo])].append(combo)
    rows = [
        [
            cell,
            [format_cards(COMBOS[combo]) for combo in combos] if situation.hand.board else [],
            max(round(float(weights[combos].sum()), 1), 0.1),
            *play,
        ]
        for (cell, *play), combos in alike.items()
    ]
    return {"own": class_index(*situation.hole), "rows": rows}
