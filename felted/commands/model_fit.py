"""`felted model fit`."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted.commands.model_options import Me, games_with
from felted.outputs import check_output
from felted.reading import Paths
from felted.terminal import JsonFlag, print_json, printable, progress, results, table, warn
from holdem.errors import FeltedError, UsageError
from holdem.system.atomic import is_stream
from learning import OWN_NAME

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


def command(
    paths: Paths,
    out: Annotated[Path, typer.Option(help="The model file to write, or to add to.")],
    model: Annotated[
        Path | None, typer.Option(help="A model to start from, in place of the shipped one.")
    ] = None,
    me: Me = OWN_NAME,
    forget: Annotated[
        bool,
        typer.Option("--forget", help="Drop what --out holds, and fit these players afresh."),
    ] = False,
    effort: Annotated[
        float, typer.Option(min=0.001, max=100, help="Scales the work. 1 takes a few minutes.")
    ] = 1,
    honing: Annotated[
        bool,
        typer.Option(
            "--hone/--no-hone",
            help="Have the bot practise against the profiles, which takes most of the time.",
        ),
    ] = True,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another fit.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Add what some replays show of each player to a model. Recent play weighs more.

    Example: felted model fit games.zip --me MyBot --out rivals.npz
    """
    from learning.fitting import MOST_PROFILES, fit_profiles
    from learning.honing import hone, honing_rounds
    from learning.scoring import score_by_name
    from strategy.opponents.model_file import load_model, write_model

    check_output(out, *paths)
    given = load_model(model)
    games, skipped = games_with(me, paths)
    with _one_fit_at_a_time(out):
        start = given if forget else _with_what_is_stored(given, model, out)
        with progress("Fitting", len(games)) as advance:
            profiles = fit_profiles(start, games, effort, seed, advance, me=me, forget=forget)
        fitted = start.with_profiles(profiles) if profiles else start
        score = score_by_name(fitted, games, me=me)
        if honing and fitted.profiles and not fitted.honed:
            with progress("Honing", honing_rounds(effort)) as advance:
                fitted = hone(fitted, effort, seed, advance)
        write_model(out, fitted)
    if len(fitted.profiles) >= MOST_PROFILES:
        warn(f"{out} has the most profiles that a model holds, so no more players will be added")
    kept = [name for name in fitted.profiles if name not in profiles]
    if as_json:
        names = {"profiles": list(profiles), "kept": kept, "honed": bool(fitted.honed)}
        print_json({"model": str(out), **score._asdict(), **names, "skipped": skipped})
        return
    if profiles:
        results.print(_habits(fitted, profiles))
    elif any(each.name in kept for game in games for each in game.entrants):
        results.print("The model has learned from these games already.")
    else:
        results.print("Nobody was seen enough for a profile.")
    if kept:
        results.print(f"Earlier profiles kept as they were: {len(kept):,}.")
    if fitted.honed:
        results.print("The bot's play is honed for the profiled players.")
    results.print(
        f"Of these games' {score.decisions:,} decisions it predicts {score.accuracy:.1%} "
        f"(log-loss {score.log_loss:.3f}).\nPack it with: felted pack --model {out}",
        soft_wrap=True,
    )


def _one_fit_at_a_time(out: Path) -> AbstractContextManager[object]:
    """Two fits that both began from the same file would lose one's games."""
    from filelock import FileLock

    if is_stream(out):
        return nullcontext()
    target = out.resolve()
    return FileLock(target.with_name(f".{target.name}.lock"))


def _with_what_is_stored(given: "Model", model: Path | None, out: Path) -> "Model":
    from learning.fitting import pooled, share_weights
    from strategy.opponents.model_file import load_model

    if not (out.is_file() and out.stat().st_size):
        return given
    try:
        stored = load_model(out)
    except FeltedError as error:
        raise FeltedError(f"{error}. It is left as it is; --forget would replace it") from error
    if model is None:
        return stored
    if not share_weights(given, stored):
        raise UsageError(
            f"{out} and {model} were fitted on different networks, so they cannot be joined. "
            f"Leave out --model, or replace {out} with --forget"
        )
    profiles = pooled(given.profiles, stored.profiles)
    is_news = any(each is not stored.profiles.get(name) for name, each in profiles.items())
    return stored.with_profiles(profiles) if is_news else stored


def _habits(model: "Model", names: Iterable[str]) -> "Table":
    """What the bot expects of each profile in a few set spots."""
    from strategy.opponents.read import Read
    from strategy.opponents.traits import TRAITS

    listing = table("Profile", ">Hands in all", *(f">{heading}" for heading in HABITS))
    for name in names:
        read = Read(model, model.profiles[name])
        rates = (f"{read.traits[TRAITS.index(trait)]:.0%}" for trait in HABITS.values())
        listing.add_row(printable(name), f"{read.tally.hands:,}", *rates)
    return listing
