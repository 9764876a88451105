"""felted pack"""

from pathlib import Path
from typing import Annotated

import typer

from felted.match_options import BountyOption, PayoutsOption, read_scoring
from felted.outputs import check_output
from felted.terminal import JsonFlag, messages, print_json, results, warn
from holdem.scoring import CHIPS
from strategy.config import Config, Think


def command(
    bot: Annotated[
        str,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="A built-in name, a configuration, file.py or file.py:Class.",
        ),
    ] = "felted",
    model: Annotated[
        Path | None, typer.Option(help="A file from `felted model fit`, to play with.")
    ] = None,
    payouts: PayoutsOption = None,
    bounty: BountyOption = None,
    think: Annotated[Think, typer.Option(help="The work put into a decision.")] = Think.FULL,
    out: Annotated[Path, typer.Option(help="The zip to write.")] = Path("dist/submission.zip"),
    include: Annotated[
        list[Path] | None, typer.Option(help="A file or folder that your class reads. Repeatable.")
    ] = None,
    requirements: Annotated[
        list[str] | None,
        typer.Option("--with", help="A PyPI package that your class imports. Repeatable."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a submission: the bot and its libraries, built for the tester.

    Example: felted pack --bot tuned.json --model field.npz
    """
    from arena.submission.imports import source_files
    from arena.submission.pack import pack, packable
    from bot.host import PlayerSource
    from bot.sample_players import LACKING

    chosen = packable(bot)
    scoring = None if payouts is None and bounty is None else read_scoring(payouts, bounty)
    if scoring and isinstance(chosen, Config) and chosen.scoring not in (CHIPS, scoring):
        warn(f"{bot} plays for {chosen.scoring}, but the zip will play for {scoring}")
    sources = source_files(chosen.path) if isinstance(chosen, PlayerSource) else []
    check_output(out, bot, getattr(chosen, "model", None), model, *sources, *include or ())
    with messages.status("Packing"):
        packed = pack(
            chosen,
            out,
            think=think,
            include=include or (),
            requirements=requirements or (),
            model=model,
            scoring=scoring,
        )
    if packed.missing:
        warn(f"the zip lacks {', '.join(packed.missing)}, which your bot imports; see --with")
    for name in packed.fork_only:
        warn(f"your bot imports {name}, which {LACKING}")
    size = packed.size / 1e6
    if as_json:
        print_json({"path": str(out), "image": packed.image, "size_mb": round(size, 1)})
    else:
        results.print(f"Wrote {out} ({size:.1f} MB) for {packed.image}.", soft_wrap=True)
