"""One seat's view of a live game: what must be remembered between the engine's messages."""

from collections.abc import Sequence
from dataclasses import replace

from holdem.hand import FINE, Hand
from holdem.messages import (
    Message,
    MessageError,
    chip_for,
    chip_for_rule,
    finished_hand,
    read_names,
    read_rules,
    read_turn,
)
from holdem.player import Turn
from holdem.rules import Rules


class Follower:
    def __init__(self) -> None:
        self.uuid: str | None = None
        """What the engine told the player. Keep it current: some engines tell it late."""
        self.games = 0
        self.names: list[str] = []
        self.seat: int | None = None
        self.chip = 1
        """The least that a chip counts as in this game: see `holdem.messages`."""
        self._rules = {1: Rules(), FINE: Rules()}
        self._announced: object = None
        self._game = ""
        self._round: tuple[int, Sequence[str], list[float]] | None = None
        self._finished: int | None = None

    def rules(self, chip: float = 1) -> Rules:
        """In amounts where a chip counts as `chip`, or as `self.chip` if that is more."""
        return self._rules[max(int(chip), self.chip)]

    def start_game(self, game_info: Message) -> None:
        self.games += 1
        self._game, self.seat, self._round, self._finished = str(self.games), None, None, None
        self._announced = game_info.get("uuid")
        self._find_seat(game_info["seats"])
        chip = chip_for_rule(game_info["rule"])
        self._rules = {each: read_rules(game_info["rule"], each) for each in {chip, FINE}}
        self.chip = chip

    def start_round(self, number: int, hole_card: Sequence[str], seats: Sequence[Message]) -> None:
        self._round = (number, hole_card, [seat["stack"] for seat in seats])
        self._find_seat(seats)

    def asked(
        self, valid_actions: Sequence[Message], hole_card: Sequence[str], round_state: Message
    ) -> Turn:
        """The turn is that of whoever is to act, since one player may sit in several seats."""
        if round_state.get("next_player") is None:
            round_state = {**round_state, "next_player": self.seat}
        turn = read_turn(valid_actions, hole_card, round_state)
        self._find_seat(round_state["seats"])
        self.seat = turn.seat
        return turn._replace(hand=replace(turn.hand, game=self._game))

    def finish_round(self, hand_info: Sequence[Message], round_state: Message) -> Hand | None:
        """None for a result that is heard again, as it is by a player in several seats."""
        started, self._round = self._round, None
        if started is None and self._finished == round_state["round_count"]:
            return None
        if started is None or started[0] != round_state["round_count"]:
            raise MessageError("round_result: the round had no round_start")
        self._finished, hole_card, stacks = started
        self._find_seat(round_state["seats"])
        holes = {} if self.seat is None else {self.seat: hole_card}
        chip = max(chip_for(round_state, stacks), self.chip)
        return finished_hand(round_state, stacks, hand_info, holes, self._game, chip)

    def _find_seat(self, seats: Sequence[Message]) -> None:
        """The tester puts the uuid in `game_info`, but in one process any bot may write there."""
        self.names = read_names(seats)
        uuids = [seat.get("uuid") for seat in seats]
        for uuid in (self.uuid, self._announced):
            if uuid is not None and uuid in uuids:
                # The engine names no game, so it goes by its place in the series and the uuid.
                self.seat, self._game = uuids.index(uuid), f"{self.games}-{uuid}"
                return
