"""What the arena tells a bot that is built on felted, beside that bot's own settings."""

import json
import os
from dataclasses import dataclass, replace
from typing import Self

from holdem.scoring import CHIPS, Scoring
from strategy.config import Config

VARIABLE = "FELTED_BRIEFING"
"""The arena passes it to a hosted class in this."""


@dataclass(frozen=True)
class Briefing:
    scoring: Scoring = CHIPS
    """For a bot that sets neither `payouts` nor `bounty` itself."""
    model: str = ""
    """In place of any that the bot names."""

    def given_to(self, config: Config) -> Config:
        if config.scoring.is_chips:
            config = config.playing_for(self.scoring)
        return replace(config, model=self.model or config.model)

    def as_environment(self) -> dict[str, str]:
        return {VARIABLE: json.dumps([self.scoring.payouts, self.scoring.bounty, self.model])}

    @classmethod
    def from_environment(cls) -> Self:
        if VARIABLE not in os.environ:
            return cls()
        payouts, bounty, model = json.loads(os.environ[VARIABLE])
        return cls(Scoring(payouts, bounty), model)


NO_BRIEFING = Briefing()
