"""`felted model clone`."""

from pathlib import Path
from typing import Annotated

import typer

from felted.commands.model_options import Me, games_with
from felted.outputs import check_output
from felted.reading import Paths
from felted.terminal import JsonFlag, print_json, printable, progress, results, table, warn
from learning import OWN_NAME

NAMES_LISTED = 10


def command(
    paths: Paths,
    out: Annotated[Path, typer.Option(help="The field file to write.")],
    player: Annotated[
        list[str] | None, typer.Option(help="Clone only this player. May be repeated.")
    ] = None,
    me: Me = OWN_NAME,
    min_decisions: Annotated[
        int, typer.Option(min=1, help="Leave out players who were seen to decide less often.")
    ] = 100,
    as_json: JsonFlag = False,
) -> None:
    """Clone the players of some replays, as a field to practise against.

    Example: felted model clone games.zip --me MyBot --out rivals.field
    """
    from learning.clones.field_file import write_clones
    from learning.clones.fit import Cloner

    check_output(out, *paths)
    games, skipped = games_with(me, paths)
    with progress("Describing decisions", None):
        hands = (hand for game in games for hand in game.hands)
        cloner = Cloner(hands, min_decisions, me=None if me in (player or ()) else me)
    names = cloner.choose(player or ())
    if cloner.left_out and not player:
        others = len(cloner.left_out) - NAMES_LISTED
        listed = ", ".join(cloner.left_out[:NAMES_LISTED]) + f" and {others:,} more" * (others > 0)
        warn(f"too few decisions with known cards to clone {listed}")
    clones = []
    with progress("Fitting clones", len(names)) as advance:
        for name in names:
            clones.append(cloner.clone(name))
            advance(1)
    write_clones(out, clones)

    if as_json:
        players = [{"name": clone.name, "decisions": clone.decisions} for clone in clones]
        print_json(
            {"field": str(out), "players": players, "left_out": cloner.left_out, "skipped": skipped}
        )
        return
    listing = table("Clone", ">Decisions")
    for clone in clones:
        listing.add_row(printable(clone.name), f"{clone.decisions:,}")
    results.print(listing)
    results.print(f"Play against them with: felted simulate --field {out}", soft_wrap=True)
