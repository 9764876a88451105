"""`felted table`: a seat among the bots, in a browser."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from felted import match_options as options
from felted import matches
from felted.match_options import CONTEST
from felted.outputs import check_folder
from felted.serving import OpenFlag, PortOption, data_folder, serve
from felted.terminal import messages, printable, warn
from felted.views import runs
from holdem.rules import Rules
from strategy.config import Think


def command(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT", show_default="felted", help=options.BOT_HELP),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat, and only watch.")] = False,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Yours.")] = "Hero",
    field: Annotated[
        str | None,
        typer.Option(metavar="NAME", show_default="final", help="Fills the seats that are left."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            show_default="~/.local/share/felted/games",
            help="Where the replay of each game is saved.",
        ),
    ] = None,
    payouts: options.PayoutsOption = None,
    bounty: options.BountyOption = None,
    model: options.ModelOption = None,
    prints: options.PrintsOption = None,
    think: options.ThinkOption = Think.FULL,
    seed: Annotated[int | None, typer.Option(min=0, help="Deal the same cards again.")] = None,
    port: PortOption = None,
    open_page: OpenFlag = False,
    seats: Annotated[
        int | None,
        typer.Option(
            show_default="just you and the bots, or 9 with a field",
            help="Players, from 2 to 9.",
            rich_help_panel="The table",
        ),
    ] = None,
    rounds: options.RoundsOption = CONTEST.rounds,
    stack: options.StackOption = CONTEST.stack,
    small_blind: options.SmallBlindOption = CONTEST.small_blind,
    ante: options.AnteOption = CONTEST.ante,
    level: options.LevelsOption = None,
    bank: options.BankOption = 30.0,
) -> None:
    """Play a whole game against bots in the browser, or watch them. Serves on 127.0.0.1.

    Example: felted table felted my_bot.py --open
    """
    from arena.bots import DEFAULT_BOT
    from arena.fields import load_field
    from arena.pool import resolve_bots
    from arena.table.fast import MOST_PLAYERS
    from coach.serving import listen
    from coach.table.lineup import Lineup
    from coach.table.live import LiveTable
    from coach.table.server import make_app

    named = resolve_bots(bots or [DEFAULT_BOT], runs.tell_passed_over)
    if seats is None:
        players = len(named) if watch else len(named) + 1
        seats = MOST_PLAYERS if field or not bots else min(max(players, 2), MOST_PLAYERS)
    conditions = matches.make_conditions(
        bots,
        seed=seed,
        think=think,
        seats=seats,
        rules=Rules(rounds, stack, small_blind, ante, options.read_levels(level)),
        bank=bank,
        scoring=options.read_scoring(payouts, bounty),
        model=matches.checked_model(model, named),
    )
    lineup = Lineup(None if watch else name, tuple(named), load_field(field or "final"), conditions)
    folder = (out or data_folder() / "games").absolute()
    check_folder(folder)
    with matches.open_transcript(prints, matches.files_read(named, field, model)) as transcript:
        with listen(port) as listener, closing(LiveTable(lineup, folder)) as table:
            serve("table", make_app(table), listener, table.closed, open_page)
        for bot, process in table.processes.items():
            if process.failure:
                warn(f"{bot} was failed: {process.failure}")
            if written := process.prints + process.log:
                transcript.add(0, {bot: written})
    runs.tell_of_prints(transcript)
    for replay in table.saved:
        messages.print(printable(f"Wrote {replay}"), soft_wrap=True)
