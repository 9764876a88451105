"""A solved tree, packed for `assets/solution.js`."""

import base64
import json
import zlib
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from holdem.cards import CARD_NAMES, CLASS_OF_COMBO, COMBOS, format_cards
from strategy.solver import Action, Decision, Solution
from strategy.solver.solution import Line
from strategy.solver.spot import Path

MOST_BYTES = 32 * 10**6
"""Of figures before they are packed. That makes a page of about 25 MB."""
EV_STEPS = 20_000
"""An EV is a whole number of steps, so many of which make the pot and the stack."""


class Tour(NamedTuple):
    facts: dict[str, object]
    nodes: str
    """Packed JSON. For each path: the player, where its figures start, the actions, and for
    each action the cards that lead on ("" for none) or null at the end."""
    figures: str
    """Packed bytes. For each node, rows over the player's hands: the root of each hand's weight,
    and then for each action its percentage and the two bytes of its EV."""
    decisions: int
    is_whole: bool

    @classmethod
    def of(cls, solution: Solution, first: Path = (), most_bytes: int = MOST_BYTES) -> Self:
        spot = solution.spot
        hands = [np.flatnonzero(each.without(spot.board).weights) for each in (spot.oop, spot.ip)]
        step, nodes, figures = (spot.pot + spot.stack) / EV_STEPS, {}, bytearray()
        stops = solution.browse(first)
        for path, decision, following in stops:
            onward = ["".join(map(format_cards, cards)) if cards else None for cards in following]
            actions = [*map(str, decision.actions)]
            row = decision.player, len(figures), actions, onward
            nodes[_written(path)] = row
            figures += _figures(decision, hands[decision.player], step)
            if len(figures) > most_bytes:
                break
        facts: dict[str, object] = {
            "board": format_cards(spot.board),
            "pot": spot.pot,
            "stack": spot.stack,
            "evs": (solution.ev_oop, solution.ev_ip),
            "exploitability": solution.exploitability,
            "ev_step": step,
            "first": _written(solution.canonical(first)),
            "hands": [[(CLASS_OF_COMBO[n], format_cards(COMBOS[n])) for n in own] for own in hands],
        }
        packed = _packed(json.dumps(nodes, separators=(",", ":")).encode()), _packed(figures)
        return cls(facts, *packed, len(nodes), next(stops, None) is None)


def _written(path: Line) -> str:
    return " ".join(str(step) if isinstance(step, Action) else CARD_NAMES[step] for step in path)


def _figures(decision: Decision, hands: NDArray[np.intp], ev_step: float) -> bytes:
    weights = decision.weights[hands]
    roots = np.rint(255 * np.sqrt(weights / (weights.max() or 1)))
    percentages = np.rint(100 * decision.frequencies[hands].T) * (roots > 0)
    evs = np.rint(decision.evs[hands].T / ev_step).astype(np.int32) * (roots > 0)
    by_action = np.stack([percentages, evs >> 8 & 255, evs & 255], axis=1).reshape(-1, len(hands))
    return np.vstack([roots, by_action]).astype(np.uint8).tobytes()


def _packed(data: bytes | bytearray) -> str:
    return base64.b64encode(zlib.compress(data, 3)).decode()
