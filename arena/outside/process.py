"""A protocol bot in a child process, held to the tester's answer and clock rules.

The tester takes one read of stdout as the answer, through `rstrip()` and `int()`. It never drains
stderr. A bot that it has failed folds for the rest of the series.
"""

import json
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple, Protocol, Self

from pypokerengine.players import BasePokerPlayer

from arena.outside.narrator import Narrator, Report, bot_state
from bot.guard import MOVES, Answer
from bot.host import PlayerSource
from bot.protocol import ASK
from holdem.errors import FeltedError, UsageError
from holdem.hand import Kind
from holdem.messages import Message, read_offer
from holdem.reasons import Moment, Reasons
from holdem.rules import Move, Offer
from holdem.system.compiler import ROOT
from holdem.system.mishaps import count_in, traceback_in

SECONDS_TO_EXIT = 2.0


class StartError(FeltedError):
    """A bot's program is absent, or is not one that can be run."""


class Clock(NamedTuple):
    """Seconds. Time beyond `action` comes out of a `bank` that lasts the series."""

    action: float = 0.2
    bank: float = 30.0


DAILY_CLOCK = Clock()


class Child(Protocol):
    """A bot's process, which leads a process group of its own."""

    @property
    def pid(self) -> int: ...

    @property
    def returncode(self) -> int | None: ...

    @property
    def stdin(self) -> IO[bytes] | None: ...

    @property
    def stdout(self) -> IO[bytes] | None: ...

    @property
    def stderr(self) -> IO[bytes] | None: ...

    def wait(self, timeout: float | None = None) -> int: ...


class Starter(Protocol):
    def start(self) -> Child: ...


def felted_on_path() -> dict[str, str]:
    """The environment for a Python process that must find this very felted."""
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}


@dataclass(frozen=True)
class Launch:
    """How to start a bot by a command."""

    command: tuple[str, ...]
    folder: Path | None = None
    environment: Mapping[str, str] | None = None

    @classmethod
    def of_command(cls, text: str) -> Self:
        try:
            words = shlex.split(text)
        except ValueError as error:
            raise UsageError(f"the command {text!r} cannot be read: {error}") from error
        if not words:
            raise UsageError("a bot's command cannot be empty")
        return cls(tuple(words))

    @classmethod
    def of_class(cls, source: str) -> Self:
        """Host a `file.py:Class` as a submission does, inside the guard."""
        command = (sys.executable, "-P", "-m", "bot.host", str(PlayerSource.parse(source)))
        return cls(command, environment=felted_on_path())

    def start(self) -> Child:
        environment = dict(os.environ if self.environment is None else self.environment)
        # The tester does not set this, and it would make two writes of a Python bot's `print`.
        environment.pop("PYTHONUNBUFFERED", None)
        try:
            return subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise StartError(f"{shlex.join(self.command)} cannot be started: {error}") from error


