"""The bot's search against the population model, for the spots that no equilibrium covers.

Every move is played out on the same deals. The strategy is an even mix of the moves that are
within sampling error of the best.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from coach.advice import Advice, Chart, Defenders, Reference, Response, fold_chance, options_of
from coach.references import population
from coach.situation import Situation
from holdem.cards import COMBOS, Cards, combo_index
from holdem.hand import Action, Kind
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.opponents.network import encode_combos, hand_vectors
from strategy.search.policy import shipped_policy
from strategy.search.rollouts import Rollouts
from strategy.search.tree import Tree
from strategy.strength.holding import bucket_combos, bucket_strengths

SEED = 1
FIRST_DEALS, MORE_DEALS = 1000, 6000
CLEARLY_BEHIND, SAMPLING_ERROR = 4.0, 2.0
"""In standard errors of the difference from the best move."""
CHART_DEALS = 12_000
"""Shared among all the hands of a range view."""
CHART_TIE = 0.01
"""The share of the pot within which the range view shows two moves as equal."""
CHART_RIDGE = 0.05
SAME_SIZE = 1.3
"""Of two raises within this factor, only one is weighed: the played one, or the smaller."""


class Search:
    """The search of one situation. One thread at a time."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        reads = dict.fromkeys(range(len(situation.hand.seats)), population.stranger())
        tree = Tree(shipped_policy())
        tree.seat(situation.hand, situation.seat, reads)
        reader = population.reader_of(situation.hand)
        self._rollouts = Rollouts(tree, reader, situation.betting, situation.hole)

    def moves(self, played: Move | None = None) -> list[Move]:
        """The moves that the bot would weigh, and the played one, from the smallest up."""
        situation = self.situation
        usual = {*self._rollouts.usual_moves.values(), Move(Kind.CALL)}
        moves = [played] if played else []
        for move in sorted(map(situation.legal, usual)):
            if not any(self._stands_for(kept, move) for kept in moves):
                moves.append(move)
        return sorted(moves)

    def weigh(self, moves: Sequence[Move], played: Move | None) -> tuple[Doubles, Doubles]:
        """Each move's frequency, and its EV in big blinds.

        More deals go to the close moves and the played one, or to all if none is played yet.
        """
        rollouts = self._rollouts
        rollouts.hold(self.situation.hole)
        gains = rollouts.play(moves, FIRST_DEALS, SEED)[0]
        evs = gains.mean(axis=0)
        sensible = np.array([not self._folds_for_nothing(move) for move in moves])
        studied = np.array([played in (None, move) for move in moves])
        studied[sensible] |= near_the_best(gains[:, sensible], CLEARLY_BEHIND)
        gains = gains[:, studied]
        if studied.sum() > 1:
            more = rollouts.play([*compress(moves, studied)], MORE_DEALS, SEED + 1)[0]
            gains = np.r_[gains, more]
            # The others keep their distance from the best, which is surer than their level.
            shift = gains.mean(axis=0).max() - evs.max()
            evs += shift * np.array([move.kind is not Kind.FOLD for move in moves])
            evs[studied] = gains.mean(axis=0)
        tied = studied & sensible
        tied[studied & sensible] = near_the_best(gains[:, sensible[studied]], SAMPLING_ERROR)
        return tied / tied.sum(), evs / self.situation.hand.big_blind

    def glance(self, hole: Cards, moves: Sequence[Move], deals: int, seed: int) -> Doubles:
        """Each move's rough EV with other cards, in big blinds."""
        self._rollouts.hold(hole)
        gains, _ = self._rollouts.play(moves, deals, seed)
        return np.asarray(gains.mean(axis=0) / self.situation.hand.big_blind)

    def _folds_for_nothing(self, move: Move) -> bool:
        return move.kind is Kind.FOLD and not self.situation.betting.to_call

    def _stands_for(self, kept: Move, usual: Move) -> bool:
        if usual == kept or not usual.kind == kept.kind == Kind.RAISE:
            return usual == kept
        low, high = sorted((usual.amount, kept.amount))
        return high < SAME_SIZE * low and usual.amount < self.situation.effective_stack


def near_the_best(gains: Doubles, standard_errors: float) -> NDArray[np.bool_]:
    """From `[deal, move]`: the moves that these deals cannot tell from the best."""
    behind = gains[:, [gains.mean(axis=0).argmax()]] - gains
    errors = behind.std(axis=0, ddof=1) / np.sqrt(len(gains))
    return np.asarray(behind.mean(axis=0) <= standard_errors * errors)


def advise(situation: Situation, played: Move | None = None) -> Advice:
    search = Search(situation)
    moves = search.moves(played)
    shares, evs = search.weigh(moves, played)
    return Advice(
        situation,
        Reference.SEARCH,
        options_of(situation, moves, shares, evs),
        {seat: population.range_of(situation.hand, seat) for seat in situation.opponents},
        partial(_response, situation),
        partial(_chart, situation, moves, shares, evs),
    )


def _response(situation: Situation, wager: Move, hole: Cards) -> Response:
    """Each opponent is asked in turn, as if those before had folded."""
    hand, folds = situation.after(wager), 1.0
    for seat in situation.opponents:
        whole = population.range_of(hand, seat)
        has_chips = situation.betting.stack[seat] > 0
        staying = population.continuing_range(Situation(hand, seat)) if has_chips else whole
        folds *= fold_chance(whole, staying, hole)
        if has_chips:
            hand = replace(hand, actions=(*hand.actions, Action(seat, situation.street, Kind.FOLD)))
    return Response(
        folds, [Defenders(1 - folds, [staying])] if len(situation.opponents) == 1 else []
    )


def _chart(situation: Situation, moves: Sequence[Move], shares: Doubles, evs: Doubles) -> Chart:
    """A short search for each bucket of like hands, smoothed across them."""
    search, buckets = Search(situation), bucket_combos(situation.hand.board)
    present = np.unique(buckets[buckets >= 0])
    samples = (buckets == present[:, None]).argmax(axis=1)
    rough = [
        search.glance(COMBOS[combo], moves, CHART_DEALS // len(present), SEED + combo)
        for combo in samples.tolist()
    ]
    rows = encode_combos(situation.hand.board)[0][samples]
    smooth = _smoothed(np.array(rough), present, rows)[np.searchsorted(present, buckets)]
    tie = CHART_TIE * situation.betting.pot / situation.hand.big_blind
    tied = smooth >= smooth.max(axis=1, keepdims=True) - tie
    weights = population.range_of(situation.hand, situation.seat).weights
    chart = Chart(weights, tied / tied.sum(axis=1, keepdims=True), smooth)
    own = combo_index(*situation.hole)
    alike = [own] if situation.hand.board else buckets == buckets[own]
    chart.frequencies[alike], chart.evs[alike] = shares, evs
    return chart


def _smoothed(evs: Doubles, buckets: NDArray[np.int16], rows: NDArray[np.int32]) -> Doubles:
    """A ridge fit of `[bucket, move]` on the buckets' strength and the model's view of them."""
    powers = np.vander(2 * bucket_strengths()[buckets] - 1, 5)
    traits = hand_vectors(population.stranger().weights, rows)
    features = np.c_[10 * powers, traits / (traits.std() or 1) / 10].astype(float)
    gram = features.T @ features + CHART_RIDGE * np.eye(features.shape[1])
    return np.asarray(features @ np.linalg.solve(gram, features.T @ evs))
