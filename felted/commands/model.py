"""`felted model`: fit, score and trace the bot's model of its opponents, or clone them."""

from pathlib import Path
from typing import Annotated

import typer

from felted.commands import model_clone, model_fit, model_trace
from felted.commands.model_options import Me, games_with
from felted.reading import Paths
from felted.terminal import JsonFlag, print_json, progress, results, table, warn
from learning import OWN_NAME

command = typer.Typer(
    no_args_is_help=True,
    help="""Learn how rivals play, from their replays.

    Example: felted model fit games.zip --out rivals.npz
    """,
)
command.command("fit")(model_fit.command)


@command.command()
def score(
    paths: Paths,
    model: Annotated[Path | None, typer.Option(help="A fitted model, or the shipped one.")] = None,
    me: Me = OWN_NAME,
    learning: Annotated[
        bool, typer.Option("--learning", help="Also score strangers learned during each series.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """How well a model predicts fold, call or raise. Give it games that it was not fitted on.

    Example: felted model score today.zip --model rivals.npz
    """
    from learning import scoring
    from learning.decisions import open_hands
    from learning.fitting import already_learned
    from strategy.config import Config
    from strategy.opponents.model_file import load_model

    fitted = load_model(model)
    games, skipped = games_with(me, paths)
    if learned := already_learned(fitted, games):
        warn(f"the model has learned from {learned:,} of these games, which flatters its score")
    with progress("Scoring", None):
        by_name = scoring.score_by_name(fitted, games, me=me)
        others = {"strangers": scoring.score_as_strangers(fitted, games, me=me)}
        if learning:
            others["learning"] = scoring.score_while_learning(fitted, games, Config(), me=me)
    hands = open_hands(hand for game in games for hand in game.hands)
    names = dict.fromkeys(seat.name for hand in hands for seat in hand.seats if seat.name != me)
    known = [name for name in names if name in fitted.profiles]
    if as_json:
        scores = {name: each._asdict() for name, each in others.items()}
        print_json({**by_name._asdict(), **scores, "profiled": known, "skipped": skipped})
        return
    labels = {
        "strangers": "as strangers, at first sight",
        "learning": "as strangers, learned in play",
    }
    rows = {f"by name ({len(known)} of {len(names)} have a profile)": by_name}
    rows |= {labels[name]: each for name, each in others.items()}
    listing = table("Players taken", ">Decisions", ">Accuracy", ">Log-loss")
    for label, each in rows.items():
        listing.add_row(
            label, f"{each.decisions:,}", f"{each.accuracy:.1%}", f"{each.log_loss:.3f}"
        )
    results.print(listing)


command.command("clone")(model_clone.command)
command.command("trace")(model_trace.command)
