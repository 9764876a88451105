"""A player's habits as sixteen numbers, measured by asking the model about set spots.

The bot's instinct knows its opponents only by these, so it works with any fitted model.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np

from holdem.betting import Betting
from holdem.cards import Cards, parse_cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Move
from strategy.opponents.network import (
    BET_SIZES,
    CHOICES,
    CONTEXTS,
    Choice,
    Context,
    Floats,
    Network,
)
from strategy.opponents.reading import Guesses, Story
from strategy.strength.holding import bucket_combos, bucket_strengths


class Trait(IntEnum):
    """tree.c refers to some of these by number."""

    ENTERS = 0
    OPENS = 1
    LIMP_FOLDS = 2
    COLD_FOLDS = 3
    FOLDS_TO_SHOVE = 4
    OPENING_STRENGTH = 5
    BETS = 6
    FOLDS_TO_SMALL = 7
    FOLDS_TO_HALF = 8
    FOLDS_TO_OVERBET = 9
    FOLDS_TO_FLOP_SHOVE = 10
    RAISES = 11
    FOLDS_ON_RIVER = 12
    BETTING_STRENGTH = 13
    CALLING_STRENGTH = 14
    BET_FOLDS = 15


BOARDS = ("Kd8h3c5sJd", "Th9h4s2c4d", "As7d6dQc9h", "Qs8c2s7hKc", "7c5h2dAhTs", "JcJh6s3d8c")
SUBJECT = 4
# Each line is the moves from seat 3 on, and ends with the subject's. A number is a raise.
_LIMPED = "f c f f f f f f c"
_RATES = {
    Trait.ENTERS: ("f c", Context.UNRAISED, slice(Choice.CALL, None)),
    Trait.OPENS: ("f c", Context.UNRAISED, slice(Choice.SMALL, None)),
    Trait.LIMP_FOLDS: ("f c f f 135 f f f f c", Context.LIMP_RAISED, slice(1)),
    Trait.COLD_FOLDS: ("90 c", Context.SMALL_RAISE, slice(1)),
    Trait.FOLDS_TO_SHOVE: ("1500 c", Context.HUGE_RAISE, slice(1)),
    Trait.BETS: (f"{_LIMPED} c c", Context.FLOP_UNBET, slice(Choice.SMALL, None)),
    Trait.FOLDS_TO_SMALL: ("f 75 f f f f f f c 45 c", Context.SMALL_BET, slice(1)),
    Trait.FOLDS_TO_HALF: (f"{_LIMPED} 40 c", Context.MEDIUM_BET, slice(1)),
    Trait.FOLDS_TO_OVERBET: (f"{_LIMPED} 150 c", Context.HUGE_BET, slice(1)),
    Trait.FOLDS_TO_FLOP_SHOVE: (f"{_LIMPED} 1470 c", Context.HUGE_BET, slice(1)),
    Trait.RAISES: (f"{_LIMPED} 40 c", Context.MEDIUM_BET, slice(Choice.SMALL, None)),
    Trait.FOLDS_ON_RIVER: (
        f"{_LIMPED} 40 c 80 c 300 c",
        Context.LARGE_BET + 2 * BET_SIZES,
        slice(1),
    ),
    Trait.BET_FOLDS: (f"{_LIMPED} c 45 200 c", Context.RAISED, slice(1)),
}
RATES = list(_RATES)
_STRENGTHS = {
    Trait.OPENING_STRENGTH: [f"f {size}" for size in (60, 70, 100, 150, 400, 1500)],
    Trait.BETTING_STRENGTH: [f"{_LIMPED} c {size}" for size in (30, 40, 75, 150, 400, 1470)],
    Trait.CALLING_STRENGTH: [f"{_LIMPED} 40 c"],
}


def _play(line: str, board: Cards) -> Hand:
    seats = (Seat("", 1500),) * 9
    actions = [
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
        Action(2, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
    ]
    betting = Betting.after(Hand("", "1", seats, 0, 30, tuple(actions)))
    for word in line.split():
        kind = {"f": Kind.FOLD, "c": Kind.CALL}.get(word, Kind.RAISE)
        actions.append(betting.play(betting.offer.nearest(Move(kind, int(word.strip("fc") or 0)))))
    return Hand("", "1", seats, 0, 30, tuple(actions), board[: actions[-1].street.board_size])


@cache
def _stories(line: str, floor: float) -> list[Story]:
    """The line on each board, or just once if it ends before the flop."""
    hands = dict.fromkeys(_play(line, parse_cards(board)) for board in BOARDS)
    return [Story(hand, floor) for hand in hands]


def measure_traits(network: Network, guesses: Guesses) -> Floats:
    """The traits of each guess, as `[guess, Trait]`."""
    traits = np.empty((len(guesses), len(Trait)), np.float32)
    traits[:, RATES] = measure_rates(network, guesses, len(BOARDS))
    for trait, lines in _STRENGTHS.items():
        boards = zip(*(_stories(line, 0.001) for line in lines), strict=True)
        traits[:, trait] = np.mean([_strength(each, network, guesses) for each in boards], axis=0)
    return traits


def measure_rates(network: Network, guesses: Guesses, boards: int) -> Floats:
    """The traits in `RATES`, which are much the quickest to measure."""
    rates = np.zeros((len(_RATES), len(guesses)), np.float32)
    for rate, (line, _, choices) in zip(rates, _RATES.values(), strict=True):
        for story in (stories := _stories(line, 0.01)[:boards]):
            last = story.weigh(network, SUBJECT, guesses).forecasts[-1]
            rate += last.odds[:, choices].sum(axis=1) / len(stories)
    return rates.T.clip(1e-3, 1 - 1e-3)


def _strength(stories: Sequence[Story], network: Network, guesses: Guesses) -> Floats:
    """The mean strength of the hands that take any of these lines on one board."""
    strengths = bucket_strengths()[bucket_combos(stories[0].hand.board)]
    odds = [story.weigh(network, SUBJECT, guesses).likelihoods for story in stories]
    means = [
        [story.range_of(network, SUBJECT, one) @ strengths for one in guesses[:, None]]
        for story in stories
    ]
    strength: Floats = np.average(means, axis=0, weights=odds)
    return strength


@cache
def _shifts() -> Floats:
    """How each offset moves the logit of each rate, as `[context * choice, Trait]`."""
    shifts = np.zeros((CONTEXTS, CHOICES, len(Trait)), np.float32)
    for trait, (_, context, choices) in _RATES.items():
        inside = np.zeros(CHOICES, bool)
        inside[choices] = True
        # Calling stands for a set of choices that includes it, and the usual sizes for raising.
        for side, sign in ((inside, 1), (~inside, -1)):
            if side[Choice.CALL] or side[Choice.FOLD]:
                lead = Choice.CALL if side[Choice.CALL] else Choice.FOLD
                shifts[context, lead, trait] = sign
            else:
                shifts[context, Choice.SMALL : Choice.OVERBET, trait] = sign / 3
    return shifts.reshape(-1, len(Trait))


def mean_traits(by_type: Floats, guesses: Guesses) -> Floats:
    """A quick estimate for a player, or several, from equally likely guesses along the last axis.

    It leaves out their leanings.
    """
    mean: Floats = corrected(by_type[guesses["type"]], guesses["offsets"]).mean(axis=-2)
    return mean


def corrected(traits: Floats, offsets: Floats) -> Floats:
    """The traits of guesses with these offsets, roughly.

    An offset moves the odds for a whole range about half as far as those for one hand.
    """
    return shifted(traits, 0.5 * offsets.reshape(*traits.shape[:-1], -1) @ _shifts())


def shifted(rates: Floats, logits: Floats) -> Floats:
    odds = rates * np.exp(logits.clip(-20, 20))
    moved: Floats = odds / (odds + (1 - rates))
    return moved
