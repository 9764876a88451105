"""The analysis and the store's tables as CSV files."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from holdem.system.atomic import replacing
from replays.analysis import Analysis
from replays.reports.leaks import Sums
from replays.reports.scouting import ANY
from replays.results.result import COLUMNS
from replays.results.totals import MONEY, PLAY, ROYALE
from replays.store.store import Store

TABLES = (
    *("games", "results", "summaries", "hands", "seats", "actions", "eliminations", "attempts"),
    *("bounties", "pots", "showdowns"),
)
_LEADERBOARD = (
    *("name", "games", "hands", "mean_chips", "stderr", "margin", "bb_per_100", "bust_rate"),
    *("knockouts", "shares", "attempts", "conversion", "failures"),
    *("think_mean_s", "think_slowest_s", "vpip", "pfr", "note", "blinded_out"),
)
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


def csv_files(folder: Path) -> list[Path]:
    return [folder / f"{name}.csv" for name in (*_SHEETS, *TABLES)]


def export_csv(folder: Path, analysis: Analysis, store: Store) -> list[Path]:
    """Write one file a table, in UTF-8 with the mark that Excel needs to see it as such."""
    paths = csv_files(folder)
    for path in paths:
        rows = _SHEETS[path.stem](analysis) if path.stem in _SHEETS else _table(store, path.stem)
        with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(map(_cell, row) for row in rows)
    return paths


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe.

    >>> _cell("=1+1"), _cell(-2), _cell(["@a", "b"])
    ("'=1+1", -2, "'@a|b")
    """
    if isinstance(value, list):
        value = "|".join(map(str, value))
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def _totals(analysis: Analysis) -> Iterator[Sequence[object]]:
    yield "group", "currency", "figure", "value", "estimate"
    if totals := analysis.totals:
        groups = [("money", each.currency, MONEY, each.counts) for each in totals.accounts]
        groups.append(("play", "", PLAY, totals.counts))
        groups += [("battle royale", "", ROYALE, totals.counts)] * ("royales" in totals.counts)
        for group, currency, figures, counts in groups:
            for key, figure in figures.items():
                yield group, currency, key, figure.value(counts), figure.is_estimate(counts)


def _tournaments(analysis: Analysis) -> Iterator[Sequence[object]]:
    yield *COLUMNS, "profit"
    yield from ((*result.as_row().values(), result.profit.value) for result in analysis.results)


def _leaks(analysis: Analysis) -> Iterator[Sequence[object]]:
    columns = list(Sums().as_json())
    yield "player", "by", "where", "hands", *columns, *(f"{name}_bb" for name in columns)
    for player in analysis.players:
        for by, groups in {"total": {ANY: player.leaks.total}, **player.leaks.splits}.items():
            for where, flow in groups.items():
                sums = (value for each in flow for value in each.as_json().values())
                yield player.name, by, where, flow.chips.hands, *sums


def _leaderboard(analysis: Analysis) -> Iterator[Sequence[object]]:
    yield _LEADERBOARD
    for player in analysis.players:
        row = player.standing.as_json()
        row |= {"failures": player.standing.failures.total(), "note": player.note}
        yield [row[column] for column in _LEADERBOARD]


def _scouting(analysis: Analysis) -> Iterator[Sequence[object]]:
    yield "player", "statistic", "where", "rate", "times", "chances"
    for player in analysis.players:
        folds = {(f"fold_{street}", size): n for (street, size), n in player.profile.folds.items()}
        for (statistic, where), rate in (player.profile.rates | folds).items():
            if rate.chances or where == ANY:
                yield player.name, statistic, where, rate.value, *rate


def _ranges(analysis: Analysis) -> Iterator[Sequence[object]]:
    yield "player", "position", "hand_class", "dealt", "played", "raised"
    for player in analysis.players:
        for position, classes in player.profile.ranges.items():
            yield from ((player.name, position, name, *usage) for name, usage in classes.items())


def _table(store: Store, table: str) -> Iterator[Sequence[object]]:
    cursor = store.database.execute(f"FROM {table}")
    yield [column[0] for column in cursor.description or ()]
    while rows := cursor.fetchmany(10_000):
        yield from rows


_SHEETS = {
    "totals": _totals,
    "tournaments": _tournaments,
    "leaderboard": _leaderboard,
    "scouting": _scouting,
    "ranges": _ranges,
    "leaks": _leaks,
}
