"""What the action model makes of a player whom it knows nothing about."""

from dataclasses import replace
from functools import cache

from coach.situation import Situation
from holdem.hand import Action, Hand, Kind
from strategy.config import Config
from strategy.opponents.history import History
from strategy.opponents.model_file import shipped_model
from strategy.opponents.ranges import RangeReader
from strategy.opponents.read import Read
from strategy.ranges import Range

CONFIG = Config()


@cache
def stranger() -> Read:
    read = Read(shipped_model())
    _ = read.traits  # measured now, since threads share it
    return read


def reader_of(hand: Hand) -> RangeReader:
    return RangeReader(shipped_model(), History(hand), CONFIG.likelihood_floor)


def range_of(hand: Hand, seat: int) -> Range:
    """A seat's range after the actions so far, as an onlooker reads it. The weights sum to 1."""
    return Range(reader_of(hand).range_of(seat, stranger()))


def continuing_range(asked: Situation) -> Range:
    """The part of the asked seat's range that does not fold, on the scale of `range_of`."""
    fold = Action(asked.seat, asked.street, Kind.FOLD)
    folded = replace(asked.hand, actions=(*asked.hand.actions, fold))
    before, after = (
        reader_of(hand).likelihoods(asked.seat, stranger()) for hand in (asked.hand, folded)
    )
    return Range((before - after).clip(0) / before.sum())
