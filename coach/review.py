"""One player's games, graded: the accuracy, the costliest decisions and the habits."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from datetime import datetime
from difflib import get_close_matches
from enum import IntEnum
from functools import partial
from threading import Event
from typing import NamedTuple, Self

from coach.explanation import Reason, explain
from coach.grading import Adviser, Grade, Ungraded, grade_hand, sound_play
from coach.habits import Cost, Habit, habits_in
from coach.money import stakes_of
from coach.opponent_ranges import opponents_json
from coach.range_view import range_json
from coach.situation import CHIPS, Stakes
from coach.verdicts import Verdict, accuracy, count
from holdem.cards import format_cards
from holdem.errors import FeltedError, UsageError
from holdem.hand import NO_LIMIT_HOLDEM, Hand, Street
from holdem.positions import positions
from holdem.ranking import Ranking
from replays.game import CONTEST, Game, Skip
from replays.whole_chips import in_whole_chips

NAMES_SHOWN = 12


class OwnHand(NamedTuple):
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

    @property
    def pot(self) -> float:
        """The big blinds that the player's own chips were playing for, by the end."""
        put_in = self.hand.contributions
        matched = min(put_in[self.seat], sorted(put_in)[-2])
        return sum(min(chips, matched) for chips in put_in) / max(self.hand.big_blind, 1)


class Graded(NamedTuple):
    hand: Hand
    """The whole hand, with everything that came to light later."""
    grade: Grade
    why: list[Reason]
    range_view: dict[str, object] | None
    opponents: list[dict[str, object]] | None
    """Their ranges. These and the range view are the data of a page."""

    def as_json(self) -> dict[str, object]:
        why = {"why": [reason._asdict() for reason in self.why]} if self.why else {}
        return self.grade.as_json() | why


class NotGraded(NamedTuple):
    hand: Hand
    """The whole hand."""
    ungraded: Ungraded

    def as_json(self) -> dict[str, object]:
        return ungraded_json(self.ungraded)


class Detail(IntEnum):
    """How much to work out for each decision. Each level includes those before it."""

    GRADE = 0
    WHY = 1
    RANGE_VIEW = 2


def hands_of(player: str, games: Iterable[Game]) -> list[OwnHand]:
    """Every hand in which a player acted. Raises UsageError if there are hands, but not theirs."""
    found, names = [], Counter[str]()
    for game in games:
        ranking = Ranking.TESTER if game.room == CONTEST else Ranking.STANDARD
        game = replace(game, hands=tuple(map(in_whole_chips, game.hands)))
        for hand, setting, stakes in zip(game.hands, game.settings, stakes_of(game), strict=True):
            names.update(seat.name for seat in hand.seats)
            actors = {action.seat for action in hand.actions if not action.kind.is_forced}
            seats = (seat for seat in sorted(actors) if hand.seats[seat].name == player)
            about = game.source, stakes, game.title, setting.time or game.started
            found += [OwnHand(hand, seat, ranking, *about) for seat in seats]
    if names and player not in names:
        likely = get_close_matches(player, names, 3) or dict(names.most_common(NAMES_SHOWN))
        raise UsageError(f"no player is named {player!r}; try {', '.join(map(repr, likely))}")
    return found


