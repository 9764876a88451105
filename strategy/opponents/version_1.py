"""Carrying the profiles of a version 1 model over to today's.

A version 1 profile is a style of a smaller network over other inputs. It is made to play some hands
against that network's average player, and a profile is fitted to those hands as to any others. That
takes about a second, and is done when the name is first wanted.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from holdem.betting import NOBODY, Betting
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.system.arrays import Floats
from strategy.features import describe_decision, feature_names
from strategy.opponents.model import Model, Profile
from strategy.opponents.network import CHOICES, Choice, checked, move_of, relu, softmax
from strategy.opponents.profiles import Profiler

GAMES, ROUNDS = 24, 50
PROFILED_SEATS = (0, 2, 4, 6)
AVERAGE = 0

_KNEES = {
    "street": 3, "to_call": 2, "raw_pot": 6, "stack": 30, "top": 5, "own_bet": 2, "effective": 30,
    "raw_price": 2, "raw_bet_to_pot": 0.5, "commitment": 0.3, "invested": 0.3, "raw_depth": 4,
    "can_raise": 1, "dealt": 12, "opponents": 3, "position": 6, "behind": 2, "waiting": 3,
    "small_blind": 1, "big_blind": 1, "has_acted": 1, "raises": 2, "callers": 2, "checks": 2,
    "own_raises": 1, "own_hand_raises": 2, "preflop_raises": 2, "led_last_street": 1,
    "quiet_last_street": 1, "aggressor_raises": 2, "aggressor_image": 2, "facing_all_in": 1,
}  # fmt: skip
_LATER_KNEES = {"raw_bet_to_pot": 4, "to_call": 15, "raw_pot": 30}


class OldNetwork:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.names = [str(name) for name in stored["names"]]
        shapes = {
            "first": (40, 64), "second": (64, 48), "third": (48, 96), "third_bias": (96,),
            "hands": (457, 12), "styles": (max(len(self.names), 1), 112),
        }  # fmt: skip
        self._weights = checked(stored, shapes)

    def probabilities(self, style: int, features: Floats) -> Floats:
        """Of each choice, given a decision's row of features."""
        seen, weights = dict(zip(feature_names(), features.tolist(), strict=True)), self._weights
        inputs = [
            *(seen[name] / (seen[name] + knee) for name, knee in _KNEES.items()),
            *(seen["street"] == street for street in (1, 2, 3)),
            *(seen["to_call"] > 0, seen["opponents"] == 1),
            *(seen[name] / (seen[name] + knee) for name, knee in _LATER_KNEES.items()),
        ]
        first = relu(np.array(inputs, "f4") @ weights["first"] + weights["styles"][style, :64])
        second = relu(first @ weights["second"] + weights["styles"][style, 64:])
        plan = (second @ weights["third"] + weights["third_bias"]).reshape(-1, CHOICES)
        scores = weights["hands"][int(seen["bucket"])] @ plan
        return softmax(scores if seen["can_raise"] else scores[: Choice.SMALL])

    def play_hand(self, style: int, game: Betting, number: int, dice: random.Random) -> Hand:
        deck, button = dice.sample(range(52), 23), number % 9
        names = [self.names[style] if seat in PROFILED_SEATS else "" for seat in range(9)]
        stacks = [60 + int(dice.gammavariate(4, 360)) for _ in names]
        seats = tuple(map(Seat, names, stacks, zip(deck[:9], deck[9:18], strict=True)))
        actions = [
            Action((button + 1) % 9, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
            Action((button + 2) % 9, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
        ]
        hand = Hand("", str(number), seats, button, 30, tuple(actions), tuple(deck[18:]))
        game.follow(hand)
        while (seat := game.to_act) != NOBODY:
            features = describe_decision(game, seats[seat].hole, hand.board_on(Street(game.street)))
            chances = self.probabilities(style if names[seat] else AVERAGE, features).tolist()
            (choice,) = dice.choices(range(len(chances)), chances)
            actions.append(game.play(move_of(game, Choice(choice))))
        shown = game.live_seats if len(game.live_seats) > 1 else []
        seats = tuple(
            seat._replace(shown_ranks=tuple(card // 4 for card in seat.hole))
            if at in shown
            else seat
            for at, seat in enumerate(seats)
        )
        return replace(hand, seats=seats, actions=tuple(actions))


class _CarriedOver(Mapping[str, Profile]):
    """The old network's profiles."""

    def __init__(self, old: OldNetwork, shipped: Model) -> None:
        self._old, self._shipped = old, shipped
        self._profiles: dict[str, Profile | None] = dict.fromkeys(filter(None, old.names))

    def __iter__(self) -> Iterator[str]:
        return iter(self._profiles)

    def __len__(self) -> int:
        return len(self._profiles)

    def __getitem__(self, name: str) -> Profile:
        if (profile := self._profiles[name]) is None:
            profile = self._profiles[name] = self._fit(name)
        return profile

    def _fit(self, name: str) -> Profile:
        profiler, dice, style = (
            Profiler(self._shipped),
            random.Random(0),
            self._old.names.index(name),
        )
        for _ in range(GAMES):
            game = Betting()
            profiler.watch([self._old.play_hand(style, game, n + 1, dice) for n in range(ROUNDS)])
        return profiler.profile(name)


def migrated(stored: Mapping[str, Any], shipped: Model) -> Model:
    return Model(shipped.weights, _CarriedOver(OldNetwork(stored), shipped), shipped.finalists)
