"""How much less the table folds to the bot than its reads say.

Opponents who adapt stop believing a player who bets as often as this one. Each read sees too few of
the large bets to learn that, and the search picks the very bets whose folds it overrates. So the
forecast of every bet made is checked against what happened, and the error is fed back.
"""

from collections.abc import Iterator

from holdem.hand import Hand, Kind

FIRST_PRECISION, MOST_PRECISION = 3.0, 10.0
"""Of the log-odds. The cap makes it forget, in some 50 bets."""
FIRST_DEFIANCE, MOST_DEFIANCE = (0.4, 0.3), 4.0


class Defiance:
    def __init__(self) -> None:
        self.log_odds = list(FIRST_DEFIANCE)
        """Taken from each fold to the bot's bets: before the flop, and after it."""
        self._precisions = [FIRST_PRECISION] * 2
        self._forecasts: dict[tuple[str, int], float] = {}

    def expect(self, hand: Hand, fold_rate: float) -> None:
        """If the bot now raises in this hand, everybody should fold this often."""
        self._forecasts[hand.id, len(hand.actions)] = fold_rate

    def observe(self, hand: Hand, hero: int) -> None:
        """A step of online logistic regression for each forecast."""
        for phase, expected, folded in self._outcomes(hand, hero):
            precision = self._precisions[phase] + expected * (1 - expected)
            self._precisions[phase] = min(precision, MOST_PRECISION)
            moved = self.log_odds[phase] + (expected - folded) / precision
            self.log_odds[phase] = min(max(moved, 0), MOST_DEFIANCE)
        self._forecasts.clear()

    def _outcomes(self, hand: Hand, hero: int) -> Iterator[tuple[bool, float, bool]]:
        for place, bet in enumerate(hand.actions):
            expected = self._forecasts.get((hand.id, place))
            if expected and (bet.seat, bet.kind) == (hero, Kind.RAISE):
                folded = all(each.kind is Kind.FOLD for each in hand.actions[place + 1 :])
                yield bet.street > 0, expected, folded
