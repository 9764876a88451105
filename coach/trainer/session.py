"""One sitting at the trainer: the hand in play, the grades so far, and the work done ahead.

A spot is solved before it is shown, so a verdict never waits. While the player thinks, one thread
plays each option on to their next turn, and others prepare the next spot of each drill.
"""

import random
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from coach.advice import Advice
from coach.explanation import Reason, briefing, explain
from coach.grading import Grade
from coach.range_view import range_json
from coach.review import Played
from coach.trainer.deal import Deal
from coach.trainer.drills import GENERATED, Drill, Exercise, generated, mistakes
from coach.tutor import Exchange, Tutor
from coach.verdicts import Option, Verdict, accuracy, count
from holdem.errors import UsageError
from replays.pages.viewer import hand_json

RECENT = 30


@dataclass
class Answered:
    """A decision of the hand in play, which the player can look into."""

    grade: Grade
    advice: Advice
    original: Grade | None
    exchanges: list[Exchange] = field(default_factory=list)

    @cached_property
    def why(self) -> list[Reason]:
        return explain(self.grade, self.advice)

    @cached_property
    def range_view(self) -> dict[str, object]:
        return range_json(self.advice)

    def ask(self, tutor: Tutor, question: str) -> str:
        answer = tutor.ask(briefing(self.grade, self.why), question, self.exchanges)
        self.exchanges.append(Exchange(question, answer))
        return answer

    def as_json(self) -> dict[str, object]:
        return self.grade.as_json() | {"original": self.original and self.original.played.label}


class Session:
    """Any thread may call it. `hands` are the player's own, in which to look for mistakes."""

    def __init__(self, hands: Sequence[Played] = (), seed: int | None = None) -> None:
        self._closed, self._lock = threading.Event(), threading.RLock()
        seed = random.getrandbits(60) if seed is None else seed
        self._sources = {
            drill: generated(drill, random.Random(f"{seed}/{drill}"))
            for drill in (Drill.MIXED, *GENERATED)
        }
        if hands:
            while_open = takewhile(lambda _: not self._closed.is_set(), hands)
            self._sources = {
                Drill.MISTAKES: mistakes(while_open, random.Random(seed))
            } | self._sources
        self._dealer, self._grader, self._player = (ThreadPoolExecutor(1) for _ in range(3))
        self._ready = {drill: self._prepare(drill) for drill in self._sources}
        self._ahead: dict[Option, Future[Exercise]] = {}
        self._coming: Future[Exercise] | None = None
        self._exercise: Exercise | None = None
        self._answered: dict[int, Answered] = {}
        self.drill = next(iter(self._sources))
        self.verdicts: list[Verdict] = []
        self.turn = 0
        """Rises whenever the table changes, so that a stale click is never taken as an answer."""

    def close(self) -> None:
        self._closed.set()
        for worker in (self._dealer, self._grader, self._player):
            worker.shutdown(wait=False, cancel_futures=True)

    def deal(self, drill: Drill) -> None:
        with self._lock:
            if drill not in self._sources:
                raise UsageError(
                    "to play your mistakes, start with: felted train PATH --player NAME"
                )
            ready, self._ready[drill] = self._ready[drill], self._prepare(drill)
        exercise = ready.result()
        if exercise is None:
            raise UsageError("these games hold no mistake to play again")
        with self._lock:
            self.drill, self._answered = drill, {}
            self._show(exercise)

    def act(self, turn: int, choice: int) -> None:
        """Grade the option at `choice`, and make its move."""
        with self._lock:
            if turn != self.turn or not self._exercise or not (advice := self._exercise.advice):
                raise UsageError("that turn is over")
            deal, _, original = self._exercise
            if not 0 <= choice < len(advice.options):
                raise UsageError(f"there is no option {choice}")
            option = advice.options[choice]
            grade = Grade.of(advice, option.move)
            self._answered[len(self.verdicts)] = Answered(grade, advice, original)
            self.verdicts.append(grade.verdict)
            coming = self._ahead.pop(option)
            self._show(Exercise(deal.after(advice.situation, option.move), None))
            self._coming = coming

    def play_on(self) -> None:
        """Let the opponents act, up to the player's next turn or the end of the hand."""
        if coming := self._coming:
            exercise = coming.result()
            with self._lock:
                if self._coming is coming:
                    self._show(exercise)

    def answered(self, number: int) -> Answered:
        if (found := self._answered.get(number)) is None:
            raise UsageError("that decision is from an earlier hand")
        return found

    def as_json(self) -> dict[str, object]:
        """What the page may show. The options come without their frequencies and EVs."""
        with self._lock:
            return {
                "turn": self.turn,
                "drill": self.drill,
                "drills": list(self._sources),
                "accuracy": accuracy(self.verdicts),
                "counts": count(self.verdicts),
                "recent": self.verdicts[-RECENT:],
                "answered": [{"number": n, **each.as_json()} for n, each in self._answered.items()],
                "playing_on": self._coming is not None,
                "table": self._exercise and _table_json(self._exercise),
            }

    def _prepare(self, drill: Drill) -> Future[Exercise | None]:
        # The next mistake may be many hands away, and the other drills must not wait for it.
        worker = self._grader if drill is Drill.MISTAKES else self._dealer
        return worker.submit(lambda: next(self._sources[drill], None))

    def _show(self, exercise: Exercise) -> None:
        for unwanted in self._ahead.values():
            unwanted.cancel()
        self._exercise, self._coming, self._ahead = exercise, None, {}
        self.turn += 1
        if advice := exercise.advice:
            for option in sorted(advice.options, key=lambda each: (-each.frequency, -each.ev)):
                moved = exercise.deal.after(advice.situation, option.move)
                self._ahead[option] = self._player.submit(_next_turn, moved)


def _next_turn(deal: Deal) -> Exercise:
    deal = deal.played_on()
    return Exercise(deal, None if deal.is_over else deal.advice())


def _table_json(exercise: Exercise) -> dict[str, object]:
    deal, advice, original = exercise
    table = {"hand": hand_json(deal.seen()), "hero": deal.hero, "options": []}
    if advice is None:
        return table
    situation = advice.situation
    betting = situation.betting
    options = [
        {
            "verb": option.verb,
            "label": option.label,
            "pot_share": (option.move.amount - betting.top) / (betting.pot + betting.to_call),
        }
        for option in advice.options
    ]
    return table | {
        "hand": hand_json(situation.hand),
        "options": options,
        "spot": situation.kind,
        "source": original and f"{deal.hand.game}, hand {deal.hand.id}",
    }
