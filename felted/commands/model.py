"""`felted model`: fit, score and trace the bot's model of its opponents, or clone them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.commands import model_clone, model_trace
from felted.outputs import check_output
from felted.reading import Paths, reading_all
from felted.terminal import JsonFlag, print_json, printable, progress, results, table

if TYPE_CHECKING:
    from rich.table import Table

    from strategy.opponents.model import Model

HABITS = {
    "Folds first in": "folds_unraised",
    "Opens": "opens",
    "Folds to a shove": "folds_to_shove",
    "Bets the flop": "bets",
    "Folds to half the pot": "folds_to_half",
    "Folds to an overbet": "folds_to_overbet",
}

command = typer.Typer(
    no_args_is_help=True,
    help="""Learn how rivals play, from their replays.

    Example: felted model fit games.zip --out rivals.npz
    """,
)


@command.command()
def fit(
    paths: Paths,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    model: Annotated[
        Path | None, typer.Option(help="The model to add to, in place of the shipped one.")
    ] = None,
    effort: Annotated[
        float, typer.Option(min=0.001, max=100, help="Scales the work. 1 takes under a minute.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another fit.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Add a profile of each player in the replays to the bot's model. Earlier profiles stay.

    Example: felted model fit games.zip --out rivals.npz
    """
    from learning.fitting import fit_profiles
    from learning.scoring import score_by_name
    from strategy.opponents.model_file import load_model, write_model

    check_output(out, *paths)
    start = load_model(model)
    with reading_all(paths) as reading, progress("Reading games", None):
        games = list(reading)
    with progress("Fitting", len(games)) as advance:
        profiles = fit_profiles(start, games, effort, seed, advance)
        write_model(out, fitted := start.with_profiles(profiles))
        score = score_by_name(fitted, games)
    if as_json:
        skipped = [skip.as_json() for skip in reading.skipped]
        print_json(
            {"model": str(out), **score._asdict(), "profiles": list(profiles), "skipped": skipped}
        )
        return
    results.print(
        _habits(fitted, profiles) if profiles else "Nobody was seen enough for a profile."
    )
    results.print(
        f"Fitted on {score.decisions:,} decisions, of which it predicts {score.accuracy:.1%} "
        f"(log-loss {score.log_loss:.3f}).\nPack it with: felted pack --model {out}",
        soft_wrap=True,
    )


def _habits(model: "Model", names: Iterable[str]) -> "Table":
    """What the bot expects of each profile in a few set spots."""
    from strategy.opponents.read import Read
    from strategy.opponents.traits import TRAITS

    listing = table("Profile", ">Hands", *(f">{heading}" for heading in HABITS))
    for name in names:
        read = Read(model, model.profiles[name])
        rates = (f"{read.traits[TRAITS.index(trait)]:.0%}" for trait in HABITS.values())
        listing.add_row(printable(name), f"{read.tally.hands:,}", *rates)
    return listing


@command.command()
def score(
    paths: Paths,
    model: Annotated[Path | None, typer.Option(help="A fitted model, or the shipped one.")] = None,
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
    from strategy.config import Config
    from strategy.opponents.model_file import load_model

    fitted = load_model(model)
    with reading_all(paths) as reading, progress("Reading games", None):
        games = list(reading)
    with progress("Scoring", None):
        by_name = scoring.score_by_name(fitted, games)
        others = {"strangers": scoring.score_as_strangers(fitted, games)}
        if learning:
            others["learning"] = scoring.score_while_learning(fitted, games, Config())
    hands = open_hands(hand for game in games for hand in game.hands)
    names = dict.fromkeys(seat.name for hand in hands for seat in hand.seats)
    known = [name for name in names if name in fitted.profiles]
    if as_json:
        scores = {name: each._asdict() for name, each in others.items()}
        skipped = [skip.as_json() for skip in reading.skipped]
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
