"""The grader's and the trainer's speed, and what the cheap references do to the verdicts.

A full solve deals every card to every hand, has the first street's sizes on each later street,
and runs to a lower exploitability. Verdicts are compared for each hand and each action, at both
players' first decision and against each bet, weighted by how likely the hand is there.
"""

import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import httpx
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measure import Estimate, report
from benchmarks.solver import IP, OOP
from coach.advice import NOISE
from coach.references.solver import settled
from coach.references.trees import CHEAP, SKETCHED, Plan, is_clear, thinned
from coach.serving import HOST, listen, server_for
from coach.trainer.server import make_app
from coach.trainer.session import TrainingSession
from coach.verdicts import RatedMove, Verdict, judge, margin_in
from holdem.cards import parse_cards
from holdem.hand import Kind, Street
from holdem.rules import Move
from strategy.ranges import Range
from strategy.solver import CHECK, Action, Decision, Solution, Spot, solve

GAMES, ACTIONS, THINKING_SECONDS = 4, 30, 1.0
BIG_BLIND, FULL_TARGET = 30, 0.25
LIMPER = "22+,A2+,K2+,Q2s+,Q5o+,J4s+,J7o+,T6s+,T7o+,95s+,97o+,85s+,87o,74s+,64s+,53s+"
THREE_BET = "99+,ATs+,A5s,KTs+,QJs,JTs,AQo+,KQo"
CALLS_IT = "JJ-55,AQs-A9s,KTs+,QTs+,JTs,T9s,98s,87s,AQo"
SMALL_SPOTS = (
    ("Qs9s4h", 450, 450, OOP, IP),
    ("Kd7c2h", 240, 400, "88-55,KQs,KTs,QJs,87s,76s,A2s", "AA,QQ,TT,77,AKs,AQs,KJs,T9s,A5s"),
    ("8h7h6c", 450, 700, "TT-77,AJs,KQs,T9s,98s,65s", "JJ+,AQs+,A8s,KJs,JTs,76s"),
    ("Jh8c3d", 630, 2700, THREE_BET, CALLS_IT),
    ("Qs9s4h7c", 165, 600, OOP, IP),
    ("Ah8d5d5c", 120, 450, LIMPER, LIMPER),
)
RIVERS = ("Qs9s4h7c2d", "Ah8d5d5cKd", "JcTc6h3s3d")


def felted(*arguments: object) -> tuple[float, float]:
    """The seconds that a command takes by the clock, and on all the cores together."""
    before, started = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "felted", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return time.perf_counter() - started, sum(after[2:4]) - sum(before[2:4])


def time_grading() -> None:
    """The bot's own games against the final's clones. Each time includes start-up."""
    with tempfile.TemporaryDirectory() as folder:
        felted("simulate", "--field", "final", "--games", GAMES, "--seed", 1, "--out", folder)
        games = sorted(Path(folder).rglob("*.json"))
        times = [felted("grade", game, "--player", "felted") for game in games]
    for label, seconds in zip(("by the clock", "CPU"), zip(*times, strict=True), strict=True):
        report(f"grading a 50-round game, {label}", Estimate.of(seconds), "s")
        report(f"  the slowest of {len(seconds)}", f"{max(seconds):.1f}", "s")


def time_trainer() -> None:
    """A player who thinks for a second, and then picks any option at all."""
    dice, verdicts, turns = random.Random(1), list[float](), list[float]()
    with listen(0) as listener, closing(TrainingSession(seed=1)) as session:
        server = server_for(make_app(session), session.closed)
        serving = threading.Thread(target=server.run, args=([listener],))
        serving.start()
        address = f"http://{HOST}:{listener.getsockname()[1]}/api/"
        try:
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as page:
                while len(verdicts) < ACTIONS:
                    state = page.post("deal", json={"drill": "mixed"}).json()
                    while options := state["table"]["options"]:
                        time.sleep(THINKING_SECONDS)
                        choice, started = dice.randrange(len(options)), time.perf_counter()
                        page.post("act", json={"turn": state["turn"], "choice": choice})
                        verdicts.append(1000 * (time.perf_counter() - started))
                        state = page.post("play-on").json()
                        turns.append(1000 * (time.perf_counter() - started))
        finally:
            server.should_exit = True
            serving.join()
    for label, waits in (("the verdict", verdicts), ("the next turn", turns)):
        report(f"trainer: from an action to {label}", Estimate.of(waits), "ms")
        report(f"  the slowest of {len(waits)}", f"{max(waits):.0f}", "ms")


