"""How well the action model predicts real players whom it was never trained on.

By name, a profile is fitted on half of the series. Every figure is for the other half.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from arena.sparring.clones import ZOO_HELD_OUT
from benchmarks.measure import Estimate, reference_data, report
from holdem.hand import Hand
from learning import OWN_NAME
from learning.fitting import fit_profiles
from learning.scoring import score_as_strangers, score_by_name, score_while_learning
from learning.splits import split_series
from replays.game import Game
from replays.read import read_games
from strategy.config import Config
from strategy.opponents.model import Model
from strategy.opponents.model_file import shipped_model


def measure(label: str, model: Model, archive: Path, scored: Collection[str] = ()) -> None:
    games = list(read_games([archive]))
    tested, fitted_on = split_series(game.series for game in games)
    profiled = model.with_profiles(fit_profiles(model, (g for g in games if g.series in fitted_on)))
    series = [[game for game in games if game.series == each] for each in sorted(tested)]
    series = [
        each for each in series if not scored or {e.name for e in each[0].entrants} & {*scored}
    ]
    ways = {
        "at first sight": [score_as_strangers(model, each, scored) for each in series],
        "while learning": [score_while_learning(model, each, Config(), scored) for each in series],
        "by name": [score_by_name(profiled, each, scored) for each in series],
    }
    for way, scores in ways.items():
        sizes = [each.decisions for each in scores]
        report(f"{label}, {way}: accuracy", pooled([100 * s.accuracy for s in scores], sizes), "%")
        report(f"{label}, {way}: log-loss", pooled([s.log_loss for s in scores], sizes))


def night_by_night(label: str, model: Model, games: Sequence[Game]) -> None:
    """Each way of fitting, scored on the games that come after all of those that it is given."""
    long, night, tested = games[:150], games[150:180], games[180:280]

    def fitted(*nights: Sequence[Game], forget: bool = False) -> Model:
        known = model
        for each in nights:
            known = known.with_profiles(fit_profiles(known, each, forget=forget))
        return known

    six = [games[first : first + 30] for first in range(0, 180, 30)]
    ways = {
        "150 games": fitted(long),
        "150 games, then one added": fitted(long, night[:1]),
        "150 games, then one with --forget": fitted(long, night[:1], forget=True),
        "six nights of 30, added": fitted(*six),
        "six nights of 30, with --forget": fitted(night),
        "the 180 in one fit": fitted(games[:180]),
        "150 games of other bots under these names": fitted(_renamed(long)),
        "the same, then 30 of the present ones added": fitted(_renamed(long), night),
    }
    series = [list(each) for _, each in groupby(tested, lambda game: game.series)]
    for way, known in ways.items():
        scores = [score_by_name(known, each) for each in series]
        losses = pooled([each.log_loss for each in scores], [each.decisions for each in scores])
        report(f"{label}, {way}: log-loss", losses)


def _renamed(games: Sequence[Game]) -> list[Game]:
    """Each rival takes the next one's name, as if all their bots were rewritten afterwards."""
    names = sorted({each.name for game in games for each in game.entrants} - {OWN_NAME})
    new = dict(zip(names, names[1:] + names[:1], strict=True)) | {OWN_NAME: OWN_NAME}

    def renamed(hand: Hand) -> Hand:
        return replace(hand, seats=tuple(seat._replace(name=new[seat.name]) for seat in hand.seats))

    return [replace(game, hands=tuple(map(renamed, game.hands))) for game in games]


def pooled(means: Sequence[float], sizes: Sequence[int]) -> Estimate:
    """The mean over all decisions, with an interval that treats each series as one sample."""
    rows, usual = list(zip(means, sizes, strict=True)), sum(sizes) / len(sizes)
    overall = sum(mean * size for mean, size in rows) / sum(sizes)
    return Estimate.of([overall + (mean - overall) * size / usual for mean, size in rows])


def main() -> None:
    if (data := reference_data()) is None:
        return
    yardstick = data / "yardstick" / "night-1.jsonl.xz"
    measure("Eight real bots", shipped_model(), yardstick)
    measure("Zoo bots left out", shipped_model(), data / "zoo" / "games.jsonl.xz", ZOO_HELD_OUT)
    night_by_night("Eight real bots", shipped_model(), list(read_games([yardstick])))
