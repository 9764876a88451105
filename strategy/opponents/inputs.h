/* What the networks are shown of a situation, and of a hand. */
#pragma once
#include "strategy/features.h"

enum { SITUATION_INPUTS = 72 };

/* A hand is one row from each of five tables, which lie end to end. Before the flop it is its
 * class, and row 0 for the rest. */
enum { FINE_LEVELS = 64 };
enum {
    CLASS_ROWS = 1,
    LEVEL_ROWS = CLASS_ROWS + CLASSES,        /* equity against a random hand */
    MADE_ROWS = LEVEL_ROWS + FINE_LEVELS,     /* street, category, and what the hole cards add */
    DRAW_ROWS = MADE_ROWS + 3 * 9 * 3,        /* street, flush draw, straight outs, overcards */
    TEXTURE_ROWS = DRAW_ROWS + 3 * 3 * 3 * 4, /* the board's pairs, suits, runs and height, by what is made */
    HOLE_ROWS = TEXTURE_ROWS + 3 * 4 * 3 * 3 * 3,
    HAND_ROWS = HOLE_ROWS + CLASSES,
    ROWS_A_HAND = 5
};

void encode_situation(const Situation *situation, float inputs[SITUATION_INPUTS]);
void encode_hand(CardSet hole, CardSet board, int32_t rows[ROWS_A_HAND]);
/* Equity against one random hand. */
float hand_strength(CardSet hole, CardSet board);
