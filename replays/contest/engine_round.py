"""One round as the contest's engine describes it, action by action.

A user's class has its every message built from this in its own process, so it is plain Python,
knows no hidden card, and is written for speed.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from holdem.hand import ANTE, FOLD, RAISE, Kind, Street

Json = dict[str, Any]
Act = tuple[int, int, int, int, int]
"""The fields of an `Action`."""

PARTICIPATING, ALL_IN, FOLDED = "participating", "allin", "folded"
STREET_NAMES = tuple(street.name.lower() for street in Street)
MOVE_NAMES = tuple(kind.name.lower() for kind in Kind)
_ENTRY_NAMES = tuple(kind.name.replace("_", "") for kind in Kind)
_BOARD_SIZES = tuple(street.board_size for street in Street)
_SMALL_BLIND, _BIG_BLIND = int(Kind.SMALL_BLIND), int(Kind.BIG_BLIND)


class RoundStart(NamedTuple):
    """What everybody knows of a round before its blinds."""

    round: int
    button: int
    small_blind: int
    stacks: Sequence[int]


class Ending(NamedTuple):
    """What everybody is told at the end of a round."""

    stacks: Sequence[int]
    winners: Sequence[int]
    """Of the main pot."""
    shown: Sequence[tuple[int, Json]]
    """Each seat at the showdown, with the engine's description of its hand."""


