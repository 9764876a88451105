"""The series that the report's charts draw."""

from collections import defaultdict
from collections.abc import Sequence

from replays.pages.archive import Columns, columns
from replays.store.store import Store


def mean_chips(store: Store, players: Sequence[str]) -> dict[str, list[float]]:
    """Each player's mean stack in contest games: at the start, and after each round.

    A game that is over goes on counting with its final stacks.
    """
    rows = store.rows(
        """WITH ordered AS (
            SELECT hand_no, game_no,
                row_number() OVER (PARTITION BY game_no ORDER BY hand_no) - 1 AS done
            FROM hands WHERE game_no IN (SELECT game_no FROM results)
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


def hero_hands(store: Store) -> Columns:
    """The hero's net in each hand as played, and what it was expected to be when all-in."""
    return columns(
        store,
        """SELECT game_no AS game, big_blind, payout - put_in AS net,
            round(coalesce(expected, payout) - put_in, 1) AS expected
        FROM (SELECT game_no, player, started FROM tournaments) JOIN hands USING (game_no)
            JOIN seats USING (hand_no, player) LEFT JOIN showdowns USING (hand_no, seat)
        ORDER BY started NULLS FIRST, game_no, played, len(hand), hand""",
    )
