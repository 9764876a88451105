"""What each move is worth, over sampled deals in which the opponents answer it.

After those answers the hand is checked down, unless someone raises: then the hero may fold or pay.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from holdem.betting import Betting
from holdem.hand import Kind, Street
from holdem.rules import Move
from holdem.system.arrays import Doubles
from strategy.baseline.villain import Villain, within_best
from strategy.config import Config
from strategy.equity.sampling import Showdowns
from strategy.statistics import Facing

# The call as a share of the pot, in the bets that a player's fold rate was mostly counted on.
_USUAL_PRICE = {Street.PREFLOP: 0.6, Street.FLOP: 0.35, Street.TURN: 0.35, Street.RIVER: 0.35}
_RAISE_TIMES = 3


class Valuer:
    """Arrays are `[villain, deal]`, and chips are totals for the hand."""

    def __init__(
        self,
        betting: Betting,
        villains: dict[int, Villain],
        showdowns: Showdowns,
        standings: Sequence[Doubles],
        worth: Callable[[Doubles], Doubles],
        config: Config,
        rng: np.random.Generator,
    ) -> None:
        """Row 0 of `showdowns` is the hero. `worth` values the hero's stack after the hand."""
        self._betting, self._villains, self._worth, self._config = betting, villains, worth, config
        self._weights, hero = showdowns.weights, betting.to_act
        self._chips = betting.stack[hero] + betting.put_in[hero]
        self._earlier = betting.put_in[hero] - betting.bet[hero]
        self._put_in = np.array([[betting.put_in[seat]] for seat in villains], float)
        self._reach = self._put_in + [[betting.stack[seat]] for seat in villains]
        # The most that the hero, and each seat that has folded, can have in the pot.
        folded = set(range(betting.seats)) - {hero, *villains}
        self._others = np.array([[self._chips], *([betting.put_in[seat]] for seat in folded)])
        self._beats = showdowns.ranks[1:] > showdowns.ranks[0]
        self._ties = showdowns.ranks[1:] == showdowns.ranks[0]
        self._rates = {seat: villain.statistics.rates() for seat, villain in villains.items()}

        # A villain who is not playing their cards acts as if on a hand picked at random.
        held = np.take_along_axis(np.array(standings), showdowns.combos[1:], axis=1)
        honest, anywhere, self._luck = rng.random((3, *held.shape))
        honesties = np.array([[each.honesty] for each in villains.values()])
        self._standings = np.where(honest < honesties, held, anywhere)

    def value(self, move: Move) -> float:
        if move.kind is Kind.FOLD:
            return self._mean(np.array([self._betting.stack[self._betting.to_act]], float))
        stake = self._earlier + move.amount
        staying, raising = self._answers(move)
        stacks = self._stacks(np.full(len(self._weights), float(stake)), staying)
        raised = raising.any(axis=0)
        if not raised.any():
            return self._mean(stacks)
        # A raise is to a few times the bet, or by as much of a stack as that villain likes.
        shares = np.array([[each.statistics.raise_share] for each in self._villains.values()])
        raises = np.maximum(
            self._earlier + _RAISE_TIMES * max(move.amount, self._betting.big_blind),
            stake + shares * self._reach,
        )
        stakes = np.minimum((raising * np.minimum(raises, self._reach)).max(axis=0), self._chips)
        paying = np.where(raised, self._stacks(stakes, staying), stacks)
        return max(self._mean(paying), self._mean(np.where(raised, self._chips - stake, stacks)))

    def _answers(self, move: Move) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Who stays in after `move`, and who of those raises."""
        rates = np.array([self._rate(seat, move) for seat in self._villains])
        staying, raising = (
            self._luck < within_best(share[:, None], self._standings, self._config.equity_softness)
            for share in rates.T
        )
        return staying, raising & staying

    def _rate(self, seat: int, move: Move) -> tuple[float, float]:
        """How often a villain stays in, and how often they raise."""
        betting, hero = self._betting, self._betting.to_act
        to_call = max(move.amount, betting.top) - betting.bet[seat]
        if not betting.stack[seat] or (to_call <= 0 and betting.acted >> seat & 1):
            return 1, 0
        raises = betting.raises[betting.street] + (move.kind is Kind.RAISE)
        facing = Facing.of(to_call, betting.stack[seat], raises)
        fold, _, raising = self._rates[seat][betting.street, facing].tolist()
        if facing in (Facing.BET, Facing.RERAISE) and fold < 1:
            pot = betting.pot + move.amount - betting.bet[hero]
            dearness = to_call / pot / _USUAL_PRICE[Street(betting.street)]
            odds = dearness**self._config.equity_price_sense
            fold, usual = fold * odds / (fold * odds + 1 - fold), fold
            raising *= (1 - fold) / (1 - usual)
        can_raise = to_call < betting.stack[seat] and self._earlier + move.amount < self._chips
        return 1 - fold, raising * can_raise

    def _stacks(self, stakes: Doubles, staying: NDArray[np.bool_]) -> Doubles:
        """The hero's chips after each showdown.

        The hero wins the chips above the deepest better hand, which accounts for every side pot.
        """
        paid = np.minimum(np.where(staying, self._reach, self._put_in), stakes)
        beaten_to = (paid * (staying & self._beats)).max(axis=0)
        everyone = np.vstack([paid, np.minimum(self._others, stakes)])
        won = np.maximum(everyone - beaten_to, 0).sum(axis=0)
        if len(split := np.flatnonzero((staying & self._ties).any(axis=0))):
            # The nth deepest equal hand cuts the hero's share, up to its depth, to 1 / (n + 1).
            depths = -np.sort(-(paid * (staying & self._ties))[:, split], axis=0)
            shared = np.minimum(everyone[:, split], depths[:, None]) - beaten_to[split]
            nth = np.arange(1, len(depths) + 1)[:, None]
            won[split] -= (np.maximum(shared, 0).sum(axis=1) / (nth * (nth + 1))).sum(axis=0)
        stacks: Doubles = self._chips - stakes + won
        return stacks

    def _mean(self, stacks: Doubles) -> float:
        return float((self._worth(stacks) * self._weights).sum())
