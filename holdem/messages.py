"""PyPokerEngine's dictionaries as typed records. PyPI's engine and the tester's fork read alike.

PyPI's engine allows any fraction of a chip. A reader's `chip` is what one chip is to count as in
the record, whose amounts are whole: 1, or `FINE` where `chip_for` finds a fraction.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from holdem.cards import CARD_BY_SPELLING, Cards
from holdem.errors import FeltedError
from holdem.hand import ANTE, CALL, FINE, FOLD, RAISE, Action, Hand, Kind, Seat, Street
from holdem.player import Turn
from holdem.rules import Level, Offer, Rules

Message = Mapping[str, Any]

STREETS = {street.name.lower(): street for street in Street}
KINDS = {kind.name.replace("_", ""): kind for kind in Kind}
_HAIR = 8
"""In parts of `FINE`: more than rounding a hand's ante and four streets can lose."""

# Most actions are folds, blinds and limps that have been seen before.
_action = lru_cache(maxsize=4096)(Action)


class MessageError(FeltedError):
    """A message lacks a field, or holds something that the engine never sends."""


class FixedLimitError(MessageError):
    def __init__(self) -> None:
        super().__init__("this engine offers no amounts: fixed-limit forks are not supported")


class Limits(NamedTuple):
    """`valid_actions` in the engine's own numbers, which an answer must echo exactly."""

    call: float
    min_raise: float = -1
    max_raise: float = -1


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise MessageError(f"{what}: {error} is missing or unknown") from error
    except (TypeError, ValueError, IndexError, AttributeError, OverflowError) as error:
        raise MessageError(f"{what}: {error}") from error


def _count(value: Any) -> int:
    """A number of chips or rounds. PyPI's engine lets a bot bet 60.0, which stays a float."""
    if type(value) is int and value >= 0:
        return value
    if _is_amount(value) and not value % 1:
        return int(value)
    raise ValueError(f"{value!r:.40} is not a whole number from 0 up")


def _is_amount(value: Any) -> bool:
    """Bots also bet numpy's numbers, and the engine passes them on."""
    return type(value) is not bool and isinstance(value, Real) and 0 <= float(value) < math.inf


def _chips(value: Any, chip: int) -> int:
    """Rounded down, so that a stack which is just short of a blind stays short of it."""
    return math.floor(float(value) * chip) if chip > 1 and _is_amount(value) else _count(value)


def _cards(names: Sequence[str] | None) -> Cards:
    return tuple(map(CARD_BY_SPELLING.__getitem__, names)) if names else ()


def read_cards(names: Sequence[str]) -> Cards:
    """The engine's cards, with the suit first or last.

    >>> read_cards(["C2", "As"])
    (0, 51)
    """
    with _reading("cards"):
        return _cards(names)


def chip_for(round_state: Message, start_stacks: Iterable[Any] = ()) -> int:
    with _reading("round_state"):
        streets = round_state["action_histories"].values()
        amounts = [entry.get("amount", 0) for entries in streets for entry in entries]
        amounts += [seat["stack"] for seat in round_state["seats"]]
        return _chip_for([*amounts, *start_stacks, round_state["small_blind_amount"]])


def chip_for_rule(rule: Message) -> int:
    with _reading("rule"):
        levels = (rule.get("blind_structure") or {}).values()
        amounts = [level[key] for level in levels for key in ("small_blind", "ante")]
        amounts += [rule["initial_stack"], rule["small_blind_amount"], rule.get("ante", 0)]
        return _chip_for(amounts)


def _chip_for(amounts: Iterable[Any]) -> int:
    fractions = (type(each) is not int and _is_amount(each) and each % 1 for each in amounts)
    return FINE if any(fractions) else 1


def read_rules(rule: Message, chip: int = 1) -> Rules:
    """The `rule` of `game_start` or of a replay."""
    with _reading("rule"):
        levels = sorted(
            Level(int(start), _chips(level["small_blind"], chip), _chips(level["ante"], chip))
            for start, level in (rule.get("blind_structure") or {}).items()
        )
        return Rules(
            rounds=_count(rule["max_round"]),
            stack=_chips(rule["initial_stack"], chip),
            small_blind=_chips(rule["small_blind_amount"], chip),
            ante=_chips(rule.get("ante", 0), chip),
            levels=tuple(levels),
        )


