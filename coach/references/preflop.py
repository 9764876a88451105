"""The equilibrium before the flop, for a real hand's stacks, sizes and prizes."""

from functools import lru_cache

import numpy as np

from coach.advice import Advice, Reference
from coach.references.rounds import Round, first_to_act, seated
from coach.situation import Situation
from holdem.betting import Betting
from holdem.cards import COMBOS
from holdem.hand import Kind, Street
from holdem.rules import Move
from strategy.betting_round.table import Line
from strategy.preflop import CALL, FOLD, Lines, Menu, Table
from strategy.ranges import COMBO_CLASSES, Range

SHORT = 12
"""The deepest effective stack, in big blinds, at which play is taken to be all-in or fold."""
PUSH_FOLD, FULL = Menu(push_fold_stack=SHORT), Menu()
_EVEN = np.ones(len(COMBOS))


def advise(situation: Situation, played: Move | None = None) -> Advice:
    chosen = round_of(situation, played)
    _, betting = chosen.lines.followed(chosen.line(situation.hand))
    is_short = bool(betting.waiting) and chosen.lines.menu.is_push_fold(betting)
    return chosen.advise(situation, played, Reference.PUSH_FOLD if is_short else Reference.PREFLOP)


def ranges_after(situation: Situation) -> dict[int, Range]:
    """The ranges of the seats that are left, after all that was done before the flop."""
    return round_of(situation, None).ranges_after(situation.hand, situation.seat)


def round_of(situation: Situation, played: Move | None) -> Round:
    """Short stacks go all-in or fold, unless one of them has been seen to do otherwise."""
    hand, start = situation.hand, situation.at_start_of(Street.PREFLOP)
    order, table = seated(start, first_to_act(hand, Street.PREFLOP, situation.seat))
    is_posted = any(action.kind is Kind.BIG_BLIND for action in hand.actions)
    top = Betting.after(start.hand).top / hand.big_blind if is_posted else 1.0
    shapes = dict.fromkeys(order, _EVEN)
    short, full = (
        Round(Street.PREFLOP, order, _lines(table, top, menu), COMBO_CLASSES, shapes)
        for menu in (PUSH_FOLD, FULL)
    )
    line = short.line(hand if played is None else situation.after(played))
    return short if _keeps_to_push_fold(short.lines, line) else full


def _keeps_to_push_fold(lines: Lines, line: Line) -> bool:
    betting = lines.start
    for action in line:
        if action != FOLD and PUSH_FOLD.is_push_fold(betting):
            is_forced = betting.effective_stack <= betting.top or not betting.to_call
            if not (is_forced if action == CALL else PUSH_FOLD.commits(betting, action)):
                return False
        betting = betting.after(action)
    return True


@lru_cache(maxsize=32)
def _lines(table: Table, top: float, menu: Menu) -> Lines:
    return Lines.at(table, menu, top=top)
