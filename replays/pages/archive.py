"""The store's hands, packed small enough for a page. `assets/archive.js` unpacks them."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any

import msgspec

from replays.game import RUSH
from replays.store.loading import among
from replays.store.store import Store
from replays.terms import Format

Columns = dict[str, list[Any]]

MOST_HANDS = 40_000
"""Of whole games, the latest first. They take about 100 bytes each."""
MOST_KNOCKOUT_HANDS = 5000
MOST_LOSSES = 2000
MOST_POTS = 100
MOST_REASONS = 12_000
"""Those of about a hundred games. They take about 300 bytes each."""

_HEROES = """(SELECT game_no, arg_max(player, (hands, player)) AS player,
        max(currency) AS currency
    FROM tournaments GROUP BY game_no)"""
_WHOLE_GAMES = """SELECT game_no FROM hands JOIN games USING (game_no) GROUP BY game_no, started
    QUALIFY sum(count(*)) OVER (ORDER BY started DESC, game_no DESC) - count(*) < ?"""
_CHOSEN = f"""CREATE OR REPLACE TEMP TABLE chosen AS
    SELECT hand_no FROM hands WHERE {{whole}} OR {{wanted}}
    UNION (SELECT hand_no FROM hands ORDER BY pot / big_blind DESC, hand_no LIMIT {MOST_POTS})
    UNION (
        SELECT hand_no FROM eliminations JOIN hands USING (game_no, hand_no)
            LEFT JOIN {_HEROES} USING (game_no)
        ORDER BY list_contains(winners, player) DESC, pot / big_blind DESC, hand_no
        LIMIT {MOST_KNOCKOUT_HANDS}
    )
    UNION (
        SELECT hand_no FROM {_HEROES} JOIN hands USING (game_no) JOIN seats USING (hand_no, player)
        ORDER BY (payout - put_in) / big_blind, hand_no LIMIT {MOST_LOSSES}
    )"""
# What a knockout was worth, by the rule that counts the hero's `paid_knockouts`.
_KNOCKOUTS = f"""SELECT hand_no AS hand, victim, to_json(winners)::VARCHAR AS winners,
        coalesce(amount, 0) AS amount,
        CASE
            WHEN game_no IN (SELECT game_no FROM bounties) THEN if(amount IS NULL, 'unpaid', 'paid')
            WHEN stage = '{RUSH}' THEN 'rush'
            WHEN game_no IN (
                SELECT game_no FROM tournaments
                WHERE paid_knockouts > 0 OR kind IN ('{Format.KNOCKOUT}', '{Format.BATTLE_ROYALE}')
            ) THEN 'paid'
            ELSE ''
        END AS worth
    FROM eliminations JOIN chosen USING (hand_no) JOIN hands USING (game_no, hand_no) LEFT JOIN (
        SELECT hand_no, victim, fsum(amount) AS amount FROM bounties GROUP BY ALL
    ) USING (hand_no, victim)
    ORDER BY hand_no, eliminations.rowid"""
_REASONS = f"""SELECT hand_no AS hand, step, reasons AS json
    FROM reasons JOIN chosen USING (hand_no)
    QUALIFY rank() OVER (ORDER BY {{wanted}} DESC, hand_no DESC) <= {MOST_REASONS} ORDER BY ALL"""
_QUERIES = {
    "hands": """SELECT hand_no AS number, game_no AS game, hand AS id, button, big_blind, board,
            pot, row_number() OVER (PARTITION BY game_no ORDER BY played, len(hand), hand) AS place
        FROM hands JOIN chosen USING (hand_no) ORDER BY hand_no""",
    "seats": """SELECT (seat = 0)::TINYINT AS first, player, stack, coalesce(hole, '') AS hole,
            payout
        FROM seats JOIN chosen USING (hand_no) ORDER BY hand_no, seat""",
    "actions": """SELECT (step = 0)::TINYINT AS first, seat, enum_code(street) AS street,
            enum_code(kind) AS kind, paid
        FROM actions JOIN chosen USING (hand_no) ORDER BY hand_no, step""",
    "pots": """SELECT hand_no AS hand, name, chips, array_to_string(winners, ' ') AS winners
        FROM pots JOIN chosen USING (hand_no) ORDER BY hand_no, cap""",
    "showdowns": """SELECT hand_no AS hand, seat, coalesce(made, '') AS made
        FROM showdowns JOIN chosen USING (hand_no) ORDER BY ALL""",
    "knockouts": _KNOCKOUTS,
    "blinded": """SELECT game_no AS game, hand AS round, victim
        FROM eliminations WHERE cause = 'blinds' ORDER BY ALL""",
}


def columns(store: Store, query: str) -> Columns:
    found = store.database.execute(query).fetchnumpy()
    return {name: values.tolist() for name, values in found.items()}


def archive(store: Store, wanted: Iterable[int]) -> dict[str, Columns]:
    """Whole games as far as there is room, and then the hands that the page's lists lead to."""
    whole = among("game_no", (number for (number,) in store.rows(_WHOLE_GAMES, MOST_HANDS)))
    listed = among("hand_no", wanted)
    store.rows(_CHOSEN.format(whole=whole, wanted=listed))
    games = f"""SELECT game_no AS number, game AS id, title, coalesce(player, '') AS hero,
            coalesce(currency, '') AS currency, {whole} AS whole
        FROM games LEFT JOIN {_HEROES} USING (game_no)
        WHERE game_no IN (SELECT game_no FROM hands JOIN chosen USING (hand_no))
        ORDER BY started NULLS FIRST, game_no"""
    queries = {"games": games, **_QUERIES, "reasons": _REASONS.format(wanted=listed)}
    return {name: columns(store, query) for name, query in queries.items()}


def packed(data: object) -> str:
    return base64.b64encode(zlib.compress(msgspec.json.encode(data), 1)).decode()
