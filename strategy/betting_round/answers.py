"""How the others meet the root's action in a solution, until its player is to act again."""

from typing import NamedTuple

from holdem.system.arrays import Doubles
from strategy.betting_round.solution import Solution

NEGLIGIBLE = 1e-5


class Answers(NamedTuple):
    """One way in which they may all answer."""

    chance: float
    """Given the player's cards."""
    staying: dict[int, Doubles]
    """For each opponent who is left, how often each class has come this far."""
    is_raised: bool


def answers_to(solution: Solution, place: int, own_class: int) -> list[Answers]:
    """To the root's action at `place`, by a player who holds `own_class`."""
    root, classes = solution.tree.nodes[0], solution.classes
    hero, first = root.betting.seat, solution.child(root, place)
    possible = (
        classes.sizes * classes.left_by(own_class) * classes.blocking(solution.root_ranges, hero)
    )
    found, pending = [], [(1.0, first, solution.root_ranges)]
    for chance, node, ranges in pending:
        if not node.actions or node.betting.seat == hero:
            live = node.betting.live if node.actions else node.ending.live
            staying = {seat: ranges[seat] for seat in live if seat != hero}
            found.append(Answers(chance, staying, node.betting.top > first.betting.top))
            continue
        decision = solution.decision_at(node, ranges)
        held = (ranges * possible)[node.betting.seat]
        for answer, share in enumerate(held @ decision.frequencies / held.sum()):
            if chance * share > NEGLIGIBLE:
                after = solution.child(node, answer), decision.ranges_after(answer)
                pending.append((chance * float(share), *after))
    return found
