"""The report's part on the hero's results. `assets/results.js` draws it."""

from replays.analysis import Analysis
from replays.pages.chart import hero_hands
from replays.reports.interval import FEWEST_FOR_MARGIN, margin_of
from replays.reports.wording import ABOUT, counted, money
from replays.results.totals import (
    MONEY,
    PLAY,
    ROYALE,
    Totals,
    doubt_counts,
    money_counts,
    play_counts,
)
from replays.store.store import Store


def results_headline(totals: Totals) -> str:
    """Of everything. `results.js` words it alike for whatever passes the filters."""
    first, *others = totals.players or ["The hero"]
    who = f"{first} and {counted(len(others), 'other name')}" if others else first
    return f"{who}: {_bottom_line(totals)}"


def _bottom_line(totals: Totals) -> str:
    """The profit in the most played currency, or without any money the knockouts."""
    played = counted(int(totals.counts["tournaments"]), "tournament")
    if not totals.accounts:
        knockouts = PLAY["knockouts"].value(totals.counts)
        return played if knockouts is None else f"{counted(int(knockouts), 'knockout')} in {played}"
    currency, counts, _ = totals.accounts[0]
    profit, mark = counts.get("profit", 0), ABOUT * MONEY["profit"].is_estimate(counts)
    if (settled := int(counts.get("settled", 0))) < totals.counts["tournaments"]:
        played = f"{settled:,} of {played}"
    return f"{mark}{'+' * (profit >= 0.005)}{money(currency, profit)} in {played}"


def results_data(analysis: Analysis, store: Store) -> dict[str, object]:
    """With each tournament's counts, so that the page can total whichever pass its filters."""
    numbers = {
        (room, game): n for n, room, game in store.rows("SELECT game_no, room, game FROM games")
    }
    sizes = range(len(analysis.results) + 1)
    return {
        "figures": {
            name: {key: figure._asdict() for key, figure in figures.items()}
            for name, figures in {"money": MONEY, "play": PLAY, "royale": ROYALE}.items()
        },
        "margins": [round(margin_of(1, n), 5) if n >= FEWEST_FOR_MARGIN else None for n in sizes],
        "tournaments": [
            result.as_json()
            | {"number": numbers[result.room, result.game]}
            | {"play": play_counts(result), "money": money_counts(result)}
            | {"doubts": doubt_counts(result)}
            for result in analysis.results
        ],
        "hands": hero_hands(store),
    }
