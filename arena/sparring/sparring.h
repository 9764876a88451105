/* A sparring bot is a decision list: the first rule that applies and passes its chance is played.
 * rules.py mirrors these structs, and bot.py checks every index in them. */
#pragma once
#include "holdem/betting.h"
#include "holdem/system/random.h"

enum { MAX_TERMS = 6, MAX_CONDITIONS = 8 };
enum { PLAY_FOLD, PLAY_CALL, PLAY_RAISE, PLAY_CHECK_OR_FOLD };
enum { POTS, BARE_POTS, BLINDS, BETS, MIN_RAISES, STACKS, LEGAL_RANGE }; /* see sizes.py */

/* A weighted sum of columns, with two bounds. As a condition, the sum must lie within them.
 * As a size, a uniform draw between them is added to it. */
typedef struct { int32_t column[MAX_TERMS]; float weight[MAX_TERMS], least, most; } Span;

/* A forest is its trees in preorder, end to end. A split goes on to the following node if
 * column <= value, and otherwise to `skip`. A leaf (column -1) adds its value and goes to `skip`. */
typedef struct { int32_t column, skip; float value; } ForestNode;

typedef struct {
    int32_t play, unit, condition_count;
    int32_t first_node, end_node; /* a forest, if any, whose log-odds scale the chance */
    float chance;
    Span size, conditions[MAX_CONDITIONS];
} Rule;

typedef struct {
    const Rule *rules;
    const ForestNode *nodes;
    const float *chart; /* [CLASSES]: the bot's own score of each starting hand */
    int32_t rule_count, trials;
} Sparring;

/* A legal move for the seat to act. `board` holds only the cards dealt so far. */
Move sparring_move(const Sparring *bot, const Betting *b, CardSet hole, CardSet board, Random *random);
