/* The strength of the best five of up to seven cards. A higher rank wins.
 *
 * A rank is category << 26 | the ranks that make the category << 13 | the kickers,
 * where both are 13-bit sets of card ranks. */
#pragma once
#include "holdem/cards.h"

enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };

enum { RANKING_STANDARD, RANKING_TESTER, RANKING_PYPI };
enum { FIVE = 1 << 3 /* as a set of ranks */ };

/* Indexed by a set of card ranks. */
extern uint8_t RANK_COUNT[ALL_RANKS + 1];
extern uint16_t STRAIGHT_TOP[ALL_RANKS + 1]; /* the top card of the best straight, as a set */
extern uint16_t TOP_FIVE[ALL_RANKS + 1];

static inline int category_of(uint32_t rank) { return (int)(rank >> 26); }
static inline uint32_t make_rank(unsigned category, unsigned made, unsigned kickers) {
    return category << 26 | made << 13 | kickers;
}

static inline unsigned highest(unsigned ranks, int count) {
    unsigned kept = 0;
    while (count--) kept |= 1u << top_rank(ranks & ~kept);
    return kept & ranks;
}

/* Only a straight whose top card is among `tops` counts as one. */
static inline uint32_t best_five(CardSet cards, unsigned tops) {
    unsigned c = suit_ranks(cards, 0), d = suit_ranks(cards, 1);
    unsigned h = suit_ranks(cards, 2), s = suit_ranks(cards, 3);
    unsigned any = c | d | h | s, twice = (c & d) | (h & s) | ((c | d) & (h | s));
    unsigned thrice = ((c & d) | (h & s)) & ((c & h) | (d & s));

    /* Seven cards cannot hold a flush beside a full house or quads. */
    unsigned flush = RANK_COUNT[c] > 4 ? c : RANK_COUNT[d] > 4 ? d : RANK_COUNT[h] > 4 ? h
                   : RANK_COUNT[s] > 4 ? s : 0;
    if (flush)
        return STRAIGHT_TOP[flush] & tops ? make_rank(STRAIGHT_FLUSH, STRAIGHT_TOP[flush], 0)
                                          : make_rank(FLUSH, TOP_FIVE[flush], 0);
    unsigned straight = STRAIGHT_TOP[any] & tops;
    if (thrice) {
        unsigned quads = c & d & h & s, trips = highest(thrice, 1);
        if (quads) return make_rank(QUADS, quads, highest(any ^ quads, 1));
        if (twice != trips) return make_rank(FULL_HOUSE, trips, highest(twice ^ trips, 1));
        if (!straight) return make_rank(TRIPS, trips, highest(any ^ trips, 2));
    }
    if (straight) return make_rank(STRAIGHT, straight, 0);
    if (!twice) return make_rank(HIGH_CARD, TOP_FIVE[any], 0);
    if (!(twice & (twice - 1))) return make_rank(PAIR, twice, highest(any ^ twice, 3));
    unsigned pairs = highest(twice, 2);
    return make_rank(TWO_PAIR, pairs, highest(any ^ pairs, 1));
}

static inline uint32_t hand_rank(CardSet cards) { return best_five(cards, ALL_RANKS); }

/* The contest's ranking, in which all kickers below the lower of two pairs tie. */
static inline uint32_t tester_rank(CardSet cards) {
    uint32_t rank = hand_rank(cards);
    unsigned pairs = rank >> 13 & ALL_RANKS, low_pair = pairs & -pairs;
    int tied = category_of(rank) == TWO_PAIR && (rank & ALL_RANKS) < low_pair;
    return tied ? make_rank(TWO_PAIR, pairs, 0) : rank;
}

/* The ranking of PyPI's engine. A-2-3-4-5 is no straight, a flush is only its top card, and the
 * hole ranks take the place of kickers, whether or not they play. In the kickers' bits it holds
 * a full house's pair << 8 | the higher hole rank << 4 | the lower, each counted from 2. */
static inline uint32_t pypi_rank(CardSet hole, CardSet board) {
    uint32_t rank = best_five(hole | board, ALL_RANKS ^ FIVE);
    unsigned category = rank >> 26, made = rank >> 13 & ALL_RANKS, held = ranks_in(hole);
    unsigned ties = (unsigned)(top_rank(held) + 2) << 4 | (unsigned)(top_rank(held & -held) + 2);
    if (category == HIGH_CARD) made = 0;
    if (category == FLUSH) made = highest(made, 1);
    if (category == FULL_HOUSE) ties |= (unsigned)(top_rank(rank & ALL_RANKS) + 2) << 8;
    return make_rank(category, made, ties);
}

/* What two hole cards are worth at a showdown. Ranks compare only within one `ranking`. */
static inline uint32_t showdown_rank(CardSet hole, CardSet board, int ranking) {
    if (ranking == RANKING_PYPI) return pypi_rank(hole, board);
    return ranking == RANKING_TESTER ? tester_rank(hole | board) : hand_rank(hole | board);
}
