"""The tester's line protocol, spoken for any BasePokerPlayer.

Each line of stdin is `type⇥JSON`. Only `declare_action` is answered, with `action⇥amount`.
"""

import codecs
import gc
import inspect
import json
import os
from collections.abc import Callable
from inspect import Parameter
from operator import itemgetter
from typing import Any, TypeVar

from bot.guard import FOLD, Answer, check_or_fold, legal_answer
from holdem.messages import FixedLimitError, Message, MessageError, read_limits
from holdem.system.mishaps import Mishaps, tell

Method = TypeVar("Method", bound=Callable[..., None])

ASK = "declare_action"
ASKED = ("valid_actions", "hole_card", "round_state")
NOTICES = {
    "game_start": (),
    "round_start": ("round_count", "hole_card", "seats"),
    "street_start": ("street", "round_state"),
    "game_update": ("new_action", "round_state"),
    "round_result": ("winners", "hand_info", "round_state"),
}
"""Each event's keys, in the order that its `receive_` method takes them."""
METHODS = {event: f"receive_{event}_message" for event in NOTICES}
_asked = itemgetter(*ASKED)


def unheard(method: Method) -> Method:
    """Mark a `receive_` method that does nothing, so that its events are not even decoded."""
    method.__dict__["unheard"] = True
    return method


def _with_clock(declare_action: Callable[..., Answer]) -> Callable[..., Answer]:
    """The method as one of four arguments. The fork passes the last, `bot_state`, by position."""
    parameters = inspect.signature(declare_action).parameters
    if "bot_state" in parameters and parameters["bot_state"].kind is not Parameter.POSITIONAL_ONLY:
        return lambda *ask: declare_action(*ask[:3], bot_state=ask[3])
    positional = [each for each in parameters.values() if each.kind < Parameter.VAR_POSITIONAL]
    # A default such as `samples=100` shows that the fourth is a setting of the bot's own.
    if len(positional) > 3 and any(
        positional[3].default is each for each in (Parameter.empty, None)
    ):
        return declare_action
    return lambda *ask: declare_action(*ask[:3])


def deliver(player: Any, event: str, message: Message) -> None:
    """Call the player's method for one of the `NOTICES`."""
    if event == "game_start" and "uuid" in message:
        player.uuid = message["uuid"]
        if hasattr(player, "set_uuid"):
            player.set_uuid(message["uuid"])
    arguments = [message[key] for key in NOTICES[event]] or [message]
    getattr(player, METHODS[event])(*arguments)


class Session:
    """Feeds lines to a player, and hands back its answers as they are."""

    def __init__(self, player: Any) -> None:
        self._player = player
        known = getattr(player, "mishaps", None)
        self.mishaps = known if isinstance(known, Mishaps) else Mishaps()
        self._declare = _with_clock(player.declare_action)
        self._unheard = {
            event
            for event in NOTICES
            if getattr(getattr(player, METHODS[event], None), "unheard", False)
        }

    def serve(self, answers: int) -> None:
        """Play until stdin ends or nobody reads `answers`. Each answer is one write."""
        gc.freeze()  # what has been loaded stays, and need not be searched during a decision
        with os.fdopen(0, "rb", 1 << 16, closefd=False) as lines:
            for line in lines:
                if answer := self.hear(line):
                    try:
                        os.write(answers, f"{answer[0]}\t{answer[1]}\n".encode())
                    except BrokenPipeError:
                        break
        self.mishaps.tell_total()

    def hear(self, line: bytes) -> Answer | None:
        head, *rest = line.removeprefix(codecs.BOM_UTF8).split(maxsplit=1) or [b""]
        event, body = head[:40].decode(errors="replace"), b"".join(rest)
        if event == ASK:
            return self._answer(body)
        if event and event not in self._unheard:
            self._notify(event, body)
        return None

    def _notify(self, event: str, body: bytes) -> None:
        if event not in NOTICES:
            raise MessageError(f"unknown event {event!r}")
        deliver(self._player, event, json.loads(body))

    def _answer(self, body: bytes) -> Answer:
        return self.ask(json.loads(body))

    def ask(self, message: Message) -> Answer:
        action, amount = self._declare(*_asked(message), message.get("bot_state"))
        return action, amount


class GuardedSession(Session):
    """Plays on through exceptions and bad lines, and holds each answer to `valid_actions`."""

    def __init__(self, player: Any) -> None:
        super().__init__(player)
        self._corrected = False

    def _notify(self, event: str, body: bytes) -> None:
        with self.mishaps.swallowed(event if event in NOTICES else "a line"):
            super()._notify(event, body)

    def _answer(self, body: bytes) -> Answer:
        answer = FOLD
        with self.mishaps.swallowed(ASK):
            message = json.loads(body)
            try:
                limits = read_limits(message["valid_actions"])
            except FixedLimitError as error:
                self.mishaps.warn_once(str(error))
                return FOLD
            answer = check_or_fold(limits)
            action, amount = self.ask(message)
            whole = action == "raise" and not message["round_state"]["small_blind_amount"] % 1
            answer = legal_answer(action, amount, limits, whole=whole)
            if answer != (action, amount) and not self._corrected:
                self._corrected = True
                tell(f"felted: the illegal {action} {amount} became {answer[0]} {answer[1]}")
        return answer
