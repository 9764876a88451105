"""A user's class in a process of its own, where it can neither hang nor crash the run.

It gets the tester's messages and is held to the tester's rules, but builds the messages
itself from the table's short reports, and only those whose methods do something.
"""

import json
import marshal
import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from arena.outside.forking import Fork, ForkServer
from arena.outside.frames import LENGTH_BYTES, frame, is_whole_frame
from arena.outside.narrator import Report
from arena.outside.process import DAILY_CLOCK, SECONDS_TO_EXIT, BotProcess, Clock
from bot.host import PlayerSource
from bot.manifest import SEED_VARIABLE
from bot.protocol import ASK
from holdem.errors import FeltedError
from holdem.messages import Message
from holdem.reasons import Moment
from holdem.rules import Move, Offer
from replays.contest.reasons import decode_reasons

MOST_PRINTS = 1 << 20
"""The bytes that are kept, from the end of what a class printed in a series."""


class ClassLaunch(NamedTuple):
    server: ForkServer
    request: Mapping[str, object]
    prints: int

    def start(self) -> Fork:
        return self.server.fork(self.request, self.prints)


class ClassProcess(BotProcess):
    """The `seed` reaches `random`, numpy's generator and `FeltedPlayer`."""

    def __init__(
        self,
        server: ForkServer,
        source: PlayerSource,
        seed: int,
        environment: Mapping[str, str] | None = None,
        clock: Clock = DAILY_CLOCK,
    ) -> None:
        self._prints = tempfile.TemporaryFile()  # noqa: SIM115
        request = {
            "source": str(source),
            "seed": seed,
            "environment": {**(environment or {}), SEED_VARIABLE: str(seed)},
            "preload": _worth_preloading(source),
        }
        super().__init__(ClassLaunch(server, request, self._prints.fileno()), clock)

    def tell(self, reports: Sequence[Report]) -> None:
        self._write(frame((reports, None)))

    def ask(self, reports: Sequence[Report], offer: Offer, round_number: int) -> Move:
        clock = (self.clock.action, self.bank)
        self._write(frame((reports, (clock, self.reasons is not None))))
        return self._judged(self._read_answer(), offer, round_number)

    def send(self, event: str, message: Message) -> None:
        """PyPokerEngine's own messages go whole."""
        if event == ASK:
            self._write(frame(([], (message, self.reasons is not None))))
        elif event not in self.unheard:
            self.tell([("message", event, message)])

    def close(self, patience: float = SECONDS_TO_EXIT) -> None:
        super().close(patience)
        if not self._prints.closed:
            with self._prints as file:
                cut = file.seek(max(file.seek(0, os.SEEK_END) - MOST_PRINTS, 0))
                note = f"[the first {cut:,} bytes are left out]\n" if cut else ""
                self.prints = note + file.read().decode(errors="replace")

    def _read_answer(self) -> bytes | None:
        if (read := self._timed_read(is_whole_frame)) is None:
            return None
        try:
            line, self.unheard, reasons = marshal.loads(read[LENGTH_BYTES:])
        except (EOFError, ValueError, TypeError):
            return read  # the class has written to a descriptor that is not its own
        if reasons and self.reasons is not None:
            moment, seats, text = reasons
            with suppress(FeltedError):  # the class may have asked felted about another table
                self.reasons[Moment(*moment)] = decode_reasons(json.loads(text), seats)
        return bytes(line)


def _worth_preloading(source: PlayerSource) -> list[str]:
    """numpy takes longer to import than all the rest, and many bots use it."""
    with suppress(OSError):
        text = source.path.read_bytes()
        if b"numpy" in text or b"bot.player" in text:
            return ["numpy", "numpy.random"]
    return []
