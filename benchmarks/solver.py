"""The solver on the timing spot, to 0.5% of the pot, and what its cheaper trees cost.

postflop-solver is not run. Its times were taken on a machine where OMPEval's exact 3-way equity
took 113 ms, so they are scaled by what OMPEval takes here, in turns with our solves. Our times
run from the spot to the solution, with building the tree and measuring exploitability.
"""

import time
import tracemalloc
from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits

from benchmarks.equity import ompeval
from benchmarks.measure import Estimate, race, report
from holdem.cards import parse_cards
from strategy.equity import Method
from strategy.ranges import Range
from strategy.solver import Sizing, Spot, solve

OOP = (
    "99-22,AJs-A2s,KJs-K2s,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,53s+,43s,"
    "AQo-A7o,K9o+,Q9o+,J9o+,T9o,98o"
)
IP = "22+,A2s+,K7s+,Q8s+,J8s+,T8s+,97s+,87s,76s,65s,54s,A9o+,KTo+,QTo+,JTo"
TARGET = 0.5
FLOP_SIZING, LATER_SIZING = Sizing.parse("50%,100%", "100%", max_raises=1), Sizing.parse("66%")
"""With the turn's sizes on every street, the flop would take tens of gigabytes."""

QUOTED_OMPEVAL_MS = 113
QUOTED_RIVER_MS, QUOTED_TURN_MS, QUOTED_TURN_MB = 11.5, 7200, 40


def timing_spot(board: str) -> Spot:
    sizing = Sizing.parse("50%,100%", "100%")
    return Spot(parse_cards(board), 165, 1425, Range.parse(OOP), Range.parse(IP), (sizing,))


def milliseconds(seconds: list[float], scale: float = 1) -> Estimate:
    return Estimate.of([1000 * scale * each for each in seconds])


def time_street(name: str, spot: Spot, quoted_ms: float, rounds: int) -> None:
    solution = solve(spot, TARGET)
    peer = partial(ompeval, 3, Method.EXACT)
    peer()
    seconds = race({"ours": partial(solve, spot, TARGET), "peer": peer}, rounds)
    report(f"{name}: felted", milliseconds(seconds["ours"]), "ms")
    scaled = milliseconds(seconds["peer"], quoted_ms / QUOTED_OMPEVAL_MS)
    report(f"{name}: postflop-solver's {quoted_ms:,} ms, scaled", scaled, "ms")
    report(f"{name}: OMPEval's exact 3-way, for the scale", milliseconds(seconds["peer"]), "ms")
    reached = f"{solution.exploitability:.2f}% after {solution.iterations} iterations"
    report(f"{name}: OOP's value", f"{solution.ev_oop:.2f} ({reached})")


def time_flop(spot: Spot, rounds: int) -> None:
    """No time is quoted for the peer, so the turn is raced with it, as the yardstick."""
    runners = {
        "flop": partial(solve, spot, TARGET),
        "turn": partial(solve, timing_spot("Qs9s4h7c"), TARGET),
    }
    solution, seconds = solve(spot, TARGET), race(runners, rounds)
    report("Flop, every run-out: felted", Estimate.of(seconds["flop"]), "s")
    report("Flop: the turn, in the same run", Estimate.of(seconds["turn"]), "s")
    reached = f"{solution.exploitability:.2f}% after {solution.iterations} iterations"
    report(
        "Flop: OOP's value", f"{solution.ev_oop:.2f} ({reached}, {solution.bytes / 1e6:,.0f} MB)"
    )


def measure_memory(spot: Spot) -> None:
    """The C library allocates nothing, so Python's tracer sees it all."""
    tracemalloc.start()
    solve(spot, TARGET)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    report("Turn: felted's peak allocation", f"{peak / 1e6:.1f}", "MB")
    report("Turn: postflop-solver, as quoted", QUOTED_TURN_MB, "MB")


def time_threads(spot: Spot) -> None:
    runners = {f"--jobs {jobs}": partial(solve, spot, TARGET, jobs=jobs) for jobs in (1, 2)}
    for name, seconds in race(runners, clock=time.perf_counter).items():
        report(f"Turn: by the clock, {name}", milliseconds(seconds), "ms")


def time_cheaper_trees(name: str, spot: Spot, sample: tuple[int, ...]) -> None:
    first, later = FLOP_SIZING, LATER_SIZING
    trees = {
        "one size later": replace(spot, sizings=(first, later)),
        f"the same, run-outs {sample}": replace(spot, sizings=(first, later), runouts=sample),
        "equity later": replace(spot, sizings=(first, Sizing())),
    }
    for label, cheaper in trees.items():
        started = time.process_time()
        solution = solve(cheaper, TARGET)
        figure = f"{time.process_time() - started:.2f} s, {solution.bytes / 1e6:,.0f} MB"
        report(f"{name}, {label} (one run)", f"{figure}, OOP's value {solution.ev_oop:.2f}")


def main() -> None:
    turn = timing_spot("Qs9s4h7c")
    with threadpool_limits(1):
        time_street("River", timing_spot("Qs9s4h7c2d"), QUOTED_RIVER_MS, rounds=30)
        time_street("Turn", turn, QUOTED_TURN_MS, rounds=5)
        time_flop(replace(timing_spot("Qs9s4h"), sizings=(FLOP_SIZING, LATER_SIZING)), rounds=3)
        measure_memory(turn)
        time_threads(turn)
        time_cheaper_trees("Turn", turn, (12,))
        time_cheaper_trees("Flop", timing_spot("Qs9s4h"), (13, 8))


if __name__ == "__main__":
    main()
