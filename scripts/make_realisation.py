"""Measures equity realisation with the postflop solver: `python -m scripts.make_realisation`.

It takes ten minutes. Each typical pot is solved on a sample of flops. A class's surplus is its
EV, as a share of the pot, less its equity on the same flops, which takes out most of the sample's
luck. The ranges are common charts, and owe nothing to the hands that the solver is checked against.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from coach.references.trees import thinned
from holdem.cards import Cards
from holdem.system.arrays import Doubles
from holdem.system.atomic import write_atomically
from strategy.betting_round import realisation
from strategy.ranges import COMBO_CARDS, COMBO_CLASSES, Range
from strategy.solver import IP, OOP, Sizing, Solution, Spot, solve
from strategy.solver.hands import meeting
from strategy.strength.all_in import CLASS_SIZES, heads_up

DECKS = 3
"""Each is dealt out into 17 flops, so that every rank comes about as often."""
HANDS, RUNOUTS, ITERATIONS = 140, (12, 6), 60
SIZINGS = Sizing.parse("40%", "75%", 1), Sizing.parse("80%", "75%", 1)
POT = 100
OUTSIDE = 0.05
"""The weight in the fit of a hand outside the range, which plays a best response."""
RIDGE = 1e-4

EARLY = "55+,A3s+,K8s+,Q9s+,J9s+,T9s,98s,65s,ATo+,KJo+,QJo"
LATE = "22+,A2s+,K2s+,Q3s+,J5s+,T6s+,96s+,85s+,75s+,64s+,54s,A4o+,K8o+,Q9o+,J9o+,T8o+,98o"
DEFENCE = (
    "22-99,A2s-AJs,K2s-KJs,Q2s+,J2s+,T3s+,95s+,84s+,73s+,63s+,52s+,42s+,32s,"
    "A2o-AJo,K5o+,Q7o+,J7o+,T7o+,97o+,86o+,76o,65o,54o"
)
TIGHT_DEFENCE = (
    "22-JJ,A2s-AQs,K2s+,Q4s+,J7s+,T6s+,96s+,85s+,74s+,63s+,53s+,43s,A9o-AQo,KTo+,QTo+,JTo"
)
FLAT = "22-TT,JJ:0.5,A8s-AQs,A5s,A4s,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,65s,AQo,AJo:0.5,KQo:0.5"
RERAISE = "99+,88:0.5,ATs+,A5s,A4s,KTs+,QTs+,JTs,T9s,76s:0.5,65s:0.5,AQo+,AJo:0.5,KQo:0.5"
CALLS_RERAISE = "22-JJ,AA:0.2,A8s-AQs,A5s,A4s,K9s+,QTs+,J9s+,T9s,98s,87s,76s,65s,AQo,AJo:0.5,KQo"
FOUR_BET = "QQ+,JJ:0.5,AKs,AKo,A5s:0.6,KJs:0.4,ATs:0.4,AQo:0.3"
CALLS_FOUR_BET = "88-QQ,AA:0.5,ATs-AQs,KTs+,QJs,JTs,T9s:0.5,76s:0.5,AKo:0.4,AQo:0.4"
ANTE_DEFENCE = "top 100%,TT+:0,AJs+:0,KQs:0,AQo+:0"
LIMP = f"{DEFENCE},TT+:0.3,AQs+:0.3,AQo+:0.3"
CHECK = "top 100%,88+:0,ATs+:0,KJs+:0,ATo+:0,KQo:0"


class FlopPot(NamedTuple):
    oop: str
    ip: str
    stack_to_pot: float
    caller: int | None
    """Who called the last raise, if there was one."""


POTS = (
    FlopPot(DEFENCE, LATE, 19, OOP),
    FlopPot(TIGHT_DEFENCE, EARLY, 19, OOP),
    FlopPot(EARLY, FLAT, 16, IP),
    FlopPot(LATE, DEFENCE, 16, IP),
    FlopPot(RERAISE, CALLS_RERAISE, 4.3, IP),
    FlopPot(CALLS_RERAISE, RERAISE, 5.4, OOP),
    FlopPot(DEFENCE, LATE, 3, OOP),
    FlopPot(LIMP, CHECK, 45, None),
    FlopPot(FOUR_BET, CALLS_FOUR_BET, 1.7, IP),
    FlopPot(DEFENCE, EARLY, 7, OOP),
    FlopPot(LIMP, CHECK, 4, None),
    FlopPot(CALLS_RERAISE, RERAISE, 1, OOP),
    FlopPot(ANTE_DEFENCE, LATE, 9, OOP),
    FlopPot(ANTE_DEFENCE, EARLY, 4, OOP),
    FlopPot(ANTE_DEFENCE, LATE, 2, OOP),
    FlopPot(ANTE_DEFENCE, EARLY, 15, OOP),
)


def flops(seed: int) -> list[Cards]:
    random = np.random.default_rng(seed)
    decks = [random.permutation(52)[:51] for _ in range(DECKS)]
    return [tuple(flop) for flop in np.reshape(decks, (-1, 3)).tolist()]


def shares(solution: Solution) -> Doubles:
    """`[player, combo]`: the share of the pot that each hand earns."""
    first, oop = solution.decision(), solution.ranges()[0].weights
    met = [meeting(COMBO_CARDS, COMBO_CARDS, oop * often) for often in first.frequencies.T]
    replies = [solution.decision([action]).evs.max(axis=1) for action in first.actions]
    second = np.average(replies, axis=0, weights=np.add(met, 1e-12))
    return np.array([first.evs.max(axis=1) / POT, second / POT])


def measure(pot: FlopPot, seed: int) -> Doubles:
    """`[player, class]`: the surplus."""
    surplus, seen = np.zeros((2, 2, len(CLASS_SIZES)))
    for flop in flops(seed):
        whole = [Range.parse(text).without(flop) for text in (pot.oop, pot.ip)]
        oop, ip = (thinned(hands, flop, HANDS) for hands in whole)
        spot = Spot(flop, POT, round(POT * pot.stack_to_pot), oop, ip, SIZINGS, runouts=RUNOUTS)
        played = solve(spot, 0, max_iterations=ITERATIONS)
        checked = solve(replace(spot, sizings=(Sizing(),)), 0, max_iterations=1)
        for player, gains in enumerate(shares(played) - shares(checked)):
            met = meeting(COMBO_CARDS, COMBO_CARDS, whole[1 - player].weights)
            met *= Range.full().without(flop).weights
            surplus[player] += np.bincount(COMBO_CLASSES, met * gains)
            seen[player] += np.bincount(COMBO_CLASSES, met)
    return np.asarray(surplus / seen)


def fit(surpluses: Sequence[Doubles]) -> dict[str, list[float]]:
    """Ridge regression of the surpluses of `POTS` on the features of realisation.py."""
    table, rows, attention = heads_up(), [], []
    for pot in POTS:
        oop, ip = (Range.parse(text).class_weights for text in (pot.oop, pot.ip))
        for player, own, other in ((OOP, oop, ip), (IP, ip, oop)):
            equities = np.average(table.equities, axis=1, weights=table.deals * other)
            named = realisation.features(equities, player == IP, player == pot.caller)
            rows.append(
                np.kron(np.transpose([*named.values()]), realisation.growth(pot.stack_to_pot))
            )
            dealt = CLASS_SIZES * (own + OUTSIDE)
            attention.append(dealt / dealt.sum())
    features, wanted, weights = np.vstack(rows), np.ravel(surpluses), np.ravel(attention)
    gram = features.T * weights @ features + RIDGE * np.eye(features.shape[1])
    fitted = np.linalg.solve(gram, features.T * weights @ wanted)
    before, after = (
        np.average(errors**2, weights=weights) ** 0.5
        for errors in (wanted, wanted - features @ fitted)
    )
    print(f"Error in pots: {before:.3f} by raw equity, {after:.3f} by the fit")
    return dict(zip(named, fitted.reshape(len(named), -1).round(4).tolist(), strict=True))


def save(weights: dict[str, list[float]]) -> None:
    lines = (f"  {json.dumps(name)}: {parts}" for name, parts in weights.items())
    write_atomically(realisation.FILE, "{\n" + ",\n".join(lines) + "\n}\n")
    print(f"Wrote {realisation.FILE}")


if __name__ == "__main__":
    save(fit([measure(pot, seed) for seed, pot in enumerate(POTS)]))