class BotProcess(BasePokerPlayer):  # type: ignore[misc]
    """Relays a series to the process. Use it in a `with`, or `close` it.

    It is a BasePokerPlayer for PyPokerEngine, and a `Listener` for the fast table.
    """

    def __init__(self, launch: Starter, clock: Clock = DAILY_CLOCK) -> None:
        super().__init__()
        self.uuid: str | None = None
        self.clock = clock
        self.bank = clock.bank
        self.failure: str | None = None
        """Why the tester would have failed the bot, with the offending line."""
        self.seconds: list[float] = []
        """How long each answer took."""
        self.log = ""
        """The bot's stderr, once it has been failed or closed."""
        self.prints = ""
        """The same for what a class printed."""
        self.unheard: Collection[str] = ()
        """The events that it is known to ignore."""
        self.reasons: dict[Moment, Reasons] | None = None
        """Where to file the reasons for its decisions, if they are wanted and it has any."""
        self._narrator = Narrator(self)
        self._start(launch)

    def _start(self, launch: Starter) -> None:
        self._child = launch.start()
        pipes = (self._child.stdin, self._child.stdout, self._child.stderr)
        self._stdin, self._stdout, self._stderr = (pipe for pipe in pipes if pipe)
        for pipe in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(pipe.fileno(), False)
        self._answers = select.poll()
        self._answers.register(self._stdout, select.POLLIN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        """Also the id of the process group that holds the bot's own children."""
        return self._child.pid

    @property
    def exit_status(self) -> int | None:
        """Known after `close`. It is negative if the process had to be stopped."""
        return self._child.returncode

    @property
    def swallowed(self) -> int:
        """The exceptions that felted's protocol loop swallowed. Known after `close`."""
        return count_in(self.log)

    @property
    def traceback(self) -> str:
        """That of the exception which ended a Python bot, or else of the first one swallowed."""
        start = re.search(r'^(Traceback \(most recent call last\):|  File ")', self.log, re.M)
        if start is None or self.exit_status != 1:
            return traceback_in(self.log)
        return self.log[start.start() :].rsplit("\nfelted: ", 1)[0].rstrip()

    def tell(self, reports: Sequence[Report]) -> None:
        for report in reports:
            self._narrator.follow(report)

    def ask(self, reports: Sequence[Report], offer: Offer, round_number: int) -> Move:
        self.tell(reports)
        self.send(ASK, self._narrator.ask(self.clock.action, self.bank))
        return self._judged(self._read_answer(), offer, round_number)

    def send(self, event: str, message: Message) -> None:
        self._write(f"{event}\t{json.dumps(message)}\n".encode())

    def declare_action(
        self, valid_actions: Sequence[Message], hole_card: Sequence[str], round_state: Message
    ) -> Answer:
        ask = {"valid_actions": valid_actions, "hole_card": hole_card, "round_state": round_state}
        asked = round_state["seats"][round_state["next_player"]]
        self.send(ASK, {**ask, "bot_state": bot_state(asked, self.clock.action, self.bank)})
        offer = read_offer(valid_actions)
        kind, amount = self._judged(self._read_answer(), offer, round_state["round_count"])
        return kind.name.lower(), amount

    def receive_game_start_message(self, game_info: Message) -> None:
        self.send("game_start", {**game_info, "uuid": self.uuid})

    def receive_round_start_message(
        self, round_count: int, hole_card: Sequence[str], seats: Sequence[Message]
    ) -> None:
        message = {"round_count": round_count, "hole_card": hole_card, "seats": seats}
        self.send("round_start", message)

    def receive_street_start_message(self, street: str, round_state: Message) -> None:
        self.send("street_start", {"street": street, "round_state": round_state})

    def receive_game_update_message(self, new_action: Message, round_state: Message) -> None:
        self.send("game_update", {"new_action": new_action, "round_state": round_state})

    def receive_round_result_message(
        self, winners: Sequence[Message], hand_info: Sequence[Message], round_state: Message
    ) -> None:
        message = {"winners": winners, "hand_info": hand_info, "round_state": round_state}
        self.send("round_result", message)

    def close(self, patience: float = SECONDS_TO_EXIT) -> None:
        """End the bot's input, give it a moment to leave, and stop whatever remains."""
        if self._stdin.closed:
            return
        self._stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(0.2 if self.failure else patience)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self._child.wait()
        self.log = (self._stderr.read(1 << 20) or b"").decode(errors="replace")
        self._stdout.close()
        self._stderr.close()

    def _write(self, data: bytes) -> None:
        """Waiting for a full pipe is not charged, but whatever is unread delays the next answer."""
        try:
            while not self.failure and (data := data[self._stdin.write(data) or 0 :]):
                patience = self.clock.action + self.bank
                if not is_ready(self._stdin, select.POLLOUT, patience):
                    self._fail(f"timed out: it read no input for {patience:.1f} s")
        except BrokenPipeError:
            self._fail(self._departure())

    def _read_answer(self) -> bytes | None:
        """The tester takes one read for the answer, whatever it holds."""
        return self._timed_read(is_whole=bool)

    def _timed_read(self, is_whole: Callable[[bytes], bool]) -> bytes | None:
        """None if the bot is failed, now or before."""
        if self.failure:
            return None
        allowed, started = self.clock.action + self.bank, time.perf_counter()
        read, spent = b"", 0.0
        while is_in_time := spent <= allowed and self._answers.poll(1000 * (allowed - spent)):
            read += (more := self._stdout.read(1 << 16) or b"")
            if not more or is_whole(read):
                break
            spent = time.perf_counter() - started
        self.seconds.append(spent := time.perf_counter() - started)
        if spent > self.clock.action:
            self.bank = max(0.0, self.bank - (spent - self.clock.action))
        if is_in_time and read:
            return read
        timed_out = f"timed out: no answer in {allowed:.1f} s, which emptied the bank"
        self._fail(self._departure() if is_in_time else timed_out)
        return None

    def _judged(self, line: bytes | None, offer: Offer, round_number: int) -> Move:
        if line is not None:
            try:
                return judge(line, offer)
            except ValueError as error:
                shown = line[:200].decode(errors="replace")
                self._fail(f"round {round_number}: {shown!r} {error}")
        return Move(Kind.FOLD)

    def _departure(self) -> str:
        try:
            return f"exited with status {self._child.wait(SECONDS_TO_EXIT)}"
        except subprocess.TimeoutExpired:
            return "closed its stdin or stdout"

    def _fail(self, reason: str) -> None:
        self.failure = reason
        self.close()
        if reason.startswith("timed out") and len(self.log) > 16_000:
            self.failure += f"; it wrote {len(self.log) // 1000} KB to stderr, which nobody drains"
        elif reason.startswith("exited") and self.log.strip():
            self.failure += f": {self.log.strip().splitlines()[-1].removeprefix('felted: ')[:600]}"


class Absentee(BotProcess):
    """Takes the seat of a bot that could not be started, and is failed from the first hand."""

    def __init__(self, reason: str) -> None:
        super().__init__(Launch(()))
        self.failure = reason

    def _start(self, launch: Starter) -> None:
        """There is no process."""


@lru_cache(maxsize=4096)
def judge(line: bytes, offer: Offer) -> Move:
    """The answer in one read of a bot's stdout. A `ValueError` says what is wrong with it."""
    try:
        action, number = line.decode().rstrip().split("\t")
        move = Move(MOVES[action], int(number))
    except (ValueError, KeyError):
        if not line.strip() or not line.endswith(b"\n"):
            cause = "is not a whole line: send each answer in one write, newline included"
        else:
            cause = "is not one line of fold, call or raise, a tab and a whole number"
        raise ValueError(cause) from None
    if not offer.allows(move):
        raises = f"raise {offer.min_raise} to {offer.max_raise}" if offer.can_raise else "no raise"
        raise ValueError(f"is not on offer: fold 0, call {offer.call}, {raises}")
    return move


def is_ready(pipe: IO[bytes], event: int, seconds: float) -> bool:
    """Wait for `event` on a pipe, or for its far end to close."""
    poll = select.poll()
    poll.register(pipe, event)
    return bool(poll.poll(1000 * seconds))
