"""`felted tune`"""

import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted.commands.compare import as_json, print_comparison
from felted.match_options import EngineName
from felted.outputs import check_output
from felted.terminal import JsonFlag, print_json, progress, results, table, warn
from holdem.errors import INTERRUPTED
from strategy.config import Think

if TYPE_CHECKING:
    from arena.tuning.journal import Journal, Settings

TRIALS_LISTED = 8


def command(
    out: Annotated[Path, typer.Option(metavar="CONFIG", help="Write the best settings here.")],
    field: options.FieldOption = "mixed",
    bot: Annotated[
        str,
        typer.Option("--bot", metavar="BOT", help="Start from felted, equity or a configuration."),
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
    from arena.tuning import version_1
    from arena.tuning.journal import Journal, conditions_in
    from arena.tuning.search import Search, tune

    match = options.make_match(
        bot, field, opponent, engine=EngineName.FAST, anonymous=anonymous, think=think, seed=seed
    )
    search = Search(match, trials, games, confirm_games or 5 * games, tuple(only or ()))
    check_output(out, field, search.start.model, *opponent or ())
    journal_file, start = out.with_name(f"{out.name}.trials"), asdict(search.start)
    if version_1.is_former(former := conditions_in(journal_file)):
        warn("an earlier release began this search, so its scores are of an earlier bot")
        search = version_1.as_begun(search, former)
        start = version_1.as_then(asdict(search.start), former)
    conditions = {
        "field": field,
        version_1.START: start,
        "number of games": games,
        version_1.SPANS: search.spans,
        "list of opponents": opponent or [],
        "anonymity": anonymous,
        "think": think,
    }
    journal = Journal(journal_file, conditions, seed, match.seed)
    search = replace(search, match=replace(search.match, seed=journal.seed))
    if journal.trials:
        warn(f"resuming from the {len(journal.trials)} trials in {journal.path}")
    started = time.monotonic()
    try:
        with (
            options.open_workers(jobs, cluster, search.most_games) as workers,
            progress("Games", search.most_games) as advance,
        ):
            outcome = tune(search, journal, workers=workers, progress=advance)
    except KeyboardInterrupt:
        _report(journal, {"interrupted": True}, json=json)
        warn(f"interrupted; the same command resumes from {journal.path}")
        raise typer.Exit(INTERRUPTED) from None

    outcome.config.save(out)
    kept = outcome.config != search.start
    summary = {"winner": outcome.winner, "kept": kept, "out": str(out), "interrupted": False}
    _report(journal, {**summary, "confirmation": as_json(outcome.confirmation)}, json=json)
    if not json:
        results.print(f"The play-off went to {_describe(outcome.winner)}. On fresh seeds:")
        pace = (time.monotonic() - started) / search.most_games
        seconds = 2 * outcome.confirmation.games * pace
        print_comparison(
            outcome.confirmation, ("the winner", "the start"), seconds, "--confirm-games"
        )
        results.print(f"Wrote {'the winner' if kept else 'the starting settings'} to {out}")
    options.warn_of_mishaps(outcome.confirmation.first)


def _describe(settings: "Settings") -> str:
    return ", ".join(f"{name} {value:g}" for name, value in settings.items())


def _report(journal: "Journal", outcome: dict[str, object], *, json: bool) -> None:
    import msgspec

    from arena.tuning.journal import Stage
    from replays.reports.interval import Mean

    if swallowed := sum(trial.swallowed for trial in journal.trials):
        warn(f"the candidates swallowed {swallowed:,} exceptions")
    if json:
        print_json({"seed": journal.seed, "trials": msgspec.to_builtins(journal.trials), **outcome})
        return
    searched = [trial for trial in journal.trials if trial.stage is Stage.SEARCH]
    results.print(f"{len(searched)} trials, with --seed {journal.seed}")
    best = table(">Trial", ">Luck-corrected", ">Play-off", "Settings")
    ranked = sorted(enumerate(searched), key=lambda each: -each[1].chips)
    for place, (number, trial) in enumerate(ranked):
        if place < TRIALS_LISTED or not number:
            played = (trial, journal.find(Stage.PLAYOFF, trial.settings))
            scores = (str(Mean(each.chips, each.stderr)) if each else "" for each in played)
            best.add_row(str(number or "start"), *scores, _describe(trial.settings))
    results.print(best)
