"""`felted analyse`: a player's results, the leaderboard, and each player's leaks and profile."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from felted.outputs import check_folder, check_output
from felted.reading import (
    PATHS_HELP,
    BuyIns,
    Kinds,
    OneGame,
    Since,
    Until,
    nothing_selected,
    reading_workers,
    selection_of,
    unknown_player,
    warn_of_disagreements,
    warn_of_skips,
    warn_of_undated,
    with_progress,
)
from felted.terminal import JsonFlag, messages, print_json
from holdem.errors import UsageError


def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH", help=PATHS_HELP)] = None,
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
        list[str] | None,
        typer.Option(metavar="NAME", help="Print this player's leaks and profile."),
    ] = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="Players and tournaments to print.")
    ] = 20,
    game: OneGame = None,
    since: Since = None,
    until: Until = None,
    buy_in: BuyIns = None,
    kinds: Kinds = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the results of past games, where the chips went, and how each player plays.

    Example: felted analyse games.zip --html report.html --db games.duckdb
    """
    from replays.read import Reading
    from replays.store.hand_rows import Tabled

    if not paths and db is None:
        raise UsageError("name a file, folder or archive of games, or a store with --db")
    selection = selection_of(game, since, until, buy_in, kinds)
    check_output(html, db, *paths or ())
    check_folder(csv)
    reading = Reading(paths or [], without=db)
    with ExitStack() as cleanup:
        workers = cleanup.enter_context(reading_workers()) if paths else None
        # DuckDB starts threads as it is imported, so these wait until the workers are forked.
        from felted.views.analysis import print_analysis, print_profile
        from replays.analysis import Analysis
        from replays.pages.report import write_report
        from replays.reports.export import csv_files, export_csv
        from replays.reports.wording import counted
        from replays.store.store import open_store

        for sheet in csv_files(csv) if csv else ():
            check_output(sheet, db, html, *paths or ())
        store = cleanup.enter_context(open_store(db, read_only=not paths))
        for notice in store.notices:
            messages.print(f"{db}: {notice}.")
        if paths:
            added = store.add(with_progress(reading.shared_out(workers, Tabled.of)))
            warn_of_skips(reading)
            if not reading.recognised:
                reading.require_readable()
            if db:
                games, hands = counted(added.games, "game"), counted(added.hands, "hand")
                messages.print(f"{db}: added {games} and {hands}.")
        [(undated,)] = store.rows("SELECT count(*) FROM games WHERE started IS NULL")
        warn_of_undated(selection, undated)
        if selection and not store.narrow(selection):
            raise nothing_selected(selection)
        analysis = Analysis.of(store)
        warn_of_disagreements(analysis.results)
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
