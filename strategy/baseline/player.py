"""The decision: ranges, equity against them, the value of each move, the choice."""

from collections.abc import Callable, Sequence

import numpy as np

from holdem.betting import Betting
from holdem.hand import Hand, Kind
from holdem.player import Turn
from holdem.rules import Move, Rules
from holdem.system.arrays import Doubles
from strategy.baseline.values import Valuer
from strategy.baseline.villain import Villain
from strategy.config import Config, Think
from strategy.equity.matchup import MAX_PLAYERS, Matchup
from strategy.equity.sampling import BLOCK, Sampler
from strategy.ranges import Range
from strategy.statistics import Statistics, reactions

TRIALS = {Think.QUICK: 1024, Think.FULL: 16_384}
# A generous allowance, by which a short clock cuts the trials.
SECONDS_A_TRIAL = 5e-6
POT_SHARES = (0.5, 1.0, 2.5)
HORIZON = 50
"""The most rounds ahead that patience counts. More would refuse a shove with aces."""


class EquityStrategy:
    def __init__(self, config: Config, think: Think = Think.QUICK, seed: int | None = None) -> None:
        self.statistics = Statistics()
        self.config, self._trials, self._rng = config, TRIALS[think], np.random.default_rng(seed)
        self._villains: dict[str, Villain] = {}
        self._rules, self._seat = Rules(), 0

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._rules, self._seat = rules, seat

    def decide(self, turn: Turn) -> Move:
        hand = turn.hand
        betting = Betting.after(hand, turn.seat)
        seats = [seat for seat in betting.live_seats if seat != turn.seat][: MAX_PLAYERS - 1]
        villains = {seat: self._villain(hand, seat) for seat in seats}
        if not villains:
            return Move(Kind.CALL, turn.offer.call)

        made = list(reactions(hand))
        weights = [
            villain.weights(
                hand, (each for each in made if each.action.seat == seat), villain.honesty
            )
            for seat, villain in villains.items()
        ]
        ranges = [Range.of_hole(hand.seats[turn.seat].hole), *map(Range, weights)]
        matchup = Matchup(ranges, hand.board, ranking=self._rules.ranking)
        showdowns = Sampler(matchup, int(self._rng.integers(2**63))).showdowns(self._budget(turn))

        standings = [
            villain.confidence(each, hand.board)
            for villain, each in zip(villains.values(), weights, strict=True)
        ]
        worth = self._worth(betting, hand)
        valuer = Valuer(betting, villains, showdowns, standings, worth, self.config, self._rng)
        return max(self._moves(turn, betting), key=valuer.value)

    def observe(self, hand: Hand) -> None:
        shown = [place for place, seat in enumerate(hand.seats) if len(seat.shown_ranks) == 2]
        made = list(reactions(hand)) if shown else []
        for seat in set(shown) - {self._seat} - hand.folded:
            own = (each for each in made if each.action.seat == seat)
            self._villain(hand, seat).see_showdown(hand, own, hand.seats[seat].shown_ranks)
        self.statistics.observe(hand)

    def _villain(self, hand: Hand, seat: int) -> Villain:
        name, failed = hand.seats[seat].name, hand.seats[seat].failed
        if name not in self._villains:
            self._villains[name] = Villain(self.statistics[name], self.config)
        self.statistics[name].failed = failed
        return self._villains[name]

    def _budget(self, turn: Turn) -> int:
        if turn.seconds is None:
            return self._trials
        return int(max(BLOCK, min(self._trials, turn.seconds / SECONDS_A_TRIAL)))

    def _moves(self, turn: Turn, betting: Betting) -> list[Move]:
        """The candidates, cheapest first, so that a tie goes to the cheaper."""
        offer, to_call = turn.offer, turn.offer.call - betting.bet[turn.seat]
        moves = [Move(Kind.FOLD)] * (to_call > 0) + [Move(Kind.CALL, offer.call)]
        if offer.can_raise and betting.active & ~(1 << turn.seat):
            pot = (betting.pot + to_call) * self.config.bet_scale
            sizes = [*(round(offer.call + share * pot) for share in POT_SHARES), offer.max_raise]
            moves += sorted({offer.nearest(Move(Kind.RAISE, size)) for size in sizes})
        return moves

    def _worth(self, betting: Betting, hand: Hand) -> Callable[[Doubles], Doubles]:
        """What a stack is worth after this hand: minus the share of all chips that will elude it.

        Chips can win more in the rounds left, the more so against loose players, but no more than
        is on the table. So the first chips are worth the most, and a thin gamble is refused.
        """
        rivals = [
            seat for place, seat in enumerate(hand.seats) if seat.stack and place != betting.to_act
        ]
        looseness = sum(self.statistics[seat.name].vpip for seat in rivals) / len(rivals)
        rounds_left = min(max(self._rules.rounds - betting.round, 0), HORIZON)
        growth = 1 + self.config.equity_patience * rounds_left * looseness
        chips = sum(seat.stack for seat in hand.seats)
        return lambda stacks: -(np.maximum(1 - stacks / chips, 0) ** growth)
