"""Who sits at the table, and on what conditions."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

import numpy as np

from arena.bots import Bot, Entrant, Terms
from arena.fields import Field, distinct_names
from arena.series import Conditions
from bot.briefing import Briefing
from holdem.errors import UsageError
from replays.reports.wording import counted


@dataclass(frozen=True)
class Lineup:
    person: str | None
    """The name of the person who plays, or None for one who only watches."""
    bots: tuple[Bot, ...]
    field: Field
    """It fills the seats that the person and the bots leave."""
    conditions: Conditions

    def __post_init__(self) -> None:
        if self.person is not None and not (self.person.strip() and self.person.isprintable()):
            raise UsageError(f"{self.person!r} is no name for a seat")
        if len(self.bots) > self._room:
            seats, most = self.conditions.seats, counted(self._room, "bot")
            raise UsageError(f"{seats} seats take at most {most} here, not {len(self.bots)}")

    @property
    def _room(self) -> int:
        seats = self.conditions.seats
        return seats if self.person is None else seats - 1

    def enter(self, rng: np.random.Generator, cleanup: ExitStack) -> dict[str, Entrant]:
        """Start the bots, each under a name that nobody else at the table has."""
        conditions = self.conditions
        briefing = Briefing(conditions.scoring, conditions.model)
        terms = Terms(0, conditions.think, conditions.clock, cleanup, briefing=briefing)
        drawn = self.field.draw(rng, self._room - len(self.bots))
        started = [bot.enter(replace(terms, seed=int(rng.integers(2**62)))) for bot in self.bots]
        taken = [] if self.person is None else [self.person]
        wanted = [bot.name for bot in self.bots] + [bot.name for bot in drawn]
        names = distinct_names(taken + wanted)[len(taken) :]
        return dict(zip(names, [*started, *drawn], strict=True))
