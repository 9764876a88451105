"""`felted simulate`"""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted.match_options import CONTEST, EngineName
from felted.outputs import check_folder
from felted.terminal import JsonFlag, print_json, printable, progress, results, table, warn
from holdem.errors import INTERRUPTED
from holdem.rules import Rules
from strategy.config import Think

if TYPE_CHECKING:
    from arena.series import Match
    from arena.simulation import Simulation

DEFAULT_GAMES = {EngineName.FAST: 80, EngineName.PYPOKERENGINE: 20}
KNOCKOUTS_LISTED = 5


def command(
    games: Annotated[
        int | None,
        typer.Option(min=1, show_default="80, or 20 on pypokerengine", help="Games to play."),
    ] = None,
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help=options.BOT_HELP)] = "felted",
    field: options.FieldOption = "mixed",
    opponent: options.OpponentsOption = None,
    engine: options.EngineOption = EngineName.FAST,
    anonymous: options.AnonymousFlag = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a replay of each game here.")
    ] = None,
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
    """Play a tournament, and print the leaderboard and the bot's knockouts.

    Example: felted simulate --field final --games 200 --seed 1 --out replays
    """
    from arena.simulation import simulate
    from felted.views.leaks import print_short_leaks

    rules = Rules(rounds, stack, small_blind, ante, options.read_levels(level))
    match = options.make_match(
        bot,
        field,
        opponent,
        engine=engine,
        anonymous=anonymous,
        think=think,
        seed=seed,
        seats=seats,
        rules=rules,
        bank=bank,
    )
    check_folder(out)
    games = games or DEFAULT_GAMES[engine]
    with (
        options.open_transcript(prints, bot, field, *opponent or ()) as transcript,
        options.open_workers(jobs, cluster, games) as workers,
        progress("Games", games) as advance,
    ):
        simulation = simulate(
            match, games, workers=workers, out=out, progress=advance, transcript=transcript
        )
    options.stop_if_nothing_finished(simulation.games)
    if json:
        print_json(_as_json(match, simulation))
    else:
        _print_leaderboard(match, simulation)
        _print_hero(simulation)
        _print_knockouts(simulation)
        print_short_leaks(simulation.hero, simulation.leaks(), simulation.games)
    options.warn_of_mishaps(simulation)
    options.tell_of_prints(transcript)
    if simulation.interrupted:
        warn(f"interrupted after {simulation.games:,} of {games:,} games")
        raise typer.Exit(INTERRUPTED)


def _as_json(match: "Match", simulation: "Simulation") -> dict[str, object]:
    players = [
        {
            "name": each.name,
            "games": each.games,
            "mean_chips": each.chips.value,
            "stderr": each.chips.stderr,
            "knockouts": each.knockouts,
            "failed_series": each.failed_series,
            "swallowed": each.swallowed,
        }
        for each in simulation.leaderboard()
    ]
    return {
        **options.score_json(simulation.score()),
        "hands": sum(result.hands for result in simulation.results),
        "hero": simulation.hero,
        "field": match.field.name,
        "engine": match.engine,
        "seed": match.seed,
        "interrupted": simulation.interrupted,
        "first_games": options.score_json(simulation.first_games()),
        "players": players,
        "failures": [{"name": name, "reason": reason} for name, reason in simulation.failures()],
        "hero_leaks": simulation.leaks().as_json(),
        "hero_knockouts": [each.as_json() for each in simulation.knockouts()],
    }


def _print_leaderboard(match: "Match", simulation: "Simulation") -> None:
    results.print(
        f"{options.count_games(simulation.games)} against {match.field.name}, "
        f"on the {match.engine} table, with --seed {match.seed}"
    )
    board = table(">#", "Player", ">Mean chips", ">95% ±", ">Games", ">Knockouts", "")
    for place, each in enumerate(simulation.leaderboard(), 1):
        chips, _, error = str(each.chips).partition(" ± ")
        note = f"failed in {each.failed_series} series" if each.failed_series else ""
        cells = (
            str(place),
            printable(each.name),
            chips,
            error,
            f"{each.games:,}",
            f"{each.knockouts:,}",
        )
        board.add_row(*cells, note, style="bold" if each.name == simulation.hero else None)
    results.print(board)


def _print_hero(simulation: "Simulation") -> None:
    scores = table(simulation.hero, ">Games", ">Mean chips", ">Luck-corrected")
    rows = {"All games": simulation.score(), "First of each series": simulation.first_games()}
    for label, score in rows.items():
        scores.add_row(label, f"{score.games:,}", str(score.raw), str(score.corrected))
    results.print(scores)


def _print_knockouts(simulation: "Simulation") -> None:
    knockouts = simulation.knockouts()
    rate = len(knockouts) / simulation.games
    results.print(f"Knockouts by {simulation.hero}: {len(knockouts):,} ({rate:.2f} a game)")
    if knockouts:
        victims = Counter(each.victim for each in knockouts).most_common()
        counts = ", ".join(f"{name} ×{count}" for name, count in victims)
        results.print(printable(f"Victims: {counts}"))
        latest = table("Latest", ">Round", "Victim", "Shared with")
        for each in knockouts[-KNOCKOUTS_LISTED:]:
            others = ", ".join(name for name in each.by if name != simulation.hero)
            latest.add_row(each.game, each.hand, printable(each.victim), printable(others))
        results.print(latest)
    results.print(f"Swallowed exceptions: {simulation.swallowed().total():,}")
