"""The drill of the player's own mistakes: finding them, and choosing which comes next."""

import hashlib
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from coach.advice import Advice
from coach.grading import grade_hand
from coach.references.sound import SoundPlay
from coach.review import Played
from coach.trainer.deal import Deal
from coach.trainer.drills import TRAINER, Exercise
from coach.trainer.progress import Mistake, ProgressFile
from holdem.cards import COMBOS, Cards
from holdem.errors import FeltedError
from strategy.ranges import Range

LEAST_COST = 0.25
"""The smallest miss, in big blinds, that is worth playing again."""
PATIENCE = 10
"""The seconds for which the first mistake waits for the search, which may find a costlier one."""
SAVE_EVERY = 5
"""Seconds."""


class Mistakes:
    """`search` runs on one thread while `next` is called on another."""

    def __init__(
        self,
        hands: Sequence[Played],
        file: ProgressFile,
        dice: random.Random,
        today: Callable[[], date] = date.today,
    ) -> None:
        self._file, self._dice, self._today = file, dice, today
        self._hands = [each for each in hands if not each.obstacle]
        self._names = {each.hand.seats[each.seat].name for each in hands}
        self._done, self._deadline = threading.Event(), time.monotonic() + PATIENCE
        self._shown, self._unplayable = Counter[str](), set[str]()
        self.left_out = [each.obstacle for each in hands if each.obstacle]
        """The reason for each hand that cannot be graded."""
        self.unsearched = len(self._hands)

    def search(self, closed: threading.Event) -> None:
        """Grade the hands that no earlier sitting has, and save their mistakes."""
        found, saved = dict[str, list[Mistake]](), time.monotonic()
        try:
            for played in self._hands:
                if closed.is_set():
                    break
                key = hashlib.sha256(repr(played[:2]).encode()).hexdigest()[:16]
                try:
                    if key not in self._file.progress.searched:
                        found[key] = self._mistakes_in(played)
                except FeltedError:
                    self.left_out.append("the betting cannot be followed")
                self.unsearched -= 1
                if time.monotonic() > saved + SAVE_EVERY:
                    self._save(found)
                    saved = time.monotonic()
            self._save(found)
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
                try:
                    return self._exercise(mistakes[key])
                except FeltedError:
                    self._unplayable.add(key)
                    self.left_out.append("a saved mistake cannot be played")
            if is_last_look:
                return None
            self._done.wait(1)

    def _is_own(self, mistake: Mistake) -> bool:
        """With a player named, the mistakes saved from other players' games are left alone."""
        spot = mistake.spot
        name = [name for name, _ in spot.seats[spot.seat : spot.seat + 1]]
        return not self._names or spot.game == TRAINER or bool(self._names.intersection(name))

    def _mistakes_in(self, played: Played) -> list[Mistake]:
        hand = played.hand
        day = str(played.time.date()) if played.time else ""
        source = ", ".join(filter(None, (played.title or hand.game, day, f"hand {hand.id}")))
        grades = grade_hand(hand, played.seat, played.ranking, stakes=played.stakes)
        return [
            Mistake.of(grade, source, self._today())
            for grade, _ in grades
            if grade.cost >= LEAST_COST
        ]

    def _save(self, found: dict[str, list[Mistake]]) -> None:
        if found:
            with self._file.changing() as progress:
                while found:
                    hand, mistakes = found.popitem()
                    progress.searched.add(hand)
                    progress.mistakes = {each.key: each for each in mistakes} | progress.mistakes

    def _exercise(self, mistake: Mistake) -> Exercise:
        play, situation = SoundPlay(), mistake.spot.situation()
        advice = play.advise(situation, situation.legal(mistake.played))
        return Exercise(replace(_dealt_again(advice, self._dice), play=play), advice, mistake)


def _dealt_again(advice: Advice, dice: random.Random) -> Deal:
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
    return Deal(whole, situation.seat, dice.getrandbits(60), situation.ranking, situation.stakes)
