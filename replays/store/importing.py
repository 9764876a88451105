"""Adding games to a store, so that each counts once however it is split over imports.

A replay is whole, whereas a room's tournament can grow with a later file. It is then put together
again from all that is known of it, and the rows that depend on the whole are rewritten.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from replays.game import CONTEST, Game, Played
from replays.rooms.assembly import assemble
from replays.rooms.merging import room_heroes
from replays.store.batch import GAME_TABLES, Batch, writing_behind
from replays.store.hand_rows import HandRows, Tabled
from replays.store.layout import keeping_own_columns
from replays.store.loading import among, in_groups, statements, stored_hands

BATCH_HANDS = 3000


class Added(NamedTuple):
    games: int
    hands: int


class Import:
    def __init__(self, database: DuckDBPyConnection) -> None:
        self._database = database
        self._numbers = dict(database.execute("SELECT key, game_no FROM games").fetchall())
        self._last_game = max(self._numbers.values(), default=0)
        [(last_hand,)] = database.execute("SELECT max(hand_no) FROM hands").fetchall()
        self._last_hand: int = last_hand or 0

    def run(self, games: Iterable[Game | Tabled]) -> Added:
        before = self._last_game, self._last_hand
        again: dict[int, list[Game]] = defaultdict(list)
        with writing_behind(self._database) as write:
            batch = Batch()
            for each in games:
                game, rows = each if isinstance(each, Tabled) else (each, None)
                if game.key not in self._numbers:
                    self._numbers[game.key] = self._last_game = self._last_game + 1
                    self._add(batch, self._last_game, game, {}, rows)
                elif game.room != CONTEST:
                    again[self._numbers[game.key]].append(game)
                if len(batch) >= BATCH_HANDS:
                    write(batch)
                    batch = Batch()
            write(batch)
        for numbers in in_groups(list(again)):
            self.rewrite(self._with_news(numbers, again), again)
        if again or self._last_game > before[0]:
            for numbers in in_groups(self._unclaimed()):
                self.rewrite(numbers, {})
        return Added(self._last_game - before[0], self._last_hand - before[1])

    def _add(
        self, batch: Batch, number: int, game: Game, known: Mapping[str, int], rows: HandRows | None
    ) -> None:
        rows = rows or HandRows([played for played in game.played() if played.hand.id not in known])
        new = range(self._last_hand + 1, self._last_hand + 1 + len(rows.ids))
        self._last_hand += len(new)
        batch.add_hands(number, new, rows)
        batch.add_game(number, game, {**known, **dict(zip(rows.ids, new, strict=True))})

    def _with_news(self, numbers: Sequence[int], again: Mapping[int, list[Game]]) -> list[int]:
        chosen = among("game_no", numbers)
        told = statements(self._database, chosen)
        query = f"SELECT game_no, hand FROM hands WHERE {chosen}"
        known = set(self._database.execute(query).fetchall())
        return [
            number
            for number in numbers
            if any(
                game.summaries - told[number] or {(number, h.id) for h in game.hands} - known
                for game in again[number]
            )
        ]

    def _unclaimed(self) -> list[int]:
        """Tournaments whose summary lists everybody. A later file may tell who the hero is."""
        query = """SELECT DISTINCT game_no FROM statements ANTI JOIN tournaments USING (game_no)
            WHERE NOT contains(statement, '"finishes":[]') ORDER BY 1"""
        return [number for (number,) in self._database.execute(query).fetchall()]

    def rewrite(self, numbers: Sequence[int], news: Mapping[int, list[Game]]) -> None:
        """Put tournaments together again from what the store holds and any `news` of them."""
        database, chosen, batch = self._database, among("game_no", numbers), Batch()
        told = statements(database, chosen)
        hands: dict[int, dict[str, Played]] = defaultdict(dict)
        known: dict[int, dict[str, int]] = defaultdict(dict)
        for number, hand_no, played in stored_hands(database, chosen):
            hands[number][played.hand.id], known[number][played.hand.id] = played, hand_no
        query = f"SELECT game_no, room, source FROM games WHERE {chosen} ORDER BY 1"
        games = database.execute(query).fetchall()
        heroes = {room: self._heroes(room) for room in {room for _, room, _ in games}}
        for number, room, source in games:
            for game in news.get(number, ()):
                source = game.source if game.hands and not hands[number] else source
                told[number] |= game.summaries
                for played in game.played():
                    if played.setting.bounties or played.hand.id not in hands[number]:
                        hands[number][played.hand.id] = played
            whole = assemble(room, source, hands[number].values(), told[number], heroes[room])
            self._add(batch, number, whole, known[number], None)
        with keeping_own_columns(database, GAME_TABLES, chosen):
            for table in GAME_TABLES:
                database.execute(f"DELETE FROM {table} WHERE {chosen}")
            batch.write(database)

    def _heroes(self, room: str) -> set[str]:
        query = "SELECT DISTINCT player FROM tournaments WHERE room = ? AND player != ''"
        if named := self._database.execute(query, [room]).fetchall():
            return {player for (player,) in named}
        games = self._database.execute("SELECT game_no FROM games WHERE room = ?", [room])
        told = statements(self._database, among("game_no", (n for (n,) in games.fetchall())))
        return room_heroes([summary for each in told.values() for summary in each])
