"""How well a model predicts fold, call or raise, given the player's hole cards."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from holdem.betting import NOBODY
from holdem.errors import FeltedError
from holdem.system.arrays import Floats
from learning import OWN_NAME
from learning.decisions import open_hands
from replays.game import CONTEST, Game
from strategy.config import Config
from strategy.opponents.examples import examples_of, joined
from strategy.opponents.history import History
from strategy.opponents.model import Model, Profile
from strategy.opponents.network import Choice
from strategy.opponents.profiles import Seen
from strategy.opponents.read import Read
from strategy.opponents.rivals import Rivals
from strategy.opponents.watching import histories, sittings

Forecasts = tuple[Floats, NDArray[np.intp]]
"""For some decisions, the probability of each choice, and the choice made."""


class ModelScore(NamedTuple):
    decisions: int
    accuracy: float
    log_loss: float

    @classmethod
    def of(cls, forecasts: Iterable[Forecasts]) -> Self:
        """All raises count as one."""
        parts = [each for each in forecasts if len(each[1])]
        if not parts:
            raise FeltedError("these games hold no no-limit hold'em decision with known hole cards")
        probabilities, choices = map(np.concatenate, zip(*parts, strict=True))
        kinds = np.add.reduceat(probabilities, [Choice.FOLD, Choice.CALL, Choice.SMALL], axis=1)
        played = np.minimum(choices, Choice.SMALL)
        losses = -np.log(kinds[np.arange(len(played)), played].clip(1e-6))
        accuracy = np.mean(kinds.argmax(axis=1) == played)
        return cls(len(played), float(accuracy), float(losses.mean()))


def _forecasts(
    model: Model, reads: Mapping[int, Read], hands: Sequence[History], scored: Collection[str]
) -> list[Forecasts]:
    """For hands with one seating, in which the reads do not change."""
    seats = hands[0].hand.seats
    reads = {at: read for at, read in reads.items() if not scored or seats[at].name in scored}
    tallies = {at: read.tally for at, read in reads.items()}
    examples = joined([examples_of(tallies, history) for history in hands])
    seen = Seen.of(model, examples)
    by_seat = {at: seen.where(examples["seat"] == at) for at in set(examples["seat"].tolist())}
    return [(own.probabilities(reads[at].weights), own.choices) for at, own in by_seat.items()]


def _at_first_sight(
    model: Model,
    games: Iterable[Game],
    profiles: Mapping[str, Profile],
    scored: Collection[str],
    me: str,
) -> Iterator[Forecasts]:
    read_on = cache(lambda name: Read(model, profiles.get(name)))
    for game in games:
        for names, hands in sittings(open_hands(game.hands)):
            reads = {seat: read_on(name) for seat, name in enumerate(names) if name != me}
            yield from _forecasts(model, reads, list(histories(hands, me)), scored)


def _while_learning(
    model: Model, games: Iterable[Game], config: Config, scored: Collection[str], me: str
) -> Iterator[Forecasts]:
    series = defaultdict(list)
    for game in games:
        if game.room == CONTEST:
            series[game.series].append(game)
    for played in series.values():
        rivals = Rivals(model, config)
        for game in sorted(played, key=lambda game: game.series_place):
            names = [each.name for each in game.entrants]
            rivals.start_game([f"alias of {name}" for name in names], None)
            rivals.game.hero = hero = names.index(me) if me in names else NOBODY
            for hand in game.hands:
                reads = {seat: read for seat, read in rivals.reads.items() if seat != hero}
                yield from _forecasts(model, reads, [History(hand, rivals.game)], scored)
                rivals.observe(hand)


def score_by_name(
    model: Model, games: Iterable[Game], scored: Collection[str] = (), me: str = OWN_NAME
) -> ModelScore:
    """Each player is taken for their profile. `scored` names whom to score, if not all but `me`."""
    return ModelScore.of(_at_first_sight(model, games, model.profiles, scored, me))


def score_as_strangers(
    model: Model, games: Iterable[Game], scored: Collection[str] = (), me: str = OWN_NAME
) -> ModelScore:
    return ModelScore.of(_at_first_sight(model, games, {}, scored, me))


def score_while_learning(
    model: Model,
    games: Iterable[Game],
    config: Config,
    scored: Collection[str] = (),
    me: str = OWN_NAME,
) -> ModelScore:
    """As at the table: each series starts with strangers, and learns from actions and showdowns."""
    return ModelScore.of(_while_learning(model, games, config, scored, me))
