"""The eliminations, then the totals by tournament, stage and player."""

from collections.abc import Mapping
from typing import Any

from felted.terminal import percent, printable, results, show, table
from felted.views.results import print_totals, print_tournaments
from knockouts.rule import Cause
from replays.reports.knockout_review import Exit, KnockoutReview, tournament_figures
from replays.reports.wording import UNKNOWN, whole
from replays.results.totals import Totals

PLAYERS_SHOWN = 20
_TALLY = (">Knockouts", ">Shares", ">Attempts", ">Conversion")


def print_review(review: KnockoutReview, skipped: int) -> None:
    if review.results:
        print_totals(Totals.of(review.results))
        print_tournaments(review.results)
    columns = ("Game", "Hand", "Victim", "Knocked out by", "Deciding pot", ">Chips", "")
    show(table(*columns, title="Eliminations"), map(_exit_row, review.exits))
    rows = (
        (
            each.game.id,
            each.game.title,
            whole(each.hands or None),
            *_cells(tournament_figures(each)),
        )
        for each in review.tournaments
        if (each.hands or each.game.eliminations) and not (review.hero and each.results)
    )
    show(table("Game", "Title", ">Hands", *_TALLY, title="By tournament"), rows)
    stages = ((name, *_cells(tally.as_json())) for name, tally in review.by_stage().items())
    show(table("Stage", *_TALLY, title="By stage"), stages)
    if review.hero is None:
        players = list(review.by_player().items())
        cut = f" (top {PLAYERS_SHOWN} of {len(players):,})" if len(players) > PLAYERS_SHOWN else ""
        leaders = ((name, *_cells(review.known(tally))) for name, tally in players[:PLAYERS_SHOWN])
        show(table("Player", *_TALLY, title=f"By player{cut}"), leaders)

    left_out = f" Skipped: {skipped:,}." if skipped else ""
    line = _bottom_line(review) + left_out
    results.print(printable(line), style="bold", soft_wrap=True)


def _bottom_line(review: KnockoutReview) -> str:
    if not (review.hands or review.has_ledgers):
        return "No hands were read, so the knockouts are unknown."
    knockouts, shares, attempts, conversion = _cells(review.known(review.total))
    blinded = sum(each.elimination.cause is Cause.BLINDS for each in review.exits)
    exits = f"eliminations {len(review.exits):,}" + f" ({blinded:,} by the blinds)" * bool(blinded)
    who = exits if review.hero is None else f"for {review.hero}"
    totals = f"{who}: knockouts {knockouts}, shares {shares}"
    if review.has_ledgers:
        return f"Games {review.games:,}; {totals}. A ledger tells no attempts."
    return f"Hands {review.hands:,}; {totals}, attempts {attempts}, conversion {conversion}."


def _cells(figures: Mapping[str, Any]) -> tuple[str, str, str, str]:
    knockouts, shares, attempts = (figures[key] for key in ("knockouts", "shares", "attempts"))
    shared = UNKNOWN if shares is None else f"{shares:,.2f}".rstrip("0").rstrip(".")
    return whole(knockouts), shared, whole(attempts), percent(figures["conversion"])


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
