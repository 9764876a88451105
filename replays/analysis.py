"""Everything that `felted analyse` tells of the games in a store."""

from dataclasses import dataclass
from typing import Self

from replays.reports.leaderboard import Standing, leaderboard
from replays.reports.scouting import Profile, scout
from replays.store.store import Store


@dataclass
class Player:
    standing: Standing
    profile: Profile
    note: str | None = None
    """One line about the player, such as their type and how to beat it. Every output shows it."""

    @property
    def name(self) -> str:
        return self.standing.name

    def as_json(self) -> dict[str, object]:
        return {**self.standing.as_json(), "note": self.note, **self.profile.as_json()}


@dataclass
class Analysis:
    games: int
    hands: int
    eliminations: int
    players: list[Player]
    """In leaderboard order."""

    @classmethod
    def of(cls, store: Store) -> Self:
        profiles = scout(store)
        players = [Player(each, profiles.get(each.name, Profile())) for each in leaderboard(store)]
        [(games, hands)] = store.rows("SELECT count(DISTINCT game_no), count(*) FROM hands")
        [(eliminations,)] = store.rows("SELECT count(*) FROM eliminations")
        return cls(games, hands, eliminations, players)

    def as_json(self) -> dict[str, object]:
        players = [player.as_json() for player in self.players]
        return {"games": self.games, "hands": self.hands, "players": players}
