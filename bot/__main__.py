"""The submission's entry point: `python -m bot`."""

import os
from pathlib import Path

from bot.host import host
from bot.manifest import SEED_VARIABLE, Manifest
from bot.player import FeltedPlayer, fall_back, load_strategy
from bot.protocol import GuardedSession, reserve_stdout
from strategy.config import Config

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    # BLAS starts a thread for each of the machine's cores, and the tester allows 128 in all.
    # numpy reads these when it is imported, which nothing above has done.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", OMP_NUM_THREADS="1")
    manifest = Manifest.load(ROOT)
    seed = int(os.environ[SEED_VARIABLE]) if SEED_VARIABLE in os.environ else None
    if manifest.player:
        source = ROOT / manifest.player
        os.chdir(source.parent)
        host(str(source), seed=seed)
        return
    answers = reserve_stdout()
    try:
        config = Config.load(ROOT / manifest.config) if manifest.config else Config()
        strategy = load_strategy(config, manifest.think, seed)
    except Exception as error:
        strategy = fall_back(error, seed)
    GuardedSession(FeltedPlayer(strategy, seed=seed)).serve(answers)


if __name__ == "__main__":
    main()
