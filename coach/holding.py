"""A player's cards in poker's words: the made hand, the draws and the outs."""

from collections import Counter
from typing import NamedTuple

from holdem.cards import CLASS_NAMES, Card, Cards, class_index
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
    chance: float
    """Of making one of those hands by the river. A turn card may bring more outs."""

    @property
    def total(self) -> int:
        return sum(self.by_hand.values())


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
    if len(board) not in (3, 4):
        return Outs({}, 0)
    now, unseen = category(rank((*hole, *board))), 52 - 2 - len(board)
    made = _improvements(hole, board, now)
    if {*made.values()} & {Category.STRAIGHT, Category.FLUSH}:
        made = {card: hand for card, hand in made.items() if hand >= Category.STRAIGHT}
    counts, chance = Counter(made.values()), len(made) / unseen
    blanks = [card for card in range(52) if card not in (*hole, *board, *made)]
    for turn in blanks if len(board) == 3 else ():
        rivers = _improvements(hole, (*board, turn), now)
        hits = made.keys() | {card for card, hand in rivers.items() if hand in counts}
        chance += len(hits) / unseen / (unseen - 1)
    return Outs({_NAMES[hand]: counts[hand] for hand in sorted(counts, reverse=True)}, chance)


def _improvements(hole: Cards, board: Cards, now: Category) -> dict[Card, Category]:
    """What each next card makes, where that beats `now` and is more than the board's own hand."""
    made, hole_ranks = {}, {card // 4 for card in hole}
    for card in (card for card in range(52) if card not in (*hole, *board)):
        then = category(rank((*hole, *board, card)))
        is_ours = then >= Category.STRAIGHT or card // 4 in hole_ranks
        if then > max(now, category(rank((*board, card)))) and is_ours:
            made[card] = then
    return made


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
