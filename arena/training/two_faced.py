"""Players who are somebody else in one kind of spot, most often against the hero.

Among the others, habits go together, and the action model learns to explain away a count that does
not fit. These teach it to believe one.
"""

from dataclasses import replace

from arena.sparring import conditions as c
from arena.sparring.bot import SparringBot
from arena.sparring.conditions import HERO_BET, HERO_LIVE, POSTFLOP, Span
from arena.sparring.dials import Dials
from arena.sparring.generic import draw_size
from arena.sparring.rules import MAX_CONDITIONS, Rule, bet, call, fold


def two_faced(usual: SparringBot, other: SparringBot, dials: Dials) -> SparringBot:
    spot = dials.pick(
        *[(HERO_BET,), (HERO_BET, POSTFLOP)] * 3,
        *[(HERO_LIVE,)] * 2,
        (HERO_BET, c.PREFLOP),
        (c.raises >= 2,),
        (c.RIVER,),
        (c.FLOP,),
        (POSTFLOP, c.opponents <= 1),
        (c.commitment >= dials.scale(0.1, 0.6),),
    )
    face = [*other.rules, fold()] if dials.sometimes(0.5) else _defiance(dials)
    rules = [*(_within(spot, rule) for rule in face if _fits(spot, rule)), *usual.rules]
    return replace(usual, name="two-faced", rules=rules, trials=max(usual.trials, other.trials))


def _defiance(dials: Dials) -> list[Rule]:
    """Raising or calling with little regard for the cards, while it is cheap enough."""
    cheap, once = c.commitment <= dials.scale(0.08, 1.5), c.own_raises < dials.pick(1, 1, 2, 100)
    raising = bet(draw_size(dials), cheap, once, chance=dials.share(0.2, 1))
    calling = call(cheap, c.strength >= dials.pick(0, dials.share(0.2, 0.6)))
    return dials.pick([raising], [calling], [raising, calling])


def _fits(spot: tuple[Span, ...], rule: Rule) -> bool:
    return len(spot) + len(rule.conditions) <= MAX_CONDITIONS


def _within(spot: tuple[Span, ...], rule: Rule) -> Rule:
    return replace(rule, conditions=(*spot, *rule.conditions))
