"""Carrying the profiles of a version 1 model over to today's.

A version 1 profile is a style of a smaller network over other inputs. It is seated among the file's
other styles for some hands, and a profile is fitted to the probabilities that it gives at each of
its decisions. That takes a few seconds, and is done when the name is first wanted.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from holdem.betting import NOBODY, Betting
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.system.arrays import Floats
from strategy.features import describe_decision, feature_names
from strategy.opponents.examples import closed, examples_of, joined
from strategy.opponents.history import History
from strategy.opponents.model import Model, Profile
from strategy.opponents.network import CHOICES, Choice, checked, move_of, relu, softmax
from strategy.opponents.profiles import Seen, fit_changes
from strategy.opponents.tally import ActionTally, count_hand

GAMES, ROUNDS, EFFORT = 100, 50, 2
TABLE_SIZES = (9, 9, 9, 8, 7, 6, 5, 4, 3)
HERO, HEROS_WHIMS = 0, 0.4
"""That seat makes this share of its choices at random, to draw out the answers to every size."""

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
        return softmax(scores + closed(np.array([seen["can_raise"]]))[0])

    def play_hand(
        self, styles: Sequence[int], game: Betting, number: int, dice: random.Random
    ) -> tuple[Hand, list[tuple[int, Floats]]]:
        """With a style in each seat. Also gives the seat and the probabilities of each decision."""
        count = len(styles)
        deck, button, stack = dice.sample(range(52), 2 * count + 5), number % count, 13_500 / count
        seats = tuple(
            Seat("", 40 + int(dice.gammavariate(2, stack / 2)), (deck.pop(), deck.pop()))
            for _ in styles
        )
        actions = [
            Action((button + 1) % count, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
            Action((button + 2) % count, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
        ]
        hand, decisions = Hand("", str(number), seats, button, 30, tuple(actions), tuple(deck)), []
        game.follow(hand)
        while (seat := game.to_act) != NOBODY:
            features = describe_decision(game, seats[seat].hole, hand.board_on(Street(game.street)))
            chances = self.probabilities(styles[seat], features)
            decisions.append((seat, chances))
            (choice,) = dice.choices(range(CHOICES), chances.tolist())
            if seat == HERO and dice.random() < HEROS_WHIMS:
                choice = dice.randrange(Choice.CALL, Choice.HUGE_BET)
            actions.append(game.play(move_of(game, Choice(choice))))
        shown = game.live_seats if len(game.live_seats) > 1 else []
        seats = tuple(
            seat._replace(shown_ranks=tuple(card // 4 for card in seat.hole))
            if at in shown
            else seat
            for at, seat in enumerate(seats)
        )
        return replace(hand, seats=seats, actions=tuple(actions)), decisions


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
        dice, tally = random.Random(0), ActionTally()
        watched: list[tuple[dict[int, ActionTally], History]] = []
        made: list[Floats] = []
        for _ in range(GAMES):
            game, (styles, own) = Betting(HERO), self._draw_table(name, dice)
            for number in range(1, ROUNDS + 1):
                before = game.copy()
                hand, decisions = self._old.play_hand(styles, game, number, dice)
                watched.append((dict.fromkeys(own, tally), History(hand, before)))
                count_hand(*watched[-1])
                made += [chances for seat, chances in decisions if seat in own]
        examples = joined([examples_of(*each) for each in watched])
        seen = Seen.of(self._shipped, examples)._replace(made=np.array(made))
        rng = np.random.default_rng(0)
        return Profile(tally, fit_changes(self._shipped.weights, seen, EFFORT, rng))

    def _draw_table(self, name: str, dice: random.Random) -> tuple[list[int], list[int]]:
        """A style for each seat, and the half of the hero's opponents that are this player."""
        names, count = self._old.names, dice.choice(TABLE_SIZES)
        named = [style for style, each in enumerate(names) if each]
        styles = [dice.choice(dice.choice((named, range(len(names))))) for _ in range(count)]
        own = dice.sample(range(HERO + 1, count), count // 2)
        for seat in own:
            styles[seat] = names.index(name)
        return styles, own


def migrated(stored: Mapping[str, Any], shipped: Model) -> Model:
    return Model(shipped.weights, _CarriedOver(OldNetwork(stored), shipped), shipped.finalists)
