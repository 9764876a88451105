"""Where each player's chips came from and went: by opponent, position and street, and by luck."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Self

from holdem.system.arrays import Doubles
from replays.game import CONTEST
from replays.reports.interval import FEWEST_FOR_MARGIN, Spread, error_of_sum
from replays.reports.positions import POSITIONS, STREETS

if TYPE_CHECKING:
    from replays.store.store import Store

ENDINGS = ("without showdown", "at showdown")
COSTLIEST = 10


class Sums(NamedTuple):
    """Of some hands' net results."""

    hands: int = 0
    won: float = 0
    lost: float = 0
    squares: float = 0
    series_squares: float = 0
    """As `squares`, of the net of each series."""
    series: int = 0
    """The player's, even those with none of these hands. A room's hands come in none."""

    @property
    def net(self) -> float:
        return round(self.won - self.lost, 2)

    @property
    def margin(self) -> float | None:
        """Half the width of the 95% interval for the net."""
        if self.hands < FEWEST_FOR_MARGIN:
            return None
        by_series = Spread(self.series_squares - self.net**2 / max(self.series, 1), self.series)
        error = error_of_sum(by_series, Spread(self.squares - self.net**2 / self.hands, self.hands))
        return round(error[1], 2) if error else None

    def as_json(self) -> dict[str, object]:
        return {"won": self.won, "lost": self.lost, "net": self.net, "margin": self.margin}


class Flow(NamedTuple):
    chips: Sums = Sums()
    big_blinds: Sums = Sums()
    """With each hand counted in its own."""

    @classmethod
    def of_series(cls, rows: Doubles) -> Self:
        """From a row for each series: hands, then won, lost and squares in each of the units."""
        hands, sums = int(rows[:, 0].sum()), []
        for won, lost, squares in (rows[:, 1:4].T, rows[:, 4:7].T):
            totals = (won.sum(), lost.sum(), squares.sum(), ((won - lost) ** 2).sum())
            gained, given, by_hand, by_series = (round(float(each), 2) for each in totals)
            sums.append(Sums(hands, gained, given, by_hand, by_series, len(rows)))
        return cls(*sums)

    def as_json(self) -> dict[str, object]:
        hands = {"hands": self.chips.hands}
        return {**hands, **self.chips.as_json(), "big_blinds": self.big_blinds.as_json()}


class AllIns(NamedTuple):
    """The net of the hands that were all-in before the river, with the cards shown."""

    hands: int = 0
    net: int = 0
    expected: float = 0
    big_blinds: float = 0
    expected_big_blinds: float = 0

    @property
    def luck(self) -> float:
        return round(self.net - self.expected, 2)


class Loss(NamedTuple):
    hand_no: int
    game: str
    hand: str
    position: str
    hole: str | None
    board: str
    street: str
    net: int
    big_blinds: float
    equity: float | None
    """When all-in."""


@dataclass
class Leaks:
    """A hand counts for the street of the player's last action in it."""

    total: Flow = field(default_factory=Flow)
    by_opponent: dict[str, Flow] = field(default_factory=dict)
    """The costliest first."""
    by_position: dict[str, Flow] = field(default_factory=dict)
    by_street: dict[str, Flow] = field(default_factory=dict)
    by_ending: dict[str, Flow] = field(default_factory=dict)
    all_ins: AllIns = field(default_factory=AllIns)
    costliest: list[Loss] = field(default_factory=list)
    in_chips: bool = True
    """Chips order and measure these, or else big blinds: at the rooms a chip's worth varies."""

    def sums(self, flow: Flow) -> Sums:
        return flow.chips if self.in_chips else flow.big_blinds

    @property
    def splits(self) -> dict[str, dict[str, Flow]]:
        return {
            "opponent": self.by_opponent,
            "position": self.by_position,
            "street": self.by_street,
            "ending": self.by_ending,
        }

    def as_json(self) -> dict[str, object]:
        return {
            "total": self.total.as_json(),
            **{
                f"by_{name}": {where: flow.as_json() for where, flow in groups.items()}
                for name, groups in self.splits.items()
            },
            "all_ins": {**self.all_ins._asdict(), "luck": self.all_ins.luck},
            "costliest": [
                {key: value for key, value in loss._asdict().items() if key != "hand_no"}
                for loss in self.costliest
            ],
        }


