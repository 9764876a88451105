"""The eliminations, then the totals by tournament, stage and player."""

from felted.terminal import percent, printable, results, show, table
from knockouts.rule import Cause
from knockouts.tally import Tally
from replays.reports.knockout_review import Exit, KnockoutReview, Tournament

PLAYERS_SHOWN = 20
_TALLY = (">Knockouts", ">Shares", ">Attempts", ">Conversion")


def print_review(review: KnockoutReview, skipped: int) -> None:
    columns = ("Game", "Hand", "Victim", "Knocked out by", "Deciding pot", ">Chips", "")
    show(table(*columns, title="Eliminations"), map(_exit_row, review.exits))
    rows = (
        (each.game.id, each.game.title, f"{each.hands:,}", *_cells(each.tally))
        for each in review.tournaments
        if each.hands
    )
    show(table("Game", "Title", ">Hands", *_TALLY, title="By tournament"), rows)
    _print_results([each for each in review.tournaments if each.summary_tally])
    stages = review.by_stage().items()
    show(table("Stage", *_TALLY, title="By stage"), ((name, *_cells(t)) for name, t in stages))
    if review.hero is None:
        players = list(review.by_player().items())
        cut = f" (top {PLAYERS_SHOWN} of {len(players):,})" if len(players) > PLAYERS_SHOWN else ""
        leaders = ((name, *_cells(tally)) for name, tally in players[:PLAYERS_SHOWN])
        show(table("Player", *_TALLY, title=f"By player{cut}"), leaders)

    knockouts, shares, attempts, conversion = _cells(review.total)
    who = f"eliminations {len(review.exits):,}" if review.hero is None else f"for {review.hero}"
    totals = f"knockouts {knockouts}, shares {shares}, attempts {attempts}, conversion {conversion}"
    left_out = f" Skipped: {skipped:,}." if skipped else ""
    line = f"Hands {review.hands:,}; {who}: {totals}.{left_out}"
    results.print(printable(line), style="bold", soft_wrap=True)


def _cells(tally: Tally) -> tuple[str, str, str, str]:
    shares = f"{tally.shares:,.2f}".rstrip("0").rstrip(".")
    return f"{tally.knockouts:,}", shares, f"{tally.attempts:,}", percent(tally.conversion)


def _exit_row(exit_: Exit) -> tuple[str | None, ...]:
    out = exit_.elimination
    notes = {
        "could not pay the blind": out.cause is Cause.BLINDS,
        "shared": len(out.by) > 1,
        f"bounty {exit_.bounty or 0:,.2f}": exit_.bounty is not None,
        "came back": out.returned,
    }
    chips = None if exit_.chips is None else f"{exit_.chips:,}"
    note = ", ".join(text for text, holds in notes.items() if holds)
    return out.game, out.hand, out.victim, ", ".join(out.by) or "–", exit_.pot, chips, note


def _money(currency: str, amount: float | None) -> str:
    if amount is None:
        return "–"
    digits = f"{amount:,.3f}".removesuffix("0")
    return f"{currency}{digits}"


def _print_results(tournaments: list[Tournament]) -> None:
    """The summaries' money, with a total for each currency."""
    rows: list[tuple[object, ...]] = []
    totals: dict[str, tuple[int, float, float]] = {}
    for game, hands, _, own in tournaments:
        if game.summary and own:
            _, title, player, currency, buy_in, entrants, place, payout, _ = game.summary
            finish = f"{place:,}" + (f" of {entrants:,}" if entrants else "")
            money = _money(currency, buy_in), finish, _money(currency, payout)
            rows.append((game.id, title, player, own.knockouts if hands else "no hands", *money))
            count, spent, won = totals.get(currency, (0, 0.0, 0.0))
            totals[currency] = count + own.knockouts, spent + (buy_in or 0), won + (payout or 0)
    for currency, (count, spent, won) in totals.items():
        rows.append(("Total", "", "", count, _money(currency, spent), "", _money(currency, won)))
    columns = ("Game", "Title", "Player", ">Knockouts", ">Buy-in", ">Place", ">Payout")
    show(table(*columns, title="Results"), rows)
