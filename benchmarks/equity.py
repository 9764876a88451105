"""Equity beside OMPEval, on one thread: AhQd on QsJh2h against copies of one range.

Sampling is timed to the same standard error of the hero's equity. Each engine is asked for the
same figure, and its real error is then measured over many runs against a reference value. Time
grows with the inverse square of the error, which gives the time to reach it in truth.
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measure import Estimate, race, report
from holdem.cards import parse_cards
from holdem.system.cpu import capped, cpu_levels
from strategy.equity import Method, equity
from strategy.push_fold.equilibrium import solve_push_fold
from strategy.ranges import Range

HERO, BOARD = "AhQd", "QsJh2h"
VILLAIN = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,65s,ATo+,KTo+,QTo+,JTo"
STDERR = 5e-4
RUNS = 200
EXACT_ROUNDS = {2: 300, 3: 10}

_seeds = count()


def ours(players: int, method: Method, level: int, stderr: float = STDERR) -> float:
    """Like the peer, this starts from text."""
    ranges = [Range.parse(text) for text in [HERO] + [VILLAIN] * (players - 1)]
    with capped(level):
        found = equity(ranges, parse_cards(BOARD), method=method, stderr=stderr, seed=next(_seeds))
    return found.equities[0]


def ompeval(players: int, method: Method) -> float:
    from pokerfast.equity import equity as peer

    ranges = [HERO] + [VILLAIN] * (players - 1)
    return float(peer(ranges, BOARD, exact=method is Method.EXACT, stdev=STDERR, threads=1)[0])


def engines(players: int, method: Method) -> dict[str, Callable[[], float]]:
    levels = {
        f"felted, {level.name}": partial(ours, players, method, level) for level in cpu_levels()
    }
    return {"OMPEval": partial(ompeval, players, method), **levels}


def time_sampling(players: int) -> None:
    truth = ours(players, Method.AUTO, max(cpu_levels()), STDERR / 10)
    runners = engines(players, Method.SAMPLED)
    costs: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(RUNS):
        for name, run in runners.items():
            started = time.process_time()
            error = run() - truth
            costs[name].append(1000 * (time.process_time() - started) * (error / STDERR) ** 2)
    for name, samples in costs.items():
        report(f"{players}-way, sampled to {STDERR:.2%}: {name}", Estimate.of(samples), "ms")


def time_exact(players: int) -> None:
    runners = engines(players, Method.EXACT)
    answers = [run() for run in runners.values()]
    if np.ptp(answers) > 1e-9:
        raise SystemExit(f"The exact {players}-way answers differ: {answers}")
    for name, seconds in race(runners, rounds=EXACT_ROUNDS[players]).items():
        report(
            f"{players}-way, exact: {name}", Estimate.of([1000 * each for each in seconds]), "ms"
        )


def time_push_fold(players: int) -> None:
    rng = np.random.default_rng(players)
    runner = {"": lambda: solve_push_fold(rng.uniform(3, 20, players).tolist(), ante=0.1)}
    milliseconds = [1000 * each for each in race(runner, rounds=20)[""]]
    report(f"Push-or-fold, {players} unequal stacks", Estimate.of(milliseconds), "ms")


def main() -> None:
    with threadpool_limits(1):
        for players in (2, 3):
            time_exact(players)
        for players in (2, 3, 6):
            time_sampling(players)
        for players in (2, 6, 9):
            time_push_fold(players)


if __name__ == "__main__":
    main()
