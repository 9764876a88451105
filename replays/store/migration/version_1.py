"""Version 1 kept fewer facts about each hand, and one row of money for a tournament."""

from datetime import datetime
from itertools import groupby

import msgspec
from duckdb import DuckDBPyConnection

from replays.amount import Amount
from replays.game import CONTEST
from replays.rooms.pokerstars import title_terms
from replays.store.batch import Batch
from replays.store.hand_rows import HandRows
from replays.store.layout import columns_of, keeping_own_columns
from replays.store.loading import among, in_groups, stored_hands
from replays.summary import Authority, Summary, Winnings

_SUMMARY_COLUMNS = ["game_no", "player", "currency", "buy_in", "entrants", "place", "payout"]
_DERIVED = ("hands", "seats", "actions", "attempts")
# A key held the file's name, so one game could be there twice. Its first copy stays.
_REKEY = f"""
    UPDATE games SET key = regexp_extract(key, '[^/]*$') WHERE room = '{CONTEST}';
    CREATE TEMP TABLE copies AS SELECT game_no FROM games
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY game_no) > 1;
    DELETE FROM games WHERE game_no IN (FROM copies);
    DELETE FROM results WHERE game_no IN (FROM copies);
    DELETE FROM eliminations WHERE game_no IN (FROM copies);
"""
# The header's big blind was kept, which is the next level's at times. An all-in post may be short.
_POSTED_BLINDS = """
    UPDATE hands SET big_blind = posted FROM (
        SELECT hand_no, min(amount) AS posted FROM (
            SELECT hand_no, seat, max(amount) FILTER (kind = 'big blind') AS amount,
                sum(paid) AS forced
            FROM actions WHERE kind >= 'ante'::kind GROUP BY ALL
        ) JOIN seats USING (hand_no, seat) WHERE amount > 0 AND forced < stack GROUP BY ALL
    ) AS blinds WHERE blinds.hand_no = hands.hand_no AND played IS NOT NULL AND big_blind != posted
"""
# The hero is the one player whose cards are known in every hand.
_TOURNAMENTS = f"""
    WITH heroes AS (
        SELECT game_no,
            if(bool_or(player = 'Hero'), 'Hero', if(count(*) = 1, min(player), '')) AS hero
        FROM (
            SELECT game_no, player, count(hole) AS known FROM hands JOIN seats USING (hand_no)
            GROUP BY game_no, player
            QUALIFY known > 0 AND known = max(known) OVER (PARTITION BY game_no)
        ) GROUP BY ALL
    )
    SELECT game_no, game, room, title, started, coalesce(player, hero, ''),
        currency, buy_in, entrants, place, payout
    FROM games LEFT JOIN heroes USING (game_no) LEFT JOIN old.summaries USING (game_no)
    WHERE room != '{CONTEST}' ORDER BY 1
"""


def convert(database: DuckDBPyConnection, copy: str) -> list[str]:
    """Returns what the user should be told."""
    if _has_released_decisions(database):  # The view has gained a column.
        database.execute("DROP VIEW decisions")
    database.execute(_REKEY)
    with keeping_own_columns(database, _DERIVED):
        _derive_again(database, copy)
    database.execute(_POSTED_BLINDS)
    rows = database.execute(_TOURNAMENTS).fetchall()
    if told := [(row[0], msgspec.json.encode(_summary(*row[1:])).decode()) for row in rows]:
        columns = [list(column) for column in zip(*told, strict=True)]
        database.execute("INSERT INTO statements SELECT unnest(?), unnest(?)", columns)
    if columns_of(database, "summaries") == _SUMMARY_COLUMNS:
        database.execute("DROP TABLE summaries")
        return []
    database.execute("ALTER TABLE summaries RENAME TO summaries_v1")
    return ["`summaries` is a view now, so the table with your own columns is `summaries_v1`"]


def _has_released_decisions(database: DuckDBPyConnection) -> bool:
    query = "SELECT sql FROM duckdb_views() WHERE database_name = 'old' AND view_name = ?"
    found = database.execute(query, ["decisions"]).fetchone()
    return found is not None and "AS bet_size FROM (actions INNER JOIN plays" in found[0]


def _derive_again(database: DuckDBPyConnection, copy: str) -> None:
    for table in _DERIVED:
        database.execute(f"DELETE FROM {table}")
    numbers = [n for (n,) in database.execute("SELECT game_no FROM games ORDER BY 1").fetchall()]
    for group in in_groups(numbers):
        database.execute(f"SET search_path = 'old,{copy}'")
        hands, batch = stored_hands(database, among("game_no", group)), Batch()
        database.execute(f"USE {copy}")
        for number, stored in groupby(hands, key=lambda each: each.game_no):
            _, hand_numbers, played = zip(*stored, strict=True)
            batch.add_hands(number, hand_numbers, HandRows(played))
        batch.write(database)


def _summary(
    game: str,
    room: str,
    title: str,
    started: datetime | None,
    player: str,
    currency: str | None,
    buy_in: float | None,
    entrants: int | None,
    place: int | None,
    payout: float | None,
) -> Summary:
    terms = title_terms(room, title)
    if place is None:
        return Summary(game, Authority.OLD_STORE, title, terms, started, player)
    # Its buy-in took in the re-entries, so only a title can tell the price of one.
    entries = round(buy_in / terms.buy_in) if buy_in and terms.buy_in else 1
    price = buy_in and buy_in / max(entries, 1)
    terms = terms._replace(
        currency=currency or "", buy_in=price, entrants=entrants, is_price_estimated=True
    )
    won = None
    if payout is not None:
        won = Winnings(currency or "", Amount.estimated(payout), lumped=True)
    about = (game, Authority.OLD_STORE, title, terms, started, player)
    return Summary(*about, place, won, max(entries, 1))
