"""Recording a game on plain PyPokerEngine as a replay, with every hole card."""

import copy
import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pypokerengine.api.game import start_poker
from pypokerengine.players import BasePokerPlayer

from holdem.errors import unwritable
from holdem.messages import STREETS, Message, chip_for, chip_for_rule
from holdem.reasons import Moment, Reasons
from holdem.system.atomic import write_atomically
from replays.contest.reader import FORMAT, VERSION


def record_poker(config: Any, folder: Path | str, verbose: int = 2) -> Any:
    """Do as `start_poker(config, verbose)`, and leave the game in `folder` as a new file.

    If the engine or a player raises, the rounds that were finished are still written.
    """
    folder, started = Path(folder), time.time()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    notes, watched = _Notes(), copy.copy(config)
    watched.players_info = [
        {**info, "algorithm": _Overheard(info["algorithm"], notes, is_first=place == 0)}
        for place, info in enumerate(config.players_info)
    ]
    result = None
    try:
        result = start_poker(watched, verbose=verbose)
    finally:
        if notes.rounds:
            # The global generator deals the cards, so the id must not draw from it.
            game = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"
            replay = notes.replay(game, started, result and result["players"])
            write_atomically(folder / f"{game}.json", json.dumps(replay, default=_plain) + "\n")
    return result


class _Notes:
    """The engine's own messages, which already have the layout of a replay."""

    def __init__(self) -> None:
        self.rule: Message = {}
        self.rounds: list[Message] = []
        self.dealt: dict[str, Message] = {}
        """What a replay adds to each seat of the present round, by uuid."""
        self.reasons: dict[Moment, Reasons] = {}

    def add_result(self, message: Message) -> None:
        played = copy.deepcopy(message)
        for seat in played["round_state"]["seats"]:
            seat |= self.dealt[seat["uuid"]]
        for step, entry in enumerate(_entries(played["round_state"])):
            if reasons := self.reasons.pop(Moment(str(played["round_count"]), step), None):
                entry.setdefault("bot", {})["reasons"] = asdict(reasons)
        self.rounds.append(played)

    def replay(self, game: str, started: float, final_seats: Sequence[Message] | None) -> Message:
        seats = final_seats or self.rounds[-1]["round_state"]["seats"]
        keys = ("name", "uuid", "stack", "state")
        return {
            "_id": game,
            "format": FORMAT,
            "version": VERSION,
            "label": "PyPokerEngine",
            "timestamp": started,
            "rule": self.rule,
            "seats": [{key: seat[key] for key in keys} for seat in seats],
            "rounds": self.rounds,
        }


class _Overheard(BasePokerPlayer):  # type: ignore[misc]
    """Passes everything on. The first seat hears a broadcast before any player can change it."""

    def __init__(self, player: Any, notes: _Notes, *, is_first: bool) -> None:
        super().__init__()
        self._player, self._notes, self._is_first = player, notes, is_first

    def set_uuid(self, uuid: str) -> None:
        self.uuid = uuid
        self._player.set_uuid(uuid)

    def respond_to_ask(self, message: Message) -> Any:
        tell, state = getattr(self._player, "felted_reasons", None), message["round_state"]
        # With fractions on the table, felted's amounts are not in whole chips.
        if tell is None or max(chip_for(state), chip_for_rule(self._notes.rule)) > 1:
            return self._player.respond_to_ask(message)
        moment = Moment(str(state["round_count"]), len(_entries(state)))
        answer = self._player.respond_to_ask(message)
        if reasons := tell(moment):
            self._notes.reasons[moment] = reasons
        return answer

    def receive_notification(self, message: Message) -> None:
        kind = message["message_type"]
        if kind == "round_start_message":
            own = next(seat for seat in message["seats"] if seat["uuid"] == self.uuid)
            start = {"start_stack": own["stack"], "start_state": own["state"]}
            self._notes.dealt[self.uuid] = {**start, "hole_card": list(message["hole_card"])}
        elif kind == "game_start_message" and self._is_first:
            self._notes.rule = copy.deepcopy(message["game_information"]["rule"])
        elif kind == "round_result_message" and self._is_first:
            self._notes.add_result(message)
        self._player.receive_notification(message)


def _entries(round_state: Message) -> list[dict[str, Any]]:
    histories = round_state["action_histories"]
    return [entry for street in STREETS for entry in histories.get(street, ())]


def _plain(value: Any) -> float | str:
    """Bots bet numpy's numbers and fractions, and the engine passes them on."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        return str(value)
    return int(number) if number.is_integer() else number
