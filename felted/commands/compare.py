"""`felted compare`"""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted import matches
from felted.commands.model_options import Me
from felted.match_options import CONTEST, EngineName
from felted.terminal import JsonFlag, print_json, progress, results, warn
from felted.views import runs
from felted.views.comparison import comparison_json, print_comparison
from holdem.errors import INTERRUPTED
from holdem.rules import Rules
from learning import OWN_NAME
from strategy.config import Think

if TYPE_CHECKING:
    from arena.bots import Bot
    from arena.series import Match


def command(
    first: Annotated[str, typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="BOT", help="The bot to hold it against.")],
    field: options.FieldOption = options.USUAL_FIELD,
    games: Annotated[int, typer.Option(min=1, help="The most games for each bot.")] = 1000,
    payouts: options.PayoutsOption = None,
    bounty: options.BountyOption = None,
    untold: options.UntoldFlag = False,
    model: options.ModelOption = None,
    rivals: options.RivalsOption = None,
    me: Me = OWN_NAME,
    margin: Annotated[
        float | None,
        typer.Option(
            show_default="50 chips, or their worth",
            help="Bots whose scores are within this of each other are the same.",
        ),
    ] = None,
    error_rate: Annotated[float, typer.Option(help="The most chance of a wrong verdict.")] = 0.05,
    stop_early: Annotated[
        bool, typer.Option("--stop-early/--play-all", help="Stop as soon as there is a verdict.")
    ] = True,
    independent: Annotated[
        bool, typer.Option("--independent", help="Give each bot a random seed of its own.")
    ] = False,
    opponent: options.OpponentsOption = None,
    engine: options.EngineOption = EngineName.FAST,
    anonymous: options.AnonymousFlag = False,
    prints: options.PrintsOption = None,
    think: options.ThinkOption = Think.QUICK,
    seed: options.SeedOption = None,
    jobs: options.JobsOption = None,
    cluster: options.ClusterOption = None,
    json: JsonFlag = False,
    seats: options.SeatsOption = 9,
    rounds: options.RoundsOption = CONTEST.rounds,
    stack: options.StackOption = CONTEST.stack,
    small_blind: options.SmallBlindOption = CONTEST.small_blind,
    ante: options.AnteOption = CONTEST.ante,
    level: options.LevelsOption = None,
    bank: options.BankOption = 30.0,
) -> None:
    """Tell whether the first bot scores better than the second, on the same deals and opponents.

    Example: felted compare bigger-bets.json felted --rivals games.zip --me MyBot
    """
    from arena.comparison import compare, usual_margin
    from arena.fields import load_field
    from arena.series import Match, count_series
    from arena.statistics.sequential import SequentialTest

    heroes, opponents = matches.heroes_and_opponents([first, second], opponent)
    conditions = matches.make_conditions(
        (first, field, opponent),
        seed=seed,
        seats=seats,
        rules=Rules(rounds, stack, small_blind, ante, options.read_levels(level)),
        engine=engine,
        think=think,
        bank=bank,
        anonymous=anonymous,
        scoring=options.read_scoring(payouts, bounty),
        untold=untold,
        model=matches.checked_model(model, heroes),
    )
    hero, rival = heroes
    asked = Match(hero, load_field(field), opponents, **vars(conditions))
    test = SequentialTest(error_rate, usual_margin(asked) if margin is None else margin)
    read = matches.files_read([*heroes, *opponents], field, model, *rivals or ())
    _warn_if_told_alike(asked, rival)
    with (
        matches.open_transcript(prints, read) as transcript,
        matches.against_rivals(asked, heroes, rivals, me) as match,
        matches.open_workers(jobs, cluster, 2 * count_series(games)) as workers,
        progress("Games each", games) as advance,
    ):
        started = time.monotonic()
        comparison = compare(
            match,
            rival,
            games,
            test=test,
            stop_early=stop_early,
            independent=independent,
            workers=workers,
            progress=advance,
            transcript=transcript,
        )
    runs.stop_if_nothing_finished(comparison.games)
    if json:
        print_json({**comparison_json(comparison), "field": match.field.name, "seed": match.seed})
    else:
        heading = f"{runs.count_games(comparison.games)} each against {match.field.name}"
        results.print(f"{heading}, with --seed {match.seed}")
        print_comparison(comparison, (hero.name, rival.name), time.monotonic() - started)
    runs.warn_of_mishaps(comparison.first)
    runs.warn_of_mishaps(comparison.second)
    runs.tell_of_prints(transcript)
    if comparison.interrupted:
        warn(f"interrupted after {comparison.games:,} games each")
        raise typer.Exit(INTERRUPTED)


def _warn_if_told_alike(match: "Match", rival: "Bot") -> None:
    """A bot that sets the arena's own bounty is no different from one that is told it."""
    from arena.bots import ConfigBot
    from bot.briefing import Briefing

    if match.tells_scoring and isinstance(match.hero, ConfigBot) and isinstance(rival, ConfigBot):
        configs, briefing = (match.hero.config, rival.config), Briefing(match.scoring)
        if len(set(configs)) > len(set(map(briefing.given_to, configs))):
            warn("once told the scoring, these bots have the same settings; see --untold")
