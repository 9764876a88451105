/* What two hole cards amount to on a board, in a few dozen nanoseconds. */
#pragma once
#include "holdem/cards.h"

enum { NO_PAIR, WEAK_PAIR, TOP_PAIR_OR_BETTER };
enum { NO_DRAW, GUTSHOT, STRONG_DRAW };
enum { LEVELS = 32, BUCKETS = CLASSES + LEVELS * 3 * 3, PATTERNS = 3 * 8 * 64 * 13 * 32 * 9 };

typedef struct {
    int category, board_category;
    int made;          /* what the hole cards add to the board */
    int overcards;     /* board ranks above our best paired card, or else our higher card */
    int flush_draw;    /* 1, or 2 to the best or second-best flush */
    int straight_outs; /* ranks that would give us a straight which the board lacks, up to 2 */
    int board_suited, board_connected; /* most cards of one suit, and within one straight */
    int pattern;       /* holdings with one pattern have nearly the same strength */
} Holding;

/* Equities against random hands, which holding.py loads before any other call. */
extern const uint8_t *PATTERN_STRENGTH;   /* [PATTERNS], heads-up, in 255ths */
extern const float (*PREFLOP_EQUITY)[9];  /* [CLASSES][opponents - 1] */

Holding holding_of(CardSet hole, CardSet board); /* on a board of 3 to 5 cards */
/* The action model sees a hand as its bucket: the class before the flop,
 * and after it the level of strength, what is made and what is drawn to. */
int bucket_of(CardSet hole, CardSet board);
float bucket_strength(int bucket); /* heads-up equity against a random hand */
float equity_against_random(CardSet hole, CardSet board, int opponents, int trials, uint64_t seed);
