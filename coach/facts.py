"""The computed facts about a decision, from which it is explained."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from coach.advice import Advice, Defenders
from coach.holding import Outs, made_hand, outs
from coach.situation import Situation
from coach.verdicts import RatedMove
from holdem.cards import CLASS_OF_COMBO
from holdem.hand import Kind, Street
from holdem.ranking import rank_combos
from holdem.rules import Move
from strategy.equity import Method, equity
from strategy.equity.matchup import MAX_PLAYERS
from strategy.ranges import Range
from strategy.strength.holding import preflop_equities

STDERR, ROUGH_STDERR = 0.003, 0.01
STRONGEST = 0.15
"""The top of a range, for counting blockers."""
RARE = 0.005


class Price(NamedTuple):
    to_call: int
    pot: int
    """The chips that the player can win."""

    @property
    def needed(self) -> float:
        return self.to_call / (self.pot + self.to_call)


class Called(NamedTuple):
    """What the player faces when a wager does not take the pot at once."""

    equity: float
    """Against all who stay, together."""
    even_share: float
    """What the equity would be if all the hands were as good as each other."""


class Wager(NamedTuple):
    option: RatedMove
    folds: float | None
    """The chance that everybody folds. None if an opponent is all-in, and so cannot."""
    break_even: float
    """The folds at which it would pay in chips even if it never won when called."""
    called: Called | None
    raises: float | None
    """The chance that somebody raises, where it is known."""


class Blockers(NamedTuple):
    """The shares of an opponent's range that the player's cards rule out."""

    strongest: float
    rest: float


class Sources(NamedTuple):
    """What an option's EV is made of, in big blinds."""

    chips: float
    bounties: float
    prizes: float
    """What ICM adds. Mostly it takes away."""

    def less(self, other: "Sources") -> "Sources":
        return Sources(*(own - theirs for own, theirs in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Facts:
    made_hand: str
    outs: Outs
    rivals: int
    """How many ranges `equity` is against."""
    contested: bool
    """False before the flop when nobody has come in, so that equity is against any two cards."""
    equity: float
    price: Price | None
    side_pot_share: float | None
    """The player's mean share of all the pots after a call, where a rival cannot win them all."""
    wagers: Mapping[RatedMove, Wager]
    blockers: Blockers
    sources: Mapping[Move, Sources]
    """Empty unless the EVs count money."""

    @classmethod
    def of(cls, advice: Advice, compared: Iterable[RatedMove] = ()) -> Self:
        """With the figures of the wagers among the `compared` options."""
        situation = advice.situation
        hole, board = situation.hole, situation.hand.board
        rivals = _rivals(situation)
        ranges = [advice.ranges[seat] for seat in rivals] or [Range.full()]
        aggressor = situation.betting.aggressor
        return cls(
            made_hand(hole, board),
            outs(hole, board),
            len(ranges),
            bool(rivals),
            _equity(situation, ranges, STDERR),
            _price(situation),
            _side_pot_share(advice, rivals),
            {each: _wager(advice, each) for each in compared if each.move.kind is Kind.RAISE},
            _blockers(situation, advice.ranges.get(aggressor, ranges[0])),
            _sources(advice),
        )


def _sources(advice: Advice) -> dict[Move, Sources]:
    if advice.money_parts is None:
        return {}
    rows = zip(advice.options, *advice.money_parts(advice.situation.hole), strict=True)
    return {
        option.move: Sources(chips, with_bounties - chips, option.ev - with_bounties)
        for option, chips, with_bounties in rows
    }


def _rivals(situation: Situation) -> list[int]:
    """Those who are in the pot by choice or all-in, or after the flop everybody left."""
    entered = {action.seat for action in situation.moves_so_far} | {*situation.all_in}
    rivals = [seat for seat in situation.opponents if situation.street or seat in entered]
    return rivals[: MAX_PLAYERS - 1]


def _equity(situation: Situation, ranges: Sequence[Range], stderr: float) -> float:
    players = [Range.of_hole(situation.hole), *ranges]
    board, ranking = situation.hand.board, situation.ranking
    method = Method.AUTO if situation.street >= Street.TURN else Method.SAMPLED
    found = equity(players, board, method=method, stderr=stderr, ranking=ranking)
    return float(found.equities[0])


def _antes_and_bets(situation: Situation) -> tuple[int, list[int]]:
    """All the antes, and what each seat has bet once the player has called."""
    antes, bets = 0, [0] * len(situation.hand.seats)
    for action in situation.hand.actions:
        if action.kind is Kind.ANTE:
            antes += action.paid
        else:
            bets[action.seat] += action.paid
    bets[situation.seat] += situation.betting.to_call
    return antes, bets


def _price(situation: Situation) -> Price | None:
    to_call = situation.betting.to_call
    if not to_call:
        return None
    antes, bets = _antes_and_bets(situation)
    matched = bets[situation.seat]
    return Price(to_call, antes + sum(min(chips, matched) for chips in bets) - to_call)


def _side_pot_share(advice: Advice, rivals: Sequence[int]) -> float | None:
    situation = advice.situation
    antes, bets = _antes_and_bets(situation)
    matched = bets[situation.seat]
    reach = {seat: min(bets[seat] + situation.betting.stack[seat], matched) for seat in rivals}
    caps = sorted(set(reach.values()))
    if not situation.betting.to_call or len(caps) < 2:
        return None
    totals = [antes + sum(min(chips, cap) for chips in bets) for cap in caps]
    equities = [
        _equity(situation, [advice.ranges[seat] for seat in rivals if reach[seat] >= cap], STDERR)
        for cap in caps
    ]
    return float(np.average(equities, weights=np.diff(totals, prepend=0)))


def _wager(advice: Advice, option: RatedMove) -> Wager:
    situation = advice.situation
    response = advice.response(option.move, situation.hole)
    risk = option.move.amount - situation.betting.bet[situation.seat]
    folds = None if situation.all_in else response.folds
    break_even = risk / (risk + situation.betting.pot)
    return Wager(option, folds, break_even, _called(situation, response.defenders), response.raises)


def _called(situation: Situation, defenders: Sequence[Defenders]) -> Called | None:
    chances = [each.chance for each in defenders]
    if sum(chances) <= RARE:
        return None
    stderr = STDERR if len(defenders) == 1 else ROUGH_STDERR
    figures = [
        (_equity(situation, ranges[: MAX_PLAYERS - 1], stderr), 1 / (1 + len(ranges)))
        for _, ranges in defenders
    ]
    return Called(*np.average(figures, axis=0, weights=chances).tolist())


def _blockers(situation: Situation, villain: Range) -> Blockers:
    board = situation.hand.board
    strengths = rank_combos(board) if board else preflop_equities()[CLASS_OF_COMBO, 0]
    whole, left = villain.without(board).weights, villain.without((*board, *situation.hole)).weights
    order = np.argsort(strengths)[::-1]
    weakest = order[np.searchsorted(np.cumsum(whole[order]), STRONGEST * whole.sum())]
    top = strengths >= strengths[weakest]
    parts = (top, ~top)
    return Blockers(
        *(float((whole - left)[part].sum() / (whole[part].sum() or 1)) for part in parts)
    )
