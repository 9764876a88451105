"""Chips over rounds: the lines, and their geometry for an SVG."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replays.store.store import Store

WIDTH, HEIGHT = 400, 330
LABEL_GAP = 15
MOST_POINTS = 250


def mean_chips(store: Store, players: Sequence[str]) -> dict[str, list[float]]:
    """Each player's mean stack in contest games: at the start, and after each round.

    A game that is over goes on counting with its final stacks.
    """
    rows = store.rows(
        """WITH ordered AS (
            SELECT hand_no, game_no,
                row_number() OVER (PARTITION BY game_no ORDER BY hand_no) - 1 AS done
            FROM hands WHERE played IS NULL
        ), lengths AS (SELECT game_no, count(*) AS done FROM ordered GROUP BY ALL)
        SELECT player, done, false, sum(stack), count(*) FROM seats JOIN ordered USING (hand_no)
        WHERE list_contains($1, player) GROUP BY player, done
        UNION ALL
        SELECT player, done, true, sum(chips), count(*) FROM results JOIN lengths USING (game_no)
        WHERE list_contains($1, player) GROUP BY player, done""",
        players,
    )
    sums: dict[tuple[str, int, bool], tuple[int, int]] = defaultdict(lambda: (0, 0))
    sums |= {(player, done, over): (chips, games) for player, done, over, chips, games in rows}
    lines: dict[str, list[float]] = {player: [] for player in players}
    for player, line in lines.items():
        final_chips = finished = 0
        for done in range(1 + max(row[1] for row in rows)):
            ending, playing = sums[player, done, True], sums[player, done, False]
            final_chips, finished = final_chips + ending[0], finished + ending[1]
            line.append((final_chips + playing[0]) / (finished + playing[1]))
    return lines


def tournament_stacks(store: Store, player: str, most: int) -> dict[str, list[float]]:
    """A player's big blinds hand by hand, in their `most` longest tournaments."""
    return dict(
        store.rows(
            """SELECT game, list_append(
                list(stack / big_blind ORDER BY played, hand_no),
                last((stack - put_in + payout) / big_blind ORDER BY played, hand_no))
            FROM seats JOIN hands USING (hand_no) JOIN games USING (game_no)
            WHERE player = ? GROUP BY game_no, game ORDER BY count(*) DESC, game LIMIT ?""",
            player,
            most,
        )
    )


class Scale(NamedTuple):
    low: float
    high: float
    ticks: list[float]

    @classmethod
    def around(cls, low: float, high: float) -> "Scale":
        """
        >>> Scale.around(1101, 1840).ticks
        [1000.0, 1200.0, 1400.0, 1600.0, 1800.0, 2000.0]
        """
        rough = max(high - low, 25) / 5
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if unit * factor >= rough)
        first = math.floor(low / step)
        ticks = [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
        return cls(ticks[0], ticks[-1], ticks)

    def at(self, value: float, length: float = 100) -> float:
        """How far along an axis `value` lies."""
        return round(length * min(max((value - self.low) / (self.high - self.low), 0), 1), 2)


class Line(NamedTuple):
    name: str
    points: str
    last: float
    label_y: float


class Chart(NamedTuple):
    across: Scale
    up: Scale
    lines: list[Line]
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(series: Mapping[str, Sequence[float]]) -> Chart:
    values = [value for line in series.values() for value in line]
    steps = max(map(len, series.values())) - 1
    across, up = Scale.around(0, steps), Scale.around(min(values), max(values))
    ends = {name: HEIGHT - up.at(line[-1], HEIGHT) for name, line in series.items()}
    labels = _spread(ends)
    lines = []
    for name, line in series.items():
        kept = [*range(0, len(line) - 1, 1 + steps // MOST_POINTS), len(line) - 1]
        points = (f"{across.at(x, WIDTH)},{HEIGHT - up.at(line[x], HEIGHT):.1f}" for x in kept)
        lines.append(Line(name, " ".join(points), line[-1], labels[name]))
    return Chart(across, up, lines)


def _spread(wanted: Mapping[str, float]) -> dict[str, float]:
    """Heights for labels that keep them apart and on the chart."""
    order = sorted(wanted, key=wanted.__getitem__)
    placed, floor = {}, 0.0
    for index, name in enumerate(order):
        room_below = HEIGHT - LABEL_GAP * (len(order) - 1 - index)
        placed[name] = round(min(max(wanted[name], floor), room_below), 1)
        floor = placed[name] + LABEL_GAP
    return placed
