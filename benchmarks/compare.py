"""What `compare` saves over plain averaging, and that it is honest: no bias, few false alarms."""

from dataclasses import replace

import numpy as np
from scipy import stats

from arena.bots import ConfigBot, StyleBot
from arena.comparison import compare
from arena.fields import load_field
from arena.series import SERIES_GAMES, Match
from arena.sparring.styles import STYLES
from arena.statistics.estimate import without_luck
from arena.statistics.luck import LuckMeter
from arena.statistics.sequential import Conclusion, SequentialTest
from arena.table import play_game
from arena.workers import Workers, local_workers, usable_cores
from benchmarks.measure import Estimate, report
from holdem.rules import Rules
from holdem.system.arrays import Doubles
from strategy.config import Config

SAVING_GAMES = 300
BIAS_SERIES = 1000
ALARM_RUNS, ALARM_GAMES = 100, 300
SHORT_GAME = Rules(rounds=10)
NEVER_SAME = SequentialTest(margin=1e-9)
"""A verdict of `same` would end a run, and with it the chances of a false alarm."""


def _saving(workers: Workers) -> None:
    match = Match(ConfigBot("felted", Config()), load_field("open"))
    bigger = ConfigBot("bigger bets", Config(bet_scale=1.3 * Config().bet_scale))
    comparison = compare(match, bigger, SAVING_GAMES, stop_early=False, workers=workers)
    first, luck, series, _ = comparison.first.hero_games()
    second, other_luck, _, _ = comparison.second.hero_games()
    corrected = without_luck(first - second, luck - other_luck, series)
    means = [_by_series(each) for each in (first, second, first - second, corrected)]
    for label, difference in (("pairing alone", means[2]), ("compare", means[3])):
        plain = (means[0], means[1], difference)
        low, high = stats.bootstrap(plain, _ratio, paired=True, rng=0).confidence_interval
        figure = f"{_ratio(*plain):.1f} ({low:.1f} to {high:.1f})"
        report(f"Fewer games than plain averaging: {label}", figure, "times")


def _by_series(games: Doubles) -> Doubles:
    return np.asarray(games.reshape(-1, SERIES_GAMES).mean(axis=1))


def _ratio(first: Doubles, second: Doubles, difference: Doubles) -> float:
    return float((np.var(first) + np.var(second)) / np.var(difference))


def _bias(name: str) -> None:
    """The mean correction should be 0, for a hero that the meter knows only by its habits.

    Neither short games nor few rollouts can hide a bias, and they buy a narrow interval.
    """
    rng, field, chips, luck = np.random.default_rng(0), load_field(name), [], []
    for series in range(BIAS_SERIES):
        bots = [STYLES["stabber"](rng), *field.draw(rng, 8)]
        meter = LuckMeter([None, *bots[1:]], samples=2)
        for seed in range(SERIES_GAMES * series, SERIES_GAMES * (series + 1)):
            game = play_game(bots, "ABCDEFGHI", seed=seed, rules=SHORT_GAME)
            chips.append(game.final_stacks[0])
            luck.append(meter.measure(game, range(len(bots)), seed))
    raw = np.array(chips, float)
    corrected = without_luck(raw, np.array(luck), np.arange(len(raw)) // SERIES_GAMES)
    correction = Estimate.of(_by_series(corrected - raw).tolist())
    report(f"Corrected minus raw mean, over {len(raw):,} games against {name}", correction, "chips")


def _false_alarms(workers: Workers) -> None:
    """Each run is looked at after every series, for as long as it has no verdict."""
    bot = StyleBot("calculator", STYLES["calculator"])
    match = Match(bot, load_field("open"), rules=SHORT_GAME)
    verdicts = [
        compare(
            replace(match, seed=seed),
            bot,
            ALARM_GAMES,
            test=NEVER_SAME,
            independent=True,
            workers=workers,
        ).verdict()
        for seed in range(ALARM_RUNS)
    ]
    alarms = sum(verdict in (Conclusion.BETTER, Conclusion.WORSE) for verdict in verdicts)
    low, high = stats.binomtest(alarms, ALARM_RUNS).proportion_ci()
    label = f"Equal bots called different (stated: at most {NEVER_SAME.error_rate:.0%})"
    report(label, f"{alarms} of {ALARM_RUNS} ({low:.1%} to {high:.1%})")


def main() -> None:
    with local_workers(usable_cores()) as workers:
        _saving(workers)
        _false_alarms(workers)
    for field in ("open", "final"):
        _bias(field)


if __name__ == "__main__":
    main()