@dataclass
class Review:
    player: str
    decisions: list[Graded] = field(default_factory=list)
    """In the order played."""
    not_graded: list[NotGraded] = field(default_factory=list)
    """The decisions at which the reference cannot be trusted. No figure counts them."""
    skipped: list[Skip] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    """Those that were looked at, in the order played."""
    interrupted: bool = False

    @classmethod
    def of(
        cls,
        player: str,
        hands: Sequence[OwnHand],
        *,
        detail: Detail = Detail.GRADE,
        streets: Container[Street] = tuple(Street),
        reference: Callable[[], Adviser] = sound_play,
        jobs: int = 1,
        on_hand: Callable[[OwnHand], None] = lambda played: None,
    ) -> Self:
        """Grade the hands, the largest pots first, and call `on_hand` after each.

        `jobs` changes no grade, and Ctrl-C leaves those made so far.
        """
        review, pool, places = cls(player), ThreadPoolExecutor(jobs), {}
        stopped = Event()
        grade = partial(_grade, detail=detail, streets=streets, reference=reference, stop=stopped)
        try:
            for place in sorted(range(len(hands)), key=lambda place: -hands[place].pot):
                places[pool.submit(grade, hands[place])] = place
            for future in as_completed(places):
                future.result()
                on_hand(hands[places[future]])
        except KeyboardInterrupt:
            review.interrupted = True
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            finished = [future for future in places if future.done() and not future.cancelled()]
            stopped.set()
        for future in sorted(finished, key=places.__getitem__):
            review.hands.append(hands[places[future]].hand)
            review._add(future.result())
        return review

    def _add(self, outcomes: Iterable[Graded | NotGraded | Skip]) -> None:
        for outcome in outcomes:
            if isinstance(outcome, Graded):
                self.decisions.append(outcome)
            elif isinstance(outcome, NotGraded):
                self.not_graded.append(outcome)
            else:
                self.skipped.append(outcome)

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
        habits = (habit for spot in self.by_spot.items() for habit in habits_in(*spot))
        return sorted(habits, key=lambda habit: -max(habit.cost))

    def summary(self) -> dict[str, object]:
        places = {id(grade): place for place, grade in enumerate(self.grades)}
        return {
            "player": self.player,
            "accuracy": self.accuracy,
            "counts": self.counts,
            "costliest": [places[id(decision.grade)] for decision in self.costliest],
            "habits": [
                {
                    "spot": habit.spot,
                    "played": habit.played,
                    "better": habit.better,
                    "times": habit.times,
                    "chances": habit.chances,
                    **habit.cost.as_json(),
                    "text": str(habit),
                    "places": [places[id(grade)] for grade in habit.slips],
                }
                for habit in self.habits
            ],
            "spots": [
                {
                    "spot": spot,
                    "decisions": len(grades),
                    "accuracy": accuracy(grade.verdict for grade in grades),
                    **Cost.of(grades).as_json(),
                    "places": [places[id(grade)] for grade in grades],
                }
                for spot, grades in self.by_spot.items()
            ],
        }

    def as_json(self) -> dict[str, object]:
        return {
            **self.summary(),
            "decisions": [each.as_json() for each in self.decisions],
            "not_graded": [each.as_json() for each in self.not_graded],
            "interrupted": self.interrupted,
        }


def ungraded_json(ungraded: Ungraded) -> dict[str, object]:
    """The keys of `Grade.as_json` that need no reference, and the `reason`."""
    situation, hand = ungraded.situation, ungraded.situation.hand
    return {
        "game": hand.game,
        "hand": hand.id,
        "street": situation.street.name.lower(),
        "action_index": len(hand.actions),
        "spot": situation.kind,
        "position": positions(hand)[situation.seat],
        "hole": format_cards(situation.hole),
        "board": format_cards(hand.board),
        "action": situation.name(ungraded.move)[1],
        "reason": ungraded.reason,
    }


def _grade(
    played: OwnHand,
    detail: Detail,
    streets: Container[Street],
    reference: Callable[[], Adviser],
    stop: Event,
) -> list[Graded | NotGraded | Skip]:
    """Once `stop` is set nobody wants the result, and the rest of the hand is left."""
    if played.obstacle:
        return [played.skip(played.obstacle)]
    hand, outcomes = played.hand, list[Graded | NotGraded | Skip]()
    grades = grade_hand(
        hand,
        played.seat,
        played.ranking,
        stakes=played.stakes,
        streets=streets,
        reference=reference,
        on_ungraded=lambda ungraded: outcomes.append(NotGraded(hand, ungraded)),
    )
    try:
        for grade, advice in grades:
            if stop.is_set():
                break
            why = explain(grade, advice) if detail >= Detail.WHY else []
            if detail >= Detail.RANGE_VIEW:
                outcomes.append(
                    Graded(hand, grade, why, range_json(advice), opponents_json(advice))
                )
            else:
                outcomes.append(Graded(hand, grade, why, None, None))
    except FeltedError as error:
        return [played.skip(str(error).removeprefix(f"hand {hand.id}: "))]
    return outcomes
