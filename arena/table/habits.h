/* A rough, fast likeness of any player: how often it has made each choice with each strength of
 * hand in each kind of spot. All zeros is a player not yet seen. luck.py mirrors its size. */
#pragma once
#include "holdem/betting.h"
#include "holdem/system/random.h"

enum { PRESSURES = 4, STRENGTHS = 12 };
enum { FOLDS, CALLS, RAISES, SHOVES, HABITS };

typedef struct {
    float counts[STRENGTHS][HABITS];
    float raises, pots_raised; /* short of all-in: how many, and their total size */
} HabitCounts;

typedef struct { HabitCounts spots[RIVER + 1][PRESSURES]; } Habits;

/* Both are about the seat to act. `board` holds only the cards dealt so far. */
Move habits_move(const Habits *habits, const Betting *b, CardSet hole, CardSet board, Random *random);
void habits_learn(Habits *habits, const Betting *b, CardSet hole, CardSet board, Move move);
