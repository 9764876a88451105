"""The submission's entry point: `python -m bot`."""

import os

from bot.host import host
from bot.manifest import ROOT, Manifest, arenas_seed
from bot.player import FeltedPlayer, fall_back, submitted_strategy
from bot.protocol import GuardedSession, reserve_stdout


def main() -> None:
    # BLAS starts a thread for each of the machine's cores, and the tester allows 128 in all.
    # numpy reads these when it is imported, which nothing above has done.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", OMP_NUM_THREADS="1")
    manifest = Manifest.load(ROOT)
    seed = arenas_seed()
    if manifest.player:
        source = ROOT / manifest.player
        os.chdir(source.parent)
        host(str(source), seed=seed)
        return
    answers = reserve_stdout()
    try:
        strategy = submitted_strategy(seed)
    except Exception as error:
        strategy = fall_back(error, seed)
    GuardedSession(FeltedPlayer(strategy, seed=seed)).serve(answers)


if __name__ == "__main__":
    main()
