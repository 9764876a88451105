"""`felted model trace`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.reading import Paths, warn_of_skips
from felted.terminal import printable, results, table
from holdem.cards import format_cards
from holdem.errors import UsageError
from holdem.hand import NO_LIMIT_HOLDEM, Kind, Street
from holdem.rules import Move
from strategy.config import Config, Think

if TYPE_CHECKING:
    from strategy.search.trace import Trace


def command(
    paths: Paths,
    hand: Annotated[str, typer.Option(help="The round number.")],
    player: Annotated[str, typer.Option(help="Whose seat the bot takes.")] = "felted",
    game: Annotated[str | None, typer.Option(help="The game's id, or else the first.")] = None,
    config: Annotated[Path | None, typer.Option(help="A configuration file.")] = None,
    think: Annotated[Think, typer.Option(help="How hard the bot thinks.")] = Think.FULL,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the rollouts.")] = 0,
) -> None:
    """Show how the bot would decide one hand of a replay: ranges, equity, values and choice.

    Example: felted model trace games.zip --player fcll --hand 12
    """
    from replays.game import CONTEST
    from replays.read import read_games
    from strategy.search.planner import Planner
    from strategy.search.trace import retrace

    planner = Planner(Config.load(config) if config else Config(), think, seed)
    reading = read_games(paths)
    for played in reading:
        if played.room != CONTEST or game not in (None, played.id):
            continue
        for index, each in enumerate(played.hands):
            seats = [seat.name if seat.stack and seat.hole else None for seat in each.seats]
            if each.id == hand and each.variant == NO_LIMIT_HOLDEM and player in seats:
                results.print(
                    printable(f"Game {played.id}, round {hand}, from the seat of {player}")
                )
                for traced in retrace(planner, played.hands[:index], each, seats.index(player)):
                    _show(*traced)
                return
    warn_of_skips(reading)
    reading.require_readable()
    raise UsageError(f"no contest replay here shows the cards of {player!r} in round {hand}")


def _show(trace: "Trace", made: Move) -> None:
    hand, betting = trace.turn.hand, trace.betting

    def words(move: Move) -> str:
        if move.kind is Kind.RAISE:
            return f"{'raise to' if betting.top else 'bet'} {move.amount:,}"
        return "fold" if move.kind is Kind.FOLD else "call" if betting.to_call else "check"

    cards = format_cards(hand.seats[trace.turn.seat].hole)
    board = f" on {format_cards(hand.board)}" if hand.board else ""
    results.print(
        f"\n{Street(betting.street).name.capitalize()}: {cards}{board}, pot {betting.pot:,}, "
        f"{betting.to_call:,} to call, equity {trace.equity:.0%}",
        style="bold",
    )
    ranges = table("Opponent", ">Width", "Likeliest hands")
    for each in trace.opponents:
        ranges.add_row(printable(each.name), f"{each.width:.0%}", " ".join(each.likeliest))
    values = table("Move", ">Value in chips", ">Rollouts", ">All fold")
    for move, value, deals, fold_rate, _ in trace.values:
        folds = f"{fold_rate:.0%}" if deals and move.kind is Kind.RAISE else ""
        values.add_row(words(move), f"{value:+z,.0f}", f"{deals:,}", folds)
    results.print(ranges, values)
    results.print(f"The bot would {words(trace.choice)}. Played: {words(made)}.")
