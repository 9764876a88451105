"""Everything that `felted analyse` tells of the games in a store."""

from dataclasses import dataclass
from typing import Self

from replays.files.garbage import collecting_rarely
from replays.reports.advice import MOST_IN_NOTE, Exploit, advise
from replays.reports.leaderboard import Lead, PlayerTotals, lead, leaderboard
from replays.reports.leaks import Leaks, find_leaks
from replays.reports.scouting import Tendencies, scout
from replays.results.result import Result
from replays.results.totals import Totals
from replays.store.store import Store


@dataclass
class Player:
    standing: PlayerTotals
    profile: Tendencies
    leaks: Leaks

    @property
    def name(self) -> str:
        return self.standing.name

    @property
    def advice(self) -> list[Exploit]:
        return advise(self.profile)

    @property
    def note(self) -> str | None:
        """The most valuable advice, with its evidence."""
        return " ".join(map(str, self.advice[:MOST_IN_NOTE])) or None

    def as_json(self) -> dict[str, object]:
        return {
            **self.standing.as_json(),
            "note": self.note,
            "advice": [each.as_json() for each in self.advice],
            **self.profile.as_json(),
            "leaks": self.leaks.as_json(),
        }


@dataclass
class Analysis:
    games: int
    hands: int
    eliminations: int
    blinded_out: int
    """The eliminations that are nobody's knockout."""
    players: list[Player]
    """In leaderboard order."""
    lead: Lead | None
    results: list[Result]
    """The heroes' tournaments, in the order played."""
    totals: Totals | None

    @classmethod
    @collecting_rarely()
    def of(cls, store: Store) -> Self:
        results = store.results()
        totals = Totals.of(results) if results else None
        standings = leaderboard(store, set(totals.players if totals else ()))
        profiles, leaks = scout(store), find_leaks(store)
        players = [
            Player(each, profiles.get(each.name) or Tendencies(), leaks.get(each.name) or Leaks())
            for each in standings
        ]
        [(games, hands)] = store.rows("SELECT count(DISTINCT game_no), count(*) FROM hands")
        [(out, blinded)] = store.rows(
            "SELECT count(*), count_if(cause = 'blinds') FROM eliminations"
        )
        return cls(
            games, hands, out, blinded or 0, players, lead(store, standings), results, totals
        )

    @property
    def hero(self) -> Player | None:
        """Of the players who exported histories, the one with the most hands."""
        heroes = (each for each in self.players if self.totals and each.name in self.totals.players)
        return max(heroes, key=lambda each: each.standing.hands, default=None)

    def as_json(self) -> dict[str, object]:
        return {
            "results": self.totals and self.totals.as_json(),
            "tournaments": [result.as_json() for result in self.results],
            "games": self.games,
            "hands": self.hands,
            "eliminations": self.eliminations,
            "blinded_out": self.blinded_out,
            "lead": self.lead and {**self.lead._asdict(), "clear": self.lead.is_clear},
            "players": [player.as_json() for player in self.players],
        }