def read_limits(valid_actions: Sequence[Message]) -> Limits:
    with _reading("valid_actions"):
        if valid_actions and not any("amount" in action for action in valid_actions):
            raise FixedLimitError
        amounts = {action["action"]: action["amount"] for action in valid_actions}
        raises = amounts.get("raise", {"min": -1})
        offered = [
            amounts["call"],
            *(() if raises["min"] == -1 else (raises["min"], raises["max"])),
        ]
        if not all(map(_is_amount, offered)):
            raise ValueError(f"{offered!r:.60} are not all amounts from 0 up")
        return Limits(*offered)


def read_offer(valid_actions: Sequence[Message], chip: int = 1) -> Offer:
    limits = read_limits(valid_actions)
    with _reading("valid_actions"):
        call = _chips(limits.call, chip)
        if limits.min_raise < 0 or limits.max_raise <= limits.call:
            return Offer(call, -1, -1)
        # With no blinds, the engine offers a bet of nothing.
        least = max(_chips(limits.min_raise, chip), call + 1)
        return Offer(call, least, _chips(limits.max_raise, chip))


def read_turn(
    valid_actions: Sequence[Message], hole_card: Sequence[str], round_state: Message
) -> Turn:
    """The arguments of `declare_action` as a decision for the seat that is to act."""
    with _reading("round_state"):
        seat, chip = round_state["next_player"], chip_for(round_state)
        if type(seat) is not int or not 0 <= seat < len(round_state["seats"]):
            raise ValueError(f"next_player {seat!r:.40} is not a seat")
    hand = hand_so_far(round_state, seat, hole_card, chip=chip)
    offer = read_offer(valid_actions, chip)
    # PyPI's engine offers the whole bet as the call, even to a player who has less.
    reach = hand.seats[seat].stack - hand.contributions[seat] + hand.street_bet(seat)
    return Turn(hand, seat, offer._replace(call=min(offer.call, reach)))


def read_names(seats: Sequence[Message]) -> list[str]:
    with _reading("seats"):
        return [str(seat["name"]) for seat in seats]


def seat_of(uuid: str | None, seats: Sequence[Message]) -> int:
    with _reading("seats"):
        return {seat["uuid"]: place for place, seat in enumerate(seats)}[uuid]


def hand_so_far(
    round_state: Message, seat: int, hole_card: Sequence[str], game: str = "", chip: int = 1
) -> Hand:
    """The hand in progress, as the player at `seat` knows it."""
    with _reading("round_state"):
        actions, failed = _history(round_state, chip)
        stacks = [_chips(each["stack"], chip) for each in round_state["seats"]]
        for action in actions:
            stacks[action.seat] += action.paid
        seats = [
            Seat(name, stacks[place], failed=place in failed)
            for place, name in enumerate(read_names(round_state["seats"]))
        ]
        seats[seat] = seats[seat]._replace(hole=_cards(hole_card))
        return _hand(round_state, game, seats, actions, (), chip)


def finished_hand(
    round_state: Message,
    start_stacks: Sequence[float],
    hand_info: Sequence[Message] | None = None,
    holes: Mapping[int, Sequence[str] | None] | None = None,
    game: str = "",
    chip: int = 1,
) -> Hand:
    """The hand that a `round_result` ends. Its board has five cards however early it ended.

    `start_stacks` are those of `round_start`, which come after the blinds and antes. `holes`
    gives the known hole cards by seat.
    """
    with _reading("round_result"):
        actions, failed = _history(round_state, chip)
        listed = round_state["seats"]
        stacks = [_chips(chips, chip) for chips in start_stacks]
        ends = (_chips(seat["stack"], chip) for seat in listed)
        payouts = [end - start for end, start in zip(ends, stacks, strict=True)]
        for seat, _, kind, _, paid in actions:
            (stacks if kind >= ANTE else payouts)[seat] += paid
        if chip > 1:
            _undo_rounding(stacks, payouts, chip)
            _level_totals(actions, stacks)
        if min(payouts) < 0:
            raise ValueError("a seat lost more chips than it bet")
        shown = {info["uuid"]: _ranks(info["hand"]["hole"]) for info in hand_info or ()}
        seats = [
            Seat(
                name,
                stacks[place],
                _cards(holes.get(place)) if holes else (),
                shown.get(listed[place]["uuid"], ()),
                place in failed,
            )
            for place, name in enumerate(read_names(listed))
        ]
        return _hand(round_state, game, seats, actions, tuple(payouts), chip)


