"""Where the trainer's spots come from: fresh deals, or the player's own mistakes."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from coach.advice import Advice
from coach.grading import Grade, advise, grade_hand
from coach.review import Played
from coach.situation import positions
from coach.trainer.deal import Deal
from coach.verdicts import main_play
from holdem.cards import COMBOS, Cards
from holdem.errors import FeltedError
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.rules import Rules
from strategy.ranges import Range

SEATS = 6
ROUND = "25"
"""The population model plays a little differently as a game goes on, so take the middle."""
DEEP, SHORT = (30, 70), (5, 12)
"""Stacks, in big blinds."""
CLEAR_FOLDS_KEPT = 0.3
"""Most hands are folds before the flop, and those teach the least."""
LEAST_STAYING = 0.15
"""On the way to a later street, a hand stays in if its mix does so this often."""
LEAST_COST = 0.25
"""The smallest miss, in big blinds, that is worth playing again."""


class Drill(StrEnum):
    MIXED = "mixed"
    PREFLOP = "preflop"
    PUSH_FOLD = "push-fold"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"
    MISTAKES = "mistakes"


GENERATED = (Drill.PREFLOP, Drill.PUSH_FOLD, Drill.FLOP, Drill.TURN, Drill.RIVER)


class Exercise(NamedTuple):
    """A deal at the hero's turn, with the answer. Once the hand is over there is none."""

    deal: Deal
    advice: Advice | None
    original: Grade | None = None
    """The mistake that this repeats."""


def generated(drill: Drill, dice: random.Random) -> Iterator[Exercise]:
    """Endless spots. Those after the flop are heads-up, and reached by playing the hand."""
    while True:
        yield _exercise(dice.choice(GENERATED) if drill is Drill.MIXED else drill, dice)


def mistakes(hands: Iterable[Played], dice: random.Random) -> Iterator[Exercise]:
    """The player's misses, graded as they are needed, and then again in a random order."""
    found: list[Grade] = []
    for played in hands:
        with suppress(FeltedError):
            graded = [] if played.obstacle else grade_hand(played.hand, played.seat, played.ranking)
            for grade, advice in graded:
                if grade.cost >= LEAST_COST:
                    found.append(grade)
                    yield Exercise(_dealt_again(advice, dice), advice, grade)
    while found:
        for grade in dice.sample(found, len(found)):
            advice = advise(grade.situation, grade.played.move)
            yield Exercise(_dealt_again(advice, dice), advice, grade)


def _exercise(drill: Drill, dice: random.Random) -> Exercise:
    while True:
        deal = _shuffled(SHORT if drill is Drill.PUSH_FOLD else DEEP, dice)
        if drill in (Drill.PREFLOP, Drill.PUSH_FOLD):
            if (deal := deal.played_on()).is_over:
                continue
            advice = deal.advice()
            main = main_play(advice.options)
            if (main.verb, main.frequency) != ("fold", 1) or dice.random() < CLEAR_FOLDS_KEPT:
                return Exercise(deal, advice)
        elif reached := _heads_up_on(Street[drill.name], deal, dice):
            return Exercise(reached, reached.advice())


def _shuffled(depths: tuple[int, int], dice: random.Random) -> Deal:
    deck, small = dice.sample(range(52), 2 * SEATS + 5), Rules().small_blind
    low, high = depths
    seats = tuple(
        Seat("", small * dice.randint(2 * low, 2 * high), (*sorted(deck[n : n + 2], reverse=True),))
        for n in range(0, 2 * SEATS, 2)
    )
    blinds = (
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, small, small),
        Action(2, Street.PREFLOP, Kind.BIG_BLIND, 2 * small, 2 * small),
    )
    hand = Hand("trainer", ROUND, seats, 0, 2 * small, blinds, (*deck[-5:],))
    names = positions(hand)
    named = tuple(seat._replace(name=names[place]) for place, seat in enumerate(seats))
    return Deal(replace(hand, seats=named), dice.randrange(SEATS), dice.getrandbits(60))


def _heads_up_on(street: Street, deal: Deal, dice: random.Random) -> Deal | None:
    """The deal at one player's turn on `street`, unless it does not get there two-handed."""
    while not deal.is_over and deal.betting.street == Street.PREFLOP:
        deal = deal.after_one_of(deal.mix())
    if deal.is_over or len(deal.betting.live_seats) != 2:
        return None
    deal = replace(deal, hero=dice.choice(deal.betting.live_seats))
    while not deal.is_over and (deal.betting.street, deal.betting.to_act) != (street, deal.hero):
        staying = {move: share for move, share in deal.mix().items() if move.kind != Kind.FOLD}
        if sum(staying.values()) < LEAST_STAYING:
            return None
        deal = deal.after_one_of(staying)
    return None if deal.is_over else deal


def _dealt_again(advice: Advice, dice: random.Random) -> Deal:
    """The opponents get cards from their ranges, and the board runs out afresh."""
    situation = advice.situation
    hand, seats = situation.hand, list(situation.hand.seats)
    dealt: Cards = (*hand.board, *situation.hole)
    for seat, hands in advice.ranges.items():
        # The floor leaves a hand to deal when the others have taken all of a narrow range.
        weights = Range(hands.weights + 1e-12).without(dealt).weights
        (hole,) = dice.choices(COMBOS, cum_weights=np.cumsum(weights).tolist())
        seats[seat] = seats[seat]._replace(hole=hole)
        dealt += hole
    rest = dice.sample([card for card in range(52) if card not in dealt], 5 - len(hand.board))
    whole = replace(hand, seats=tuple(seats), board=(*hand.board, *rest))
    return Deal(whole, situation.seat, dice.getrandbits(60), situation.ranking)
