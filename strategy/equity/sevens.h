/* The ranks of holdem/ranking.h for exactly seven cards, with no branch and no table,
 * so that the compiler turns a loop over many hands into vector instructions. */
#pragma once
#include "holdem/system/cpu.h"
#include "holdem/ranking.h"

enum { MAX_PLAYERS = 9 };

INLINE int32_t when(int condition, int32_t value) { return -(int32_t)(condition != 0) & value; }
INLINE int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }
INLINE int32_t drop_lowest(int32_t ranks) { return ranks & (ranks - 1); }
INLINE int32_t drop_two(int32_t ranks) { return drop_lowest(drop_lowest(ranks)); }
INLINE int32_t ranked(int32_t category, int32_t made, int32_t kickers) {
    return category << 26 | made << 13 | kickers;
}

/* A float without its mantissa is its highest bit. Few CPUs can count zeros in a vector. */
INLINE int32_t keep_highest(int32_t ranks) {
    union { float value; int32_t bits; } number = {(float)ranks};
    number.bits &= 0x7f800000;
    return (int32_t)number.value;
}

/* The highest of some ranks as a number from 2 to 14, which is its exponent as a float. */
INLINE int32_t face_value(int32_t ranks) {
    union { float value; int32_t bits; } number = {(float)ranks};
    return (number.bits >> 23) - 125;
}

INLINE int32_t straight_top(int32_t ranks, int ranking) {
    int32_t run = ranks << 1 | when(ranking != RANKING_PYPI, ranks >> 12), two = run & run << 1;
    return keep_highest((two & two << 2 & run << 4) >> 1);
}

/* The one suit, if any, in which a full board allows a flush: all the cards of that suit. */
INLINE CardSet flush_suit(CardSet board) {
    const CardSet ones = 0x0001000100010001, guards = ones << 15;
    for (int card = 0; card < 2; card++) board &= (board | guards) - ones;
    CardSet left = ((board | guards) - ones) & guards;
    return left - (left >> 15);
}

/* The ranks that some cards hold at least once, twice, three times and four times. */
typedef struct { int32_t any, twice, thrice, quads; } Counts;

INLINE Counts counts_of(CardSet cards) {
    int32_t low = (int32_t)cards, high = (int32_t)(cards >> 32);
    int32_t either = low | high, both = low & high;
    return (Counts){
        .any = (either | either >> 16) & ALL_RANKS,
        .twice = (both | both >> 16 | (either & either >> 16)) & ALL_RANKS,
        .thrice = (both & either >> 16) | (both >> 16 & either),
        .quads = both & both >> 16,
    };
}

INLINE Counts with_rank(Counts held, int32_t rank) {
    return (Counts){held.any | rank, held.twice | (held.any & rank), held.thrice | (held.twice & rank),
                    held.quads | (held.thrice & rank)};
}

/* What seven cards make whatever their suits. Each category makes a bid, and the highest stands. */
INLINE int32_t rank_unsuited(Counts held, int ranking) {
    int32_t any = held.any, twice = held.twice, quads = held.quads;
    int32_t kickers = drop_two(any ^ twice), trips = keep_highest(held.thrice);
    int32_t rank = larger(ranked(HIGH_CARD, kickers, 0), when(twice, ranked(PAIR, twice, kickers)));

    int32_t top_pair = keep_highest(twice), low_pair = keep_highest(twice ^ top_pair);
    int32_t kicker = keep_highest(any ^ top_pair ^ low_pair);
    kicker = when(kicker > when(ranking == RANKING_TESTER, low_pair), kicker);
    rank = larger(rank, when(low_pair, ranked(TWO_PAIR, top_pair | low_pair, kicker)));
    rank = larger(rank, when(trips, ranked(TRIPS, trips, kickers)));

    int32_t straight = straight_top(any, ranking), full_of = keep_highest(twice ^ trips);
    rank = larger(rank, when(straight, ranked(STRAIGHT, straight, 0)));
    rank = larger(rank, when(trips, when(full_of, ranked(FULL_HOUSE, trips, full_of))));
    return larger(rank, when(quads, ranked(QUADS, quads, keep_highest(any ^ quads))));
}

/* The ranks of those cards that are in `suit`, a board's flush_suit. */
INLINE int32_t ranks_of_suit(CardSet cards, CardSet suit) {
    int32_t flush = (int32_t)(cards & suit) | (int32_t)((cards & suit) >> 32);
    return (flush | flush >> 16) & ALL_RANKS;
}

/* The flush or straight flush in the ranks of one suit, or 0. */
INLINE int32_t rank_suited(int32_t flush, int ranking) {
    int32_t fifth = drop_two(drop_two(flush)), sixth = drop_lowest(fifth), seventh = drop_lowest(sixth);
    int32_t five = flush & (flush + when(sixth, -1)), straight = straight_top(flush, ranking);
    five &= five + when(seventh, -1);
    return larger(when(fifth, ranked(FLUSH, five, 0)), when(straight, ranked(STRAIGHT_FLUSH, straight, 0)));
}

INLINE int32_t as_pypi_ranks(int32_t rank, CardSet hole) {
    int32_t category = rank >> 26, made = rank >> 13 & ALL_RANKS, held = (int32_t)ranks_in(hole);
    int32_t ties = face_value(held) << 4 | face_value(held & -held);
    ties |= when(category == FULL_HOUSE, face_value((rank & ALL_RANKS) | 1) << 8);
    made = when(category == FLUSH, keep_highest(made)) | when((category != FLUSH) & (category != HIGH_CARD), made);
    return ranked(category, made, ties);
}

/* showdown_rank. A loop is vectorised only where the compiler knows whether `ranking` is PyPI's. */
INLINE int32_t rank_seven(CardSet hole, CardSet board, CardSet suit, int ranking) {
    int32_t rank = larger(rank_unsuited(counts_of(hole | board), ranking),
                          rank_suited(ranks_of_suit(hole | board, suit), ranking));
    return ranking == RANKING_PYPI ? as_pypi_ranks(rank, hole) : rank;
}
