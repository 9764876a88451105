"""Clones at the table: decision lists whose chances come from forests."""

from pathlib import Path

from arena.sparring.bot import SparringBot
from arena.sparring.conditions import POSTFLOP, PREFLOP
from arena.sparring.rules import Play, Rule, Size
from learning.clones.clone import Clone

FINAL_FIELD = Path(__file__).with_name("final.field")


def clone_bot(clone: Clone) -> SparringBot:
    rules = [
        Rule(Play[kind.name], (phase,), size=Size(*sizing), forest=forest)
        for phase, choices in ((PREFLOP, clone.preflop), (POSTFLOP, clone.postflop))
        for kind, forest, sizing in choices
    ]
    return SparringBot(clone.name, rules, clone.trials)