def first_decisions(solution: Solution) -> Iterator[tuple[Action, ...]]:
    for start in ((), (CHECK,)):
        yield start
        yield from ((*start, bet) for bet in solution.strategy(start)[0] if bet.is_wager)


def verdicts_at(decision: Decision, combos: list[int]) -> list[list[tuple[Verdict, bool]]]:
    """For each hand and action: the verdict, and whether it is clear."""
    frequencies, evs = settled(decision, BIG_BLIND), decision.evs / BIG_BLIND
    pot = (decision.pot + decision.to_call) / BIG_BLIND
    hands = (
        [
            RatedMove(Move(Kind.CALL), action.verb, str(action), share, ev)
            for action, share, ev in zip(decision.actions, frequencies[n], evs[n], strict=True)
        ]
        for n in combos
    )
    return [
        [(judge(options, each, margin_in(pot)), is_clear(options, each, pot)) for each in options]
        for options in hands
    ]


def differences(sketch: Solution, cheap: Solution, full: Solution) -> dict[str, float]:
    """As in the grader, the sketch's verdict stands wherever it is clear."""
    serious, totals = {Verdict.MISTAKE, Verdict.BLUNDER}, dict[str, float]()
    for path in first_decisions(full):
        ours = cheap.decision(path)
        combos = np.flatnonzero(ours.weights).tolist()
        decisions = sketch.decision(path), ours, full.decision(path)
        for combo, *found in zip(combos, *(verdicts_at(d, combos) for d in decisions), strict=True):
            for (first, stands), (second, _), (other, _) in zip(*found, strict=True):
                one = first if stands else second
                counted = {
                    "all": True,
                    "another verdict": one != other,
                    "across GOOD and OKAY": one.is_accurate != other.is_accurate,
                    "GOOD or better against MISTAKE or worse": bool({one, other} & serious)
                    and (one.is_accurate or other.is_accurate),
                }
                for name, counts in counted.items():
                    totals[name] = totals.get(name, 0) + counts * ours.weights[combo] / len(
                        found[0]
                    )
    whole = totals.pop("all")
    return {name: total / whole for name, total in totals.items()}


def small_spot(board: str, pot: int, stack: int, oop: str, ip: str) -> tuple[Spot, Plan]:
    """The full spot, and the grader's plan for its street."""
    cards = parse_cards(board)
    plan, ranges = CHEAP[Street(len(cards) - 2)], (Range.parse(oop), Range.parse(ip))
    return Spot(cards, pot, stack, *ranges, (plan.sizing,), min_bet=BIG_BLIND), plan


def cheaply(spot: Spot, plan: Plan) -> Solution:
    oop, ip = (thinned(hands, spot.board, plan.most_hands) for hands in (spot.oop, spot.ip))
    return plan.solve(replace(spot, oop=oop, ip=ip))


def compare_verdicts() -> None:
    found = []
    for each in SMALL_SPOTS:
        spot, plan = small_spot(*each)
        sketch = SKETCHED[Street(len(spot.board) - 2)]
        found.append(
            differences(
                cheaply(spot, sketch), cheaply(spot, plan), solve(spot, FULL_TARGET, jobs=2)
            )
        )
        report(f"cheap against full, {each[0]}", f"{found[-1]['another verdict']:.1%}", "differ")
    for name in found[0]:
        report(f"  {name}", Estimate.of([100 * each[name] for each in found]), "%")


def measure_noise() -> None:
    """Rivers stopped as early as a flop is, beside the same rivers solved to the end."""
    traces, plays, flop = [], [], SKETCHED[Street.FLOP]
    for board in RIVERS:
        spot, _ = small_spot(board, 165, 1425, OOP, IP)
        short, long = flop.solve(spot), solve(spot, 0.005, max_iterations=20_000)
        for path in ((), (CHECK,)):
            rough, exact = short.decision(path), long.decision(path)
            held = exact.weights[:, None] > 0
            traces += rough.frequencies[held & (exact.frequencies < 0.001)].tolist()
            plays += rough.frequencies[held & (exact.frequencies >= 0.05)].tolist()
    for limit in (0.01, NOISE, 0.1):
        removed, lost = (np.mean(np.array(each) < limit) for each in (traces, plays))
        figure = f"{removed:.0%} of the traces, and {lost:.1%} of the true plays"
        report(f"solver noise: a cut at {limit:.0%} removes", figure)


def main() -> None:
    with threadpool_limits(1):
        time_grading()
        time_trainer()
        compare_verdicts()
        measure_noise()


if __name__ == "__main__":
    main()
