"""A player's cards in poker's words: the made hand, the draws and the outs."""

from collections import Counter
from typing import NamedTuple

from holdem.cards import CLASS_NAMES, Cards, class_index
from holdem.ranking import Category, category, rank

_RANK_NAMES = (
    *("deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_NAMES = {
    Category.HIGH_CARD: "no pair",
    Category.PAIR: "a pair",
    Category.TWO_PAIR: "two pair",
    Category.TRIPS: "three of a kind",
    Category.STRAIGHT: "a straight",
    Category.FLUSH: "a flush",
    Category.FULL_HOUSE: "a full house",
    Category.QUADS: "four of a kind",
    Category.STRAIGHT_FLUSH: "a straight flush",
}
_WITH_KICKERS = (Category.PAIR, Category.TWO_PAIR, Category.TRIPS, Category.QUADS)


class Outs(NamedTuple):
    """The next cards that improve a hand by more than they improve the board."""

    by_hand: dict[str, int]
    """What they make, best first. With a draw, only the cards that complete one count."""
    unseen: int
    cards_to_come: int

    @property
    def total(self) -> int:
        return sum(self.by_hand.values())

    @property
    def chance(self) -> float:
        """Of one of them coming by the river."""
        missed = 1.0
        for dealt in range(self.cards_to_come):
            missed *= 1 - self.total / (self.unseen - dealt)
        return 1 - missed


def made_hand(hole: Cards, board: Cards) -> str:
    """
    >>> from holdem.cards import parse_cards
    >>> made_hand(parse_cards("AhQd"), parse_cards("Qs9s4h"))
    'top pair, queens'
    """
    if not board:
        return CLASS_NAMES[class_index(*hole)]
    own, shared = category(rank((*hole, *board))), category(rank(board))
    high, low = sorted((card // 4 for card in hole), reverse=True)
    on_board = sorted({card // 4 for card in board}, reverse=True)
    if own == shared:
        if own is Category.HIGH_CARD and rank((*hole, *board)) > rank(board):
            return f"{_RANK_NAMES[high]} high"
        return _beside_the_board(hole, board, own)
    if own is Category.TRIPS and high == low:
        return f"a set of {_plural(high)}"
    if (own, shared) not in (
        (Category.PAIR, Category.HIGH_CARD),
        (Category.TWO_PAIR, Category.PAIR),
    ):
        return _NAMES[own]
    beside = ", with a pair on the board" if shared is Category.PAIR else ""
    if high == low:
        name = "an overpair" if high > on_board[0] else "a pocket pair below the top card"
        return f"{name}, {_plural(high)}{beside}"
    paired = high if high in on_board else low
    place = on_board.index(paired)
    name = ("top", "second")[place] if place < 2 else "a low"
    return f"{name} pair, {_plural(paired)}{beside}"


def outs(hole: Cards, board: Cards) -> Outs:
    """
    >>> from holdem.cards import parse_cards
    >>> outs(parse_cards("JsTs"), parse_cards("Qs9s4h")).by_hand
    {'a straight flush': 2, 'a flush': 7, 'a straight': 6}
    """
    unseen = [card for card in range(52) if card not in (*hole, *board)]
    if len(board) not in (3, 4):
        return Outs({}, len(unseen), 0)
    now, hole_ranks = category(rank((*hole, *board))), {card // 4 for card in hole}
    made = Counter[Category]()
    for card in unseen:
        then = category(rank((*hole, *board, card)))
        is_ours = then >= Category.STRAIGHT or card // 4 in hole_ranks
        if then > max(now, category(rank((*board, card)))) and is_ours:
            made[then] += 1
    has_draw = bool(made.keys() & {Category.STRAIGHT, Category.FLUSH})
    counted = (
        each for each in sorted(made, reverse=True) if each >= Category.STRAIGHT or not has_draw
    )
    return Outs({_NAMES[each]: made[each] for each in counted}, len(unseen), 5 - len(board))


def _beside_the_board(hole: Cards, board: Cards, made: Category) -> str:
    """For a hand of the same kind as the board's."""
    best, shared = rank((*hole, *board)), rank(board)
    if best == shared:
        return f"only what the board shows, {_NAMES[made]}"
    if made not in _WITH_KICKERS or (
        made is Category.TWO_PAIR and _pairs(hole + board) != _pairs(board)
    ):
        return f"{_NAMES[made]}, better than the board's"
    kicker = _RANK_NAMES[max(card // 4 for card in hole if rank((card, *board)) > shared)]
    return f"{_NAMES[made]} on the board, with {'an' if kicker[0] in 'ae' else 'a'} {kicker} kicker"


def _pairs(cards: Cards) -> list[int]:
    """The ranks of the best two."""
    counts = Counter(card // 4 for card in cards)
    return sorted(each for each, count in counts.items() if count > 1)[-2:]


def _plural(card_rank: int) -> str:
    name = _RANK_NAMES[card_rank]
    return f"{name}es" if name == "six" else f"{name}s"
