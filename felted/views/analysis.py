"""The leaderboard, the scouting tables, and one player's full profile."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from felted.terminal import percent, printable, results, show, table
from felted.views.leaks import print_leaks
from felted.views.results import print_totals, print_tournaments
from holdem.cards import CLASS_NAMES
from replays.analysis import Analysis, Player
from replays.reports.advice import MOST_IN_NOTE
from replays.reports.leaderboard import PlayerTotals
from replays.reports.positions import POSITIONS, STREETS
from replays.reports.scouting import ANY, BET_SIZES, DEPTHS, STATISTICS, Rate
from replays.reports.wording import counted, whole

STATISTICS_A_TABLE = 5
_GROUPS = [
    list(STATISTICS)[first : first + STATISTICS_A_TABLE]
    for first in range(0, len(STATISTICS), STATISTICS_A_TABLE)
]


def print_analysis(analysis: Analysis, top: int) -> None:
    """The player who exported a room's files comes first."""
    if analysis.totals:
        print_totals(analysis.totals)
        print_tournaments(analysis.results, top)
    if hero := analysis.hero:
        print_leaks(hero.name, hero.leaks)
    if analysis.totals and not analysis.players:
        return
    players, count = analysis.players[:top], len(analysis.players)
    cut = f" (the first {top} are shown; see --top)" if count > top else ""
    line = f"Games {analysis.games:,}, hands {analysis.hands:,}, players {count:,}{cut}\n"
    results.print(line, style="bold")
    _print_standings([player.standing for player in players])
    if analysis.lead:
        results.print(printable(str(analysis.lead)))
    if analysis.blinded_out:
        exits = counted(analysis.eliminations, "elimination")
        results.print(f"The blinds made {analysis.blinded_out:,} of {exits}, with no knockout.")
    results.print()
    failed = any(player.standing.failures for player in players)
    heading = "Scouting: rate (chances)" + ", not counting a failed bot's folds" * failed
    for names in _GROUPS:
        rows = ((each.name, *(_rate(each.profile.rate(n)) for n in names)) for each in players)
        show(table("Player", *_headers(names), title=heading * (names is _GROUPS[0])), rows)
    notes = (
        ("" if place else player.name, advice)
        for player in players
        for place, advice in enumerate(player.advice[:MOST_IN_NOTE])
    )
    show(table("Player", "How to play them"), notes)
    if players:
        results.print("--player NAME shows where their chips went, their profile and their range.")


def _print_standings(standings: Sequence[PlayerTotals]) -> None:
    scored = any(each.score for each in standings)
    timed = any(each.think for each in standings)
    headers = [">#", "Player", *([">Mean chips", ">95% ±"] if scored else [">Hands", ">bb/100"])]
    headers += [">Games", ">Bust", ">KOs", *([">Failed"] * scored), *([">Think ms"] * timed)]
    rows = []
    for place, each in enumerate(standings, 1):
        mean, _, margin = each.score or (None, None, None)
        result = map(whole, (mean, margin) if scored else (each.hands, each.bb_per_100))
        counts = [whole(each.games), percent(each.bust_rate), whole(each.tally.knockouts)]
        counts += [whole(each.failures.total())] * scored
        counts += [f"{1000 * each.think.mean:,.1f}" if each.think else "–"] * timed
        rows.append((place, each.name, *result, *counts))
    show(table(*headers, title="Leaderboard"), rows)
    failures = (
        (each.name, games, reason)
        for each in standings
        for reason, games in each.failures.most_common()
    )
    show(table("Player", ">Games", "Reason", title="Failures"), failures)


def print_profile(player: Player) -> None:
    profile = player.profile
    print_leaks(player.name, player.leaks)
    show(table("How to play them"), ([each] for each in player.advice))
    places = [where for where in (ANY, *POSITIONS, *DEPTHS) if profile.rate("vpip", where).chances]
    if not places:
        results.print("No hands of no-limit hold'em.")
    for names in _GROUPS:
        rows = ((where, *(_rate(profile.rate(n, where)) for n in names)) for where in places)
        show(table("Rate (chances)", *_headers(names)), rows)
    sizes = (ANY, *BET_SIZES)
    folds = (
        (street, *(_rate(profile.fold_rate(street, size)) for size in sizes))
        for street in STREETS
        if profile.fold_rate(street).chances
    )
    title = "Folds to a bet or raise, by its share of the pot"
    show(table("Street", *(f">{size}" for size in sizes), title=title), folds)
    if ANY in profile.ranges:
        known, dealt = profile.cards_known
        results.print(f"Percent played, from the {known:,} of {dealt:,} hands with known cards\n")
        results.print(Text().join(_grid(player)))


def _grid(player: Player) -> Iterator[Text]:
    """Suited hands are above the diagonal."""
    usages = player.profile.ranges[ANY]
    yield Text("   " + "".join(f"{name[0]:>5}" for name in CLASS_NAMES[::14]) + "\n", "bold")
    for row in range(13):
        yield Text(f"  {CLASS_NAMES[14 * row][0]}", "bold")
        for name in CLASS_NAMES[13 * row : 13 * row + 13]:
            dealt, played, raised = usages.get(name, (0, 0, 0))
            colour = "red" if 2 * raised > dealt else "green" if 2 * played > dealt else "dim"
            yield Text(f"{100 * played / dealt:5.0f}" if dealt else "    ·", colour)
        yield Text("\n")


def _headers(names: Sequence[str]) -> list[str]:
    return [f">{STATISTICS[name].label}" for name in names]


def _rate(rate: Rate) -> str:
    return f"{percent(rate.value)} ({rate.chances:,})"
