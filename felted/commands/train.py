"""`felted train`: the trainer, in a browser."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from felted.outputs import check_output
from felted.reading import warn_of_skips, with_progress
from felted.serving import OpenFlag, PortOption, data_folder, serve
from felted.tutor_options import Endpoint, LanguageModel, tutor_at
from holdem.errors import UsageError


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Games in which to find your own mistakes."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your name in those games.")
    ] = None,
    port: PortOption = None,
    open_page: OpenFlag = False,
    seed: Annotated[int | None, typer.Option(help="Deal the same spots again.")] = None,
    progress: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Where progress is saved. By default ~/.local/share/felted/progress.json.",
        ),
    ] = None,
    endpoint: Endpoint = None,
    llm: LanguageModel = None,
) -> None:
    """Practise in the browser: play a spot, get a verdict, and ask why. Serves on 127.0.0.1.

    Example: felted train histories.zip --player Hero --open
    """
    from coach.review import hands_of
    from coach.serving import listen
    from coach.trainer.progress import ProgressFile
    from coach.trainer.server import make_app
    from coach.trainer.session import TrainingSession
    from replays.read import read_games

    if bool(paths) != (player is not None):
        raise UsageError("to play your own mistakes, give both PATH and --player")
    tutor, hands, unread = tutor_at(endpoint, llm), [], 0
    if progress and paths:
        check_output(progress, *paths)
    file = ProgressFile(progress or data_folder() / "progress.json")
    if paths and player is not None:
        reading = read_games(paths, cash=True)
        hands = hands_of(player, with_progress(reading))
        unread = len(reading.skipped)
        warn_of_skips(reading)
        reading.require_readable()
        if all(each.obstacle for each in hands):
            raise UsageError(f"{player} has no hand there that can be graded")

    with (
        listen(port) as listener,
        closing(TrainingSession(hands, seed, file, unread=unread)) as session,
    ):
        serve("trainer", make_app(session, tutor), listener, session.closed, open_page)