class EngineRound:
    """Starts just after the `posts`. Changing a message of its making changes no later one.

    With `offers`, the round follows the tester's betting rules and each offer is written out.
    """

    def __init__(
        self,
        names: Sequence[str],
        uuids: Sequence[str],
        opening: RoundStart,
        posts: Iterable[Act],
        bank: float,
        *,
        offers: bool = True,
    ) -> None:
        self.street = 0
        self._opening, self._uuids, self._offers = opening, uuids, offers
        self._seats: list[Json] = [
            {
                "name": name,
                "uuid": uuid,
                "stack": chips,
                "state": PARTICIPATING if chips else FOLDED,
            }
            for name, uuid, chips in zip(names, uuids, opening.stacks, strict=True)
        ]
        self._put_in, self._bets = [0] * len(names), [0] * len(names)
        self._top, self._step = 0, 2 * opening.small_blind
        self._is_anybody_all_in = False
        self._bank, self._streets_listed = bank, 1
        self._entries: list[list[Json]] = [[] for _ in Street]
        self._unwritten: list[tuple[Act, int, int, int, int]] = []
        """Decisions whose entries nobody has asked for yet, each with the top bet, the step and
        the reach that its player faced, and whether it had failed."""
        self._records: list[Json] = []
        """The `bot` record of each decision. Copying these for every message would double the
        work, so messages share them, and they are made anew if a reader has changed one."""
        self._true_records: list[Json] = []
        """The same again, which no reader is given."""
        self._posters: dict[int, int] = {}
        for seat, _, kind, amount, paid in posts:
            self._post(seat, kind, amount, paid)

    def _post(self, seat: int, kind: int, amount: int, paid: int) -> None:
        entry: Json = {"action": _ENTRY_NAMES[kind], "amount": amount}
        if kind != ANTE:
            entry["add_amount"], self._top, self._bets[seat] = amount - self._top, amount, amount
        entry["uuid"] = self._uuids[seat]
        self._posters[kind] = seat
        self._seats[seat]["stack"] -= paid
        self._put_in[seat] += paid
        self._entries[0].append(entry)

    def add(self, action: Act, has_failed: int = False) -> None:
        """Add a decision on the present street."""
        seat, _, kind, amount, paid = action
        player, top = self._seats[seat], self._top
        reach = player["stack"] + self._bets[seat]
        self._unwritten.append((action, top, self._step, reach, has_failed))
        if kind == FOLD:
            player["state"] = FOLDED
            return
        if kind == RAISE:
            self._top, self._step = amount, max(self._step, amount - top)
        self._put_in[seat] += paid
        self._bets[seat] = amount
        player["stack"] -= paid
        if not player["stack"]:
            player["state"], self._is_anybody_all_in = ALL_IN, True

    def next_street(self) -> None:
        self._close_street()
        self.street += 1

    def _close_street(self) -> None:
        """The engine then lists the next street, even if none follows."""
        latest = self._streets_listed - 1
        if self._entries[latest] or (self._unwritten and self._unwritten[-1][0][1] == latest):
            self._streets_listed = min(self._streets_listed + 1, len(STREET_NAMES))
            self._top, self._step = 0, 2 * self._opening.small_blind
            self._bets = [0] * len(self._bets)

    @property
    def is_contested(self) -> bool:
        return sum(seat["state"] != FOLDED for seat in self._seats) > 1

    def first_to_act(self) -> int | str:
        """On the present street."""
        seats, start = self._seats, self._posters[_SMALL_BLIND]
        clockwise: Iterable[int] = (*range(start, len(seats)), *range(start))
        waiting = [seat for seat in clockwise if seats[seat]["state"] == PARTICIPATING]
        if not waiting:
            return "not_found"
        return waiting[0 if self.street else 2 % len(waiting)]

    def seat(self, place: int) -> Json:
        return self._seats[place].copy()

    def seats(self) -> list[Json]:
        return list(map(dict.copy, self._seats))

    def valid_actions(self, seat: int) -> list[Json]:
        return _describe_offer(self._top, self._step, self._seats[seat]["stack"] + self._bets[seat])

    def round_state(self, board: list[str], next_player: int | str, histories: bool = True) -> Json:
        """`board` may hold cards of later streets."""
        number, button, small_blind, _ = self._opening
        state = {
            "street": STREET_NAMES[self.street],
            "pot": self._pot(),
            "community_card": board[: _BOARD_SIZES[self.street]],
            "dealer_btn": button,
            "next_player": next_player,
            "small_blind_pos": self._posters[_SMALL_BLIND],
            "big_blind_pos": self._posters[_BIG_BLIND],
            "round_count": number,
            "small_blind_amount": small_blind,
            "seats": self.seats(),
        }
        if histories:
            state["action_histories"] = self._action_histories()
        return state

    def result(self, board: list[str], ending: Ending, histories: bool = True) -> Json:
        """The `round_result`, once every decision is added."""
        self._close_street()
        self.street = Street.RIVER
        for seat, chips in zip(self._seats, ending.stacks, strict=True):
            seat["stack"] = chips
        return {
            "winners": [self.seat(seat) for seat in ending.winners],
            "hand_info": [{"uuid": self._uuids[seat], "hand": hand} for seat, hand in ending.shown],
            "round_state": {
                **self.round_state(board, self.first_to_act(), histories),
                "street": "showdown",
            },
        }

    def _action_histories(self) -> Json:
        if self._records != self._true_records:
            self._mend_records()
        for decision in self._unwritten:
            self._write_entry(*decision)
        self._unwritten = []
        histories = {}
        for street in range(self._streets_listed):
            histories[STREET_NAMES[street]] = list(map(dict.copy, self._entries[street]))
        return histories

    def _write_entry(self, action: Act, top: int, step: int, reach: int, has_failed: int) -> None:
        seat, street, kind, amount, paid = action
        is_failed = kind == FOLD and has_failed > 0
        offer = (top, step, reach) if self._offers and not is_failed else None
        self._records.append(bot := _bot_record(kind, amount, offer, is_failed, self._bank))
        self._true_records.append(_bot_record(kind, amount, offer, is_failed, self._bank))
        entry: Json = {"action": _ENTRY_NAMES[kind]}
        if kind != FOLD:
            entry["amount"], entry["paid"] = amount, paid
        if kind == RAISE:
            entry["add_amount"] = amount - top
        entry["bot"], entry["uuid"] = bot, self._uuids[seat]
        self._entries[street].append(entry)

    def _mend_records(self) -> None:
        self._records = [deepcopy(record) for record in self._true_records]
        decisions = (each for street in self._entries for each in street if "bot" in each)
        for entry, record in zip(decisions, self._records, strict=True):
            entry["bot"] = record

    def _pot(self) -> Json:
        """Unlike `holdem.pots`, the engine keeps empty pots, and lists folded players last."""
        if not self._is_anybody_all_in:
            return {"main": {"amount": sum(self._put_in)}, "side": []}
        states = [seat["state"] for seat in self._seats]
        players = list(zip(self._uuids, self._put_in, states, strict=True))
        side, below = [], 0
        for cap in sorted(chips for _, chips, state in players if state == ALL_IN):
            within = sum([chips if chips < cap else cap for chips in self._put_in])
            eligibles = [uuid for uuid, chips, state in players if chips >= cap and state != FOLDED]
            side.append({"amount": within - below, "eligibles": eligibles})
            below = within
        most = max(self._put_in)
        deepest = [uuid for uuid, chips, _ in players if chips == most]
        side.append({"amount": sum(self._put_in) - below, "eligibles": deepest})
        return {"main": {"amount": side[0]["amount"]}, "side": side[1:]}


def _describe_offer(top: int, step: int, reach: int) -> list[Json]:
    """`step` is the least that a raise adds, and `reach` the most that the player can bet."""
    call, least, most = (top, min(top + step, reach), reach) if reach > top else (reach, -1, -1)
    return [
        {"action": "fold", "amount": 0},
        {"action": "call", "amount": call},
        {"action": "raise", "amount": {"min": least, "max": most}},
    ]


def _bot_record(
    kind: int, amount: int, offer: tuple[int, int, int] | None, is_failed: bool, bank: float
) -> Json:
    """What the tester notes of a decision. No time is measured, so that runs repeat exactly."""
    record: Json = {"failed": is_failed, "time_elapsed": 0, "time_bank": bank}
    if offer:
        record["line"] = f"{MOVE_NAMES[kind]}\t{amount}"
        record["valid_actions"] = _describe_offer(*offer)
    return record
