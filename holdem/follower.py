"""One seat's view of a live game: what must be remembered between the engine's messages."""

from collections.abc import Sequence

from holdem.hand import Hand
from holdem.messages import (
    Message,
    MessageError,
    finished_hand,
    hand_so_far,
    read_names,
    read_rules,
    seat_of,
)
from holdem.rules import Rules


class Follower:
    def __init__(self) -> None:
        self.rules = Rules()
        self.games = 0
        self.game = ""
        """The engine names no game, so this is its place in the series and the seat's uuid."""
        self.names: list[str] = []
        self.seat: int | None = None
        self._round: tuple[int, Sequence[str], list[int]] | None = None

    def start_game(self, game_info: Message, uuid: str | None = None) -> None:
        """The tester's `game_info` holds the uuid. PyPI's engine gives it to the player."""
        self.games += 1
        self.game, self.seat, self._round = str(self.games), None, None
        self.rules = read_rules(game_info["rule"])
        self.names = read_names(game_info["seats"])
        if uuid := game_info.get("uuid", uuid):
            self.game = f"{self.games}-{uuid}"
            self.seat = seat_of(uuid, game_info["seats"])

    def start_round(self, number: int, hole_card: Sequence[str], seats: Sequence[Message]) -> None:
        self._round = (number, hole_card, [seat["stack"] for seat in seats])

    def asked(self, hole_card: Sequence[str], round_state: Message) -> tuple[Hand, int]:
        """The hand so far and the seat to act, which is this one even if `game_start` was lost."""
        names = read_names(round_state["seats"])
        lost = self.seat is None or names != self.names
        seat = round_state["next_player"] if lost else self.seat
        if type(seat) is not int or not 0 <= seat < len(names):
            raise MessageError(f"round_state: next_player {seat!r:.40} is not a seat")
        self.names, self.seat = names, seat
        return hand_so_far(round_state, seat, hole_card, self.game), seat

    def finish_round(self, hand_info: Sequence[Message], round_state: Message) -> Hand:
        started, self._round = self._round, None
        if started is None or started[0] != round_state["round_count"]:
            raise MessageError("round_result: the round had no round_start")
        _, hole_card, stacks = started
        holes = {} if self.seat is None else {self.seat: hole_card}
        return finished_hand(round_state, stacks, hand_info, holes, self.game)
