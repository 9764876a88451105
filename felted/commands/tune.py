"""`felted tune`"""

import time
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted import matches
from felted.commands.model_options import Me
from felted.outputs import check_output
from felted.terminal import JsonFlag, print_json, progress, results, table, warn
from felted.views import runs
from felted.views.comparison import comparison_json, print_comparison
from holdem.errors import INTERRUPTED
from learning import OWN_NAME
from strategy.config import Think

if TYPE_CHECKING:
    from arena.tuning.journal import Journal, Settings
    from arena.tuning.search import Tuning

TRIALS_LISTED = 8


def command(
    out: Annotated[Path, typer.Option(metavar="CONFIG", help="Write the best settings here.")],
    field: options.FieldOption = options.USUAL_FIELD,
    bot: Annotated[
        str,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="Start from felted, equity, a configuration, or the best of a .trials file.",
        ),
    ] = "felted",
    trials: Annotated[int, typer.Option(min=2, help="Candidates, the starting one included.")] = 24,
    games: Annotated[int, typer.Option(min=1, help="Games for each candidate.")] = 100,
    confirm_games: Annotated[
        int | None,
        typer.Option(min=1, show_default="5 × games", help="The most games each, to confirm."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="SETTING", help="Search this setting, not all.")
    ] = None,
    payouts: options.PayoutsOption = None,
    bounty: options.BountyOption = None,
    model: options.ModelOption = None,
    rivals: options.RivalsOption = None,
    me: Me = OWN_NAME,
    opponent: options.OpponentsOption = None,
    anonymous: options.AnonymousFlag = False,
    think: options.ThinkOption = Think.QUICK,
    seed: options.SeedOption = None,
    jobs: options.JobsOption = None,
    cluster: options.ClusterOption = None,
    json: JsonFlag = False,
) -> None:
    """Search the bot's settings against a field, and confirm the winner on fresh seeds.

    The trials are kept beside CONFIG. Run the same command again to resume, or with more
    --trials to go on.

    Example: felted tune --field final --out tuned.json
    """
    from arena.bots import ConfigBot
    from arena.fields import load_field
    from arena.series import Match, count_series
    from arena.tuning.journal import SUFFIX, best_config
    from arena.tuning.search import Tuning, tune
    from bot.briefing import Briefing

    earlier = Path(bot) if bot.endswith(SUFFIX) else None
    (hero,), opponents = matches.heroes_and_opponents(["felted" if earlier else bot], opponent)
    if earlier:
        hero = ConfigBot(hero.name, best_config(earlier))
    scoring = options.read_scoring(payouts, bounty)
    briefing = Briefing(scoring, matches.checked_model(model, [hero]))
    if isinstance(hero, ConfigBot):  # so that the file which is written plays as it was tuned
        hero = replace(hero, config=briefing.given_to(hero.config))
    conditions = matches.make_conditions(
        bot, seed=seed, think=think, anonymous=anonymous, scoring=scoring, model=briefing.model
    )
    asked = Match(hero, load_field(field), opponents, **vars(conditions))
    search = Tuning(asked, trials, games, confirm_games or 5 * games, tuple(only or ()))
    # The starting file may be tuned in place, as it is kept unless the winner is ahead of it.
    read = matches.files_read(opponents, field, earlier, search.start.model, *rivals or ())
    check_output(out, *read)
    check_output(journal_file := out.with_name(out.name + SUFFIX), *hero.files, *read)
    opposition = {
        "field": field,
        "list of opponents": opponent or [],
        "archive of rivals": [me, *map(str, rivals)] if rivals else None,
    }
    with matches.against_rivals(asked, [hero], rivals, me) as match:
        search, journal = _resumed(replace(search, match=match), journal_file, opposition, seed)
        started = time.monotonic()
        try:
            with (
                matches.open_workers(jobs, cluster, count_series(search.most_games)) as workers,
                progress("Games", search.most_games) as advance,
            ):
                outcome = tune(search, journal, workers=workers, progress=advance)
        except KeyboardInterrupt:
            _report(search, journal, {"interrupted": True}, json=json)
            warn(f"interrupted; the same command resumes from {journal.path}")
            raise typer.Exit(INTERRUPTED) from None

    outcome.config.save(out)
    kept = outcome.config != search.start
    summary = {"winner": outcome.winner, "kept": kept, "out": str(out), "interrupted": False}
    _report(
        search,
        journal,
        {**summary, "confirmation": comparison_json(outcome.confirmation)},
        json=json,
    )
    if not json:
        results.print(f"The play-off went to {_describe(outcome.winner)}. On fresh seeds:")
        pace = (time.monotonic() - started) / search.most_games
        seconds = 2 * outcome.confirmation.games * pace
        print_comparison(
            outcome.confirmation, ("the winner", "the start"), seconds, "--confirm-games"
        )
        results.print(f"Wrote {'the winner' if kept else 'the starting settings'} to {out}")
    runs.warn_of_mishaps(outcome.confirmation.first)


def _resumed(
    search: "Tuning", path: Path, opposition: Mapping[str, object], seed: int | None
) -> tuple["Tuning", "Journal"]:
    """The search with the seed of its journal, which must have been begun in the same way."""
    from arena.tuning.journal import START, Journal

    start, match = asdict(search.start), search.match
    conditions = {
        **opposition,
        START: {name: value for name, value in start.items() if value != ()},
        "number of games": search.games,
        "set of spans": search.spans,
        "anonymity": match.anonymous,
        "think": match.think,
        "scoring": None if match.scoring.is_chips else match.scoring,
    }
    journal = Journal(path, conditions, seed, match.seed)
    if journal.trials:
        warn(f"resuming from the {len(journal.trials)} trials in {journal.path}")
    return replace(search, match=replace(search.match, seed=journal.seed)), journal


def _describe(settings: "Settings") -> str:
    return ", ".join(f"{name} {value:g}" for name, value in settings.items())


def _report(
    search: "Tuning", journal: "Journal", outcome: dict[str, object], *, json: bool
) -> None:
    import msgspec

    from arena.tuning.journal import Stage
    from felted.views.leaderboard import decimals_for, with_margin
    from replays.reports.interval import MEANING

    if swallowed := sum(trial.swallowed for trial in journal.trials):
        warn(f"the candidates swallowed {swallowed:,} exceptions")
    if json:
        print_json({"seed": journal.seed, "trials": msgspec.to_builtins(journal.trials), **outcome})
        return
    searched = [trial for trial in journal.trials if trial.stage is Stage.SEARCH]
    results.print(f"{len(searched)} trials, with --seed {journal.seed}")
    best = table(">Trial", ">Luck-corrected", ">Play-off", "Settings")
    decimals = decimals_for(search.match.scoring)
    ranked = sorted(enumerate(searched), key=lambda each: -each[1].chips)
    for place, (number, trial) in enumerate(ranked):
        if place < TRIALS_LISTED or not number:
            played = (trial, journal.find(Stage.PLAYOFF, trial.settings))
            scores = (
                with_margin(search.mean_of(each), decimals) if each else "" for each in played
            )
            best.add_row(str(number or "start"), *scores, _describe(trial.settings))
    results.print(best)
    results.print(f"Scored by {search.match.scoring}. {MEANING}")
