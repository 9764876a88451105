"""From the fast table's short reports to the tester's events, for one seat.

A report holds only what that seat may know, in Python's plain types, so it can cross a pipe.
"""

from struct import Struct
from typing import Any

from arena.outside.attention import Attention
from bot.protocol import ASK, NOTICES, deliver
from holdem.hand import Street
from holdem.messages import Message
from holdem.reasons import Moment
from replays.contest.engine_round import MOVE_NAMES, STREET_NAMES, Ending, EngineRound, RoundStart

Report = tuple[Any, ...]
"""The name of a `Narrator`'s method, and then its arguments."""

NO_STATE, FULL = Attention.NO_STATE, Attention.FULL
_read_actions = Struct("5i").iter_unpack


class Narrator:
    """Calls a BasePokerPlayer's `receive_` methods, in as much detail as `attention` asks."""

    def __init__(self, player: Any) -> None:
        self.attention = dict.fromkeys((*NOTICES, ASK), FULL)
        self._player = player

    def follow(self, report: Report) -> None:
        getattr(self, report[0])(*report[1:])

    def start_game(self, game_info: Message, bank: float) -> None:
        self._names = [seat["name"] for seat in game_info["seats"]]
        self._uuids = [seat["uuid"] for seat in game_info["seats"]]
        self._seat, self._bank = self._uuids.index(game_info["uuid"]), bank
        deliver(self._player, "game_start", game_info)

    def start_round(self, opening: tuple[Any, ...], hole: list[str], posts: bytes) -> None:
        posted = _read_actions(posts)
        self._round = EngineRound(
            self._names, self._uuids, RoundStart(*opening), posted, self._bank
        )
        self._hole = hole
        self._board: list[str] = []
        if self.attention["round_start"]:
            self._player.receive_round_start_message(opening[0], [*hole], self._round.seats())
        self._announce_street()

    def play(self, actions: bytes, board: list[str], failed: int) -> None:
        """Some more decisions, as C logs them. `failed` has a bit for each failed seat."""
        played, self._board = self._round, board
        for action in _read_actions(actions):
            seat, street, kind, amount, _ = action
            if street > played.street:
                self._deal_to(street)
            played.add(action, failed >> seat & 1)
            if attention := self.attention["game_update"]:
                uuid, state = self._uuids[seat], self._state(attention, seat)
                declared = {"player_uuid": uuid, "action": MOVE_NAMES[kind], "amount": amount}
                self._player.receive_game_update_message(declared, state)

    def finish_round(self, ending: tuple[Any, ...] | None) -> None:
        """A seat that ignores the result is given no `ending`."""
        if self._round.is_contested:
            self._deal_to(Street.RIVER)
        if ending:
            histories = self.attention["round_result"] is FULL
            result = self._round.result(self._board, Ending(*ending), histories)
            deliver(self._player, "round_result", result)

    def message(self, event: str, message: Message) -> None:
        """An event that another engine has made."""
        deliver(self._player, event, message)

    def whole_state(self) -> Message:
        return self._state(FULL, self._seat)

    def ask(self, action_seconds: float, bank: float) -> Message:
        """The `declare_action` of this seat, whose turn has come."""
        if (street := max(len(self._board) - 2, 0)) > self._round.street:
            self._deal_to(street)
        return {
            "valid_actions": self._round.valid_actions(self._seat),
            "hole_card": [*self._hole],
            "round_state": self._state(self.attention[ASK], self._seat),
            "bot_state": bot_state(self._round.seat(self._seat), action_seconds, bank),
        }

    def _deal_to(self, street: int) -> None:
        while self._round.street < street:
            self._round.next_street()
            self._announce_street()

    def _announce_street(self) -> None:
        if attention := self.attention["street_start"]:
            street = STREET_NAMES[self._round.street]
            state = self._state(attention, self._round.first_to_act())
            self._player.receive_street_start_message(street, state)

    def _state(self, attention: Attention, next_player: int | str) -> Message:
        if attention <= NO_STATE:
            return {}
        return self._round.round_state(self._board, next_player, attention is FULL)


def bot_state(asked: Message, action_seconds: float, bank: float) -> Message:
    """What the tester adds to an ask, given the seat that is asked."""
    return {
        "uuid": asked["uuid"],
        "stack": asked["stack"],
        "time_limit_action": action_seconds,
        "time_limit_bank": bank,
    }


def moment_of(round_state: Message) -> Moment:
    """Which decision an ask is about."""
    actions = sum(map(len, round_state["action_histories"].values()))
    return Moment(str(round_state["round_count"]), actions)
