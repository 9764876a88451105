"""The far side of a `ClassProcess`: the fork server, and the loop in which each fork plays.

The arena's frames hold some reports, and with them perhaps an ask. The answer's frame holds the
line that the class would give the tester, the events that it ignores, and felted's reasons if any.
"""

import gc
import importlib
import json
import marshal
import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from operator import attrgetter
from typing import Any

from arena.outside.attention import attention_of
from arena.outside.frames import LENGTH_BYTES, frame
from arena.outside.narrator import Narrator, moment_of
from bot.host import host
from bot.protocol import ASK, ASKED, METHODS, NOTICES, Session

LONGEST_REQUEST = 1 << 16
DESCRIPTORS = 5
"""Of a request: stdin, stdout, stderr, the pipe of its status, and the file of its prints."""
_EVENTS = [event for event in NOTICES if event != "game_start"]
_listening_methods = attrgetter(*(METHODS[event] for event in _EVENTS))


class ArenaSession(Session):
    """Every message is made afresh, so a class may keep it or change it."""

    def __init__(self, player: Any, frames: int) -> None:
        super().__init__(player)
        self._frames = frames
        self._narrator = Narrator(player)
        self._narrator.attention[ASK] = attention_of(player.declare_action, ASKED)
        self._methods: tuple[object, ...] = ()
        self._ignored: tuple[str, ...] = ()

    def serve(self, answers: int) -> None:
        gc.freeze()
        with os.fdopen(self._frames, "rb", 1 << 16) as frames, os.fdopen(answers, "wb") as replies:
            while length := frames.read(LENGTH_BYTES):
                reports, turn = marshal.loads(frames.read(int.from_bytes(length)))
                for report in reports:
                    self._narrator.follow(report)
                    self._look_at_methods()
                if turn:
                    replies.write(self._reply(*turn))
                    replies.flush()
        self.mishaps.tell_total()

    def _reply(self, asking: Any, wants_reasons: bool) -> bytes:
        """`asking` is PyPokerEngine's own message, or else the seconds of the clock."""
        ask = asking if isinstance(asking, dict) else self._narrator.ask(*asking)
        tell = getattr(self._player, "felted_reasons", None) if wants_reasons else None
        if tell:  # before the class can change the message
            state = asking["round_state"] if ask is asking else self._narrator.whole_state()
            moment, seats = moment_of(state), len(state["seats"])
        action, amount = self.ask(ask)
        kept = None
        if tell and (reasons := tell(moment)):
            kept = (tuple(moment), seats, json.dumps(asdict(reasons)))
        self._look_at_methods()
        return frame((f"{action}\t{amount}\n".encode(errors="replace"), self._ignored, kept))

    def _look_at_methods(self) -> None:
        """A player may replace its own methods as it plays."""
        try:
            methods = _listening_methods(self._player)
        except AttributeError:
            return  # it will be sent everything, and be failed for the method that it lacks
        if methods != self._methods:
            self._methods, attention = methods, self._narrator.attention
            for event, method in zip(_EVENTS, methods, strict=True):
                attention[event] = attention_of(method, NOTICES[event])
            self._ignored = tuple(event for event in _EVENTS if not attention[event])


def wait_to_be_forked() -> tuple[dict[str, Any], list[int]]:
    """Serve the arena's requests. This returns only in a fork, with the request for it."""
    with socket.socket(fileno=os.dup(0)) as arena:
        while True:
            text, descriptors, *_ = socket.recv_fds(arena, LONGEST_REQUEST, DESCRIPTORS)
            if not text:
                break
            request = json.loads(text)
            for module in request["preload"]:
                with suppress(Exception):  # the class will meet the same fault, and be failed
                    importlib.import_module(module)
            gc.freeze()  # a collection would copy every page that the forks share
            if not os.fork():
                return request, descriptors
            for descriptor in descriptors:
                os.close(descriptor)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def fork_and_watch(status: int, others: Sequence[int]) -> None:
    """Return in a process with a group of its own. Its parent stays, to tell how it ended."""
    if child := os.fork():
        for descriptor in others:
            os.close(descriptor)
        ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with suppress(BrokenPipeError):
            os.write(status, f"{ending}\n".encode())
        os._exit(0)
    os.setsid()
    os.write(status, f"{os.getpid()}\n".encode())
    os.close(status)


def main() -> None:
    request, (events, stdout, stderr, status, prints) = wait_to_be_forked()
    # A class that calls `input` finds the end of a file, and not the table's messages.
    for descriptor, place in ((os.open(os.devnull, os.O_RDONLY), 0), (stdout, 1), (stderr, 2)):
        os.dup2(descriptor, place)
        os.close(descriptor)
    fork_and_watch(status, [1, 2, events, prints])
    os.environ.update(request["environment"])
    host(request["source"], partial(ArenaSession, frames=events), request["seed"], prints)


if __name__ == "__main__":
    main()
