"""The acceptance test: a series against random bots, under the tester's answer and clock rules."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from arena.fields import load_field
from arena.outside.archive import RefusedError
from arena.outside.footprint import Footprint
from arena.outside.process import DAILY_CLOCK, BotProcess, Clock, StartError
from arena.outside.relay import Relay
from arena.outside.sandbox import MOST_MEMORY_MB, MOST_THREADS, Sandbox, sandboxed
from arena.table import play_game
from holdem.system.mishaps import DEGRADED

SERIES = 10
OPPONENTS = 8
NAME = "Submission"


@dataclass(frozen=True)
class Trial:
    """What to put a submission through. The defaults are the contest's acceptance test."""

    games: int = SERIES
    field: str = "random"
    clock: Clock = DAILY_CLOCK
    seed: int = 0
    docker: bool = True
    """Use Docker if an engine is running."""
    core: int | None = None
    """The one core that the bot gets outside Docker; by default any."""


ACCEPTANCE = Trial()


@dataclass
class Report:
    where: str = ""
    failures: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    """How long each answer took. The first includes start-up."""
    bank_used: float = 0.0
    chips: list[int] = field(default_factory=list)
    """The bot's final stack in each game that it finished."""
    footprints: list[Footprint] = field(default_factory=list)
    """After each game."""
    swallowed: int = 0
    traceback: str = ""
    """Of the exception that ended the bot, or else of the first that it swallowed."""
    log: str = ""

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def slowest_action(self) -> float:
        return max(self.seconds, default=0.0)

    @property
    def peak_memory_mb(self) -> float:
        return max((each.peak_mb for each in self.footprints), default=0.0)


def check(
    path: Path, trial: Trial = ACCEPTANCE, advance: Callable[[int], None] = lambda games: None
) -> Report:
    """Run any contest zip in one process until it has played the games or is failed."""
    try:
        with sandboxed(path, docker=trial.docker) as sandbox:
            try:
                return _run(sandbox, trial, advance)
            except StartError as error:
                return Report(sandbox.description, [f"{error}{sandbox.advice}"])
    except RefusedError as error:
        return Report(failures=[str(error)])


class _Watched(BotProcess):
    """A bot whose footprint is also taken at the moment that it is failed."""

    def __init__(self, sandbox: Sandbox, clock: Clock) -> None:
        super().__init__(sandbox.launch, clock)
        self._sandbox = sandbox
        self.footprints: list[Footprint] = []

    def measure(self) -> None:
        self.footprints.append(self._sandbox.footprint(self.pid))

    def _fail(self, reason: str) -> None:
        self.measure()
        super()._fail(reason)


def _run(sandbox: Sandbox, trial: Trial, advance: Callable[[int], None]) -> Report:
    report, pool = Report(sandbox.description), load_field(trial.field)
    rng = np.random.default_rng(trial.seed)
    with _Watched(sandbox, trial.clock) as bot:
        if not sandbox.container:
            _hold_to_one_core(bot.pid, trial.core)
        guest = Relay(bot, trial.seed)
        for game in range(trial.games):
            if game % SERIES == 0:
                entrants = [
                    (NAME, guest),
                    *((each.name, each) for each in pool.draw(rng, OPPONENTS)),
                ]
            names, players = zip(
                *(entrants[i] for i in rng.permutation(len(entrants))), strict=True
            )
            played = play_game(players, names, seed=(trial.seed, game))
            if bot.failure:
                advice = sandbox.advice if len(bot.seconds) < 2 else ""
                report.failures.append(f"game {game + 1}: {bot.failure}{advice}")
                break
            report.chips.append(played.final_stacks[names.index(NAME)])
            bot.measure()
            advance(1)
    report.seconds, report.bank_used = bot.seconds, trial.clock.bank - bot.bank
    report.footprints, report.swallowed, report.log = bot.footprints, bot.swallowed, bot.log
    report.traceback = bot.traceback
    loaded = {file for footprint in report.footprints for file in footprint.libraries}
    report.failures += [
        f"{binary} needs the system library {name}, which the image lacks"
        for name, binary in sandbox.borrowed(loaded).items()
    ]
    report.failures += _other_failures(report)
    return report


def _hold_to_one_core(pid: int, core: int | None) -> None:
    with suppress(AttributeError, OSError):  # only Linux can, and the bot may be gone already
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(pid, {cores[pid % len(cores)] if core is None else core})


def _other_failures(report: Report) -> list[str]:
    failures = [
        "its strategy would not load, so it played the fallback: " + line.removeprefix(DEGRADED)
        for line in report.log.splitlines()
        if line.startswith(DEGRADED)
    ]
    if report.swallowed:
        failures.append(
            f"it swallowed {report.swallowed:,} exception{'s' * (report.swallowed != 1)} in "
            f"{len(report.seconds):,} decisions. The first:\n{report.traceback}"
        )
    if report.peak_memory_mb > MOST_MEMORY_MB:
        failures.append(
            f"it used {report.peak_memory_mb:.0f} MB, over the {MOST_MEMORY_MB} allowed"
        )
    if (threads := max((each.threads for each in report.footprints), default=0)) > MOST_THREADS:
        failures.append(f"it ran {threads} processes or threads, over the {MOST_THREADS} allowed")
    return failures
