"""PyPokerEngine's dictionaries as typed records. PyPI's engine and the tester's fork read alike."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from holdem.cards import CARD_BY_ENGINE_NAME, Cards
from holdem.errors import FeltedError
from holdem.hand import ANTE, CALL, FOLD, RAISE, Action, Hand, Kind, Seat, Street
from holdem.rules import Level, Offer, Rules

Message = Mapping[str, Any]

STREETS = {street.name.lower(): street for street in Street}
KINDS = {kind.name.replace("_", ""): kind for kind in Kind}

# Most actions are folds, blinds and limps that have been seen before.
_action = lru_cache(maxsize=4096)(Action)


class MessageError(FeltedError):
    """A message lacks a field, or holds something that the engine never sends."""


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise MessageError(f"{what}: {error} is missing or unknown") from error
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise MessageError(f"{what}: {error}") from error


def _count(value: object) -> int:
    """A number of chips or rounds. PyPI's engine lets a bot bet 60.0, which stays a float."""
    if type(value) is int and value >= 0:
        return value
    if type(value) is float and value >= 0 and value.is_integer():
        return int(value)
    raise ValueError(f"{value!r:.40} is not a whole number from 0 up")


def _cards(names: Sequence[str] | None) -> Cards:
    return tuple(map(CARD_BY_ENGINE_NAME.__getitem__, names)) if names else ()


def read_rules(rule: Message) -> Rules:
    """The `rule` of `game_start` or of a replay."""
    with _reading("rule"):
        levels = sorted(
            Level(int(start), _count(level["small_blind"]), _count(level["ante"]))
            for start, level in (rule.get("blind_structure") or {}).items()
        )
        return Rules(
            rounds=_count(rule["max_round"]),
            stack=_count(rule["initial_stack"]),
            small_blind=_count(rule["small_blind_amount"]),
            ante=_count(rule.get("ante", 0)),
            levels=tuple(levels),
        )


def read_offer(valid_actions: Sequence[Message]) -> Offer:
    with _reading("valid_actions"):
        amounts = {action["action"]: action["amount"] for action in valid_actions}
        limits = amounts.get("raise", {"min": -1})
        if limits["min"] == -1:
            return Offer(_count(amounts["call"]), -1, -1)
        return Offer(_count(amounts["call"]), _count(limits["min"]), _count(limits["max"]))


def read_names(seats: Sequence[Message]) -> list[str]:
    with _reading("seats"):
        return [str(seat["name"]) for seat in seats]


def seat_of(uuid: str | None, seats: Sequence[Message]) -> int:
    with _reading("seats"):
        return {seat["uuid"]: place for place, seat in enumerate(seats)}[uuid]


def hand_so_far(round_state: Message, seat: int, hole_card: Sequence[str], game: str = "") -> Hand:
    """The hand in progress, as the player at `seat` knows it."""
    with _reading("round_state"):
        actions, failed = _history(round_state)
        stacks = [_count(each["stack"]) for each in round_state["seats"]]
        for action in actions:
            stacks[action.seat] += action.paid
        seats = [
            Seat(name, stacks[place], failed=place in failed)
            for place, name in enumerate(read_names(round_state["seats"]))
        ]
        seats[seat] = seats[seat]._replace(hole=_cards(hole_card))
        return _hand(round_state, game, seats, actions, ())


def finished_hand(
    round_state: Message,
    start_stacks: Sequence[int],
    hand_info: Sequence[Message] | None = None,
    holes: Mapping[int, Sequence[str] | None] | None = None,
    game: str = "",
) -> Hand:
    """The hand that a `round_result` ends. Its board has five cards however early it ended.

    `start_stacks` are those of `round_start`, which come after the blinds and antes. `holes`
    gives the known hole cards by seat.
    """
    with _reading("round_result"):
        actions, failed = _history(round_state)
        listed = round_state["seats"]
        stacks = [_count(chips) for chips in start_stacks]
        payouts = [_count(end["stack"]) - start for end, start in zip(listed, stacks, strict=True)]
        for seat, _, kind, _, paid in actions:
            (stacks if kind >= ANTE else payouts)[seat] += paid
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
        return _hand(round_state, game, seats, actions, tuple(payouts))


def replayed_hand(played: Message, game: str = "") -> Hand:
    """One of a replay's `rounds`."""
    with _reading("round"):
        round_state = played["round_state"]
        if "round_count" not in round_state:
            round_state = {**round_state, "round_count": played["round_count"]}
        seats = round_state["seats"]
        start_stacks = [seat["start_stack"] for seat in seats]
        holes = {place: seat.get("hole_card") for place, seat in enumerate(seats)}
        return finished_hand(round_state, start_stacks, played.get("hand_info"), holes, game)


def _ranks(hole: Message) -> tuple[int, ...]:
    ranks = (_count(hole["high"]) - 2, _count(hole["low"]) - 2)
    if not all(0 <= rank < 13 for rank in ranks):
        raise ValueError(f"{hole} are not two ranks")
    return ranks


def _history(round_state: Message) -> tuple[list[Action], set[int]]:
    """The actions in order, and the seats that the tester has failed."""
    seat_by_uuid = {seat["uuid"]: place for place, seat in enumerate(round_state["seats"])}
    histories = round_state["action_histories"]
    actions, failed = [], set()
    for name, street in STREETS.items():
        top = 0
        for entry in histories.get(name, ()):
            seat, kind = seat_by_uuid[entry["uuid"]], KINDS[entry["action"]]
            if (entry.get("bot") or {}).get("failed"):
                failed.add(seat)
            if kind is FOLD:
                actions.append(_action(seat, street, kind))
                continue
            amount = _count(entry["amount"])
            paid = amount if kind >= ANTE else _count(entry["paid"])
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
    big_blind = 2 * _count(round_state["small_blind_amount"])
    return Hand(game, number, tuple(seats), button, big_blind, tuple(actions), board, payouts)
