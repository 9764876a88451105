"""Answers that the engine accepts, whatever was meant."""

import math

from holdem.hand import Kind
from holdem.messages import Limits
from holdem.player import Turn
from holdem.rules import Move

Answer = tuple[str, float]

FOLD: Answer = ("fold", 0)
MOVES = {"fold": Kind.FOLD, "call": Kind.CALL, "raise": Kind.RAISE}


def legal_answer(action: str, amount: float, limits: Limits, *, whole: bool = True) -> Answer:
    """The nearest legal answer. A call echoes the offered amount.

    A `whole` raise drops its fraction, unless it is one of the limits.

    >>> [legal_answer("raise", each, Limits(67.5, 105.0, 900.5))[1] for each in (0, 200.5, 999)]
    [105, 200, 900.5]
    """
    kind = MOVES[action]
    if kind is Kind.FOLD:
        return FOLD
    if kind is Kind.CALL or not 0 <= limits.min_raise <= limits.max_raise:
        return "call", _plain(limits.call)
    if math.isnan(amount):
        raise ValueError("a raise must be a number")
    if whole and 0 < amount < limits.max_raise:
        amount = int(amount)
    return "raise", _plain(min(max(amount, limits.min_raise), limits.max_raise))


def answer_for(move: Move, turn: Turn, limits: Limits) -> Answer:
    """A move in the hand's amounts, as a legal answer in the engine's."""
    kind, amount = turn.offer.nearest(move)
    chips = amount if turn.hand.chip == 1 else amount / turn.hand.chip
    if amount == turn.offer.max_raise:
        chips = limits.max_raise
    return legal_answer(kind.name.lower(), chips, limits, whole=False)


def check_or_fold(limits: Limits) -> Answer:
    """For a player who knows nothing of the hand."""
    return FOLD if limits.call else ("call", 0)


def _plain(amount: float) -> float:
    """The tester takes 60, and fails 60.0."""
    return amount if amount % 1 else int(amount)
