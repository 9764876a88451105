"""The analysis as one self-contained page."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from holdem.cards import CLASS_NAMES
from holdem.system.atomic import write_atomically
from replays.analysis import Analysis, Player
from replays.game import Skip
from replays.pages.archive import archive, packed
from replays.pages.chart import mean_chips
from replays.pages.render import environment
from replays.pages.results import results_data, results_headline
from replays.pages.scoreboard import Scoreboard
from replays.reports import scouting
from replays.reports.advice import FEWEST_CHANCES
from replays.reports.leaks import extremes
from replays.reports.positions import POSITIONS, STREETS
from replays.reports.scouting import ANY, STATISTICS, Rate
from replays.reports.wording import UNKNOWN, counted, signed, whole
from replays.store.store import Store

# These keep the page small however many games there are. It says so where it leaves any out.
MOST_RANKED = 300
MOST_PROFILES = 60
MOST_CHARTED = 10
MOST_SKIPS = 200


def write_report(
    path: Path,
    analysis: Analysis,
    store: Store,
    skips: Sequence[Skip] = (),
    scoreboard: Scoreboard | None = None,
) -> None:
    write_atomically(path, render_report(analysis, store, skips, scoreboard))


def render_report(
    analysis: Analysis,
    store: Store,
    skips: Sequence[Skip] = (),
    scoreboard: Scoreboard | None = None,
) -> str:
    ranked = analysis.players[:MOST_RANKED]
    profiled = _profiled(analysis)
    charted = [player.name for player in ranked[:MOST_CHARTED] if player.standing.score]
    held = archive(store, [loss.hand_no for each in profiled for loss in each.leaks.costliest])
    data = {
        "players": list(map(_player, profiled)),
        "meanChips": list(mean_chips(store, charted).items()),
        "results": analysis.totals and results_data(analysis, store),
        "archive": held,
    }
    pages = environment()
    pages.filters |= {each.__name__: each for each in (whole, signed, counted, extremes)}
    pages.filters["percent"] = _percent
    return pages.get_template("report.html").render(
        analysis=analysis,
        headline=scoreboard.headline if scoreboard else _headline(analysis),
        scoreboard=scoreboard,
        ranked=ranked,
        profiled=profiled,
        profile_of={player.name: place for place, player in enumerate(profiled)},
        charted=charted,
        matrix=_matrix(store, charted),
        field={name: _field_rate(analysis.players, name) for name in STATISTICS},
        scouting=scouting,
        positions=POSITIONS,
        streets=STREETS,
        whole_games=sum(held["games"]["whole"]),
        reasons_held=len(held["reasons"]["step"]),
        reasons_kept=store.rows("SELECT count(*) FROM reasons")[0][0],
        skips=skips,
        most_skips=MOST_SKIPS,
        data=packed(data),
    )


def _headline(analysis: Analysis) -> str:
    if analysis.totals:
        return results_headline(analysis.totals)
    if not analysis.players:
        return "No hands to report"
    if score := (leader := analysis.players[0]).standing.score:
        return f"{leader.name} leads with {whole(score.value)} chips a game"
    return counted(analysis.hands, "hand")


def _profiled(analysis: Analysis) -> list[Player]:
    """The hero, contestants in their order, and then the rivals of whom enough is known."""
    hero = analysis.hero
    seen = [
        each
        for each in analysis.players
        if each is hero or each.standing.score or each.standing.hands >= FEWEST_CHANCES
    ]
    seen.sort(key=lambda each: -math.inf if each.standing.score else -each.standing.hands)
    return sorted(seen, key=lambda each: each is not hero)[:MOST_PROFILES]


def _percent(rate: float | None) -> str:
    return UNKNOWN if rate is None else f"{rate:.0%}"


def _matrix(store: Store, names: Sequence[str]) -> Counter[tuple[str | None, str | None]]:
    """Eliminations by winner and victim. None is the blinds, or all the victims not in `names`."""
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for player, victim, count in store.rows(
        """SELECT player, victim, count(*) FROM knockouts GROUP BY ALL UNION ALL
        SELECT NULL, victim, count(*) FROM eliminations WHERE cause = 'blinds' GROUP BY victim"""
    ):
        if player is None or player in names:
            counts[player, victim if victim in names else None] += count
    return counts


def _field_rate(players: Sequence[Player], statistic: str) -> Rate:
    rates = [player.profile.rate(statistic) for player in players]
    return Rate(sum(rate.times for rate in rates), sum(rate.chances for rate in rates))


def _player(player: Player) -> dict[str, object]:
    known = player.profile.ranges
    grids = [
        (where, [known[where].get(name, 0) for name in CLASS_NAMES])
        for where in (ANY, *POSITIONS)
        if where in known
    ]
    return {"name": player.name, "ranges": grids, "inChips": player.leaks.in_chips}
