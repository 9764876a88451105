"""How to play against someone, from their counted rates alone.

A rule fires only when the whole interval around its rate is past its threshold. Opposite rules are
far apart, so more games add advice and do not reverse it.
"""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from replays.reports.scouting import Rate, Tendencies

FEWEST_CHANCES = 30
Z = 3.0
"""Standard errors. It is wide because many rules are tried, and hands of one game are alike."""
MOST_IN_NOTE = 3


class Exploit(NamedTuple):
    statistic: str
    rate: Rate
    evidence: str
    counter: str

    def __str__(self) -> str:
        return f"{self.evidence} ({self.rate.times:,} of {self.rate.chances:,}): {self.counter}."

    def as_json(self) -> dict[str, object]:
        return {"statistic": self.statistic, **self.rate.as_json(), "advice": str(self)}


def bounds(rate: Rate) -> tuple[float, float]:
    """Wilson's interval (1927), or all of 0 to 1 with too few chances."""
    times, chances = rate
    if chances < FEWEST_CHANCES:
        return 0.0, 1.0
    spread = Z * sqrt(times * (chances - times) / chances + Z * Z / 4)
    middle, scale = times + Z * Z / 2, chances + Z * Z
    return (middle - spread) / scale, (middle + spread) / scale


class ExploitRule(NamedTuple):
    statistic: str
    holds: Callable[[float, float], bool]
    evidence: str
    counter: str
    unless: str = ""
    """A rate that, when it is over a half, gives this one another meaning."""


def _over(threshold: float) -> Callable[[float, float], bool]:
    return lambda low, _: low > threshold


def _under(threshold: float) -> Callable[[float, float], bool]:
    return lambda _, high: high < threshold


# The most valuable first. The folds that a bluff needs are 33% for half the pot, and about two
# thirds for a steal or a re-raise.
RULES = (
    ExploitRule("vpip", _under(0.04), "Plays {} of hands", "take their blinds with any two cards"),
    ExploitRule(
        "shove",
        _over(0.5),
        "{} of raises are all-in",
        "put in few chips unless you can call a shove",
    ),
    ExploitRule(
        "fold_to_bet", _over(0.6), "Folds to {} of postflop bets", "bluff often, and stop if raised"
    ),
    ExploitRule(
        "fold_to_bet",
        _under(0.4),
        "Folds to {} of postflop bets",
        "bet more hands for value, and seldom bluff",
        unless="shove",
    ),
    ExploitRule(
        "fold_to_steal", _over(0.75), "Folds {} of blinds to a steal", "raise wide in late position"
    ),
    ExploitRule("fold_to_steal", _under(0.45), "Folds {} of blinds to a steal", "steal less"),
    ExploitRule(
        "fold_to_reraise", _over(0.65), "Folds to {} of re-raises", "re-raise their opens wide"
    ),
    ExploitRule(
        "check_raise", _over(0.18), "Check-raises {} of the time", "check behind with fair hands"
    ),
    ExploitRule(
        "fold_to_reraise", _under(0.25), "Folds to {} of re-raises", "re-raise for value only"
    ),
    ExploitRule("pfr", _over(0.4), "Raises {} of hands", "call and re-raise with more hands"),
    ExploitRule("steal", _over(0.65), "Steals {} of the time", "defend your blinds wide"),
    ExploitRule("fold_to_cbet", _over(0.65), "Folds to {} of c-bets", "bet the flop after raising"),
    ExploitRule("cbet", _over(0.8), "C-bets {} of flops", "do not take that bet for strength"),
    ExploitRule("pfr", _under(0.07), "Raises {} of hands", "respect their preflop raises"),
)


def advise(profile: Tendencies) -> list[Exploit]:
    found = []
    for statistic, holds, evidence, counter, unless in RULES:
        rate = profile.rate(statistic)
        if holds(*bounds(rate)) and (profile.rate(unless).value or 0) <= 0.5:
            found.append(Exploit(statistic, rate, evidence.format(f"{rate.value:.0%}"), counter))
    return found
