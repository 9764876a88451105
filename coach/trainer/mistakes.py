"""The drill of the player's own mistakes: finding them, and choosing which comes next."""

import hashlib
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

import msgspec
import numpy as np

from coach.advice import Advice, NotGradedError
from coach.grading import Grade, grade_hand
from coach.references.sound import SoundPlay
from coach.review import OwnHand
from coach.trainer.deal import PracticeHand
from coach.trainer.drills import Exercise
from coach.trainer.progress import EDITION, TRAINER, Mistake, ProgressFile
from coach.trainer.saved_situation import SavedSituation
from holdem.cards import COMBOS, Cards
from holdem.errors import FeltedError
from strategy.ranges import Range

LEAST_COST = 0.25
"""The smallest miss, in big blinds, that is worth playing again."""
PATIENCE = 10
"""With none saved, the seconds for which the first mistake waits in case of a costlier one."""
SAVE_EVERY = 5
"""Seconds."""


@dataclass
class Findings:
    """Grades that wait to be saved. Each is by its decision's key, and None if it is no mistake."""

    regraded: dict[str, Mistake | None] = field(default_factory=dict)
    found: dict[str, Mistake | None] = field(default_factory=dict)
    searched: set[str] = field(default_factory=set)

    def save(self, file: ProgressFile) -> None:
        if not (self.regraded or self.searched):
            return
        with file.changing() as progress:
            for key, mistake in self.regraded.items():
                if key in progress.mistakes and progress.mistakes[key].is_stale:
                    progress.settle(key, mistake)
            for key, mistake in self.found.items():
                progress.settle(key, mistake)
            progress.searched |= self.searched


