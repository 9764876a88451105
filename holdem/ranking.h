/* The strength of the best five of up to seven cards. A higher rank wins.
 *
 * A rank is category << 26 | the ranks that make the category << 13 | the kickers,
 * where both are 13-bit sets of card ranks. */
#pragma once
#include "holdem/cards.h"

enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };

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

static inline uint32_t hand_rank(CardSet cards) {
    unsigned c = suit_ranks(cards, 0), d = suit_ranks(cards, 1);
    unsigned h = suit_ranks(cards, 2), s = suit_ranks(cards, 3);
    unsigned any = c | d | h | s, twice = (c & d) | (h & s) | ((c | d) & (h | s));
    unsigned thrice = ((c & d) | (h & s)) & ((c & h) | (d & s));

    /* Seven cards cannot hold a flush beside a full house or quads. */
    unsigned flush = RANK_COUNT[c] > 4 ? c : RANK_COUNT[d] > 4 ? d : RANK_COUNT[h] > 4 ? h
                   : RANK_COUNT[s] > 4 ? s : 0;
    if (flush)
        return STRAIGHT_TOP[flush] ? make_rank(STRAIGHT_FLUSH, STRAIGHT_TOP[flush], 0)
                                   : make_rank(FLUSH, TOP_FIVE[flush], 0);
    if (thrice) {
        unsigned quads = c & d & h & s, trips = highest(thrice, 1);
        if (quads) return make_rank(QUADS, quads, highest(any ^ quads, 1));
        if (twice != trips) return make_rank(FULL_HOUSE, trips, highest(twice ^ trips, 1));
        if (!STRAIGHT_TOP[any]) return make_rank(TRIPS, trips, highest(any ^ trips, 2));
    }
    if (STRAIGHT_TOP[any]) return make_rank(STRAIGHT, STRAIGHT_TOP[any], 0);
    if (!twice) return make_rank(HIGH_CARD, TOP_FIVE[any], 0);
    if (!(twice & (twice - 1))) return make_rank(PAIR, twice, highest(any ^ twice, 3));
    unsigned pairs = highest(twice, 2);
    return make_rank(TWO_PAIR, pairs, highest(any ^ pairs, 1));
}

/* The contest's ranking, in which all kickers below the lower of two pairs tie. */
static inline uint32_t tester_rank(CardSet cards) {
    uint32_t rank = hand_rank(cards);
    unsigned pairs = rank >> 13 & ALL_RANKS, low_pair = pairs & -pairs;
    int tied = category_of(rank) == TWO_PAIR && (rank & ALL_RANKS) < low_pair;
    return tied ? make_rank(TWO_PAIR, pairs, 0) : rank;
}
