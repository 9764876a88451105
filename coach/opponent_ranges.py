"""Each opponent's range at a decision, as the data that `pages/assets/ranges.js` draws."""

from collections import defaultdict

import numpy as np

from coach.advice import Advice
from coach.situation import Situation
from holdem.cards import CLASS_OF_COMBO, COMBOS, format_cards
from holdem.positions import positions
from strategy.ranges import Range


def opponents_json(advice: Advice) -> list[dict[str, object]]:
    """Those who have put the most in come first. The player's own cards are ruled out.

    Each of the `rows` is a class, some of its combos that are equally likely, and the weight of
    each, where the likeliest combo has 100. Before the flop the combos are only counted.
    """
    situation = advice.situation
    acted = {action.seat for action in situation.hand.actions if not action.kind.is_forced}
    seats = sorted(
        (seat for seat in situation.opponents if seat in advice.ranges),
        key=lambda seat: (seat not in acted, -situation.betting.put_in[seat]),
    )
    return [_opponent(situation, seat, advice.ranges[seat]) for seat in seats]


def _opponent(situation: Situation, seat: int, hands: Range) -> dict[str, object]:
    hand = situation.hand
    known = (*situation.hole, *hand.board)
    weights = hands.without(known).weights
    weights = weights / (weights.max() or 1)
    percentages = np.rint(100 * weights).astype(int)
    alike = defaultdict(list)
    for combo in np.flatnonzero(percentages)[::-1].tolist():
        alike[CLASS_OF_COMBO[combo], int(percentages[combo])].append(format_cards(COMBOS[combo]))
    return {
        "name": hand.seats[seat].name,
        "position": positions(hand)[seat],
        "width": round(float(weights.sum()) / Range.full().without(known).combinations, 4),
        "rows": [
            [cell, combos if hand.board else len(combos), weight]
            for (cell, weight), combos in alike.items()
        ],
    }
