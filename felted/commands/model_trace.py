"""`felted model trace`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.reading import Paths, warn_of_skips
from felted.terminal import JsonFlag, print_json, printable, results
from holdem.errors import UsageError
from holdem.hand import NO_LIMIT_HOLDEM
from learning import OWN_NAME
from strategy.config import Config, Think

if TYPE_CHECKING:
    from replays.game import Game


def command(
    paths: Paths,
    hand: Annotated[str, typer.Option(help="The round number.")],
    player: Annotated[
        str | None,
        typer.Option(
            "--player",
            "--me",
            metavar="NAME",
            help=f"Whose decisions. By default {OWN_NAME}'s, or the bot's whose reasons were kept.",
        ),
    ] = None,
    game: Annotated[str | None, typer.Option(help="The game's id, or else the first.")] = None,
    config: Annotated[
        Path | None, typer.Option(help="Think afresh, with this configuration.")
    ] = None,
    model: Annotated[Path | None, typer.Option(help="Think afresh, with this model.")] = None,
    think: Annotated[Think, typer.Option(help="How hard it thinks afresh.")] = Think.FULL,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the new rollouts.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Show what the bot weighed in one hand of a replay: ranges, equity, values and choice.

    Where the replay keeps no record of that, the bot takes the seat and thinks afresh.

    Example: felted model trace games.zip --player fcll --hand 12
    """
    from felted.views.reasons import print_decision, print_reasons
    from strategy.opponents.model_file import load_model
    from strategy.search.planner import Planner
    from strategy.search.trace import retrace

    settings = Config.load(config) if config else Config()
    planner = Planner(settings, think, seed, load_model(model or settings.model))
    found, index, seat = _find(paths, game, hand, player)
    played, recorded = found.hands[index], dict(found.settings[index].reasons)
    name = played.seats[seat].name
    steps = [
        step
        for step, action in enumerate(played.actions)
        if action.seat == seat and not action.kind.is_forced
    ]
    wanted = steps if config or model else [step for step in steps if step not in recorded]
    new = dict(retrace(planner, found.hands[:index], played, seat)) if wanted else {}
    new = {step: new[step] for step in wanted}

    if as_json:
        kinds = {"recorded": recorded, "new": new}
        decisions = [
            {"step": step}
            | {kind: asdict(each[step]) if step in each else None for kind, each in kinds.items()}
            for step in steps
        ]
        print_json({"game": found.id, "hand": hand, "player": name, "decisions": decisions})
        return
    results.print(printable(f"Game {found.id}, round {hand}, from the seat of {name}"))
    if not steps:
        results.print("That seat had no decision to make.")
    elif not recorded.keys() & steps:
        results.print("The replay has no record of what was weighed, so this thinking is new.")
    for step in steps:
        print_decision(played, step)
        if step in recorded:
            print_reasons(played, step, recorded[step], is_recorded=True)
        if step in new:
            print_reasons(played, step, new[step], is_recorded=False)


def _find(
    paths: list[Path], game: str | None, hand: str, player: str | None
) -> tuple["Game", int, int]:
    """The first game that fits, the hand's place in it, and the player's seat."""
    from replays.game import CONTEST
    from replays.read import read_games

    reading = read_games(paths)
    for found in reading:
        if found.room != CONTEST or game not in (None, found.id):
            continue
        name = player or _own_name(found)
        for index, each in enumerate(found.hands):
            seats = [seat.name if seat.stack and seat.hole else None for seat in each.seats]
            if each.id == hand and each.variant == NO_LIMIT_HOLDEM and name in seats:
                warn_of_skips(reading)
                return found, index, seats.index(name)
    warn_of_skips(reading)
    reading.require_readable()
    where = f"of the game {game!r}" if game else "here"
    raise UsageError(
        f"no contest replay {where} shows the cards of {player or OWN_NAME!r} in round {hand}"
        f"{'' if player else '; name your entrant with --me'}"
    )


def _own_name(game: "Game") -> str:
    reasoners = {
        hand.seats[hand.actions[step].seat].name
        for hand, setting, _ in game.played()
        for step, _ in setting.reasons
    }
    return reasoners.pop() if len(reasoners) == 1 else OWN_NAME
