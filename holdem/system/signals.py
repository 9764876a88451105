"""SIGTERM and SIGHUP as Ctrl-C, so that bots are stopped and scratch folders removed."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from holdem.errors import INTERRUPTED

STOPS = (signal.SIGTERM, signal.SIGHUP)


@contextmanager
def stops_as_interrupts() -> Iterator[None]:
    """The first stop raises KeyboardInterrupt, and later ones leave the clean-up alone.

    An exit as interrupted then has that signal's status. One that is ignored, as under `nohup`,
    stays ignored.
    """
    heard: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        heard.append(number)
        if len(heard) == 1:
            raise KeyboardInterrupt

    handled = [stop for stop in STOPS if signal.getsignal(stop) is signal.SIG_DFL]
    for stop in handled:
        signal.signal(stop, interrupt)
    try:
        yield
    except SystemExit as leaving:
        if heard and leaving.code == INTERRUPTED:
            leaving.code = 128 + heard[0]
        raise
    finally:
        for stop in handled:
            signal.signal(stop, signal.SIG_DFL)
