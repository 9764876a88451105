"""Clones at the table: decision lists whose chances come from forests."""

from pathlib import Path

from arena.sparring.bot import SparringBot
from arena.sparring.conditions import POSTFLOP, PREFLOP
from arena.sparring.rules import Play, RaiseSize, Rule
from learning.clones.clone import Clone

FINAL_FIELD = Path(__file__).with_name("final.field")
ZOO_FIELD = FINAL_FIELD.with_name("zoo.field")
ZOO_HELD_OUT = ("billiondollar", "gptbot", "karlyn", "teammas")
"""Every fourth by name. Neither they nor their clones have any part in training."""


def clone_bot(clone: Clone) -> SparringBot:
    rules = [
        Rule(Play[kind.name], (phase,), size=RaiseSize(*sizing), forest=forest)
        for phase, choices in ((PREFLOP, clone.preflop), (POSTFLOP, clone.postflop))
        for kind, forest, sizing in choices
    ]
    return SparringBot(clone.name, rules, clone.trials)
