"""The submission's entry point: `python -m bot`."""

import ctypes
import os
from contextlib import suppress

from bot.host import host
from bot.manifest import Manifest, arenas_seed
from bot.names import ROOT
from bot.prints import reserve_stdout
from bot.protocol import GuardedSession


def main() -> None:
    # BLAS starts a thread for each of the machine's cores, and the tester allows 128 in all.
    # numpy reads these when it is imported, which nothing above has done.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", OMP_NUM_THREADS="1")
    manifest = Manifest.load(ROOT)
    seed = arenas_seed()
    for library in manifest.libraries:  # once loaded, each is found by name by what needs it
        with suppress(OSError):  # a twin on another system has no use for them
            ctypes.CDLL(str(ROOT / library))
    if manifest.player:
        source = ROOT / manifest.player
        os.chdir(source.parent)
        host(str(source), seed=seed)
        return
    answers = reserve_stdout()
    # Only now, so that a user's class may bring a PyPokerEngine of its own.
    from bot.player import FeltedPlayer, fall_back, submitted_strategy

    try:
        strategy = submitted_strategy(seed)
    except Exception as error:
        strategy = fall_back(error, seed)
    session = GuardedSession(FeltedPlayer(strategy, seed=seed))
    session.serve(answers)
    session.mishaps.tell_first_traceback()


if __name__ == "__main__":
    main()
