"""Hands and summaries, read back out of a store."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from duckdb import DuckDBPyConnection

from holdem.cards import RANKS, parse_cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from knockouts.rule import Elimination
from replays.game import FINAL_TABLE, Bounty, Played, Setting
from replays.summary import Summary

GAMES_AT_A_TIME = 200
_Item = TypeVar("_Item")


class Stored(NamedTuple):
    game_no: int
    hand_no: int
    played: Played


def among(column: str, numbers: Iterable[int]) -> str:
    return f"{column} IN ({', '.join(str(int(number)) for number in [0, *numbers])})"


def in_groups(games: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (games[at : at + GAMES_AT_A_TIME] for at in range(0, len(games), GAMES_AT_A_TIME))


def stored_hands(database: DuckDBPyConnection, condition: str) -> list[Stored]:
    """The hands that meet a condition, in the order of import. A board holds the cards seen."""

    def by_hand(columns: str, table: str, order: str) -> dict[int, list[Any]]:
        chosen = f"hand_no IN (SELECT hand_no FROM hands WHERE {condition})"
        query = f"SELECT hand_no, {columns} FROM {table} WHERE {chosen} ORDER BY hand_no, {order}"
        groups = defaultdict(list)
        for number, *row in database.execute(query).fetchall():
            groups[number].append(row)
        return groups

    seats = by_hand("player, stack, hole, shown_ranks, failed, payout", "seats", "seat")
    codes = "seat, enum_code(street), enum_code(kind), amount, paid, think"
    actions, streets, kinds = by_hand(codes, "actions", "step"), list(Street), list(Kind)
    exits = by_hand("victim, winners, returned", "eliminations", "rowid")
    bounties = by_hand("victim, winner, amount", "bounties", "rowid")
    found = []
    for game_no, number, game, id_, button, blind, board, variant, stage, time in database.execute(
        f"""SELECT game_no, hand_no, game, hand, button, big_blind, board, variant, stage, played
        FROM hands JOIN games USING (game_no) WHERE {condition} ORDER BY hand_no"""
    ).fetchall():
        seated = tuple(
            Seat(name, stack, parse_cards(hole or ""), tuple(map(RANKS.index, ranks or "")), failed)
            for name, stack, hole, ranks, failed, _ in seats[number]
        )
        made = tuple(
            Action(seat, streets[street], kinds[kind], amount, paid)
            for seat, street, kind, amount, paid, _ in actions[number]
        )
        payouts = tuple(row[-1] for row in seats[number])
        hand = Hand(game, id_, seated, button, blind, made, parse_cards(board), payouts, variant)
        think = tuple(row[-1] for row in actions[number])
        paid_out = tuple(Bounty(*row) for row in bounties[number])
        setting = Setting(stage, time, think, paid_out, final_table=stage == FINAL_TABLE)
        out = [
            Elimination(game, id_, victim, tuple(by), returned=returned)
            for victim, by, returned in exits[number]
        ]
        found.append(Stored(game_no, number, Played(hand, setting, out)))
    return found


def statements(database: DuckDBPyConnection, condition: str = "true") -> dict[int, set[Summary]]:
    """What each file said of each tournament, by `game_no`."""
    decode, found = msgspec.json.Decoder(Summary).decode, defaultdict(set)
    query = f"SELECT game_no, statement FROM statements WHERE {condition}"
    for number, text in database.execute(query).fetchall():
        found[number].add(decode(text))
    return found
