/* Cards as numbers (4 * rank + suit) and as sets (bit 16 * suit + rank). */
#pragma once
#include <stdint.h>

typedef uint64_t CardSet;

enum { DECK = 52, COMBOS = 1326, CLASSES = 169, ALL_RANKS = 0x1fff };

static inline CardSet card_bit(int card) { return (CardSet)1 << (16 * (card & 3) + (card >> 2)); }
static inline unsigned suit_ranks(CardSet cards, int suit) { return (cards >> 16 * suit) & ALL_RANKS; }
static inline int top_rank(unsigned ranks) { return 31 - __builtin_clz(ranks | 1); }

static inline unsigned ranks_in(CardSet cards) {
    cards |= cards >> 32;
    return (cards | cards >> 16) & ALL_RANKS;
}

/* The cell of two hole cards in the 13x13 grid, as in cards.py. */
static inline int class_of(CardSet hole) {
    int first = __builtin_ctzll(hole), second = 63 - __builtin_clzll(hole);
    int a = 12 - (first & 15), b = 12 - (second & 15);
    int high = a < b ? a : b, low = a < b ? b : a;
    return first >> 4 == second >> 4 ? 13 * high + low : 13 * low + high;
}

extern CardSet COMBO_CARDS[COMBOS]; /* in the order of cards.py */
