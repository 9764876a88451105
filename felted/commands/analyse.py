"""`felted analyse`: the leaderboard, and a scouting profile of each player."""

from pathlib import Path
from typing import Annotated

import typer

from felted.outputs import check_folder, check_output
from felted.reading import (
    PATHS_HELP,
    unknown_player,
    warn_of_skips,
    with_progress,
)
from felted.terminal import JsonFlag, messages, print_json
from holdem.errors import FeltedError, UsageError


def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH...", help=PATHS_HELP)] = None,
    db: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Add the games to this DuckDB file; analyse all of it."),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report as one web page.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write every table as a CSV file here.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Print this player's full profile.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Players to print.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """Rank the players of past games, and show how each of them plays.

    Example: felted analyse games.zip --html report.html --db games.duckdb
    """
    from felted.views.analysis import print_analysis, print_profile
    from learning.scouting import add_reads
    from replays.analysis import Analysis
    from replays.pages.report import write_report
    from replays.read import read_games
    from replays.reports.export import export_csv
    from replays.store.store import open_store
    from strategy.opponents.model import shipped_model

    _check_sources(paths or [], db)
    check_output(html, db, *paths or ())
    check_folder(csv)
    reading = read_games(paths or [])
    with open_store(db) as store:
        added = store.add(with_progress(reading))
        warn_of_skips(reading)
        if not reading.recognised:
            reading.require_readable()
        if db and paths:
            messages.print(f"{db}: added {added.games:,} games and {added.hands:,} hands.")
        analysis = Analysis.of(store)
        add_reads(analysis, store, shipped_model())
        by_name = {each.name: each for each in analysis.players}
        if unknown := [name for name in player or () if name not in by_name]:
            raise UsageError(unknown_player(unknown[0], by_name))
        if html:
            write_report(html, analysis, store, reading.skipped)
            messages.print(f"Wrote {html}.")
        if csv:
            messages.print(f"Wrote {len(export_csv(csv, analysis, store))} tables to {csv}.")

    if as_json:
        print_json({**analysis.as_json(), "skipped": [s.as_json() for s in reading.skipped]})
    elif player:
        for name in player:
            print_profile(by_name[name])
    else:
        print_analysis(analysis, top)
    reading.require_readable()


def _check_sources(paths: list[Path], db: Path | None) -> None:
    if not paths and db is None:
        raise UsageError("name a file, folder or archive of games, or a store with --db")
    if not paths and db and not db.exists():
        raise FeltedError(f"{db}: no such store")
