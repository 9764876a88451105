"""Starting the processes of users' classes as forks of one that has already loaded felted.

A new interpreter takes as long to start as a cheap bot takes to play ten games. The server runs
`arena.outside.class_host`, and never a user's code, so every fork of it starts clean.
"""

import json
import os
import select
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from signal import SIGKILL
from typing import IO

from arena.outside.process import SECONDS_TO_EXIT, StartError, felted_on_path, is_ready

SECONDS_TO_START = 120.0


class Fork:
    """As much of a `subprocess.Popen` as a `BotProcess` needs.

    `status` brings two lines: the id of the process, and in the end its exit status.
    """

    def __init__(
        self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], status: IO[bytes]
    ) -> None:
        self.stdin, self.stdout, self.stderr, self._status = stdin, stdout, stderr, status
        self.returncode: int | None = None
        if not (is_ready(status, select.POLLIN, SECONDS_TO_START) and (line := status.readline())):
            raise StartError("the process that starts classes does not answer")
        self.pid = int(line)

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is None:
            if not is_ready(self._status, select.POLLIN, timeout or SECONDS_TO_EXIT) and timeout:
                raise subprocess.TimeoutExpired("a class", timeout)
            os.set_blocking(self._status.fileno(), False)
            with self._status as status:
                self.returncode = int(status.read(20) or -SIGKILL)
        return self.returncode


class ForkServer:
    """Its process starts with the first `fork`. Close it after all the forks have ended."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def fork(self, request: Mapping[str, object], prints: int) -> Fork:
        """`class_host` reads the request. What the class prints goes to the file `prints`."""
        _, requests = self._running = self._running or _start_server()
        (their_stdin, stdin), *outputs = (os.pipe() for _ in range(4))
        theirs = [their_stdin, *(writing for _, writing in outputs)]
        ours = [os.fdopen(stdin, "wb", 0), *(os.fdopen(reading, "rb", 0) for reading, _ in outputs)]
        try:
            with suppress(BrokenPipeError):  # `Fork` then finds that nobody answers
                socket.send_fds(requests, [json.dumps(request).encode()], [*theirs, prints])
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        return Fork(*ours)

    def close(self) -> None:
        if self._running:
            (process, requests), self._running = self._running, None
            requests.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_TO_EXIT)
            process.kill()
            process.wait()


def _start_server() -> "tuple[subprocess.Popen[bytes], socket.socket]":
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "arena.outside.class_host"],
            # A fixed hash seed puts sets of text in the same order in every run.
            env={**felted_on_path(), "PYTHONHASHSEED": "0"},
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
    return process, ours
