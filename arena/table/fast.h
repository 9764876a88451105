/* One hand at the fast table. record.py and fast.py mirror the structs. */
#pragma once
#include "arena/sparring/sparring.h"
#include "holdem/betting.h"
#include "holdem/system/random.h"

/* All that is settled before the first decision. */
typedef struct {
    int32_t seats, round, button, small_blind_seat, big_blind_seat, small_blind, ante;
    int32_t stacks[MAX_SEATS];
    uint8_t cards[2 * MAX_SEATS + 5]; /* two for each seat, then the board */
} Deal;

/* A finished hand. Its actions are in the game's log, from the previous record's `end` to its own. */
typedef struct {
    Deal deal;
    int32_t payouts[MAX_SEATS], stacks[MAX_SEATS]; /* the stacks include the payouts */
    int32_t end;
    uint32_t failed; /* the seats that folded because the tester had failed them */
} Record;

/* A hand in progress. Copy it to try another line. */
typedef struct {
    uint64_t seed;
    Betting betting;
    CardSet holes[MAX_SEATS], board[RIVER + 1]; /* the board as each street shows it */
    uint16_t turns[MAX_SEATS][RIVER + 1];
    int32_t ranking;
} HandInPlay;

/* Deals, and takes the antes and blinds, which it lists in `posts`. Returns how many. */
int play_start(HandInPlay *play, const Deal *deal, Action *posts);
/* The draws for this turn. They depend only on the seed and on which turn it is, so one changed
 * action disturbs no other. */
Random play_stream(const HandInPlay *play);
/* What `bot` would do in the seat to act, holding `hole`. */
Move play_choice(const HandInPlay *play, const Sparring *bot, CardSet hole);
/* Makes a legal move and passes the turn on. */
Action play_move(HandInPlay *play, Move move);
void play_settle(const HandInPlay *play, int32_t *payouts);
