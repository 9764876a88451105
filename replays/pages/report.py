"""The analysis as one self-contained page."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from holdem.cards import CLASS_NAMES
from holdem.pots import PotError
from holdem.system.atomic import write_atomically
from replays.analysis import Analysis, Player
from replays.game import Skip
from replays.pages.chart import Chart, Scale, line_chart, mean_chips, tournament_stacks
from replays.pages.render import environment
from replays.pages.viewer import hand_json
from replays.reports import scouting
from replays.reports.scouting import ANY, POSITIONS, STATISTICS, Rate
from replays.store.store import Store

# These keep the page small however many games there are. It says so where it leaves any out.
MOST_RANKED = 300
MOST_PROFILES = 60
MOST_CHARTED = 10
MOST_KNOCKOUT_HANDS = 2000
MOST_POTS = 100
MOST_SKIPS = 200


def write_report(path: Path, analysis: Analysis, store: Store, skips: Sequence[Skip] = ()) -> None:
    write_atomically(path, render_report(analysis, store, skips))


def render_report(analysis: Analysis, store: Store, skips: Sequence[Skip] = ()) -> str:
    ranked = analysis.players[:MOST_RANKED]
    profiled = [player for player in ranked if player.profile.rates][:MOST_PROFILES]
    charted = [player.name for player in ranked[:MOST_CHARTED]]
    scores = [player.standing.score for player in ranked if player.standing.score]
    ends = [score.mean + sign * (score.margin or 0) for score in scores for sign in (-1, 1)]
    regular = max(analysis.players, key=lambda player: player.standing.hands, default=None)
    [(knockout_hands,)] = store.rows("SELECT count(DISTINCT hand_no) FROM eliminations")

    pages = environment()
    pages.filters |= {"whole": _whole, "percent": _percent}
    return pages.get_template("report.html").render(
        analysis=analysis,
        ranked=ranked,
        profiled=profiled,
        profile_of={player.name: place for place, player in enumerate(profiled)},
        charted=charted,
        regular=regular,
        scale=Scale.around(max(min(ends), 0), max(ends)) if scores else None,
        chart=_chart(store, ranked[:MOST_CHARTED], regular),
        matrix=_matrix(store, charted),
        field={name: _field_rate(analysis.players, name) for name in STATISTICS},
        scouting=scouting,
        knockout_hands=knockout_hands,
        skips=skips,
        most_skips=MOST_SKIPS,
        data={"players": [_ranges(player) for player in profiled], **_hands(store)},
    )


def _whole(number: float | None) -> str:
    return "–" if number is None else f"{round(number):,}".replace("-", "−")


def _percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.0%}"


def _chart(store: Store, leaders: Sequence[Player], regular: Player | None) -> Chart | None:
    if scored := [player.name for player in leaders if player.standing.score]:
        return line_chart(mean_chips(store, scored))
    return line_chart(tournament_stacks(store, regular.name, 6)) if regular else None


def _matrix(store: Store, names: Sequence[str]) -> Counter[tuple[str, str | None]]:
    """Knockouts by player and victim. None stands for all the victims who are not in `names`."""
    counts: Counter[tuple[str, str | None]] = Counter()
    for player, victim, count in store.rows(
        "SELECT player, victim, count(*) FROM knockouts GROUP BY ALL"
    ):
        if player in names:
            counts[player, victim if victim in names else None] += count
    return counts


def _field_rate(players: Sequence[Player], statistic: str) -> Rate:
    rates = [player.profile.rate(statistic) for player in players]
    return Rate(sum(rate.times for rate in rates), sum(rate.chances for rate in rates))


def _ranges(player: Player) -> dict[str, object]:
    known = player.profile.ranges
    grids = [
        (where, [known[where].get(name, 0) for name in CLASS_NAMES])
        for where in (ANY, *POSITIONS)
        if where in known
    ]
    return {"name": player.name, "ranges": grids}


def _hands(store: Store) -> dict[str, object]:
    """The hands for the viewer, and two lists that point into them: largest pots first."""
    by_size = "ORDER BY pot / big_blind DESC, game, hand LIMIT ?"
    joined = "SELECT hand_no, pot FROM hands JOIN games USING (game_no)"
    fatal = f"{joined} WHERE hand_no IN (SELECT hand_no FROM eliminations) {by_size}"
    lists = {
        "knockouts": store.rows(fatal, MOST_KNOCKOUT_HANDS),
        "pots": store.rows(f"{joined} {by_size}", MOST_POTS),
    }
    pots = dict(lists["knockouts"] + lists["pots"])
    shown = {}
    for (number, pot), hand in zip(pots.items(), store.hands(list(pots)), strict=True):
        # A hand in which nobody busts is kept even if its payouts fit several divisions.
        with suppress(PotError):
            shown[number] = {**hand_json(hand), "pot": pot}
    listed = {name: [row[0] for row in rows if row[0] in shown] for name, rows in lists.items()}
    return {"hands": shown, **listed}
