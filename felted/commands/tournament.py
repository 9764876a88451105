"""`felted tournament`"""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted import matches
from felted.match_options import CONTEST, EngineName
from felted.outputs import check_folder, check_output
from felted.terminal import JsonFlag, messages, print_json, progress, results, warn
from felted.views import runs
from holdem.errors import INTERRUPTED
from holdem.rules import Rules
from strategy.config import Think

if TYPE_CHECKING:
    from arena.results import Results

DAILY_GAMES = 30


def command(
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help=f"{options.BOT_HELP} Or a folder of them.")
    ],
    games: Annotated[int, typer.Option(min=1, help="The fewest games for each bot.")] = DAILY_GAMES,
    series: Annotated[
        int | None,
        typer.Option(
            min=1,
            show_default="10, or fewer so that each bot sits at six tables",
            help="Games at a table before the next is drawn.",
        ),
    ] = None,
    field: Annotated[
        str,
        typer.Option(metavar="NAME", help="Fills a pool that is too small; any field of simulate."),
    ] = "mixed",
    payouts: options.PayoutsOption = None,
    bounty: options.BountyOption = None,
    untold: options.UntoldFlag = False,
    model: options.ModelOption = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report as one web page.")
    ] = None,
    out: options.OutOption = None,
    prints: options.PrintsOption = None,
    engine: options.EngineOption = EngineName.FAST,
    think: options.ThinkOption = Think.QUICK,
    seed: options.SeedOption = None,
    jobs: options.JobsOption = None,
    cluster: options.ClusterOption = None,
    json: JsonFlag = False,
    seats: options.SeatsOption = 9,
    rounds: options.RoundsOption = CONTEST.rounds,
    stack: options.StackOption = CONTEST.stack,
    small_blind: options.SmallBlindOption = CONTEST.small_blind,
    ante: options.AnteOption = CONTEST.ante,
    level: options.LevelsOption = None,
    bank: options.BankOption = 30.0,
) -> None:
    """Run the contest at home: any number of bots at random tables, on one leaderboard.

    Example: felted tournament bots/ felted Old=last-week.zip --html contest.html
    """
    from arena.fields import load_field
    from arena.pool import resolve_bots
    from arena.tournament import Tournament, play_tournament
    from felted.views import leaderboard

    pool = resolve_bots(bots, runs.tell_passed_over)
    conditions = matches.make_conditions(
        ([bot.name for bot in pool], bots, field, games, series),
        seed=seed,
        seats=seats,
        rules=Rules(rounds, stack, small_blind, ante, options.read_levels(level)),
        engine=engine,
        think=think,
        bank=bank,
        scoring=options.read_scoring(payouts, bounty),
        untold=untold,
        model=matches.checked_model(model, pool),
    )
    tournament = Tournament(pool, load_field(field), **vars(conditions))
    schedule, read = tournament.schedule(games, series), matches.files_read(pool, field, model)
    check_folder(out)
    check_output(html, prints, *read)
    with ExitStack() as scratch:
        if html and not out:
            out = Path(scratch.enter_context(tempfile.TemporaryDirectory(prefix="felted-games-")))
        with (
            matches.open_transcript(prints, read) as transcript,
            matches.open_workers(jobs, cluster, schedule.tables) as workers,
            progress("Games", schedule.games) as advance,
        ):
            run = play_tournament(
                tournament,
                games,
                series_games=series,
                workers=workers,
                out=out,
                progress=advance,
                transcript=transcript,
            )
        runs.stop_if_nothing_finished(run.games)
        if json:
            victims = {name: dict(each.most_common()) for name, each in run.victims().items()}
            print_json(
                {**leaderboard.run_json(run), "tables": len(run.results), "victims": victims}
            )
        else:
            _print_heading(run, len(pool), field)
            leaderboard.print_leaderboard(run)
            leaderboard.print_who_knocked_out_whom(run)
        runs.warn_of_mishaps(run)
        runs.tell_of_prints(transcript)
        if html:
            _write_report(html, run)
    if run.interrupted:
        warn(f"interrupted after {run.games:,} of {schedule.games:,} games")
        raise typer.Exit(INTERRUPTED)


def _print_heading(run: "Results", entered: int, field: str) -> None:
    seats, tables = run.conditions.seats, len(run.results)
    who = f"{entered:,} bot{'s' * (entered != 1)}"
    if entered < seats:
        who += f" and {seats - entered} from the field {field}"
    results.print(
        f"{who} played {runs.count_games(run.games)} in {tables:,} series at tables of {seats}, "
        f"with --seed {run.conditions.seed}"
    )


def _write_report(html: Path, run: "Results") -> None:
    """That of `felted analyse`, on this run's games alone."""
    from felted.reading import reading_all, with_progress
    from felted.views.leaderboard import scoreboard
    from replays.analysis import Analysis
    from replays.pages.report import write_report
    from replays.store.store import open_store

    with open_store() as store, reading_all(run.replays) as reading:
        store.add(with_progress(reading))
        scores = None if run.conditions.scoring.is_chips else scoreboard(run)
        write_report(html, Analysis.of(store), store, scoreboard=scores)
    messages.print(f"Wrote {html}.", soft_wrap=True)
