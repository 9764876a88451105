"""`felted model`: fit, score and trace the bot's model of its opponents, or clone them."""

from pathlib import Path
from typing import Annotated

import typer

from felted.commands import model_clone, model_trace
from felted.outputs import check_output
from felted.reading import Paths, reading_all
from felted.terminal import JsonFlag, print_json, printable, progress, results, table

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
    effort: Annotated[
        float, typer.Option(min=0.001, max=100, help="Scales the work. 1 takes a minute or two.")
    ] = 1,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another fit.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Fit the action model: a profile of each player in the replays, and types for strangers.

    Example: felted model fit games.zip --out rivals.npz
    """
    from arena.training.model import train_model
    from learning.decisions import Decisions, open_hands
    from learning.scoring import score_by_name
    from learning.scouting import describe

    check_output(out, *paths)
    with reading_all(paths) as reading, progress("Reading games", None):
        hands = list(open_hands(reading.hands()))
    model = train_model(hands, effort, seed, progress)
    model.save(out)

    score = score_by_name(model, Decisions.of(hands))
    reads = {
        name: describe(row) for name, row in zip(model.names, model.traits, strict=True) if name
    }
    if as_json:
        skipped = [skip.as_json() for skip in reading.skipped]
        print_json(
            {"model": str(out), **score._asdict(), "profiles": list(reads), "skipped": skipped}
        )
        return
    listing = table("Profile", "Type", "Against them")
    for name, read in reads.items():
        listing.add_row(printable(name), *read)
    results.print(listing if reads else "Nobody was seen often enough for a profile.")
    results.print(
        f"Fitted on {score.decisions:,} decisions, of which it predicts {score.accuracy:.1%} "
        f"(log-loss {score.log_loss:.3f}).\nPack it with: felted pack --model {out}",
        soft_wrap=True,
    )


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
    from learning.decisions import Decisions, open_hands
    from strategy.config import Config
    from strategy.opponents.model import load_model

    fitted = load_model(model)
    with reading_all(paths) as reading, progress("Reading games", None):
        games = list(reading)
    with progress("Scoring", None):
        decisions = Decisions.of(open_hands(hand for game in games for hand in game.hands))
        by_name = scoring.score_by_name(fitted, decisions)
        others = {"strangers": scoring.score_as_strangers(fitted, decisions)}
        if learning:
            others["learning"] = scoring.score_while_learning(fitted, games, Config())
    known = [name for name in decisions.names if fitted.profile_of(name)]
    if as_json:
        scores = {name: each._asdict() for name, each in others.items()}
        skipped = [skip.as_json() for skip in reading.skipped]
        print_json({**by_name._asdict(), **scores, "profiled": known, "skipped": skipped})
        return
    labels = {
        "strangers": "as strangers, at first sight",
        "learning": "as strangers, learned in play",
    }
    rows = {f"by name ({len(known)} of {len(decisions.names)} have a profile)": by_name}
    rows |= {labels[name]: each for name, each in others.items()}
    listing = table("Players taken", ">Decisions", ">Accuracy", ">Log-loss")
    for label, each in rows.items():
        listing.add_row(
            label, f"{each.decisions:,}", f"{each.accuracy:.1%}", f"{each.log_loss:.3f}"
        )
    results.print(listing)


command.command("clone")(model_clone.command)
command.command("trace")(model_trace.command)
