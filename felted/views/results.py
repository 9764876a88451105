"""The hero's money and knockouts: the totals, and the tournaments behind them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from felted.terminal import printable, results, show, table
from replays.reports.wording import ABOUT, UNKNOWN, counted, in_unit, money
from replays.results.result import Result
from replays.results.totals import MONEY, PLAY, ROYALE, Account, Counts, Figure, Totals

PLAYERS_NAMED = 4


def print_totals(totals: Totals) -> None:
    more = len(totals.players) - PLAYERS_NAMED
    names = ", ".join(totals.players[:PLAYERS_NAMED]) + f" and {more} more" * (more > 0)
    count = counted(int(totals.counts["tournaments"]), "tournament")
    results.print(printable(f"{names or 'The hero'}: {count}"), style="bold")
    if totals.accounts:
        headers = (f">{printable(each.currency)}" for each in totals.accounts)
        show(table("Money", *headers), _money_rows(totals.accounts))
    groups = (PLAY, ROYALE) if "royales" in totals.counts else (PLAY,)
    columns = (_figure_rows(figures, totals.counts) for figures in groups)
    rows = (sum(row, ()) for row in zip_longest(*columns, fillvalue=("", "")))
    show(table(*("Play", ">", "Battle Royale", ">")[: 2 * len(groups)]), rows)
    if unsettled := int(totals.counts.get("unsettled", 0)):
        left_out = counted(unsettled, "tournament")
        results.print(f"The money leaves out {left_out} with no known result: add the summaries.")
    if any(name.startswith("estimated") for name in totals.counts):
        results.print(f"{ABOUT}marks an estimate.")
    results.print()


def _shown(figure: Figure, counts: Counts, currency: str = "") -> str:
    value = figure.value(counts)
    mark = ABOUT * (value is not None and figure.is_estimate(counts))
    return mark + in_unit(value, figure.unit, currency)


def _figure_rows(figures: Mapping[str, Figure], counts: Counts) -> Iterator[tuple[str, ...]]:
    for figure in figures.values():
        if figure.value(counts) or not figure.optional:
            yield figure.label, _shown(figure, counts)


def _money_rows(accounts: Sequence[Account]) -> Iterator[tuple[str, ...]]:
    for key, figure in MONEY.items():
        if not figure.optional or any(figure.value(each.counts) for each in accounts):
            yield figure.label, *(_shown(figure, each.counts, each.currency) for each in accounts)
        margins = [each.roi_margin for each in accounts]
        if key == "roi" and any(margins):
            yield "  its 95% margin", *(f"± {each:.0%}" if each else UNKNOWN for each in margins)
    yield "Deepest downswing", *(money(each.currency, each.drawdown) for each in accounts)


def print_tournaments(played: Sequence[Result], most: int | None = None) -> None:
    shown = played[-most:] if most else played
    cut = f" (the last {most} of {len(played):,}; see --top)" if len(shown) < len(played) else ""
    columns = ("Date", "Game", "Title", ">Buy-in", ">Place", ">Prize", ">Bounties", ">Payout")
    counts = (">KOs", ">Paid", ">Rush", ">Attempts")
    show(table(*columns, *counts, title=f"Tournaments{cut}"), map(_tournament_row, shown))


def _tournament_row(result: Result) -> tuple[object, ...]:
    def cash(name: str, currency: str = result.payout_currency) -> str:
        amount = getattr(result, name)
        return ABOUT * bool(amount and name in result.estimates) + money(currency, amount)

    finish = f"{result.place:,}" if result.place else UNKNOWN
    finish += f" of {result.entrants:,}" if result.place and result.entrants else ""
    value = f" ({money(result.payout_currency, result.ticket)})" if result.ticket else ""
    ticket = f" + ticket{value}" * bool(result.tickets)
    counts = (result.knockouts, result.paid_knockouts, result.rush_knockouts, result.attempts)
    return (
        *(result.started and result.started.date(), result.game, result.title or result.room),
        *(cash("buy_in", result.currency), finish),
        *(cash("prize"), cash("bounties"), cash("payout") + ticket),
        *(counts if result.hands else (UNKNOWN,) * len(counts)),
    )
