"""One sitting at the trainer: the hand in play, the grades so far, and the work done ahead.

A spot is solved before it is shown, so a verdict never waits. While the player thinks, one thread
plays each option on to their next turn, one prepares the next spot, and one looks for mistakes.
"""

import itertools
import random
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial

from coach.advice import Advice
from coach.explanation import Reason, briefing, explain
from coach.grading import Grade, Ungraded
from coach.opponent_ranges import opponents_json
from coach.range_view import range_json
from coach.review import OwnHand, ungraded_json
from coach.trainer.deal import PracticeHand
from coach.trainer.drills import GENERATED, Drill, Exercise, generated
from coach.trainer.mistakes import LEAST_COST, Mistakes
from coach.trainer.progress import Mistake, ProgressFile
from coach.trainer.table_view import table_json, turn_json
from coach.tutor import Exchange, Tutor
from coach.verdicts import Verdict, accuracy, count
from holdem.errors import FeltedError, UsageError
from holdem.rules import Move

RECENT = 30


@dataclass
class Answered:
    """A decision of the hand in play, which the player can look into."""

    grade: Grade
    advice: Advice
    original: Mistake | None
    exchanges: list[Exchange] = field(default_factory=list)

    @cached_property
    def why(self) -> list[Reason]:
        return explain(self.grade, self.advice)

    @cached_property
    def range_view(self) -> dict[str, object]:
        return range_json(self.advice)

    @cached_property
    def opponents(self) -> list[dict[str, object]]:
        return opponents_json(self.advice)

    def ask(self, tutor: Tutor, question: str) -> str:
        answer = tutor.ask(briefing(self.grade, self.why), question, self.exchanges)
        self.exchanges.append(Exchange(question, answer))
        return answer

    def as_json(self) -> dict[str, object]:
        table = turn_json(self.grade.situation, self.original)
        return self.grade.as_json() | {
            "original": self.original and self.original.label,
            "table": table,
        }


