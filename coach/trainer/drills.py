"""The trainer's fresh spots. Every hand in them has been played by the equilibrium so far."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple, Self

from coach.advice import Advice, NotGradedError
from coach.situation import CHIPS, Situation, Stakes
from coach.trainer.deal import PracticeHand
from coach.trainer.progress import TRAINER, Mistake
from coach.verdicts import main_play
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.positions import positions
from holdem.rules import Move
from strategy.icm import Prizes

SEATS, BIG_BLIND = 6, 100
DEEP = (25, 40, 60, 100)
"""Everybody's stack, in big blinds."""
SHORT, ON_THE_BUBBLE = (5, 12), (4, 25)
"""The limits of each stack, in big blinds."""
BUBBLES = (
    (4, (50, 30, 20), False),
    (5, (50, 30, 20), False),
    (3, (65, 35), False),
    (4, (1, 1, 1), False),
    (4, (4, 3, 2), True),
    (6, (4, 3, 2), True),
    (6, (), True),
)
"""The players left, the payouts, and whether there are bounties."""
BOUNTIES = (2, 4, 6, 10)
"""In big blinds."""
CLEAR_FOLDS_KEPT = 0.3
"""Most hands are folds before the flop, and those teach the least."""
LEAST_STAYING = 0.15
"""On the way to a later street, a hand stays in if its mix does so this often."""
PLAIN_WAGER = 0.75
"""The share of the pot that is offered where no reference gives the sizes."""


class Drill(StrEnum):
    MIXED = "mixed"
    PREFLOP = "preflop"
    PUSH_FOLD = "push-fold"
    BUBBLE = "bubble"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"
    MISTAKES = "mistakes"


BEFORE_THE_FLOP = (Drill.PREFLOP, Drill.PUSH_FOLD, Drill.BUBBLE)
GENERATED = (*BEFORE_THE_FLOP, Drill.FLOP, Drill.TURN, Drill.RIVER)


class Exercise(NamedTuple):
    """A deal at the hero's turn, with the answer. Once the hand is over there is none."""

    deal: PracticeHand
    advice: Advice | None
    original: Mistake | None = None
    """The mistake that this repeats."""
    doubt: str | None = None
    """Why there is no answer, at a turn where the reference cannot be trusted."""

    @classmethod
    def at(cls, deal: PracticeHand) -> Self:
        if deal.is_over:
            return cls(deal, None)
        try:
            return cls(deal, deal.advice())
        except NotGradedError as error:
            return cls(deal, None, doubt=str(error))

    @property
    def situation(self) -> Situation:
        """At the hero's turn."""
        return self.advice.situation if self.advice else self.deal.situation

    @property
    def moves(self) -> list[Move]:
        """Those that the hero is offered."""
        if self.advice:
            return [option.move for option in self.advice.options]
        if self.doubt is None:
            return []
        situation, betting = self.situation, self.situation.betting
        wager = betting.top + round(PLAIN_WAGER * (betting.pot + betting.to_call))
        moves = [Move(Kind.FOLD)] if betting.to_call else []
        moves += Move(Kind.CALL), Move(Kind.RAISE, wager), Move(Kind.RAISE, betting.offer.max_raise)
        return [*dict.fromkeys(map(situation.legal, moves))]


def generated(drill: Drill, dice: random.Random) -> Iterator[Exercise]:
    """Endless spots. Those after the flop are heads-up, and reached by playing the hand."""
    while True:
        with suppress(NotGradedError):
            yield _exercise(dice.choice(GENERATED) if drill is Drill.MIXED else drill, dice)


def _exercise(drill: Drill, dice: random.Random) -> Exercise:
    stacks, stakes = _table(drill, dice)
    while True:
        deal = _shuffled(stacks, stakes, dice)
        if drill in BEFORE_THE_FLOP:
            if (deal := deal.played_on()).is_over or deal.betting.street:
                continue
            advice = deal.advice()
            main = main_play(advice.options)
            if (main.verb, main.frequency) != ("fold", 1) or dice.random() < CLEAR_FOLDS_KEPT:
                return Exercise(deal, advice)
        elif reached := _heads_up_on(Street[drill.name], deal, dice):
            return Exercise(reached, reached.advice())


def _table(drill: Drill, dice: random.Random) -> tuple[list[int], Stakes]:
    """The stacks in big blinds, and what they play for."""
    if drill is Drill.PUSH_FOLD:
        return [dice.randint(*SHORT) for _ in range(SEATS)], CHIPS
    if drill is not Drill.BUBBLE:
        return [dice.choice(DEEP)] * SEATS, CHIPS
    players, payouts, has_bounties = dice.choice(BUBBLES)
    bounties = tuple(dice.choices(BOUNTIES, k=players)) if has_bounties else ()
    return [dice.randint(*ON_THE_BUBBLE) for _ in range(players)], Stakes(Prizes(payouts, bounties))


def _shuffled(stacks: list[int], stakes: Stakes, dice: random.Random) -> PracticeHand:
    deck = dice.sample(range(52), 2 * len(stacks) + 5)
    seats = tuple(
        Seat("", stack * BIG_BLIND, (*sorted(deck[2 * n : 2 * n + 2], reverse=True),))
        for n, stack in enumerate(stacks)
    )
    blinds = (
        Action(1, Street.PREFLOP, Kind.SMALL_BLIND, BIG_BLIND // 2, BIG_BLIND // 2),
        Action(2, Street.PREFLOP, Kind.BIG_BLIND, BIG_BLIND, BIG_BLIND),
    )
    hand = Hand(TRAINER, "1", seats, 0, BIG_BLIND, blinds, (*deck[-5:],))
    names = positions(hand)
    named = tuple(seat._replace(name=names[place]) for place, seat in enumerate(seats))
    hero, seed = dice.randrange(len(stacks)), dice.getrandbits(60)
    return PracticeHand(replace(hand, seats=named), hero, seed, stakes=stakes)


def _heads_up_on(street: Street, deal: PracticeHand, dice: random.Random) -> PracticeHand | None:
    """The deal at one player's turn on `street`, unless it does not get there two-handed."""
    while not deal.is_over and deal.betting.street == Street.PREFLOP:
        deal = deal.after_one_of(deal.mix())
    if deal.is_over or len(deal.betting.live_seats) != 2:
        return None
    deal = replace(deal, hero=dice.choice(deal.betting.live_seats))
    while not deal.is_over and not (deal.betting.street == street and deal.is_heros_turn):
        staying = {move: share for move, share in deal.mix().items() if move.kind != Kind.FOLD}
        if sum(staying.values()) < LEAST_STAYING:
            return None
        deal = deal.after_one_of(staying)
    return None if deal.is_over else deal
