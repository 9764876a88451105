"""`felted compare`"""

import math
import time
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted.match_options import CONTEST, EngineName
from felted.terminal import JsonFlag, print_json, progress, results, table, warn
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
    if comparison.interrupted:
        warn(f"interrupted after {comparison.games:,} games each")
        raise typer.Exit(INTERRUPTED)


def as_json(comparison: "Comparison") -> dict[str, object]:
    corrected, paired, plain = comparison.difference()
    radius = comparison.test.radius(corrected, comparison.series)
    interval = [corrected.value - radius, corrected.value + radius]
    sides = (comparison.first, comparison.second)
    return {
        "games": comparison.games,
        "difference": corrected.value,
        "stderr": corrected.stderr,
        "verdict": comparison.verdict(),
        "interval": interval if math.isfinite(radius) else None,
        "games_needed": comparison.games_needed(),
        "error_rate": comparison.test.error_rate,
        "margin": comparison.test.margin,
        "raw_difference": paired.value,
        "paired_stderr": paired.stderr,
        "plain_stderr": plain.stderr,
        "bots": [{"name": each.hero, **options.score_json(each.score())} for each in sides],
        "interrupted": comparison.interrupted,
    }


def print_comparison(
    comparison: "Comparison", names: tuple[str, str], seconds: float, limit: str = "--games"
) -> None:
    """`seconds` is how long it took, and `limit` is the option that would let it run longer."""
    corrected, paired, plain = comparison.difference()
    scores = table("", ">Mean chips", ">Luck-corrected")
    for name, side in zip(names, (comparison.first, comparison.second), strict=True):
        score = side.score()
        scores.add_row(name, str(score.raw), str(score.corrected))
    scores.add_row("Difference", str(paired), str(corrected), style="bold")
    results.print(scores)

    test, verdict = comparison.test, comparison.verdict()
    words = {
        "better": "{} is better than {}.",
        "worse": "{} is worse than {}.",
        "same": f"{{}} and {{}} are the same, to within {test.margin:g} chips.",
        "undecided": "It is undecided whether {} is better than {}.",
    }
    results.print(words[verdict].format(*names), style="bold")
    if math.isfinite(radius := test.radius(corrected, comparison.series)):
        low, high = corrected.value - radius, corrected.value + radius
        results.print(f"The difference is between {low:+z,.0f} and {high:+z,.0f} chips a game.")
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
    if corrected.stderr and plain.stderr:
        saving = (plain.stderr / corrected.stderr) ** 2
        results.print(f"Plain averaging would need {saving:,.1f} times the games to be as precise.")