class TrainingSession:
    """Any thread may call it. `hands` are the player's own, in which to look for mistakes."""

    def __init__(
        self,
        hands: Sequence[OwnHand] = (),
        seed: int | None = None,
        file: ProgressFile | None = None,
        *,
        unread: int = 0,
        today: Callable[[], date] = date.today,
    ) -> None:
        """`unread` counts the hands and files that never became `hands`."""
        self.closed, self._lock = threading.Event(), threading.RLock()
        self._file, self._today, self._problem = file or ProgressFile(), today, ""
        seed = random.getrandbits(60) if seed is None else seed
        self._mistakes = Mistakes(hands, self._file, random.Random(seed), today)
        self._mistakes.left_out += ["it could not be read"] * unread
        self._has_hands, self._drawing = bool(hands), threading.Lock()
        self._sources: dict[Drill, Callable[[], Exercise | None]] = {
            drill: partial(next, generated(drill, random.Random(f"{seed}/{drill}")))
            for drill in (Drill.MIXED, *GENERATED)
        }
        self._workers = [ThreadPoolExecutor(1) for _ in range(3)]
        self._dealer, self._grader, self._player = self._workers
        self._grader.submit(self._mistakes.search, self.closed)
        self._ready: dict[Drill, Future[Exercise | None]] = {}
        self._ahead: dict[Move, Future[Exercise]] = {}
        self._coming: Future[Exercise] | None = None
        self._exercise: Exercise | None = None
        self._answered: dict[int, Answered | Ungraded] = {}
        self._numbers = itertools.count()
        self.drill = Drill.MISTAKES if hands else Drill.MIXED
        self.verdicts: list[Verdict] = []
        self.turn = 0
        """Rises whenever the table changes, so that a stale click is never taken as an answer."""

    @property
    def drills(self) -> list[Drill]:
        has_mistakes = self._has_hands or bool(self._file.progress.mistakes)
        return [Drill.MISTAKES] * has_mistakes + [*self._sources]

    def close(self) -> None:
        self.closed.set()
        for worker in self._workers:
            worker.shutdown(wait=False, cancel_futures=True)

    def deal(self, drill: Drill) -> None:
        if drill not in self.drills:
            raise UsageError("to play your mistakes, start with: felted train PATH --player NAME")
        # Which mistake is next depends on the last answer, so it is not prepared ahead.
        exercise = self._mistakes.next() if drill is Drill.MISTAKES else self._prepared(drill)
        if exercise is None:
            raise UsageError("these games hold no mistake to play again")
        with self._lock:
            self.drill, self._answered = drill, {}
            self._show(exercise)

    def act(self, turn: int, choice: int) -> None:
        """Grade the option at `choice`, and make its move."""
        with self._lock:
            if turn != self.turn or not self._exercise or not (moves := self._exercise.moves):
                raise UsageError("that turn is over")
            if not 0 <= choice < len(moves):
                raise UsageError(f"there is no option {choice}")
            (deal, advice, original, doubt), move = self._exercise, moves[choice]
            if advice:
                grade = Grade.of(advice, move)
                self._answered[next(self._numbers)] = Answered(grade, advice, original)
                self.verdicts.append(grade.verdict)
                self._record(grade, original)
            elif doubt is not None:
                self._answered[next(self._numbers)] = Ungraded(deal.situation, move, doubt)
            coming = self._ahead.pop(move)
            self._show(Exercise(deal.after(self._exercise.situation, move), None))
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
        if isinstance(found, Ungraded):
            raise UsageError(f"that decision was not graded: {found.reason}")
        return found

    def as_json(self) -> dict[str, object]:
        """What the page may show. The options come without their frequencies and EVs."""
        with self._lock:
            return {
                "turn": self.turn,
                "drill": self.drill,
                "drills": self.drills,
                "left_out": Counter(self._mistakes.left_out),
                "unsearched": self._mistakes.unsearched,
                "stale": len(self._mistakes.stale),
                "problem": self._problem,
                "accuracy": accuracy(self.verdicts),
                "counts": count(self.verdicts),
                "recent": self.verdicts[-RECENT:],
                "answered": [_answered_json(*each) for each in self._answered.items()],
                "playing_on": self._coming is not None,
                "table": self._exercise and table_json(self._exercise),
            }

    def progress_json(self) -> dict[str, object]:
        path = self._file.path
        besides = {"file": path and str(path), "stale": len(self._mistakes.stale)}
        return self._file.progress.as_json(self._today()) | besides

    def _prepared(self, drill: Drill) -> Exercise | None:
        """The drill's next spot, and the one after it is begun."""
        with self._drawing:
            ready = self._ready.pop(drill, None)
            try:
                return ready.result() if ready and not ready.cancel() else self._sources[drill]()
            finally:
                if not self.closed.is_set():
                    self._ready[drill] = self._dealer.submit(self._sources[drill])

    def _record(self, grade: Grade, original: Mistake | None) -> None:
        today, self._problem = self._today(), ""
        try:
            with self._file.changing() as progress:
                progress.count(grade, today)
                if original:
                    mistake = progress.mistakes.setdefault(original.key, original)
                    mistake.answer(grade.verdict.is_accurate, today)
                elif grade.cost >= LEAST_COST:
                    mistake = Mistake.of(grade, f"the trainer, {today}", today)
                    progress.mistakes[mistake.key] = mistake
        except FeltedError as error:
            self._problem = f"your progress is not being saved: {error}"

    def _show(self, exercise: Exercise) -> None:
        for unwanted in self._ahead.values():
            unwanted.cancel()
        self._exercise, self._coming, self._ahead = exercise, None, {}
        self.turn += 1
        options = exercise.advice.options if exercise.advice else ()
        likelihood = {option.move: (option.frequency, option.ev) for option in options}
        for move in sorted(exercise.moves, key=lambda each: likelihood.get(each, ()), reverse=True):
            moved = exercise.deal.after(exercise.situation, move)
            self._ahead[move] = self._player.submit(_next_turn, moved)


def _next_turn(deal: PracticeHand) -> Exercise:
    return Exercise.at(deal.played_on())


def _answered_json(number: int, answered: Answered | Ungraded) -> dict[str, object]:
    if isinstance(answered, Ungraded):
        table = turn_json(answered.situation, None)
        return {"number": number, **ungraded_json(answered), "table": table}
    return {"number": number, **answered.as_json()}
