"""Reading makes millions of small objects and no cycles, so looking for cycles is wasted time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # This makes the new objects old without a look at them.
            gc.freeze()
            gc.unfreeze()
        gc.set_threshold(*usual)
