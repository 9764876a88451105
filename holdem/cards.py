"""Cards, the 1,326 two-card combinations and their 169 classes.

A card is `4 * rank + suit`, with ranks from 0 (deuce) to 12 (ace) and suits in the order `cdhs`.
"""

import re
from collections.abc import Iterable
from itertools import product

from holdem.errors import UsageError

Card = int
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
ENGINE_NAMES = tuple(suit.upper() + rank for rank in RANKS for suit in SUITS)
CARD_BY_NAME = {name: card for card, name in enumerate(CARD_NAMES)}
CARD_BY_SPELLING = {
    spelling: card
    for card, (rank, suit) in enumerate(product(RANKS, SUITS))
    for written in product({rank, rank.lower(), rank.replace("T", "10")}, (suit, suit.upper()))
    for spelling in ("".join(written), "".join(reversed(written)))
}
"""No letter is both a rank and a suit, so either may come first, in either case."""

COMBOS = tuple((high, low) for high in range(52) for low in range(high))


def parse_cards(text: str) -> Cards:
    """Read distinct cards, with or without spaces and commas.

    >>> parse_cards("2c As")
    (0, 51)
    """
    cards: list[Card] = []
    for token in re.findall(r"[^\s,]{1,2}", text.replace("10", "T")):
        card = CARD_BY_NAME.get(token.capitalize())
        if card is None:
            raise UsageError(f"{token!r} in {text!r} is not a card; write them like Ah or Td")
        if card in cards:
            raise UsageError(f"{token!r} appears twice in {text!r}")
        cards.append(card)
    return tuple(cards)


def format_cards(cards: Iterable[Card], separator: str = "") -> str:
    return separator.join(CARD_NAMES[card] for card in cards)


def card_set(cards: Iterable[Card]) -> int:
    """Distinct cards as the C library's `CardSet`: bit `16 * suit + rank` for each."""
    bits = 0
    for card in cards:
        if not 0 <= card < 52:
            raise UsageError(f"{card} is not a card")
        bit = 1 << (16 * (int(card) & 3) + (int(card) >> 2))
        if bits & bit:
            raise UsageError(f"{CARD_NAMES[card]} is dealt twice")
        bits |= bit
    return bits


def combo_index(first: Card, second: Card) -> int:
    """The place of two cards in `COMBOS`."""
    high, low = (first, second) if first > second else (second, first)
    return high * (high - 1) // 2 + low


def class_index(first: Card, second: Card) -> int:
    """The cell of two cards in the 13×13 grid: aces first, suited above the diagonal.

    >>> CLASS_NAMES[class_index(*parse_cards("KhAh"))]
    'AKs'
    """
    high, low = sorted((12 - first // 4, 12 - second // 4))
    return 13 * high + low if first % 4 == second % 4 else 13 * low + high


def _class_name(row: int, column: int) -> str:
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks if row == column else ranks + ("s" if row < column else "o")


CLASS_NAMES = tuple(_class_name(row, column) for row in range(13) for column in range(13))
CLASS_OF_COMBO = tuple(class_index(*combo) for combo in COMBOS)
