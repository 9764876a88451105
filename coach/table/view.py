"""What the table's page may know. No card that the person could not see leaves here unasked."""

from dataclasses import replace

from coach.serving import Json
from coach.situation import Situation
from coach.table.live import LiveTable, Phase
from holdem.errors import UsageError
from holdem.hand import Hand
from holdem.player import Turn
from knockouts.rule import Cause
from replays.pages.viewer import hand_json
from replays.reports.narrative import at_showdown


def state_json(table: LiveTable) -> Json:
    """Waits until the bots have played."""
    with table.at_rest():
        sheet, turn, scoring = table.sheet, table.turn, table.lineup.conditions.scoring
        return {
            "step": table.step,
            "phase": table.phase,
            "seat": table.seat,
            "game": sheet.occasion.place + 1,
            "rounds": sheet.rules.rounds,
            "finished": len(sheet.hands),
            "hand": _hand_json(table),
            "offer": turn and _offer_json(turn),
            "can_hurry": table.can_hurry,
            "standings": [standing._asdict() for standing in sheet.standings(scoring)],
            "scoring": None if scoring.is_chips else str(scoring),
            "eliminations": [each.as_json() for each in sheet.eliminations],
            "failures": table.failures,
            "replay": str(sheet.path) if sheet.path in table.saved else None,
            "problem": table.problem,
        }


def review_json(table: LiveTable, number: int) -> Json:
    """A finished hand of this game, with everybody's cards and the bots' reasons."""
    with table.at_rest():
        sheet = table.sheet
        if not 1 <= number <= len(sheet.hands):
            raise UsageError(f"hand {number} is not over")
        hand = sheet.hands[number - 1]
        return hand_json(hand, sheet.reasons_in(hand))


def _hand_json(table: LiveTable) -> Json | None:
    if table.turn:
        return hand_json(table.turn.hand)
    if table.phase is Phase.BROKEN:
        return None
    hand, following = table.sheet.hands[-1], str(len(table.sheet.hands) + 1)
    aftermath = [
        f"{each.victim} cannot pay the next blind, and is out."
        for each in table.sheet.eliminations
        if each.cause is Cause.BLINDS and each.hand == following
    ]
    return hand_json(_seen_from(table.seat, hand)) | {"aftermath": aftermath}


def _seen_from(seat: int | None, hand: Hand) -> Hand:
    """A finished hand. Somebody who was not dealt in sees every card."""
    if seat is None or not hand.seats[seat].stack:
        return hand
    shown = {seat, *at_showdown(hand)}
    seats = (each if n in shown else each._replace(hole=()) for n, each in enumerate(hand.seats))
    return replace(hand, seats=tuple(seats))


def _offer_json(turn: Turn) -> Json:
    """The raises are totals for the street."""
    situation, offer = Situation(turn.hand, turn.seat), turn.offer
    betting = situation.betting
    return {
        "to_call": betting.to_call,
        "top": betting.top,
        "pot": betting.pot,
        "call_is_all_in": offer.call == situation.reach(turn.seat),
        "raises": (offer.min_raise, offer.max_raise) if situation.can_wager else None,
    }