def extremes(groups: Mapping[str, Flow], most: int) -> dict[str, Flow]:
    """Those at both ends, if there are too many to show."""
    listed = list(groups.items())
    return dict(listed if len(listed) <= most else listed[: most // 2] + listed[-most // 2 :])


_UNITS = {"chips": "net", "blinds": "net / big_blind"}
_SUMS = "count(*) AS hands, " + ", ".join(
    f"fsum(greatest({net}, 0)) AS {unit}_won, fsum(greatest(-{net}, 0)) AS {unit}_lost, "
    f"fsum(pow({net}, 2)) AS {unit}_squares"
    for unit, net in _UNITS.items()
)
_OVER_SERIES = "sum(hands), " + ", ".join(
    f"round(fsum({unit}_won), 2), round(fsum({unit}_lost), 2), fsum({unit}_squares), "
    f"fsum(pow({unit}_won - {unit}_lost, 2))"
    for unit in _UNITS
)
_SERIES = f"(SELECT game_no, if(room = '{CONTEST}', series, NULL) AS series FROM games)"
_SERIES_PLAYED = """SELECT player, count(DISTINCT series)
    FROM results JOIN games USING (game_no) GROUP BY ALL"""
_NETS = """(SELECT *, payout - put_in AS net FROM seats JOIN hands USING (hand_no)
    WHERE position IS NOT NULL)"""
_WORTH = "if(player IN (SELECT player FROM results), net, net / big_blind)"


def _flow(series: int, hands: int, *sums: float) -> Flow:
    """From a row of `_OVER_SERIES`."""
    return Flow(
        *(
            Sums(hands, won, lost, squares, series_squares, series)
            for won, lost, squares, series_squares in (sums[:4], sums[4:])
        )
    )


def find_leaks(store: "Store") -> dict[str, Leaks]:
    """For everyone who played a hand."""
    leaks: dict[str, Leaks] = defaultdict(Leaks)
    groups: dict[str, dict[str | None, Flow]] = defaultdict(dict)
    series = dict(store.rows(_SERIES_PLAYED))
    for player, where, *sums in store.rows(
        f"""SELECT player, part, {_OVER_SERIES} FROM (
            SELECT player, coalesce(position::VARCHAR, street::VARCHAR, ending) AS part, {_SUMS}
            FROM (
                SELECT *, coalesce(last_street, 'preflop') AS street,
                    if(showdown, '{ENDINGS[1]}', '{ENDINGS[0]}') AS ending
                FROM {_NETS} JOIN {_SERIES} USING (game_no)
            ) GROUP BY player, series, GROUPING SETS ((), (position), (street), (ending))
        ) GROUP BY ALL"""
    ):
        groups[player][where] = _flow(series.get(player, 0), *sums)
    contestants = {name for (name,) in store.rows("SELECT DISTINCT player FROM results")}
    for player, found in groups.items():
        position, street, ending = (
            {name: found[name] for name in names if name in found}
            for names in (POSITIONS, STREETS, ENDINGS)
        )
        in_chips = player in contestants
        leaks[player] = Leaks(found[None], {}, position, street, ending, in_chips=in_chips)
    for player, rival, *sums in store.rows(
        f"""WITH moved AS MATERIALIZED (FROM transfers)
        SELECT player, rival, {_OVER_SERIES} FROM (
            SELECT player, rival, {_SUMS}, fsum({_WORTH}) AS worth FROM (
                SELECT hand_no, player, rival, sum(chips) AS net FROM (
                    SELECT hand_no, winner AS player, loser AS rival, chips FROM moved
                    UNION ALL SELECT hand_no, loser, winner, -chips FROM moved
                ) GROUP BY ALL HAVING net != 0
            ) JOIN hands USING (hand_no) JOIN {_SERIES} USING (game_no)
            GROUP BY player, rival, series
        ) GROUP BY ALL ORDER BY round(fsum(worth), 2), rival"""
    ):
        leaks[player].by_opponent[rival] = _flow(series.get(player, 0), *sums)
    for player, *sums in store.rows(
        f"""SELECT player, count(*), sum(net), round(fsum(expected - put_in), 2),
            round(fsum(net / big_blind), 2), round(fsum((expected - put_in) / big_blind), 2)
        FROM {_NETS} JOIN showdowns USING (hand_no, seat) WHERE expected IS NOT NULL GROUP BY ALL"""
    ):
        leaks[player].all_ins = AllIns(*sums)
    for player, *loss in store.rows(
        f"""SELECT player, hand_no, game, hand, position, hole, board, last_street, net,
            net / big_blind, equity FROM (
            SELECT *, row_number() OVER (
                PARTITION BY player ORDER BY {_WORTH}, game, hand
            ) AS rank FROM {_NETS} JOIN games USING (game_no) WHERE net < 0 QUALIFY rank <= ?
        ) LEFT JOIN showdowns USING (hand_no, seat) ORDER BY rank""",
        COSTLIEST,
    ):
        leaks[player].costliest.append(Loss(*loss))
    return dict(leaks)
