"""What the `felted model` commands share: `--me`, and the games that it must be found in."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.reading import reading_all, unknown_player
from felted.terminal import progress
from holdem.errors import UsageError
from learning import OWN_NAME

if TYPE_CHECKING:
    from replays.game import Game

Me = Annotated[
    str, typer.Option("--me", metavar="NAME", help="Which entrant is you, and so is no rival.")
]


def games_with(me: str, paths: list[Path]) -> tuple[list["Game"], list[dict[str, object]]]:
    """The games, and what was skipped as JSON. A misspelt `me` would become their own rival."""
    with reading_all(paths) as reading, progress("Reading games", None):
        games = list(reading)
    names = {each.name for game in games for each in game.entrants}
    if me != OWN_NAME and me not in names:
        raise UsageError(f"--me: in these games {unknown_player(me, names)}")
    return games, [skip.as_json() for skip in reading.skipped]
