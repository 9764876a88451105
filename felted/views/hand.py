"""One hand in full: the seats, the betting, and the chips pot by pot."""

from collections.abc import Iterator, Mapping

from felted.terminal import printable, results, show, table
from holdem.cards import format_cards
from holdem.hand import Hand, Kind, Street
from knockouts.rule import knockout_seats
from replays.game import Played
from replays.reports.narrative import (
    UNCALLED,
    action_phrases,
    at_showdown,
    board_seen,
    made_hand,
    told_pots,
)


def print_hand(played: Played) -> None:
    hand, setting, eliminations = played
    names = [seat.name for seat in hand.seats]
    about = f"{hand.variant}, big blind {hand.big_blind:,}, {setting.stage}"
    results.print(printable(f"Game {hand.game}, hand {hand.id}: {about}"), style="bold")
    pots = told_pots(hand)
    returned = {pot.winners[0]: pot.amount for pot in pots if pot.name == UNCALLED}
    chips = (">Stack", ">Put in", ">Returned", ">Won", ">Left")
    show(table("Player", "", "Cards", "Makes", *chips), _seats(hand, returned))
    show(table("Street", "Player", "Action"), _betting(hand))

    victims, floor, rows = knockout_seats(hand), 0, []
    for pot in pots[: len(pots) - len(returned)]:
        last_chips = [seat for seat in victims if floor < hand.seats[seat].stack <= pot.cap]
        groups, floor = (pot.eligible, pot.winners, last_chips), pot.cap
        listed = (", ".join(names[seat] for seat in group) for group in groups)
        rows.append((pot.name, f"{pot.amount:,}", *listed))
    show(table("Pot", ">Chips", "Contested by", "Won by", "Holds the last chips of"), rows)
    for seat, refund in returned.items():
        results.print(printable(f"{names[seat]} takes back {refund:,}, which nobody called."))
    for out in eliminations:
        verb = "share the knockout of" if len(out.by) > 1 else "knocks out"
        back = ", who comes back" if out.returned else ""
        results.print(printable(f"{' and '.join(out.by)} {verb} {out.victim}{back}."))
    if not eliminations:
        results.print("Nobody is eliminated.")


def _seats(hand: Hand, returned: Mapping[int, int]) -> Iterator[tuple[str, ...]]:
    shown = at_showdown(hand)
    chips = zip(hand.contributions, hand.payouts, hand.final_stacks, strict=True)
    for place, (seat, (put_in, took, left)) in enumerate(zip(hand.seats, chips, strict=True)):
        refund = returned.get(place, 0)
        if seat.stack:
            yield (
                seat.name,
                "button" if place == hand.button else "",
                format_cards(seat.hole, " "),
                made_hand(hand, place) if place in shown else "",
                *(f"{amount:,}" for amount in (seat.stack, put_in, refund, took - refund, left)),
            )


def _betting(hand: Hand) -> Iterator[tuple[str, str, str]]:
    board, told = board_seen(hand), list(zip(hand.actions, action_phrases(hand), strict=True))
    antes = sum(action.paid for action in hand.actions if action.kind is Kind.ANTE)
    for street in Street:
        lines = [
            (hand.seats[action.seat].name, phrase)
            for action, phrase in told
            if action.street is street and (action.kind is not Kind.ANTE or "all-in" in phrase)
        ]
        if antes and street is Street.PREFLOP:
            lines.insert(0, ("", f"antes come to {antes:,}"))
        if lines or len(board) >= street.board_size:
            label = f"{street.name.lower()} {format_cards(board[: street.board_size], ' ')}"
            for number, line in enumerate(lines or [("", "")]):
                yield "" if number else label, *line
