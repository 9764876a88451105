"""A heads-up postflop situation, and the tree on which it is to be solved."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from holdem.cards import Card, Cards, card_set, parse_cards
from holdem.errors import UsageError
from holdem.ranking import Ranking
from strategy.ranges import Range
from strategy.solver.sizing import Sizing
from strategy.solver.tree import CALL, CHECK, DECIMALS, Action, Check, Node, TreeRules, plain

MAX_CHIPS = 10**11

Path = str | Iterable[Action | Card | str]
"""Actions and dealt cards from the root, such as `"check bet50 call Ah"`."""


def parse_path(path: Path) -> tuple[Action | Card, ...]:
    """
    >>> parse_path("check, bet50 2c")
    (Action(verb='check', amount=0), Action(verb='bet', amount=50), 0)
    """
    steps = path.replace(",", " ").split() if isinstance(path, str) else path
    return tuple(_parse_step(step) if isinstance(step, str) else step for step in steps)


def _parse_step(word: str) -> Action | Card:
    if len(word.replace("10", "T")) == 2:
        return parse_cards(word)[0]
    return Action.parse(word)


@dataclass(frozen=True, slots=True)
class Spot:
    """The start of a street. OOP acts first on every street, and there is no rake."""

    board: Cards
    pot: float
    stack: float
    """The effective stack behind."""
    oop: Range
    ip: Range
    sizings: tuple[Sizing, ...]
    """This street's, then the later ones'; the last repeats. If no later street has bets, the
    tree ends with this street and values the rest by exact equity."""
    line: tuple[Action, ...] = ()
    """Actions from the root that the tree must hold, whatever the sizes and caps."""
    runouts: tuple[int | None, ...] = (None,)
    """How many cards to deal on each later street, or None for all; the last repeats."""
    min_bet: float = 1
    ranking: Ranking = Ranking.STANDARD
    ip_sizings: tuple[Sizing, ...] = ()
    """IP's own sizes. Then `sizings` are only OOP's."""
    decimals: int = 0
    """Of every amount: 0 for chips, or 2 for big blinds such as 5.5."""

    def __post_init__(self) -> None:
        card_set(self.board)
        if not 3 <= len(self.board) <= 5:
            raise UsageError(f"a board has 3, 4 or 5 cards, not {len(self.board)}")
        for name, chips in (
            ("pot", self.pot),
            ("stack", self.stack),
            ("minimum bet", self.min_bet),
        ):
            if not 0 < chips <= MAX_CHIPS or round(chips, self.decimals) != chips:
                fine = f"0.01 to {MAX_CHIPS:,} big blinds, with at most two decimals"
                whole = f"a whole number of 1 to {MAX_CHIPS:,} chips"
                raise UsageError(f"the {name} is {chips}, not {fine if self.decimals else whole}")
        if self.decimals not in (0, DECIMALS):
            raise UsageError(f"amounts have 0 or {DECIMALS} decimals, not {self.decimals}")
        if not self.sizings:
            raise UsageError("a spot needs at least one sizing")
        if not self.runouts or any(count is not None and count < 1 for count in self.runouts):
            raise UsageError("a sample of run-outs needs at least one card on each street")

    def tree(self, check: Check = lambda part: None) -> Node:
        streets = 1 + len(self.dealt_counts())
        oop, ip = (each[:streets] for each in self._by_street())
        complete = len(self.board) + streets == 6
        pot, stack, min_bet = map(plain, (self.pot, self.stack, self.min_bet))
        return TreeRules(pot, stack, oop, complete, min_bet, ip, self.decimals).tree(
            self.line, check
        )

    def _by_street(self) -> list[tuple[Sizing, ...]]:
        """OOP's and IP's sizings, with the last repeated."""
        return [(*own, *own[-1:] * 2) for own in (self.sizings, self.ip_sizings or self.sizings)]

    def dealt_counts(self) -> tuple[int | None, ...]:
        """`runouts` for each later street that the tree has."""
        later = 5 - len(self.board)
        bets = any(sizing.bets for own in self._by_street() for sizing in own[1 : 1 + later])
        pairs = pairwise((None, *self.line[:-1]))
        line_goes_on = any(pair[1] == CALL or pair == (CHECK, CHECK) for pair in pairs)
        return (*self.runouts, *self.runouts[-1:])[:later] if bets or line_goes_on else ()
