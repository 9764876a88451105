"""How well a model predicts fold, call or raise, given the player's hole cards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from holdem.errors import FeltedError
from holdem.hand import Hand
from learning.decisions import Decisions
from learning.examples import Examples
from replays.game import CONTEST, Game
from strategy.config import Config
from strategy.opponents.model import ANYONE, Model
from strategy.opponents.network import Choice, Floats
from strategy.opponents.reading import Story
from strategy.opponents.rivals import Rivals

ROWS_AT_ONCE = 50_000


class Score(NamedTuple):
    decisions: int
    accuracy: float
    log_loss: float

    @classmethod
    def of(cls, odds: Floats, choices: NDArray[np.integer]) -> Self:
        """Score odds over the eight choices, with all raises as one."""
        kinds = np.add.reduceat(odds, [Choice.FOLD, Choice.CALL, Choice.SMALL], axis=1)
        played = np.minimum(choices, Choice.SMALL)
        losses = -np.log(kinds[np.arange(len(played)), played].clip(1e-6))
        return cls(
            len(played), float(np.mean(kinds.argmax(axis=1) == played)), float(losses.mean())
        )


def score_by_name(model: Model, decisions: Decisions) -> Score:
    """Each player is taken for their profile, and a stranger for anyone."""
    return _score(model, decisions, [model.profile_of(name) or ANYONE for name in decisions.names])


def score_as_strangers(model: Model, decisions: Decisions) -> Score:
    return _score(model, decisions, [ANYONE] * len(decisions.names))


def _score(model: Model, decisions: Decisions, type_of: Sequence[int]) -> Score:
    examples, types = Examples.of(decisions), np.array(type_of)
    odds = []
    for start in range(0, len(examples), ROWS_AT_ONCE):
        part = examples[start : start + ROWS_AT_ONCE]
        odds.append(part.odds(model.network.logits(part.inputs, types[part.player], part.bucket)))
    return Score.of(np.concatenate(odds), examples.choice)


def score_while_learning(model: Model, games: Iterable[Game], config: Config) -> Score:
    """As at the table: each series starts with strangers, and learns from actions and showdowns."""
    series = defaultdict(list)
    for game in games:
        if game.room == CONTEST:
            series[game.series].append(game)
    scored = []
    for played in series.values():
        rivals = Rivals(model, config)
        for game in sorted(played, key=lambda game: game.series_place):
            rivals.start_game([f"alias of {entrant.name}" for entrant in game.entrants], None)
            for hand in game.hands:
                scored += _forecasts(rivals, hand)
                rivals.observe(hand, None)
    if not scored:
        raise FeltedError("these games hold no contest decision with known hole cards")
    odds, choices = zip(*scored, strict=True)
    return Score.of(np.array(odds), np.array(choices))


def _forecasts(rivals: Rivals, hand: Hand) -> list[tuple[Floats, int]]:
    story = Story(hand, 0.01, rivals.game)
    found = []
    for place, seat in enumerate(hand.seats):
        if seat.stack and seat.hole and not seat.failed:
            belief = rivals.beliefs[place].likeliest(16)
            forecasts = story.forecast(rivals.model.network, place, belief.guesses)
            weights = belief.weights.astype(np.float32)
            found += [(weights @ each.odds, each.choice) for each in forecasts]
    return found