class Mistakes:
    """`search` runs on one thread while `next` is called on another."""

    def __init__(
        self,
        hands: Sequence[OwnHand],
        file: ProgressFile,
        dice: random.Random,
        today: Callable[[], date] = date.today,
    ) -> None:
        self._file, self._dice, self._today = file, dice, today
        self._hands = [each for each in hands if not each.obstacle]
        self._names = {each.hand.seats[each.seat].name for each in hands}
        is_empty = not any(map(self._is_own, file.progress.mistakes.values()))
        self._done = threading.Event()
        self._deadline = time.monotonic() + (PATIENCE if is_empty else 0)
        self._shown, self._unplayable = Counter[str](), set[str]()
        self.left_out = [each.obstacle for each in hands if each.obstacle]
        """The reason for each hand that cannot be graded."""
        self.unsearched = len(self._hands)

    @property
    def stale(self) -> list[Mistake]:
        """The saved mistakes that have yet to be graded again."""
        saved = self._file.progress.mistakes.items()
        return [each for key, each in saved if each.is_stale and key not in self._unplayable]

    def search(self, closed: threading.Event) -> None:
        """Grade again the mistakes that older grades found, and then the hands not yet graded."""
        # `next` begins with the costliest, and grades those itself if it comes to them first.
        stale = sorted(self.stale, key=lambda mistake: mistake.cost)
        steps = [partial(self._regrade, mistake) for mistake in stale]
        steps += [partial(self._search_hand, played) for played in self._hands]
        findings, saved = Findings(), time.monotonic()
        try:
            for step in steps:
                if closed.is_set():
                    break
                step(findings)
                if time.monotonic() > saved + SAVE_EVERY:
                    self._save(findings)
                    findings, saved = Findings(), time.monotonic()
            self._save(findings)
        finally:
            self._done.set()

    def next(self) -> Exercise | None:
        """The costliest that is due, each in turn. When none is due, the others come round."""
        self._done.wait(self._deadline - time.monotonic())
        while True:
            is_last_look, today = self._done.is_set(), self._today()
            mistakes = self._file.progress.mistakes
            order = sorted(
                (key for key in mistakes.keys() - self._unplayable if self._is_own(mistakes[key])),
                key=lambda key: (
                    mistakes[key].due > today,
                    self._shown[key],
                    -mistakes[key].cost,
                    key,
                ),
            )
            for key in order:
                self._shown[key] += 1
                if exercise := self._exercise(mistakes[key]):
                    return exercise
            if is_last_look:
                return None
            self._done.wait(1)

    def _is_own(self, mistake: Mistake) -> bool:
        """With a player named, the mistakes saved from other players' games are left alone."""
        spot = mistake.spot
        name = [name for name, _ in spot.seats[spot.seat : spot.seat + 1]]
        return not self._names or spot.game == TRAINER or bool(self._names.intersection(name))

    def _regrade(self, saved: Mistake, findings: Findings) -> None:
        try:
            findings.regraded[saved.key] = self._graded_now(saved, _advice_on(saved, SoundPlay()))
        except FeltedError:
            self._leave_out(saved)

    def _search_hand(self, played: OwnHand, findings: Findings) -> None:
        hand = played.hand
        graded = EDITION, hand, played.seat, played.stakes
        key = hashlib.sha256(repr(graded).encode()).hexdigest()[:16]
        day = str(played.time.date()) if played.time else ""
        source = ", ".join(filter(None, (played.title or hand.game, day, f"hand {hand.id}")))
        try:
            if key not in self._file.progress.searched:
                for grade, _ in grade_hand(hand, played.seat, played.ranking, stakes=played.stakes):
                    findings.found[SavedSituation.of(grade.situation).key] = self._mistake(
                        grade, source
                    )
                findings.searched.add(key)
        except FeltedError:
            self.left_out.append("the betting cannot be followed")
        self.unsearched -= 1

    def _exercise(self, saved: Mistake) -> Exercise | None:
        """None for one that turns out to be no mistake, or that cannot be played."""
        play = SoundPlay()
        try:
            advice = _advice_on(saved, play)
        except FeltedError:
            self._leave_out(saved)
            return None
        if saved.is_stale:
            found = self._graded_now(saved, advice)
            self._save(Findings(regraded={saved.key: found}))
            if found is None:
                return None
        if advice is None:
            self._leave_out(saved)
            return None
        return Exercise(replace(_dealt_again(advice, self._dice), play=play), advice, saved)

    def _graded_now(self, saved: Mistake, advice: Advice | None) -> Mistake | None:
        if advice is None:
            return None
        found = self._mistake(Grade.of(advice, saved.played), saved.source)
        return found and msgspec.structs.replace(saved, cost=found.cost, edition=found.edition)

    def _mistake(self, grade: Grade, source: str) -> Mistake | None:
        return Mistake.of(grade, source, self._today()) if grade.cost >= LEAST_COST else None

    def _leave_out(self, saved: Mistake) -> None:
        if saved.key not in self._unplayable:
            self._unplayable.add(saved.key)
            self.left_out.append("a saved mistake cannot be played")

    def _save(self, findings: Findings) -> None:
        # The page says that progress is not being saved as soon as an answer meets the same fault.
        with suppress(FeltedError):
            findings.save(self._file)


def _advice_on(saved: Mistake, play: SoundPlay) -> Advice | None:
    """None where the reference cannot be trusted, and so cannot call the move a mistake."""
    situation = saved.spot.situation()
    try:
        return play.advise(situation, situation.legal(saved.played))
    except NotGradedError:
        return None


def _dealt_again(advice: Advice, dice: random.Random) -> PracticeHand:
    """The opponents get cards from their ranges, and the board runs out afresh."""
    situation = advice.situation
    hand, seats = situation.hand, list(situation.hand.seats)
    dealt: Cards = (*hand.board, *situation.hole)
    for seat, hands in advice.ranges.items():
        # The floor leaves a hand to deal when the others have taken all of a narrow range.
        weights = Range(hands.weights + 1e-12).without(dealt).weights
        (hole,) = dice.choices(COMBOS, cum_weights=np.cumsum(weights).tolist())
        seats[seat] = seats[seat]._replace(hole=hole)
        dealt += hole
    rest = dice.sample([card for card in range(52) if card not in dealt], 5 - len(hand.board))
    whole = replace(hand, seats=tuple(seats), board=(*hand.board, *rest))
    return PracticeHand(
        whole, situation.seat, dice.getrandbits(60), situation.ranking, situation.stakes
    )
