"""The six verdicts: by frequency inside the reference strategy, and by cost outside it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from holdem.rules import Move

CLOSE, OFTEN = 0.10, 0.15
MISTAKE_COST, BLUNDER_COST = 1.5, 3.0
MARGIN, LEAST_MARGIN, MOST_MARGIN = 0.01, 0.05, 0.5
"""No reference can tell EVs apart that are within this share of the pot, held between the other
two in big blinds."""
# So that 0.55 less 0.45 is 10 points.
_DIGITS = 9


class Verdict(StrEnum):
    GREAT = "GREAT"
    GOOD = "GOOD"
    OKAY = "OKAY"
    IFFY = "IFFY"
    MISTAKE = "MISTAKE"
    BLUNDER = "BLUNDER"

    @property
    def is_accurate(self) -> bool:
        return self in (Verdict.GREAT, Verdict.GOOD)


class RatedMove(NamedTuple):
    """One thing that the player could do, as the reference sees it."""

    move: Move
    verb: str
    """`fold`, `check`, `call`, `bet`, `raise` or `all-in`."""
    label: str
    """With its amount, such as `raise to 90`."""
    frequency: float
    """0 outside the strategy."""
    ev: float
    """In big blinds, over folding."""


def margin_in(pot: float) -> float:
    """For a pot, the call included, in big blinds."""
    return min(max(MARGIN * pot, LEAST_MARGIN), MOST_MARGIN)


def main_play(options: Sequence[RatedMove]) -> RatedMove:
    return max(options, key=lambda option: (option.frequency, option.ev))


def cost(options: Sequence[RatedMove], played: RatedMove, margin: float = 0) -> float:
    """The big blinds lost beside the best option. Inside the strategy, nothing is lost."""
    if played.frequency or is_as_good(options, played, margin):
        return 0.0
    return round(max(option.ev for option in options) - played.ev, _DIGITS)


def is_as_good(options: Sequence[RatedMove], played: RatedMove, margin: float = 0) -> bool:
    """Whether an option earns what the main play does, to within the reference's `margin`."""
    return round(main_play(options).ev - played.ev, _DIGITS) <= margin


def judge(options: Sequence[RatedMove], played: RatedMove, margin: float = 0) -> Verdict:
    if played in _leaders(options):
        return Verdict.GREAT
    if round(played.frequency, _DIGITS) >= OFTEN or is_as_good(options, played, margin):
        return Verdict.GOOD
    if played.frequency:
        return Verdict.OKAY
    lost = cost(options, played)
    if lost < MISTAKE_COST:
        return Verdict.IFFY
    return Verdict.MISTAKE if lost < BLUNDER_COST else Verdict.BLUNDER


def insight(options: Sequence[RatedMove], played: RatedMove, margin: float = 0) -> str:
    """The verdict's one sentence. It never holds an EV."""
    own, main = (_name(options, each) for each in (played, main_play(options)))
    share, leaders = f"{played.frequency:.0%}", len(_leaders(options))
    verdict = judge(options, played, margin)
    if verdict is Verdict.GREAT and leaders > 1:
        return f"Close spot: {'both' if leaders == 2 else 'several'} plays are solid"
    if verdict is Verdict.GOOD and round(played.frequency, _DIGITS) < OFTEN:
        return f"{own.capitalize()} earns as much as {main}, the main play"
    return {
        Verdict.GREAT: f"{own.capitalize()} is the main play ({share})",
        Verdict.GOOD: f"{own.capitalize()} is solid ({share}), though {main} is the main play",
        Verdict.OKAY: f"{own.capitalize()} is a rare play ({share}); {main} is the main one",
        Verdict.IFFY: f"Small miss: {main} was the play",
        Verdict.MISTAKE: f"Costly miss: {main} was the play",
        Verdict.BLUNDER: f"Big miss: {main} was the play",
    }[verdict]


def count(verdicts: Iterable[Verdict]) -> dict[Verdict, int]:
    """Of every verdict, best first."""
    counted = Counter(verdicts)
    return {verdict: counted[verdict] for verdict in Verdict}


def accuracy(verdicts: Iterable[Verdict]) -> float | None:
    """The percentage graded GREAT or GOOD, or None if there are no verdicts.

    >>> accuracy([Verdict.GREAT, Verdict.GOOD, Verdict.GREAT, Verdict.OKAY])
    75.0
    """
    marks = [verdict.is_accurate for verdict in verdicts]
    return 100 * sum(marks) / len(marks) if marks else None


def _leaders(options: Sequence[RatedMove]) -> list[RatedMove]:
    top = main_play(options).frequency
    mix = (option for option in options if option.frequency)
    return [option for option in mix if round(top - option.frequency, _DIGITS) <= CLOSE]


def _name(options: Sequence[RatedMove], option: RatedMove) -> str:
    """The verb, with the size if there is a choice of sizes."""
    sizes = sum(other.verb == option.verb for other in options)
    return option.label if sizes > 1 else option.verb
