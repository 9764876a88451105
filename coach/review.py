"""One player's games, graded: the accuracy, the costliest decisions and the habits."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from enum import IntEnum
from typing import NamedTuple, Self

from coach.explanation import Reason, explain
from coach.grading import Adviser, Grade, grade_hand, sound_play
from coach.money import stakes_of
from coach.range_view import range_json
from coach.situation import CHIPS, Stakes
from coach.verdicts import Verdict, accuracy, count, main_play
from holdem.errors import FeltedError, UsageError
from holdem.hand import NO_LIMIT_HOLDEM, Hand, Street
from holdem.ranking import Ranking
from replays.game import CONTEST, Game, Skip

HABIT = 2
"""How often a slip must come up in one kind of spot to be named."""
NAMES_SHOWN = 12


class Played(NamedTuple):
    """A hand that the player was dealt into."""

    hand: Hand
    seat: int
    ranking: Ranking
    source: str
    stakes: Stakes = CHIPS
    title: str = ""
    """The tournament's or the table's."""
    time: datetime | None = None

    def skip(self, reason: str) -> Skip:
        return Skip(self.source, None, f"hand {self.hand.id}: {reason}")

    @property
    def obstacle(self) -> str | None:
        """Why the hand cannot be graded, if it cannot."""
        if self.hand.variant != NO_LIMIT_HOLDEM:
            return f"{self.hand.variant} cannot be graded"
        if self.hand.seats[self.seat].failed:
            return "the tester had failed the bot, and folded for it"
        if len(self.hand.seats[self.seat].hole) != 2:
            return "the player's cards are not known"
        return None


class Graded(NamedTuple):
    hand: Hand
    """The whole hand, with everything that came to light later."""
    grade: Grade
    why: list[Reason]
    range_view: dict[str, object] | None

    def as_json(self) -> dict[str, object]:
        why = {"why": [reason._asdict() for reason in self.why]} if self.why else {}
        return self.grade.as_json() | why


class Habit(NamedTuple):
    """A slip, graded OKAY or worse, that keeps coming up."""

    spot: str
    played: str
    better: str
    times: int
    chances: int
    """The player's decisions in that kind of spot."""
    cost: float

    def __str__(self) -> str:
        verb = "go all-in" if self.played == "all-in" else self.played
        slip = "the wrong size" if self.played == self.better else f"when {self.better} is the play"
        return f"{self.spot.capitalize()}: you {verb} {slip}"


class Detail(IntEnum):
    """How much to work out for each decision. Each level includes those before it."""

    GRADE = 0
    WHY = 1
    RANGE_VIEW = 2


def hands_of(player: str, games: Iterable[Game]) -> list[Played]:
    """Every hand in which a player acted. Raises UsageError if there are hands, but not theirs."""
    found, names = [], Counter[str]()
    for game in games:
        ranking = Ranking.TESTER if game.room == CONTEST else Ranking.STANDARD
        for hand, setting, stakes in zip(game.hands, game.settings, stakes_of(game), strict=True):
            names.update(seat.name for seat in hand.seats)
            actors = {action.seat for action in hand.actions if not action.kind.is_forced}
            seats = (seat for seat in sorted(actors) if hand.seats[seat].name == player)
            about = game.source, stakes, game.title, setting.time or game.started
            found += [Played(hand, seat, ranking, *about) for seat in seats]
    if names and player not in names:
        likely = get_close_matches(player, names, 3) or dict(names.most_common(NAMES_SHOWN))
        raise UsageError(f"no player is named {player!r}; try {', '.join(map(repr, likely))}")
    return found


