"""The slips that a player keeps making, and what they cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from coach.grading import Grade
from coach.verdicts import main_play

HABIT = 2
"""How often a slip must come up in one kind of spot to be named."""


class Cost(NamedTuple):
    """What some decisions lost. A big blind in chips is not a big blind's worth of prize money."""

    chips: float
    money: float

    @classmethod
    def of(cls, grades: Sequence[Grade]) -> Self:
        return cls(
            chips=sum(grade.cost for grade in grades if not grade.counts_money),
            money=sum(grade.cost for grade in grades if grade.counts_money),
        )

    def as_json(self) -> dict[str, object]:
        return {"cost": round(self.chips, 2), "money_cost": round(self.money, 2)}


class Habit(NamedTuple):
    """A slip, graded OKAY or worse, that keeps coming up."""

    spot: str
    played: str
    better: str
    slips: list[Grade]
    chances: int
    """The player's decisions in that kind of spot."""

    @property
    def times(self) -> int:
        return len(self.slips)

    @property
    def cost(self) -> Cost:
        return Cost.of(self.slips)

    def __str__(self) -> str:
        verb = "go all-in" if self.played == "all-in" else self.played
        slip = "the wrong size" if self.played == self.better else f"when {self.better} is the play"
        return f"{self.spot.capitalize()}: you {verb} {slip}"


def habits_in(spot: str, grades: list[Grade]) -> Iterator[Habit]:
    """Among all the grades of one kind of spot."""
    slips = defaultdict(list)
    for grade in grades:
        if not grade.verdict.is_accurate:
            slips[grade.played.verb, main_play(grade.options).verb].append(grade)
    for (played, better), alike in slips.items():
        if len(alike) >= HABIT:
            yield Habit(spot, played, better, alike, len(grades))