def _undo_rounding(stacks: list[int], payouts: list[int], chip: int) -> None:
    """The engine pays whole chips. What rounding added to a payout belongs to the stack."""
    for seat, payout in enumerate(payouts):
        error = payout - round(payout / chip) * chip
        if abs(error) < chip // 1000:
            payouts[seat] -= error
            stacks[seat] = max(stacks[seat] + error, 0)


def _level_totals(actions: list[Action], stacks: list[int]) -> None:
    """Each bet is rounded by itself, so two players who put in the same may seem a hair apart."""
    totals, last_paid = [0] * len(stacks), {}
    for step, action in enumerate(actions):
        totals[action.seat] += action.paid
        if action.paid:
            last_paid[action.seat] = step
    for seat, step in last_paid.items():
        shortfall = max(each for each in totals if each <= totals[seat] + _HAIR) - totals[seat]
        action = actions[step]
        actions[step] = action._replace(
            amount=action.amount + shortfall, paid=action.paid + shortfall
        )
        stacks[seat] += shortfall


def replayed_hand(played: Message, game: str = "", least_chip: int | None = None) -> Hand:
    """One of a replay's `rounds`. Without a `least_chip`, a fraction of a chip is an error."""
    with _reading("round"):
        round_state = played["round_state"]
        if "round_count" not in round_state:
            round_state = {**round_state, "round_count": played["round_count"]}
        seats = round_state["seats"]
        start_stacks = [seat["start_stack"] for seat in seats]
        holes = {place: seat.get("hole_card") for place, seat in enumerate(seats)}
        chip = max(chip_for(round_state, start_stacks), least_chip) if least_chip else 1
        return finished_hand(round_state, start_stacks, played.get("hand_info"), holes, game, chip)


def _ranks(hole: Message) -> tuple[int, ...]:
    ranks = (_count(hole["high"]) - 2, _count(hole["low"]) - 2)
    if not all(0 <= rank < 13 for rank in ranks):
        raise ValueError(f"{hole} are not two ranks")
    return ranks


def _history(round_state: Message, chip: int) -> tuple[list[Action], set[int]]:
    """The actions in order, and the seats that the tester has failed."""
    seat_by_uuid = {seat["uuid"]: place for place, seat in enumerate(round_state["seats"])}
    histories = round_state["action_histories"]
    actions, failed = [], set()
    for name, street in STREETS.items():
        top, bets = 0, [0] * len(round_state["seats"])
        for entry in histories.get(name, ()):
            seat, kind = seat_by_uuid[entry["uuid"]], KINDS[entry["action"]]
            if (entry.get("bot") or {}).get("failed"):
                failed.add(seat)
            if kind is FOLD:
                actions.append(_action(seat, street, kind))
                continue
            amount = _chips(entry["amount"], chip)
            if kind >= ANTE:
                paid = amount
            else:  # rounded payments would not add up to the rounded total
                paid = _count(entry["paid"] if chip == 1 else amount - bets[seat])
            if kind is not ANTE:
                bets[seat] = amount
            if kind is RAISE and amount <= top:
                kind = CALL  # an all-in for less, which the bot declared as a raise
            if amount > top and kind is not ANTE:
                top = amount
            actions.append(_action(seat, street, kind, amount, paid))
    return actions, failed


def _hand(
    round_state: Message,
    game: str,
    seats: Sequence[Seat],
    actions: Sequence[Action],
    payouts: tuple[int, ...],
    chip: int,
) -> Hand:
    button, board = _count(round_state["dealer_btn"]), _cards(round_state["community_card"])
    if button >= len(seats):
        raise ValueError(f"the button is at seat {button} of {len(seats)}")
    holes = [seat.hole for seat in seats]
    dealt = sum(holes, board)
    if len(board) > 5 or len(set(dealt)) < len(dealt):
        raise ValueError("a card is dealt twice, or the board has more than five")
    if not {0, 2}.issuperset(map(len, holes)):
        raise ValueError("a seat does not have two hole cards")
    number = str(_count(round_state["round_count"]))
    big_blind = 2 * _chips(round_state["small_blind_amount"], chip)
    return Hand(
        game, number, tuple(seats), button, big_blind, tuple(actions), board, payouts, chip=chip
    )