@dataclass
class Review:
    player: str
    decisions: list[Graded] = field(default_factory=list)
    """In the order played."""
    skipped: list[Skip] = field(default_factory=list)
    interrupted: bool = False

    @classmethod
    def of(
        cls,
        player: str,
        hands: Sequence[Played],
        *,
        detail: Detail = Detail.GRADE,
        streets: Container[Street] = tuple(Street),
        reference: Callable[[], Adviser] = sound_play,
        jobs: int = 1,
        on_hand: Callable[[int], None] = lambda hands: None,
    ) -> Self:
        """Grade the hands. `jobs` changes no grade, and Ctrl-C leaves those made so far."""
        review, pool = cls(player), ThreadPoolExecutor(jobs)
        try:
            for outcome in pool.map(
                lambda played: _grade(played, detail, streets, reference), hands
            ):
                if isinstance(outcome, Skip):
                    review.skipped.append(outcome)
                else:
                    review.decisions += outcome
                on_hand(1)
        except KeyboardInterrupt:
            review.interrupted = True
        finally:
            pool.shutdown(cancel_futures=True)
        return review

    @property
    def grades(self) -> list[Grade]:
        return [decision.grade for decision in self.decisions]

    @property
    def accuracy(self) -> float | None:
        return accuracy(grade.verdict for grade in self.grades)

    @property
    def counts(self) -> dict[Verdict, int]:
        return count(grade.verdict for grade in self.grades)

    @property
    def costliest(self) -> list[Graded]:
        """The decisions outside the strategy, costliest first."""
        misses = (each for each in self.decisions if each.grade.cost)
        return sorted(misses, key=lambda decision: -decision.grade.cost)

    @property
    def by_spot(self) -> dict[str, list[Grade]]:
        spots = defaultdict(list)
        for grade in sorted(self.grades, key=lambda g: (g.situation.street, g.situation.kind)):
            spots[grade.situation.kind].append(grade)
        return spots

    @property
    def habits(self) -> list[Habit]:
        """Costliest first."""
        habits = (habit for spot in self.by_spot.items() for habit in _habits(*spot))
        return sorted(habits, key=lambda habit: -habit.cost)

    def summary(self) -> dict[str, object]:
        places = {id(decision): place for place, decision in enumerate(self.decisions)}
        return {
            "player": self.player,
            "accuracy": self.accuracy,
            "counts": self.counts,
            "costliest": [places[id(decision)] for decision in self.costliest],
            "habits": [
                {**habit._asdict(), "cost": round(habit.cost, 2), "text": str(habit)}
                for habit in self.habits
            ],
            "spots": [
                {
                    "spot": spot,
                    "decisions": len(grades),
                    "accuracy": accuracy(grade.verdict for grade in grades),
                    "cost": round(sum(grade.cost for grade in grades), 2),
                }
                for spot, grades in self.by_spot.items()
            ],
        }

    def as_json(self) -> dict[str, object]:
        decisions = [each.as_json() for each in self.decisions]
        return {**self.summary(), "decisions": decisions}


def _grade(
    played: Played, detail: Detail, streets: Container[Street], reference: Callable[[], Adviser]
) -> list[Graded] | Skip:
    if played.obstacle:
        return played.skip(played.obstacle)
    try:
        return [
            Graded(
                played.hand,
                grade,
                explain(grade, advice) if detail >= Detail.WHY else [],
                range_json(advice) if detail >= Detail.RANGE_VIEW else None,
            )
            for grade, advice in grade_hand(
                played.hand,
                played.seat,
                played.ranking,
                stakes=played.stakes,
                streets=streets,
                reference=reference,
            )
        ]
    except FeltedError as error:
        return played.skip(str(error).removeprefix(f"hand {played.hand.id}: "))


def _habits(spot: str, grades: list[Grade]) -> Iterator[Habit]:
    slips = defaultdict(list)
    for grade in grades:
        if not grade.verdict.is_accurate:
            slips[grade.played.verb, main_play(grade.options).verb].append(grade.cost)
    for (played, better), costs in slips.items():
        if len(costs) >= HABIT:
            yield Habit(spot, played, better, len(costs), len(grades), sum(costs))
