"""The leaderboard of `simulate` and `tournament`, and who knocked out whom."""

from collections import Counter
from collections.abc import Sequence

from arena.results import Results, Standing
from felted.terminal import printable, results, show, table
from holdem.scoring import Scoring
from replays.pages.scoreboard import Scoreboard, ScoreRow
from replays.reports.interval import MEANING, Mean

MOST_IN_MATRIX = 15
VICTIMS_LISTED = 5


def decimals_for(scoring: Scoring) -> int:
    """Enough to show a thousandth of the biggest prize. Chips are shown whole."""
    if not scoring.payouts:
        return 0
    biggest = max(scoring.payouts[0], scoring.bounty)
    return next((places for places in range(6) if biggest * 10**places >= 1000), 6)


def with_margin(mean: Mean, decimals: int = 0) -> str:
    margin = "" if mean.margin is None else f" ± {mean.margin:,.{decimals}f}"
    return f"{mean.value:z,.{decimals}f}{margin}"


def players_json(run: Results) -> list[dict[str, object]]:
    placings = run.placings()
    players: list[dict[str, object]] = []
    for each in run.leaderboard():
        score, wins, mean_place = placings[each.name]
        players.append(
            {
                "name": each.name,
                "games": each.games,
                "mean_chips": each.chips.value,
                "stderr": each.chips.stderr,
                "margin": each.chips.margin,
                "wins": int(wins) if wins.is_integer() else wins,
                "mean_place": mean_place,
                "knockouts": each.knockouts,
                "score": score.value,
                "score_stderr": score.stderr,
                "score_margin": score.margin,
                "failed_series": each.failed_series,
                "swallowed": each.swallowed,
            }
        )
    return players


def run_json(run: Results) -> dict[str, object]:
    """The keys that `simulate` and `tournament` share."""
    return {
        "games": run.games,
        "hands": run.hands,
        "engine": run.conditions.engine,
        "seed": run.conditions.seed,
        **scoring_json(run.conditions.scoring),
        "interrupted": run.interrupted,
        "players": players_json(run),
        "failures": [{"name": name, "reason": reason} for name, reason in run.failures()],
    }


def scoring_json(scoring: Scoring) -> dict[str, object]:
    return {"payouts": scoring.payouts, "bounty": scoring.bounty}


def scoreboard(run: Results) -> Scoreboard:
    scoring, placings, rows = run.conditions.scoring, run.placings(), []
    for name, games, chips, knockouts, _, _ in run.leaderboard():
        score, wins, mean_place = placings[name]
        means = with_margin(score, decimals_for(scoring)), with_margin(chips)
        places = f"{wins:,.1f}".removesuffix(".0"), f"{mean_place:.1f}"
        rows.append(ScoreRow(name, *means, f"{games:,}", *places, f"{knockouts:,}"))
    return Scoreboard(str(scoring), rows)


def print_leaderboard(run: Results, hero: str | None = None) -> None:
    scoring, rows = scoreboard(run)
    failed = Counter(name for name, _ in run.failures())
    columns = {
        ">#": [str(place + 1) for place in range(len(rows))],
        "Player": [printable(row.name) for row in rows],
        ">Mean score": _aligned([row.score for row in rows]),
        ">Mean chips": _aligned([row.chips for row in rows]),
        ">Games": [row.games for row in rows],
        ">Wins": [row.wins for row in rows],
        ">Place": [row.mean_place for row in rows],
        ">Knockouts": [row.knockouts for row in rows],
        ">Failed": [f"{failed[row.name]} series" if failed[row.name] else "" for row in rows],
    }
    if run.conditions.scoring.is_chips:
        del columns[">Mean score"]
    if not failed:
        del columns[">Failed"]
    board = table(*columns)
    board.collapse_padding = True
    for row, *cells in zip(rows, *columns.values(), strict=True):
        board.add_row(*cells, style="bold" if row.name == hero else None)
    results.print(board)
    results.print(f"Ranked by {scoring}. {MEANING}")


def _aligned(figures: Sequence[str]) -> list[str]:
    """With their ± signs in one column."""
    parts = [figure.partition(" ± ") for figure in figures]
    width = max(len(margin) for _, _, margin in parts)
    return [f"{mean} ± {margin:>{width}}" if margin else mean for mean, _, margin in parts]


def print_who_knocked_out_whom(run: Results) -> None:
    standings, victims = run.leaderboard(), run.victims()
    if not victims:
        results.print("\nNobody knocked anybody out.")
    elif len(standings) <= MOST_IN_MATRIX:
        results.print("\nWho knocked out whom. Each column is a victim, by their number.")
        _print_matrix(standings, victims)
    else:
        rows = ((each.name, _commonest(victims[each.name])) for each in standings if each.knockouts)
        show(table("Player", "Knocked out most often"), rows)


def _print_matrix(standings: Sequence[Standing], victims: dict[str, Counter[str]]) -> None:
    matrix = table(">#", "Player", *(f">{place + 1}" for place in range(len(standings))))
    matrix.collapse_padding = True
    names = [each.name for each in standings]
    rows = (
        (place, name, *("" if other == name else victims[name][other] or "·" for other in names))
        for place, name in enumerate(names, 1)
    )
    show(matrix, rows)


def _commonest(victims: Counter[str]) -> str:
    listed = [f"{name} ×{count}" for name, count in victims.most_common(VICTIMS_LISTED)]
    others = len(victims) - len(listed)
    return ", ".join(listed) + (f" and {others} more" if others else "")
