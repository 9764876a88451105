"""What the population model makes of a player whom it knows nothing about."""

from dataclasses import replace
from functools import cache

from coach.situation import Situation
from holdem.hand import Action, Hand, Kind
from holdem.rules import Move
from strategy.config import Config
from strategy.opponents.belief import Belief
from strategy.opponents.model import shipped_model
from strategy.opponents.reading import Story
from strategy.ranges import Range

CONFIG = Config()


@cache
def stranger() -> Belief:
    return Belief.about("", shipped_model())


def story_of(hand: Hand) -> Story:
    return Story(hand, CONFIG.likelihood_floor)


def range_of(hand: Hand, seat: int) -> Range:
    """A seat's range after the actions so far, as an onlooker reads it. The weights sum to 1."""
    return Range(story_of(hand).range_of(shipped_model().network, seat, stranger().sample()))


def continuing_range(asked: Situation) -> Range:
    """The part of the asked seat's range that does not fold, on the scale of `range_of`."""
    fold = Action(asked.seat, asked.street, Kind.FOLD)
    folded = replace(asked.hand, actions=(*asked.hand.actions, fold))
    before, after = (
        story_of(hand).weigh(shipped_model().network, asked.seat, stranger().sample())[0].sum()
        for hand in (asked.hand, folded)
    )
    folding = range_of(folded, asked.seat).weights * after / max(before, 1e-35)
    return Range((range_of(asked.hand, asked.seat).weights - folding).clip(0))


def chance_of(situation: Situation, move: Move) -> float:
    """How often a stranger with these cards makes this move, or one of about its size."""
    story = story_of(situation.after(move))
    *_, last = story.forecast(shipped_model().network, situation.seat, stranger().sample())
    return float(last.odds[:, last.choice].mean())
