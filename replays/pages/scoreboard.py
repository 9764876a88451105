"""A tournament's ranking by prizes and bounties, which its replays alone cannot tell."""

from collections.abc import Sequence
from typing import NamedTuple


class ScoreRow(NamedTuple):
    """One player's figures, as they are printed."""

    name: str
    score: str
    chips: str
    games: str
    wins: str
    mean_place: str
    knockouts: str


class Scoreboard(NamedTuple):
    scoring: str
    """What a game was worth, in words."""
    rows: Sequence[ScoreRow]
    """The best first."""

    @property
    def headline(self) -> str:
        leader = self.rows[0]
        return f"{leader.name} leads with a score of {leader.score.partition(' ±')[0]} a game"
