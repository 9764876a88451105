"""The comparison that decided a verdict, and the reason that its own figures give for it.

Figures are compared in whole percents, as they are shown, so no sentence can contradict them.
"""

from typing import NamedTuple, Self

from coach.facts import Facts, Wager
from coach.grading import Grade
from coach.verdicts import RatedMove, is_as_good, main_play
from holdem.hand import Kind, Street

SLOW_PLAY = 70
"""With this equity when called, in percent, a hand that holds back is trapping."""
FEW_FOLDS, MANY_FOLDS = 10, 50
"""In percent."""


def percent(share: float) -> int:
    return round(100 * share)


class Contrast(NamedTuple):
    better: RatedMove
    worse: RatedMove
    is_close: bool
    """Both are sound, so that neither is to be argued for."""

    @classmethod
    def of(cls, grade: Grade) -> Self | None:
        """The main play against the played one, or if that was it, against the next best."""
        main, other = main_play(grade.options), grade.played
        if other != main:
            return cls(main, other, grade.verdict.is_accurate)
        rest = [each for each in grade.options if each != main]
        if not rest:
            return None
        other = max(rest, key=lambda each: (each.frequency, each.ev))
        is_close = other.frequency > 0 or is_as_good(grade.options, other, grade.margin)
        return cls(main, other, is_close)


def reason(compared: Contrast, grade: Grade, facts: Facts) -> str | None:
    """Why the better option earns more. Staying in against a fold, where no bluff can work, is left
    to the price."""
    better, worse = (facts.wagers.get(each) for each in compared[:2])
    if better and worse:
        larger = better.option.move.amount > worse.option.move.amount
        return _for_a_size(better, worse, "larger" if larger else "smaller")
    if better and better.folds is None and compared.worse.move.kind is Kind.FOLD:
        return None
    if better:
        return _for_a_wager(better, grade)
    if worse:
        return _against_a_wager(worse, compared.better, grade)
    return None


def is_ahead(wager: Wager) -> bool:
    return bool(wager.called and percent(wager.called.equity) > percent(wager.called.even_share))


def _lead(wager: Wager) -> str:
    is_heads_up = wager.called and percent(wager.called.even_share) == 50
    return f"You {'are ahead' if is_heads_up else 'have more than an even share'} when called"


def _steals(wager: Wager, grade: Grade) -> bool:
    """Whether the folds alone pay for it. The break-even point is known only in chips."""
    folds = percent(wager.folds or 0)
    return not grade.counts_money and folds > 0 and folds >= percent(wager.break_even)


def _for_a_size(better: Wager, worse: Wager, size: str) -> str:
    more_folds = percent(better.folds or 0) - percent(worse.folds or 0)
    if size == "larger" and is_ahead(better):
        return f"{_lead(better)}, so the larger size wins more."
    if size == "larger" and more_folds > 0:
        return "The larger size gets more folds."
    if size == "smaller" and is_ahead(better) and more_folds < 0:
        return f"{_lead(better)}, and the smaller size keeps more hands in."
    if size == "smaller":
        return "The smaller size does the job while risking less."
    return "The larger size does better."


def _for_a_wager(wager: Wager, grade: Grade) -> str:
    if is_ahead(wager):
        return f"{_lead(wager)}, so building the pot gains value."
    if wager.folds is None:
        return "The all-in player cannot fold, but raising charges the others to stay in."
    if _steals(wager, grade):
        return "The folds alone are enough to pay for it."
    can_win = bool(wager.called and percent(wager.called.equity) > 0)
    if percent(wager.folds) >= FEW_FOLDS and can_win:
        return "It wins in two ways: at once, or with the best hand when called."
    if can_win:
        return "It gets few folds, so it counts on its equity and the chips already in the pot."
    if percent(wager.folds) > 0:
        return "It wins only when they fold, and that is still worth more than the other play."
    return "Nobody folds, so it gains by setting the price itself."


def _against_a_wager(wager: Wager, better: RatedMove, grade: Grade) -> str:
    if better.move.kind is Kind.FOLD and is_ahead(wager):
        cause = "the raises that you may face" if percent(wager.raises or 0) else "what it risks"
        return f"{_lead(wager)}, but not by enough for {cause}."
    if wager.called and percent(wager.called.equity) >= SLOW_PLAY:
        return f"{_lead(wager)}, but this hand earns more as a trap, which keeps weaker hands in."
    if is_ahead(wager) and percent(wager.folds or 0) >= MANY_FOLDS:
        return f"{_lead(wager)}, but it drives out weaker hands that might have paid."
    if is_ahead(wager):
        return f"{_lead(wager)}, but this hand earns more by keeping the pot smaller."
    if better.move.kind is not Kind.FOLD and _steals(wager, grade):
        goes_on = grade.situation.street < Street.RIVER
        kept = "seeing more cards for less" if goes_on else "keeping its showdown value"
        return f"The folds would pay for it, but this hand earns more by {kept}."
    if wager.called is None:
        return "It risks too much for what it wins."
    if wager.folds is None or not percent(wager.folds):
        return "You are not ahead of the hands that stay, and the pot cannot be won at once."
    return "You are not ahead of the hands that stay, and the folds do not make up for that."
