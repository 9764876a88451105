"""Searching the bot's settings against a field.

Every candidate plays the same deals, so the best score is partly luck that suited it. The leaders
therefore play off on new deals, and the winner meets the starting configuration on new deals again.
"""

import importlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from arena.bots import ConfigBot
from arena.comparison import Comparison, compare
from arena.results import Progress
from arena.series import SERIES_GAMES, Match, count_series
from arena.simulation import Simulation
from arena.tuning.journal import Journal, Settings, Stage, TuningTrial
from arena.workers import IN_PROCESS, Workers
from holdem.errors import FeltedError, UsageError
from replays.reports.interval import Mean, margin_of
from strategy.config import Config

BATCH = 4
"""Candidates proposed together. It is fixed, so that the search is the same on any workers."""
FINALISTS = 3
PLAYOFF_LENGTH = 2
"""In multiples of a trial's games."""


@dataclass(frozen=True)
class Tuning:
    """The hero of `match` is the configuration to start from."""

    match: Match
    trials: int
    games: int
    """For each trial."""
    confirm_games: int
    """The most that the winner and the starting configuration each play at the end."""
    only: tuple[str, ...] = ()
    """The settings to search, if not all the tunable ones."""

    def __post_init__(self) -> None:
        if not isinstance(self.match.hero, ConfigBot):
            raise UsageError(f"{self.match.hero.name} has no settings; tune a configuration")
        if self.trials < 2:
            raise UsageError(f"a search needs at least 2 trials, not {self.trials}")
        for name in set(self.only) - Config.tunable().keys():
            raise UsageError(f"{name!r} is not one of the tunable: {', '.join(Config.tunable())}")

    @property
    def start(self) -> Config:
        assert isinstance(self.match.hero, ConfigBot)
        return self.match.hero.config

    @property
    def spans(self) -> dict[str, tuple[float, float]]:
        """Widened to hold the starting values."""
        return {
            name: (min(low, getattr(self.start, name)), max(high, getattr(self.start, name)))
            for name, (low, high) in Config.tunable().items()
            if name in self.only or not self.only
        }

    @property
    def most_games(self) -> int:
        playoff = min(FINALISTS, self.trials - 1) * PLAYOFF_LENGTH
        return (self.trials + playoff) * self.games + 2 * self.confirm_games

    def mean_of(self, trial: TuningTrial) -> Mean:
        """With its ±, of which a journal keeps only the standard error."""
        games = self.games * (PLAYOFF_LENGTH if trial.stage is Stage.PLAYOFF else 1)
        units = count_series(games) if games > SERIES_GAMES else games
        margin = None if trial.stderr is None or units < 2 else margin_of(trial.stderr, units)
        return Mean(trial.chips, trial.stderr, margin)

    def configured(self, settings: Settings) -> Config:
        changes: dict[str, Any] = settings
        return replace(self.start, **changes)

    def staged(self, stage: Stage, settings: Settings) -> Match:
        """Each stage has deals and opponents of its own."""
        seed = len(Stage) * self.match.seed + list(Stage).index(stage)
        hero = ConfigBot(self.match.hero.name, self.configured(settings))
        return replace(self.match, hero=hero, seed=seed)


class Outcome(NamedTuple):
    winner: Settings
    confirmation: Comparison
    """The winner against the starting configuration."""
    config: Config
    """The winner's if it came out ahead on the fresh deals, and otherwise the starting one."""


def tune(
    search: Tuning, journal: Journal, *, workers: Workers = IN_PROCESS, progress: Progress = bool
) -> Outcome:
    """Run whatever `journal` does not hold yet. Stopping and resuming changes no result."""

    def score(stage: Stage, candidates: Sequence[Settings], games: int) -> list[TuningTrial]:
        missing = [each for each in candidates if not journal.find(stage, each)]
        progress(games * (len(candidates) - len(missing)))
        for trial in _play(search, stage, missing, games, workers, progress):
            journal.add(trial)
        return [found for each in candidates if (found := journal.find(stage, each))]

    trials: list[TuningTrial] = []
    while len(trials) < search.trials:
        batch = islice(_proposals(search, trials), min(BATCH, search.trials - len(trials)))
        trials += score(Stage.SEARCH, list(batch), search.games)
    leaders = sorted(trials[1:], key=lambda trial: -trial.chips)[:FINALISTS]
    finalists = [trial.settings for trial in leaders]
    playoff = score(Stage.PLAYOFF, finalists, PLAYOFF_LENGTH * search.games)
    winner = max(playoff, key=lambda trial: trial.chips).settings

    match = search.staged(Stage.CONFIRM, winner)
    confirmation = compare(
        match,
        search.match.hero,
        search.confirm_games,
        workers=workers,
        progress=lambda games: progress(2 * games),
    )
    if confirmation.interrupted:
        raise KeyboardInterrupt
    ahead = confirmation.difference().corrected.value > 0
    return Outcome(winner, confirmation, search.configured(winner) if ahead else search.start)


def _play(
    search: Tuning,
    stage: Stage,
    candidates: Sequence[Settings],
    games: int,
    workers: Workers,
    progress: Progress,
) -> Iterator[TuningTrial]:
    matches = [search.staged(stage, settings) for settings in candidates]
    with closing(workers.play(chain(*(match.series(games) for match in matches)))) as results:
        for settings in candidates:
            simulation = Simulation(search.match.hero.name, conditions=search.match)
            while simulation.games < games:
                simulation.results.append(next(results))
                progress(len(simulation.results[-1].chips))
            swallowed = simulation.swallowed()[simulation.hero]
            mean = simulation.score().corrected
            yield TuningTrial(stage, settings, mean.value, mean.stderr, swallowed)


def _proposals(search: Tuning, trials: Sequence[TuningTrial]) -> Iterator[Settings]:
    """First the starting values, then Optuna's. They depend only on the seed and on `trials`."""
    try:
        optuna = importlib.import_module("optuna")
    except ImportError as error:
        raise FeltedError("tuning needs Optuna: pip install 'felted[tune]'") from error
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    kinds = {int: optuna.distributions.IntDistribution}
    spans = {
        name: kinds.get(type(getattr(Config, name)), optuna.distributions.FloatDistribution)(*span)
        for name, span in search.spans.items()
    }
    seed = np.random.SeedSequence([search.match.seed, len(trials)]).generate_state(1)[0]
    sampler = optuna.samplers.TPESampler(seed=int(seed), n_startup_trials=2 * BATCH)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    for trial in trials:
        done = optuna.trial.create_trial(
            params=trial.settings, distributions=spans, value=trial.chips
        )
        study.add_trial(done)
    if not trials:
        yield {name: getattr(search.start, name) for name in spans}
    while True:
        proposed = study.ask(spans).params
        yield {
            name: min(max(round(value, 4), spans[name].low), spans[name].high)
            for name, value in proposed.items()
        }
