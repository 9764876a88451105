"""felted play"""

from pathlib import Path
from typing import Annotated

import typer

from felted.outputs import check_not_read
from strategy.config import Config, Think


def command(
    ledger: Annotated[
        Path | None, typer.Option(readable=False, help="Append each elimination to this file.")
    ] = None,
    config: Annotated[Path | None, typer.Option(help="A configuration file.")] = None,
    think: Annotated[Think, typer.Option(help="The work put into a decision.")] = Think.FULL,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Play repeatably, ignoring the clock.")
    ] = None,
) -> None:
    """Play by the tester's protocol: events on stdin, answers on stdout.

    Example: felted play --ledger knockouts.jsonl < game.events
    """
    from bot.player import FeltedPlayer, load_strategy
    from bot.prints import reserve_stdout
    from bot.protocol import GuardedSession

    settings = Config.load(config) if config else Config()
    if ledger:  # one that cannot be written does not stop play
        check_not_read(ledger, config, settings.model)
    strategy = load_strategy(settings, think, seed)
    answers = reserve_stdout()
    GuardedSession(FeltedPlayer(strategy, seed=seed, ledger=ledger)).serve(answers)
