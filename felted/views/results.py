"""The hero's money and knockouts: the totals, and the tournaments behind them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from felted.terminal import printable, results, show, table
from replays.amount import Amount
from replays.reports.wording import ABOUT, UNKNOWN, counted, in_unit, money, whole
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
        results.print(
            f"The money leaves out {left_out} whose buy-in or payout the files do not tell."
        )
    every_count = (totals.counts, *(each.counts for each in totals.accounts))
    if any(name.startswith("estimated") for counts in every_count for name in counts):
        results.print(f"{ABOUT}marks an estimate, and {UNKNOWN} what is unknown.")
    results.print()


def _shown(figure: Figure, counts: Counts, currency: str = "") -> str:
    return ABOUT * figure.is_estimate(counts) + in_unit(figure.value(counts), figure.unit, currency)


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
    yield "Deepest downswing", *(_downswing(each) for each in accounts)


def _downswing(account: Account) -> str:
    mark = ABOUT * MONEY["profit"].is_estimate(account.counts)
    return mark + money(account.currency, account.drawdown)


def print_tournaments(played: Sequence[Result], most: int | None = None) -> None:
    shown = played[-most:] if most else played
    cut = f" (the last {most} of {len(played):,}; see --top)" if len(shown) < len(played) else ""
    # Two heroes' rows of one tournament need telling apart.
    is_shared = len({(each.room, each.game) for each in shown}) < len(shown)
    about = ("Date", "Game", "Title", *["Player"] * is_shared)
    columns = (">Buy-in", ">Place", ">Prize", ">Bounties", ">Payout")
    counts = (">KOs", ">Paid", ">Rush", ">Attempts")
    rows = (
        (each.started and each.started.date(), each.game, each.title or each.room)
        + (each.player,) * is_shared
        + _outcome(each)
        for each in shown
    )
    show(table(*about, *columns, *counts, title=f"Tournaments{cut}"), rows)


def _outcome(result: Result) -> tuple[str, ...]:
    def cash(amount: Amount, currency: str = result.payout_currency) -> str:
        return ABOUT * amount.is_estimate + money(currency, amount.value)

    finish = f"{result.place:,}" if result.place else UNKNOWN
    finish += f" of {result.entrants:,}" if result.place and result.entrants else ""
    value = f" ({cash(result.ticket)})" if result.ticket.is_known else ""
    ticket = f" + ticket{value}" if result.tickets else ""
    counts = (result.knockouts, result.paid_knockouts, result.rush_knockouts, result.attempts)
    return (
        *(cash(result.buy_in, result.currency), finish),
        *(cash(result.prize), cash(result.bounties), cash(result.payout) + ticket),
        *map(whole, counts),
    )
