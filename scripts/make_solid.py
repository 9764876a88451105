"""Solves the `solid` bot's preflop charts: `python -m scripts.make_solid` (a few minutes)."""

import numpy as np

from arena.sparring.solid import BIG_BLIND, CHARTS_FILE, SEATS, ChartKey, spots
from holdem.system.arrays import Doubles
from holdem.system.atomic import replacing
from strategy.preflop import ALL_IN, CALL, FOLD, RAISE, Action, Lines, Menu, Table

STEPS = 20
"""Frequencies are rounded to this many."""


def script_of(spot: ChartKey) -> dict[int, list[Action]]:
    """What each seat does on the way to the spot. Opponents sit halfway, and the rest fold."""
    seat, bet = spot.seat, Action("raise", spot.size) if spot.size < spot.depth else ALL_IN
    earlier, later = seat // 2, (seat + SEATS) // 2
    opening = Action("raise", min(max(spot.size / 3.3, 2), 4.5))
    if not spot.raises:
        return {limper: [CALL] for limper in (earlier, earlier - 1)[: int(spot.size)]}
    if spot.raises == 1:
        return {seat: [CALL], later: [bet]} if spot.own else {earlier: [bet]}
    if not spot.own:
        return {earlier - 1: [opening], earlier: [bet]}
    if spot.own == 2:
        return (
            {seat: [opening], later: [bet]}
            if seat < BIG_BLIND
            else {earlier: [CALL, bet], seat: [opening]}
        )
    if seat < BIG_BLIND - 1:
        return {seat: [CALL], later - (later == BIG_BLIND): [opening], BIG_BLIND: [bet]}
    return {earlier - 1: [CALL, bet], earlier: [opening], seat: [CALL]}


def chart_of(spot: ChartKey) -> Doubles:
    """As `[shove, raise or call, class]`."""
    table = Table.of([spot.depth] * SEATS)
    script, line, betting = script_of(spot), [], table.start()
    while any(script.values()) or betting.seat != spot.seat:
        line.append(script[betting.seat].pop(0) if script.get(betting.seat) else FOLD)
        betting = betting.after(Menu().sized(betting, line[-1]))
    decision = Lines.at(table).decision(line)
    verbs = np.array([action.verb for action in decision.actions])
    return np.array([decision.frequencies @ (verbs == each.verb) for each in (ALL_IN, RAISE, CALL)])


def main() -> None:
    charts = [chart_of(spot) for spot in spots()]
    rounded = np.rint(np.rint(np.array(charts) * STEPS) * 255 / STEPS).astype(np.uint8)
    with replacing(CHARTS_FILE) as draft, draft.open("wb") as file:
        np.savez_compressed(file, charts=rounded)
    print(f"{len(charts)} charts written to {CHARTS_FILE}")


if __name__ == "__main__":
    main()
