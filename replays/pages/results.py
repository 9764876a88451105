"""The report's part on the hero's results. `assets/results.js` draws it."""

from replays.analysis import Analysis
from replays.pages.chart import hero_hands
from replays.reports.standard_error import FEWEST_FOR_MARGIN, Z_95
from replays.reports.wording import counted, money
from replays.results.totals import MONEY, PLAY, ROYALE, Totals, money_counts, play_counts
from replays.store.store import Store


def results_headline(totals: Totals) -> str:
    return f"{[*totals.players, 'The hero'][0]}: {_bottom_line(totals)}"


def _bottom_line(totals: Totals) -> str:
    """The profit in the most played currency, or without summaries the knockouts."""
    if not totals.accounts:
        knockouts = counted(int(totals.counts.get("knockouts", 0)), "knockout")
        return f"{knockouts} in {counted(int(totals.counts['tournaments']), 'tournament')}"
    currency, counts, _ = totals.accounts[0]
    profit, settled = counts.get("profit", 0), int(counts.get("settled", 0))
    others = ", and more in other currencies" * (len(totals.accounts) > 1)
    return (
        f"{'+' * (profit > 0)}{money(currency, profit)} in {counted(settled, 'tournament')}{others}"
    )


def results_data(analysis: Analysis, store: Store) -> dict[str, object]:
    """With each tournament's counts, so that the page can total whichever pass its filters."""
    return {
        "figures": {
            name: {key: figure._asdict() for key, figure in figures.items()}
            for name, figures in {"money": MONEY, "play": PLAY, "royale": ROYALE}.items()
        },
        "margin": {"z": Z_95, "fewest": FEWEST_FOR_MARGIN},
        "tournaments": [
            result.as_json()
            | {"number": number, "play": play_counts(result), "money": money_counts(result)}
            for number, result in analysis.results.items()
        ],
        "hands": hero_hands(store),
    }
