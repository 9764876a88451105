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
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple, Self

from pypokerengine.players import BasePokerPlayer

from bot.guard import FOLD, MOVES, Answer
from bot.host import PlayerSource
from bot.manifest import SEED_VARIABLE, THINK_VARIABLE
from bot.protocol import ASK
from holdem.errors import FeltedError, UsageError
from holdem.messages import Message, read_offer
from holdem.rules import Move
from holdem.system.compiler import ROOT
from holdem.system.mishaps import count_in
from strategy.config import Think

SECONDS_TO_EXIT = 2.0
MOST_PRINTS = 1 << 20
"""The bytes that are kept, from the end of what a bot printed in a series."""


class StartError(FeltedError):
    """A bot's program is absent, or is not one that can be run."""


class Clock(NamedTuple):
    """Seconds. Time beyond `action` comes out of a `bank` that lasts the series."""

    action: float = 0.2
    bank: float = 30.0


DAILY_CLOCK = Clock()


@dataclass(frozen=True)
class Launch:
    """How to start a bot."""

    command: tuple[str, ...]
    folder: Path | None = None
    environment: Mapping[str, str] | None = None
    keeps_prints: bool = False
    """The command is felted's host, which can write the bot's prints to a file."""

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
    def of_class(
        cls,
        source: str,
        seed: int | None = None,
        *,
        guarded: bool = True,
        think: Think = Think.FULL,
    ) -> Self:
        """Host a `file.py:Class`. A seed reaches `random`, numpy's, hashing and `FeltedPlayer`.

        The guard, which a packed class has, swallows exceptions and makes answers legal.
        Without it, all prints are kept.
        """
        paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths), THINK_VARIABLE: think}
        command = [sys.executable, "-P", "-m", "bot.host", str(PlayerSource.parse(source))]
        if not guarded:
            command.append("--unguarded")
        if seed is not None:
            command.append(f"--seed={seed}")
            environment["PYTHONHASHSEED"] = str(seed % 2**32)
            environment[SEED_VARIABLE] = str(seed)
        return cls(tuple(command), environment=environment, keeps_prints=not guarded)


class BotProcess(BasePokerPlayer):  # type: ignore[misc]
    """A BasePokerPlayer that relays a series to the process. Use it in a `with`, or `close` it."""

    def __init__(self, launch: Launch, clock: Clock = DAILY_CLOCK) -> None:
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
        """The same for what a class printed, where the launch keeps that."""
        self._prints = tempfile.TemporaryFile() if launch.keeps_prints else None  # noqa: SIM115
        passed = [self._prints.fileno()] if self._prints else []
        environment = dict(os.environ if launch.environment is None else launch.environment)
        # The tester does not set this, and it would make two writes of a Python bot's `print`.
        environment.pop("PYTHONUNBUFFERED", None)
        try:
            self._child = subprocess.Popen(
                [*launch.command, *(f"--prints={descriptor}" for descriptor in passed)],
                pass_fds=passed,
                cwd=launch.folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise StartError(f"{shlex.join(launch.command)} cannot be started: {error}") from error
        pipes = (self._child.stdin, self._child.stdout, self._child.stderr)
        self._stdin, self._stdout, self._stderr = (pipe for pipe in pipes if pipe)
        for pipe in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(pipe.fileno(), False)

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
        """That of the exception which ended a Python bot, if one did."""
        start = re.search(r'^(Traceback \(most recent call last\):|  File ")', self.log, re.M)
        if start is None or self.exit_status != 1:
            return ""
        return self.log[start.start() :].rsplit("\nfelted: ", 1)[0].rstrip()

    def send(self, event: str, message: Message) -> None:
        """Waiting for a full pipe is not charged, but whatever is unread delays the next answer."""
        if self.failure:
            return
        unsent = memoryview(f"{event}\t{json.dumps(message)}\n".encode())
        patience = self.clock.action + self.bank
        try:
            while unsent := unsent[self._stdin.write(unsent) or 0 :]:
                if not _ready(self._stdin, select.POLLOUT, patience):
                    self._fail(f"timed out: it read no input for {patience:.1f} s")
                    return
        except BrokenPipeError:
            self._fail(self._departure())

    def declare_action(
        self, valid_actions: Sequence[Message], hole_card: Sequence[str], round_state: Message
    ) -> Answer:
        asked = round_state["seats"][round_state["next_player"]]
        bot_state = {
            "uuid": asked["uuid"],
            "stack": asked["stack"],
            "time_limit_action": self.clock.action,
            "time_limit_bank": self.bank,
        }
        ask = {"valid_actions": valid_actions, "hole_card": hole_card, "round_state": round_state}
        self.send(ASK, {**ask, "bot_state": bot_state})
        line = None if self.failure else self._timed_read()
        if line is None:
            return FOLD
        try:
            return judge(line, valid_actions)
        except ValueError as error:
            shown = line[:200].decode(errors="replace")
            self._fail(f"round {round_state['round_count']}: {shown!r} {error}")
            return FOLD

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
        if self._prints:
            with self._prints as file:
                cut = file.seek(max(file.seek(0, os.SEEK_END) - MOST_PRINTS, 0))
                note = f"[the first {cut:,} bytes are left out]\n" if cut else ""
                self.prints = note + file.read().decode(errors="replace")

    def _timed_read(self) -> bytes | None:
        allowed, started = self.clock.action + self.bank, time.perf_counter()
        answered = _ready(self._stdout, select.POLLIN, allowed)
        self.seconds.append(time.perf_counter() - started)
        self.bank = max(0.0, self.bank - max(0.0, self.seconds[-1] - self.clock.action))
        line = self._stdout.read(1 << 16) if answered else None
        if not line:
            timed_out = f"timed out: no answer in {allowed:.1f} s, which emptied the bank"
            self._fail(self._departure() if answered else timed_out)
        return line or None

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


def judge(line: bytes, valid_actions: Sequence[Message]) -> Answer:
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
    offer = read_offer(valid_actions)
    if not offer.allows(move):
        raises = f"raise {offer.min_raise} to {offer.max_raise}" if offer.can_raise else "no raise"
        raise ValueError(f"is not on offer: fold 0, call {offer.call}, {raises}")
    return action, move.amount


def _ready(pipe: IO[bytes], event: int, seconds: float) -> bool:
    """Wait for `event` on a pipe, or for its far end to close."""
    poll = select.poll()
    poll.register(pipe, event)
    return bool(poll.poll(1000 * seconds))
