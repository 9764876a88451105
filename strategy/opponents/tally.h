/* All that is remembered of one player: counts of what they did, and of what they showed.
 *
 * Decisions are counted by tile coding. Each tiling splits
 * the eight kinds of spot another way, such as by the chips to call or by the share of the pot, so
 * that whichever threshold a bot has shows sharply in one of them. tally.py mirrors the size. */
#pragma once
#include "strategy/features.h"
#include "strategy/opponents/history.h"

enum { UNRAISED, FREE_OPTION, RAISED_COLD, CALL_RAISED, RERAISED, UNBET, FACING_BET, BET_RAISED, SPOTS };
enum { BY_CHIPS, BY_POT_SHARE, BY_COMMITMENT, BY_STREET, BY_HERO, BY_POSITION, BY_COMPANY, BY_LINE, LATELY, TILINGS };
enum { BINS = 10, DEEDS = 14, STRENGTHS = 8, RAISE_KINDS = 4, RAISE_SIZES = 6 };
enum { NEARBY_INPUTS = 3 * 16, SUMMARY_CELLS = 72 };
enum { SUMMARY_INPUTS = 3 * SUMMARY_CELLS + DEEDS * STRENGTHS + RAISE_KINDS * RAISE_SIZES };

typedef struct { float folds, calls, raises; } Cell;

typedef struct {
    Cell cells[TILINGS][SPOTS][BINS];
    float shown[DEEDS][STRENGTHS];         /* what they held when they checked, called or raised */
    float sizes[RAISE_KINDS][RAISE_SIZES]; /* opens, re-raises, bets and raises, by choice */
    float least_raises;                    /* how many of the small ones were the least allowed */
    float hands;
} ActionTally;

/* What the player has done in spots like this one. */
void tally_nearby(const ActionTally *tally, const Situation *situation, float inputs[NEARBY_INPUTS]);
/* What they have done everywhere. */
void tally_summary(const ActionTally *tally, float inputs[SUMMARY_INPUTS]);
/* Whether their small raises are mostly the least allowed. */
int tally_raises_least(const ActionTally *tally);
/* Counts a finished hand for each seat that has a tally. */
void tally_hand(ActionTally *const tallies[MAX_SEATS], const History *history);
