"""Beliefs about everybody at the table, carried from game to game of a series."""

from collections.abc import Sequence

import numpy as np

from holdem.betting import MAX_SEATS, Betting
from holdem.hand import Hand, Kind
from strategy.config import Config
from strategy.opponents.belief import Belief, trait_shifts
from strategy.opponents.model import TRAITS, Model
from strategy.opponents.reading import Story

# A name may belong to the same player as last game, to another from that table (placeholders
# follow the seat), or to a stranger. These counts start the tally of which has been true.
SAME, SWAPPED, STRANGER = 3.0, 0.5, 0.7
GUESSES_KEPT, GUESSES_SWAPPED = 24, 3
# Types ruled out early get another chance this often, in case the player has changed.
HANDS_BETWEEN_DOUBTS, CHANCE_OF_CHANGE = 20, 0.01
NAMES_KEPT = 200
HANDS_BETWEEN_MEASURES = 10


class Rivals:
    def __init__(self, model: Model, config: Config) -> None:
        self.model, self._config = model, config
        self.beliefs: dict[int, Belief] = {}
        """By seat."""
        self.trait_shifts = np.zeros((MAX_SEATS, TRAITS), np.float32)
        """By seat, as last measured."""
        self.game = Betting()
        """Holds each seat's image as the last hand left it."""
        self._names: Sequence[str] = ()
        self._known: dict[str, list[Belief]] = {}
        self._tally = np.array([SAME, SWAPPED, STRANGER])
        self._returning: set[int] = set()
        self._hands = 0

    def start_game(self, names: Sequence[str], hero: int | None) -> None:
        last_table = self._remember()
        self.game, self._names, self._hands = Betting(), names, 0
        self.beliefs, self._returning = {}, set()
        for seat, name in enumerate(names):
            if seat == hero:
                continue
            self.beliefs[seat] = stranger = Belief.about(name, self.model)
            if namesakes := self._known.get(name):
                same = Belief.mixture(namesakes, [1] * len(namesakes)).likeliest(GUESSES_KEPT)
                others = [each for other, each in last_table if other != name] or [same]
                swapped = Belief.mixture(others, [1] * len(others))
                self.beliefs[seat] = Belief.mixture([same, swapped, stranger], self._tally.tolist())
                self._returning.add(seat)
        self._measure()

    def _remember(self) -> list[tuple[str, Belief]]:
        """File the last game's beliefs by name, and return each in brief."""
        for name in self._names:
            self._known.pop(name, None)
        for seat, belief in self.beliefs.items():
            self._known.setdefault(self._names[seat], []).append(belief.likeliest(GUESSES_KEPT))
            if seat in self._returning:
                self._tally += np.bincount(belief.origins, belief.weights, 3)
        self._known = dict(list(self._known.items())[-NAMES_KEPT:])
        beliefs = self.beliefs.items()
        return [(self._names[seat], each.likeliest(GUESSES_SWAPPED)) for seat, each in beliefs]

    def observe(self, hand: Hand, hero: int | None) -> None:
        hidden = () if hero is None else hand.seats[hero].hole
        story = Story(hand, self._config.likelihood_floor, self.game, hidden)
        self._hands += 1
        for seat in {action.seat for action in hand.actions if action.kind <= Kind.RAISE}:
            if seat not in self.beliefs or hand.seats[seat].failed:
                continue
            belief = self.beliefs[seat].after(story, seat, self.model, self._config)
            if self._hands % HANDS_BETWEEN_DOUBTS == 0:
                belief = self._reconsidered(belief)
            self.beliefs[seat] = belief
        self.game.follow(hand)
        if self._hands % HANDS_BETWEEN_MEASURES == 0:
            self._measure()

    def _measure(self) -> None:
        self.trait_shifts[:] = 0
        if seats := list(self.beliefs):
            self.trait_shifts[seats] = trait_shifts(list(self.beliefs.values()), self.model)

    def _reconsidered(self, belief: Belief) -> Belief:
        kept, stranger = belief.likeliest(2 * GUESSES_KEPT), Belief.about("", self.model)
        mixed = Belief.mixture([kept, stranger], [1, CHANCE_OF_CHANGE])
        mixed.origins = np.concatenate([kept.origins, stranger.origins + 2])
        return mixed
