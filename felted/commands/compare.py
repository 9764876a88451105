"""`felted compare`"""

import math
import time
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted.match_options import CONTEST, EngineName
from felted.terminal import JsonFlag, print_json, printable, progress, results, table, warn
from holdem.errors import INTERRUPTED
from holdem.rules import Rules
from strategy.config import Think

if TYPE_CHECKING:
    from arena.comparison import Comparison


def command(
    first: Annotated[str, typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="BOT", help="The bot to hold it against.")],
    field: options.FieldOption = "mixed",
    games: Annotated[int, typer.Option(min=1, help="The most games for each bot.")] = 1000,
    margin: Annotated[
        float, typer.Option(help="Bots within this many chips of each other are the same.")
    ] = 50.0,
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
    """Tell whether the first bot is better than the second, on the same deals and opponents.

    Example: felted compare bigger-bets.json felted --field open
    """
    from arena.bots import resolve_bot
    from arena.comparison import compare
    from arena.statistics.sequential import SequentialTest

    test, rival = SequentialTest(error_rate, margin), resolve_bot(second)
    match = options.make_match(
        first,
        field,
        opponent,
        engine=engine,
        anonymous=anonymous,
        think=think,
        seed=seed,
        seats=seats,
        rules=Rules(rounds, stack, small_blind, ante, options.read_levels(level)),
        bank=bank,
    )
    started = time.monotonic()
    with (
        options.open_transcript(prints, first, second, field, *opponent or ()) as transcript,
        options.open_workers(jobs, cluster, 2 * games) as workers,
        progress("Games each", games) as advance,
    ):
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
    options.stop_if_nothing_finished(comparison.games)
    if json:
        print_json({**as_json(comparison), "field": match.field.name, "seed": match.seed})
    else:
        names = (first, second) if match.hero.name == rival.name else (match.hero.name, rival.name)
        heading = f"{options.count_games(comparison.games)} each against {match.field.name}"
        results.print(f"{heading}, with --seed {match.seed}")
        print_comparison(comparison, names, time.monotonic() - started)
    options.warn_of_mishaps(comparison.first)
    options.warn_of_mishaps(comparison.second)
    options.tell_of_prints(transcript)
    if comparison.interrupted:
        warn(f"interrupted after {comparison.games:,} games each")
        raise typer.Exit(INTERRUPTED)


def as_json(comparison: "Comparison") -> dict[str, object]:
    corrected, paired, plain = comparison.difference()
    sides = zip((comparison.first, comparison.second), comparison.scores(), strict=True)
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
        "bots": [{"name": each.hero, **options.score_json(score)} for each, score in sides],
        "interrupted": comparison.interrupted,
    }


def print_comparison(
    comparison: "Comparison", names: tuple[str, str], seconds: float, limit: str = "--games"
) -> None:
    """`seconds` is how long it took, and `limit` is the option that would let it run longer."""
    corrected, _, plain = comparison.difference()
    test, verdict, interval = comparison.test, comparison.verdict(), comparison.interval()
    scores = table("", ">Mean chips, less luck", f">{100 - 100 * test.error_rate:g}% interval")
    first, second = (round(score.corrected.value) for score in comparison.scores())
    for name, chips in zip(names, (first, second), strict=True):
        scores.add_row(printable(name), f"{chips:,}")
    span = "{:+z,.0f} to {:+z,.0f}".format(*interval) if interval else "needs 20 games"
    scores.add_row("Difference", f"{first - second:+,}", span, style="bold")
    results.print(scores)

    words = {
        "better": "{} is better than {}.",
        "worse": "{} is worse than {}.",
        "same": f"{{}} and {{}} are the same, to within {test.margin:g} chips.",
        "undecided": "It is undecided whether {} is better than {}.",
    }
    results.print(words[verdict].format(*names), style="bold")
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
