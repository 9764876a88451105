"""Who won: mean chips with an interval, busts, knockouts, failures and think time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import hypot
from typing import NamedTuple

from knockouts.tally import Tally
from replays.reports.interval import Mean
from replays.store.store import Store


class ThinkTime(NamedTuple):
    mean: float
    slowest: float
    actions: int


@dataclass
class PlayerTotals:
    name: str
    games: int
    hands: int
    big_blinds_won: float
    vpip: float | None = None
    """As in the player's profile, which leaves out the hands that a failed bot folded."""
    pfr: float | None = None
    score: Mean | None = None
    """Of contest games. A room's history does not follow everyone to the end."""
    busts: int = 0
    """Games in which the player was seen to be eliminated for good."""
    blinded_out: int = 0
    """Those of them in which the contest's engine removed the player for want of a blind."""
    tally: Tally = field(default_factory=Tally)
    failures: Counter[str] = field(default_factory=Counter)
    """The games that ended with this bot failed, by the tester's reason."""
    think: ThinkTime | None = None

    @property
    def bust_rate(self) -> float:
        return self.busts / self.games

    @property
    def bb_per_100(self) -> float | None:
        return 100 * self.big_blinds_won / self.hands if self.hands else None

    def as_json(self) -> dict[str, object]:
        mean, stderr, margin = self.score or (None, None, None)
        return {
            "name": self.name,
            "games": self.games,
            "hands": self.hands,
            "mean_chips": mean,
            "stderr": stderr,
            "margin": margin,
            "bb_per_100": self.bb_per_100,
            "bust_rate": self.bust_rate,
            "blinded_out": self.blinded_out,
            **self.tally.as_json(),
            "vpip": self.vpip,
            "pfr": self.pfr,
            "failures": dict(self.failures.most_common()),
            "think_mean_s": self.think and self.think.mean,
            "think_slowest_s": self.think and self.think.slowest,
        }


def leaderboard(store: Store, heroes: Collection[str] = ()) -> list[PlayerTotals]:
    """By mean chips. A room's players follow: the heroes, then by knockouts and hands played."""
    standings = {
        row[0]: PlayerTotals(*row)
        for row in store.rows(
            """SELECT player, count(DISTINCT game_no), count_if(stack > 0),
                round(fsum((payout - put_in) / big_blind), 6)
            FROM seats JOIN hands USING (hand_no) GROUP BY ALL"""
        )
    }
    for name, *rates in store.rows(
        "SELECT player, avg(vpip::INTEGER), avg(pfr::INTEGER) FROM plays GROUP BY ALL"
    ):
        standings[name].vpip, standings[name].pfr = rates
    games: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for name, series, final, failure in store.rows(
        "SELECT player, series, chips, failure FROM results JOIN games USING (game_no) ORDER BY ALL"
    ):
        games[name].append((final, series))
        standings[name].failures.update([failure] if failure else [])
    for name, played in games.items():
        standings[name].score = Mean.of(*zip(*played, strict=True))
    for name, *exits in store.rows(
        """SELECT victim, count(DISTINCT game_no), count_if(cause = 'blinds')
        FROM eliminations WHERE NOT returned GROUP BY ALL"""
    ):
        standings[name].busts, standings[name].blinded_out = exits
    for name, *counts in store.rows(
        "SELECT player, count_if(share > 0), fsum(share), count(*) FROM attempts GROUP BY ALL"
    ):
        standings[name].tally = Tally(*counts)
    for name, *seconds in store.rows(
        """SELECT player, round(avg(think), 9), max(think), count(*)
        FROM actions JOIN seats USING (hand_no, seat) WHERE think IS NOT NULL GROUP BY ALL"""
    ):
        standings[name].think = ThinkTime(*seconds)
    return sorted(standings.values(), key=lambda each: _rank(each, heroes))


class Lead(NamedTuple):
    """The first player's mean chips less the second's."""

    leader: str
    runner_up: str
    gap: float
    margin: float | None

    @property
    def is_clear(self) -> bool:
        return self.margin is not None and self.gap > self.margin

    def __str__(self) -> str:
        lead = f"{self.leader} leads {self.runner_up} by {self.gap:,.0f} chips a game"
        if self.margin is None:
            return f"{lead}, but one game cannot show who is better."
        error = f"the error of ± {self.margin:,.0f} (a 95% interval)"
        if self.is_clear:
            return f"{lead}, which is more than {error}."
        return f"{lead}. That is within {error}, so these games do not show who is better."


def lead(store: Store, standings: Sequence[PlayerTotals]) -> Lead | None:
    """Two players who met in every game are compared game by game."""
    if len(standings) < 2 or not ((first := standings[0].score) and (second := standings[1].score)):
        return None
    names = [each.name for each in standings[:2]]
    rows = store.rows(
        """SELECT series, if(count(*) = 2, sum(if(player = $1, chips, -chips)), NULL)
        FROM results JOIN games USING (game_no) WHERE player IN ($1, $2)
        GROUP BY game_no, series ORDER BY ALL""",
        *names,
    )
    series, gaps = zip(*rows, strict=True)
    if None not in gaps:
        margin = Mean.of(gaps, series).margin
    elif first.margin is None or second.margin is None:
        margin = None
    else:
        margin = hypot(first.margin, second.margin)
    return Lead(names[0], names[1], first.value - second.value, margin)


def _rank(standing: PlayerTotals, heroes: Collection[str]) -> tuple[float, bool, int, int, str]:
    mean = standing.score.value if standing.score else -1
    return (
        -mean,
        standing.name not in heroes,
        -standing.tally.knockouts,
        -standing.hands,
        standing.name,
    )
