"""A player's type in a few words, and how to play against it."""

from collections.abc import Iterable
from typing import NamedTuple

from holdem.betting import MAX_CHIPS, MAX_SEATS
from holdem.hand import NO_LIMIT_HOLDEM, Hand
from replays.analysis import Analysis
from replays.store.store import Store
from strategy.config import Config
from strategy.opponents.belief import Belief
from strategy.opponents.model import Model
from strategy.opponents.network import Floats
from strategy.opponents.reading import Story
from strategy.opponents.traits import Trait, mean_traits

FEWEST_HANDS = 20
# These keep an analysis quick, however large the archive.
HANDS_IN_ALL, MOST_PLAYERS = 6000, 150


class Read(NamedTuple):
    type: str
    counter: str

    def __str__(self) -> str:
        return f"{self.type.capitalize()}: {self.counter}."


def read_player(name: str, hands: Iterable[Hand], model: Model) -> Read | None:
    """Judge a player as the bot would a stranger, or None if they were seen too little."""
    config, belief, seen = Config(), Belief.about("", model), 0
    for hand in filter(_is_readable, hands):
        for place, seat in enumerate(hand.seats):
            if seat.name == name and seat.stack and not seat.failed:
                belief = belief.after(Story(hand, config.likelihood_floor), place, model, config)
                seen += 1
    if seen < FEWEST_HANDS:
        return None
    return describe(mean_traits(model.traits, belief.sample()))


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


def add_reads(analysis: Analysis, store: Store, model: Model) -> None:
    """Give the most seen players of an analysis their type and its counter, as their note."""
    counts = store.rows("SELECT player FROM plays GROUP BY 1 ORDER BY count(*) DESC, 1")
    chosen = {name for (name,) in counts[:MOST_PLAYERS]}
    sample = max(HANDS_IN_ALL // max(len(chosen), 1), FEWEST_HANDS)
    for player in analysis.players:
        if player.name in chosen:
            read = read_player(player.name, store.sample_hands(player.name, sample), model)
            player.note = str(read) if read else None
