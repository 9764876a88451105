"""`felted compare`"""

import math
import time
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted import matches
from felted.commands.model_options import Me
from felted.match_options import CONTEST, EngineName
from felted.terminal import JsonFlag, print_json, printable, progress, results, table, warn
from holdem.errors import INTERRUPTED
from holdem.rules import Rules
from learning import OWN_NAME
from strategy.config import Think

if TYPE_CHECKING:
    from arena.bots import Bot
    from arena.comparison import Comparison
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
    matches.stop_if_nothing_finished(comparison.games)
    if json:
        print_json({**as_json(comparison), "field": match.field.name, "seed": match.seed})
    else:
        heading = f"{matches.count_games(comparison.games)} each against {match.field.name}"
        results.print(f"{heading}, with --seed {match.seed}")
        print_comparison(comparison, (hero.name, rival.name), time.monotonic() - started)
    matches.warn_of_mishaps(comparison.first)
    matches.warn_of_mishaps(comparison.second)
    matches.tell_of_prints(transcript)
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


def as_json(comparison: "Comparison") -> dict[str, object]:
    from felted.views.leaderboard import scoring_json

    corrected, paired, plain = comparison.difference()
    names = (comparison.first.hero, comparison.second.hero)
    sides = zip(names, comparison.by_chips().scores(), comparison.scores(), strict=True)
    return {
        "games": comparison.games,
        "difference": corrected.value,
        "stderr": corrected.stderr,
        "verdict": comparison.verdict(),
        "interval": comparison.interval(),
        "games_needed": comparison.games_needed(),
        "error_rate": comparison.test.error_rate,
        "margin": comparison.test.margin,
        "raw_difference": paired.value,
        "paired_stderr": paired.stderr,
        "plain_stderr": plain.stderr,
        "bots": [{"name": name, **matches.score_json(*scores)} for name, *scores in sides],
        **scoring_json(comparison.first.conditions.scoring),
        "interrupted": comparison.interrupted,
    }


def print_comparison(
    comparison: "Comparison", names: tuple[str, str], seconds: float, limit: str = "--games"
) -> None:
    """`seconds` is how long it took, and `limit` is the option that would let it run longer."""
    from felted.views.leaderboard import decimals_for

    corrected, _, plain = comparison.difference()
    test, verdict, interval = comparison.test, comparison.verdict(), comparison.interval()
    scoring = comparison.first.conditions.scoring
    measure, decimals = "chips" if scoring.is_chips else "score", decimals_for(scoring)
    scores = table("", f">Mean {measure}, less luck", f">{100 - 100 * test.error_rate:g}% interval")
    first, second = (round(score.corrected.value, decimals) for score in comparison.scores())
    for name, value in zip(names, (first, second), strict=True):
        scores.add_row(printable(name), f"{value:z,.{decimals}f}")
    signed = f"{{:+z,.{decimals}f}}".format
    span = " to ".join(map(signed, interval)) if interval else "needs 20 games"
    scores.add_row("Difference", signed(first - second), span, style="bold")
    results.print(scores)
    if not scoring.is_chips:
        results.print(f"Scored by {scoring}.")

    unit = "" if scoring.payouts else " chips"
    words = {
        "better": "{} is better than {}.",
        "worse": "{} is worse than {}.",
        "same": f"{{}} and {{}} are the same, to within {test.margin:g}{unit}.",
        "undecided": "It is undecided whether {} is better than {}.",
    }
    results.print(printable(words[verdict].format(*names)), style="bold")
    is_early = math.isinf(test.radius(corrected, comparison.series))
    if is_early:
        results.print(
            f"The games of a series share their opponents, and {comparison.series} series "
            f"{'is' if comparison.series == 1 else 'are'} too few for any verdict."
        )
    if verdict == "undecided" and (needed := comparison.games_needed()):
        minutes = math.ceil(needed * seconds / comparison.games / 60)
        results.print(
            f"A verdict needs about {needed:,} more games each, or {minutes:,} more "
            f"minute{'s' * (minutes != 1)}: allow {limit} {comparison.games + needed}."
        )
    results.print(
        f"The test gives a wrong verdict at most {100 * test.error_rate:g}% of the time, "
        "however early it stops."
    )
    if corrected.stderr and plain.stderr and not is_early:
        saving = (plain.stderr / corrected.stderr) ** 2
        results.print(f"Plain averaging would need {saving:,.1f} times the games to be as precise.")
