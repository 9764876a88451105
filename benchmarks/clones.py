"""How well the shipped `final` clones imitate the finalists, and how fast they decide."""

from collections.abc import Callable, Iterable, Sequence

import lightgbm
import numpy as np
from numpy.typing import NDArray

from arena.fields import load_field
from arena.sparring.clones import FINAL_FIELD, clone_bot
from arena.table import play_game
from benchmarks.measure import Estimate, race, reference_data, report
from holdem.hand import Hand, Kind, Street
from learning.clones.field_file import read_clones
from learning.clones.fit import EQUITY_TRIALS
from learning.decisions import Decisions
from learning.splits import split_series
from replays.game import Game
from replays.read import read_games
from strategy.statistics import Facing, PlayerStatistics, Statistics

GAMES = 1000
HABITS = ("VPIP", "PFR", "fold to a postflop bet")

Predictor = Callable[[NDArray[np.float32]], NDArray[np.float64]]


def main() -> None:
    measure_speed()
    if folder := reference_data():
        games = list(read_games([folder / "final" / "games.zip"]))
        measure_prediction(games)
        measure_habits(games)


def clone_game(seed: int) -> list[Hand]:
    bots = load_field("final").draw(np.random.default_rng(seed), 9)
    return play_game(bots, [bot.name for bot in bots], seed=seed).hands


def measure_speed() -> None:
    bots = load_field("final").draw(np.random.default_rng(0), 9)
    names, seeds = [bot.name for bot in bots], range(40)
    hands = [hand for seed in seeds for hand in play_game(bots, names, seed=seed).hands]
    decisions = sum(not action.kind.is_forced for hand in hands for action in hand.actions)
    seconds = race({"clones": lambda: [play_game(bots, names, seed=seed) for seed in seeds]})
    each = Estimate.of([1e6 * run / decisions for run in seconds["clones"]])
    report("A clone's decision, the table's work included", each, "µs")


def measure_prediction(games: Sequence[Game]) -> None:
    """Both are fitted on the same half of the series. Intervals are over the other half's."""
    fitted_on, unseen = split_series(game.series for game in games)

    def decisions_of(series: Iterable[str]) -> Decisions:
        hands = (hand for game in games if game.series in series for hand in game.hands)
        return Decisions.of(hands, EQUITY_TRIALS)

    training, tests = decisions_of(fitted_on), [decisions_of([each]) for each in sorted(unseen)]
    clones = {clone.name: clone_bot(clone).chances for clone in read_clones(FINAL_FIELD)}
    peers = {name: plain_lightgbm(training, name) for name in training.names}
    report("Unseen decisions", f"{sum(map(len, tests)):,} in {len(tests)} series")
    for label, models in (("clones", clones), ("a plain LightGBM for each player", peers)):
        hits, losses = [], []
        for seen in tests:
            chances = np.empty((len(seen), 3))
            for index, name in enumerate(seen.names):
                chances[seen.player == index] = models[name](seen.features[seen.player == index])
            hits.append(100 * (chances.argmax(axis=1) == seen.kind))
            losses.append(-np.log(np.maximum(chances[np.arange(len(seen)), seen.kind], 1e-15)))
        report(f"Accuracy, {label}", pooled(hits), "%")
        report(f"Log-loss, {label}", pooled(losses))


def plain_lightgbm(seen: Decisions, name: str) -> Predictor:
    """Default trees, with the mild penalty without which rare classes are overfitted."""
    own = seen.where(seen.player == seen.names.index(name))
    settings = {"objective": "multiclass", "num_class": 3, "lambda_l2": 5, "verbose": -1}
    model = lightgbm.train({**settings, "num_threads": 1}, lightgbm.Dataset(own.features, own.kind))
    return lambda features: np.asarray(model.predict(features, num_threads=1))


def pooled(series: Sequence[NDArray[np.float64]]) -> Estimate:
    """The mean over all decisions, with an interval that treats each series as one sample."""
    mean, length = np.concatenate(series).mean(), np.mean([len(each) for each in series])
    return Estimate.of([float(mean + (each - mean).sum() / length) for each in series])


def habits(player: PlayerStatistics) -> NDArray[np.float64]:
    facing_bet = player.counts[Street.FLOP :, Facing.BET :]
    folds = facing_bet[..., Kind.FOLD].sum() / facing_bet.sum()
    return np.multiply(100, [player.entered / player.hands, player.raised / player.hands, folds])


def measure_habits(games: Sequence[Game]) -> None:
    """Nine clones playing each other, beside their originals over the whole archive."""
    originals, clones = Statistics(), Statistics()
    for game in games:
        for hand in game.hands:
            originals.observe(hand)
    for seed in range(GAMES):
        for hand in clone_game(seed):
            clones.observe(hand)
    gaps = []
    for name in sorted(originals):
        real, cloned = habits(originals[name]), habits(clones[name])
        gaps.append(np.abs(cloned - real))
        pairs = (f"{ours:4.1f} ({theirs:4.1f})" for ours, theirs in zip(cloned, real, strict=True))
        bets = originals[name].counts[Street.FLOP :, Facing.BET :].sum()
        report(
            f"{name}: VPIP, PFR, fold to bet (original)", "  ".join(pairs), f"of {bets:,.0f} bets"
        )
    for habit, gap in zip(HABITS, np.max(gaps, axis=0), strict=True):
        report(f"Largest gap in {habit}", f"{gap:.1f}", "points")


if __name__ == "__main__":
    main()
