"""How the arena's commands set up a run from their options."""

import hashlib
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from felted.match_options import CONTEST, USUAL_FIELD, EngineName
from felted.outputs import check_output
from felted.terminal import messages, progress, warn
from felted.views.runs import count_games, tell_passed_over
from holdem.errors import FeltedError, UsageError
from holdem.rules import Rules
from holdem.scoring import CHIPS, Scoring
from learning import OWN_NAME
from strategy.config import Think

if TYPE_CHECKING:
    from arena.bots import NamedBot
    from arena.outside.transcript import Transcript
    from arena.series import Conditions, Match
    from arena.workers import Workers

MOST_BANK_SECONDS = 10**6


def make_conditions(
    players: object,
    *,
    seed: int | None,
    think: Think,
    seats: int = 9,
    rules: Rules = CONTEST,
    engine: EngineName = EngineName.FAST,
    bank: float = 30.0,
    anonymous: bool = False,
    scoring: Scoring = CHIPS,
    untold: bool = False,
    model: str = "",
) -> "Conditions":
    """`players` is whatever else tells this run from another, as its options gave it."""
    from arena.outside.process import Clock
    from arena.series import Conditions, Engine

    if not 0 <= bank <= MOST_BANK_SECONDS:
        raise UsageError(f"a bank is 0 to {MOST_BANK_SECONDS:,} seconds, not {bank}")
    conditions = Conditions(
        seed=secrets.randbelow(10**9) if seed is None else seed,
        seats=seats,
        rules=rules,
        engine=Engine(engine),
        think=think,
        clock=Clock(bank=bank),
        anonymous=anonymous,
        scoring=scoring,
        tells_scoring=not untold,
        model=model,
    )
    # Different runs get different game ids, so that their replays can share a folder.
    label = hashlib.sha256(ascii((players, conditions)).encode()).hexdigest()[:10]
    return replace(conditions, label=label)


def heroes_and_opponents(
    heroes: Sequence[str], opponents: Sequence[str] | None
) -> tuple[list["NamedBot"], tuple["NamedBot", ...]]:
    """No two have one name. An opponent may be a folder of bots."""
    from arena.pool import is_folder, resolve_bots

    for folder in filter(is_folder, heroes):
        raise UsageError(f"{folder} is a folder; name one bot, or give it to felted tournament")
    bots = resolve_bots([*heroes, *(opponents or ())], tell_passed_over)
    return bots[: len(heroes)], tuple(bots[len(heroes) :])


def checked_model(model: Path | None, bots: Sequence["NamedBot"]) -> str:
    """The path of `--model` as workers need it, once it has been read and has found a user."""
    from strategy.opponents.model_file import load_model

    if model is None:
        return ""
    load_model(model)
    if not any(map(_takes_a_model, bots)):
        raise UsageError("--model is for felted and for classes built on FeltedPlayer")
    _warn_of_own_models(bots, "--model")
    return str(model.resolve())


def _takes_a_model(bot: "NamedBot") -> bool:
    from arena.bots import ClassBot, ConfigBot
    from arena.submission.imports import follow_imports

    if isinstance(bot, ClassBot):
        with suppress(FeltedError):  # a file that will not compile is failed when it plays
            return follow_imports(bot.source.path).builds_on_felted
    return isinstance(bot, ConfigBot)


def _warn_of_own_models(bots: Sequence["NamedBot"], option: str) -> None:
    from arena.bots import ConfigBot

    for bot in bots:
        if isinstance(bot, ConfigBot) and bot.config.model:
            warn(f"{option} takes the place of {bot.name}'s own model, {bot.config.model}")


@contextmanager
def against_rivals(
    match: "Match", heroes: Sequence["NamedBot"], rivals: list[Path] | None, me: str
) -> Iterator["Match"]:
    """The match with the field and the model that `--rivals` asks for, if it was given."""
    if not rivals:
        if me != OWN_NAME:
            raise UsageError("--me says who you are in the games of --rivals, so give those too")
        yield match
        return
    from arena.rehearsal import Halves, rehearse
    from felted.commands.model_options import games_with

    if match.model or match.field.name != USUAL_FIELD:
        raise UsageError("--rivals makes both the field and the model, so give neither with it")
    games, _ = games_with(me, rivals)
    if not any(each.name == me for game in games for each in game.entrants):
        warn("every entrant in these games is taken for a rival; if one is you, give --me NAME")
    _warn_of_own_models(heroes, "--rivals")
    halves = Halves.of(games)
    with tempfile.TemporaryDirectory(prefix="felted-rivals-") as scratch:
        model, name = Path(scratch, "rivals.npz"), f"the clones of {', '.join(map(str, rivals))}"
        with progress("Learning the rivals", None):
            field = rehearse(halves, me, name, model)
        messages.print(
            f"Cloned {len(field.players):,} rivals from {count_games(len(halves.for_clones))}, and "
            f"fitted the bot's model of them on the other {len(halves.for_model):,}."
        )
        label = hashlib.sha256(ascii((match.label, name, me)).encode()).hexdigest()[:10]
        yield replace(match, field=field, model=str(model), label=label)


def files_read(bots: Sequence["NamedBot"], *others: Path | str | None) -> list[Path | str | None]:
    """No output may take the place of one of these."""
    from arena.bots import ClassBot
    from arena.submission.imports import source_files

    read = list(others)
    for bot in bots:
        read += source_files(bot.source.path) if isinstance(bot, ClassBot) else bot.files
    return read


def open_workers(
    jobs: int | None, cluster: str | None, series: int
) -> AbstractContextManager["Workers"]:
    from arena.workers import cluster_workers, local_workers, usable_cores

    if cluster is not None:
        return cluster_workers(cluster)
    return local_workers(min(jobs or usable_cores(), series))


def open_transcript(path: Path | None, read: Sequence[Path | str | None]) -> "Transcript":
    from arena.outside.transcript import Transcript

    check_output(path, *read)
    return Transcript(path)
