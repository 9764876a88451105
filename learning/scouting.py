"""A player's type in a few words, and how to play against it."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from holdem.betting import MAX_CHIPS, MAX_SEATS
from holdem.hand import NO_LIMIT_HOLDEM, Hand
from strategy.config import Config
from strategy.opponents.belief import Belief, trait_shifts
from strategy.opponents.model import Model
from strategy.opponents.network import Floats
from strategy.opponents.reading import Story
from strategy.opponents.traits import Trait, mean_traits, shifted

FEWEST_HANDS = 20
# These keep an analysis quick, however large the archive.
HANDS_IN_ALL = 6000


class Read(NamedTuple):
    type: str
    counter: str

    def __str__(self) -> str:
        return f"{self.type.capitalize()}: {self.counter}."


def read_players(
    names: Collection[str], hands: Iterable[Hand], model: Model, most: int = HANDS_IN_ALL
) -> dict[str, Read]:
    """Judge players as the bot would strangers, each on their first `most` hands.

    Those who were seen too little are left out.
    """
    config, seen = Config(), Counter[str]()
    beliefs = {name: Belief.about("", model) for name in names}
    for hand in filter(_is_readable, hands):
        story = Story(hand, config.likelihood_floor)
        for place, (name, stack, _, _, failed) in enumerate(hand.seats):
            if name in beliefs and stack and not failed and seen[name] < most:
                beliefs[name] = beliefs[name].after(story, place, model, config)
                seen[name] += 1
    known = {name: beliefs[name] for name, count in seen.items() if count >= FEWEST_HANDS}
    if not known:
        return {}
    traits = np.array([mean_traits(model.traits, each.sample()) for each in known.values()])
    traits = shifted(traits, trait_shifts(list(known.values()), model))
    return dict(zip(known, map(describe, traits), strict=True))


def _is_readable(hand: Hand) -> bool:
    chips = sum(seat.stack for seat in hand.seats)
    return hand.variant == NO_LIMIT_HOLDEM and len(hand.seats) <= MAX_SEATS and chips <= MAX_CHIPS


def describe(traits: Floats) -> Read:
    enters, folds = traits[Trait.ENTERS], traits[Trait.FOLDS_TO_HALF]
    bluffs = traits[Trait.BETS] > 0.4 and traits[Trait.BETTING_STRENGTH] < 0.62
    if enters < 0.02 and folds > 0.9:
        return Read("folds everything", "take their blinds with any two cards")
    if bluffs and traits[Trait.RAISES] > 0.3:
        style, counter = "maniac", "wait for a good hand and let them bet it for you"
    elif bluffs and traits[Trait.BET_FOLDS] > 0.55:
        style, counter = "stabber", "check to them and raise, as their bets are mostly air"
    elif bluffs:
        style, counter = "aggressor", "call down with fair pairs, and do not bluff-raise"
    elif traits[Trait.RAISES] > max(0.15, traits[Trait.BETS]):
        style, counter = "trapper", "take free cards, and fold all but the best to a check-raise"
    elif traits[Trait.FOLDS_TO_OVERBET] < 0.5:
        style, counter = "calling station", "never bluff, and bet your good hands big"
    elif traits[Trait.FOLDS_TO_SMALL] > 0.55:
        style, counter = "fit-or-fold", "bet small at most flops, and give up if they stay"
    elif folds > 0.55:
        style, counter = "fit-or-fold", "bluff half the pot, since they call smaller bets"
    elif traits[Trait.FOLDS_TO_OVERBET] > folds + 0.2:
        style, counter = "price-watcher", "bet small for value and overbet as a bluff"
    else:
        style, counter = "solid player", "bet for value, and believe their raises"
    if enters > 0.3 and traits[Trait.LIMP_FOLDS] > 0.65:
        counter += "; raise their limps"
    elif enters < 0.2:
        counter += "; steal their blinds"
    return Read(f"{'tight' if enters < 0.25 else 'loose'} {style}", counter)
