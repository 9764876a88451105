"""`felted simulate`"""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from felted import match_options as options
from felted import matches
from felted.commands.model_options import Me
from felted.match_options import CONTEST, EngineName
from felted.outputs import check_folder
from felted.terminal import JsonFlag, print_json, printable, progress, results, table, warn
from felted.views import runs
from holdem.errors import INTERRUPTED
from holdem.rules import Rules
from learning import OWN_NAME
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
    field: options.FieldOption = options.USUAL_FIELD,
    opponent: options.OpponentsOption = None,
    engine: options.EngineOption = EngineName.FAST,
    anonymous: options.AnonymousFlag = False,
    payouts: options.PayoutsOption = None,
    bounty: options.BountyOption = None,
    untold: options.UntoldFlag = False,
    model: options.ModelOption = None,
    rivals: options.RivalsOption = None,
    me: Me = OWN_NAME,
    out: options.OutOption = None,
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
    """Play one bot against a field, and print the leaderboard and the bot's knockouts.

    Example: felted simulate --field final --games 200 --seed 1 --out replays
    """
    from arena.fields import load_field
    from arena.series import Match, count_series
    from arena.simulation import simulate

    heroes, opponents = matches.heroes_and_opponents([bot], opponent)
    conditions = matches.make_conditions(
        (bot, field, opponent),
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
    asked = Match(heroes[0], load_field(field), opponents, **vars(conditions))
    read = matches.files_read([*heroes, *opponents], field, model, *rivals or ())
    check_folder(out)
    games = games or DEFAULT_GAMES[engine]
    with (
        matches.open_transcript(prints, read) as transcript,
        matches.against_rivals(asked, heroes, rivals, me) as match,
        matches.open_workers(jobs, cluster, count_series(games)) as workers,
        progress("Games", games) as advance,
    ):
        simulation = simulate(
            match, games, workers=workers, out=out, progress=advance, transcript=transcript
        )
    runs.stop_if_nothing_finished(simulation.games)
    if json:
        print_json(_as_json(match, simulation))
    else:
        _print(match, simulation)
    runs.warn_of_mishaps(simulation)
    runs.tell_of_prints(transcript)
    if simulation.interrupted:
        warn(f"interrupted after {simulation.games:,} of {games:,} games")
        raise typer.Exit(INTERRUPTED)


def _as_json(match: "Match", simulation: "Simulation") -> dict[str, object]:
    from felted.views.leaderboard import run_json

    chips = simulation.by_chips()
    return {
        **runs.score_json(chips.score(), simulation.score()),
        **run_json(simulation),
        "hero": simulation.hero,
        "field": match.field.name,
        "first_games": runs.score_json(chips.first_games(), simulation.first_games()),
        "hero_leaks": simulation.leaks().as_json(),
        "hero_knockouts": [each.as_json() for each in simulation.knockouts()],
    }


def _print(match: "Match", simulation: "Simulation") -> None:
    from felted.views.leaderboard import decimals_for, print_leaderboard, with_margin
    from felted.views.leaks import print_short_leaks

    results.print(
        f"{runs.count_games(simulation.games)} against {match.field.name}, "
        f"on the {match.engine} table, with --seed {match.seed}"
    )
    print_leaderboard(simulation, simulation.hero)
    measure = ">Mean chips" if match.scoring.is_chips else ">Mean score"
    scores = table("Hero", ">Games", measure, ">Luck-corrected")
    scores.columns[0].header = printable(simulation.hero)
    rows = {"All games": simulation.score(), "First of each series": simulation.first_games()}
    for label, (games, *means) in rows.items():
        figures = (with_margin(mean, decimals_for(match.scoring)) for mean in means)
        scores.add_row(label, f"{games:,}", *figures)
    results.print(scores)
    _print_knockouts(simulation)
    print_short_leaks(simulation.hero, simulation.leaks(), simulation.games)


def _print_knockouts(simulation: "Simulation") -> None:
    knockouts = simulation.knockouts()
    rate = len(knockouts) / simulation.games
    results.print(
        printable(f"Knockouts by {simulation.hero}: {len(knockouts):,} ({rate:.2f} a game)")
    )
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
