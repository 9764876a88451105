"""What the bot weighed at one decision."""

from collections.abc import Iterator

from felted.terminal import percent, printable, results, show, table
from holdem.cards import CLASS_NAMES, format_cards
from holdem.hand import Hand, Kind
from holdem.reasons import Reasons, SeatRange
from holdem.rules import Move
from replays.reports.narrative import MADE_HANDS
from replays.reports.wording import signed

CLASSES_LISTED = 8


def print_decision(hand: Hand, step: int) -> None:
    """The heading for `hand.actions[step]`."""
    known, action = hand.before(step), hand.actions[step]
    cards = format_cards(hand.seats[action.seat].hole)
    board = f" on {format_cards(known.board)}" if known.board else ""
    played = _words(known, action.seat, Move(action.kind, action.amount))
    results.print(
        f"\n{action.street.name.capitalize()}: {cards}{board}, pot {sum(known.contributions):,}, "
        f"{_to_call(known, action.seat):,} to call. Played: {played}.",
        style="bold",
    )


def print_reasons(hand: Hand, step: int, reasons: Reasons, *, is_recorded: bool) -> None:
    known, action = hand.before(step), hand.actions[step]
    source = "As recorded in play" if is_recorded else "New thinking, not what was weighed in play"
    results.print(f"{source}: equity {reasons.equity:.0%} against these ranges.")
    holds = ["Holds"] if known.board else []
    show(table("Opponent", ">Width", "Likeliest hands", *holds), _ranges(known, reasons))

    def words(move: Move) -> str:
        return _words(known, action.seat, move)

    if any(each.rollouts for each in reasons.moves):
        rows = (
            (words(each.move), signed(each.value), f"{each.rollouts:,}", percent(each.fold_rate))
            for each in reasons.moves
        )
        show(table("Move", ">Value in chips", ">Rollouts", ">All fold"), rows)
    else:
        estimates = ((words(each.move), signed(each.value)) for each in reasons.moves)
        show(table("Move", ">Estimated value, with no rollouts"), estimates)
    chosen = words(reasons.choice)
    if not is_recorded:
        results.print(f"The bot would {chosen}.")
    elif chosen == words(Move(action.kind, action.amount)):
        results.print(f"The bot chose to {chosen}.")
    else:
        name = printable(hand.seats[action.seat].name)
        results.print(f"The search chose to {chosen}, and the code of {name} overruled it.")


def _ranges(known: Hand, reasons: Reasons) -> Iterator[list[str]]:
    for each in reasons.ranges:
        row = [known.seats[each.seat].name, percent(each.width), _likeliest(each)]
        if known.board:
            made = zip(MADE_HANDS, each.made, strict=False)
            row.append(", ".join(f"{name} {share}%" for name, share in made if share))
        yield row


def _likeliest(held: SeatRange) -> str:
    if not held.classes:
        return "any"
    weights = dict(zip(CLASS_NAMES, held.class_weights, strict=True))
    return " ".join(sorted(weights, key=lambda name: -weights[name])[:CLASSES_LISTED])


def _top_bet(known: Hand) -> int:
    return max(map(known.street_bet, range(len(known.seats))))


def _to_call(known: Hand, seat: int) -> int:
    behind = known.seats[seat].stack - known.contributions[seat]
    return min(_top_bet(known) - known.street_bet(seat), behind)


def _words(known: Hand, seat: int, move: Move) -> str:
    if move.kind is Kind.RAISE:
        return f"{'raise to' if _top_bet(known) else 'bet'} {move.amount:,}"
    if move.kind is Kind.FOLD:
        return "fold"
    return f"call {_to_call(known, seat):,}" if _to_call(known, seat) else "check"
