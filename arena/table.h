/* One hand at the fast table. record.py and table.py mirror the structs. */
#pragma once
#include "arena/sparring/sparring.h"
#include "holdem/betting.h"
#include "holdem/random.h"

enum { LOG_SIZE = 64 };

/* All that is settled before the first decision. */
typedef struct {
    int32_t seats, round, button, small_blind_seat, big_blind_seat, small_blind, ante;
    int32_t stacks[MAX_SEATS];
    uint8_t cards[2 * MAX_SEATS + 5]; /* two for each seat, then the board */
} Deal;

typedef struct { CardSet holes[MAX_SEATS], board[RIVER + 1]; /* as each street shows it */ } Layout;

typedef struct {
    const Sparring *bots[MAX_SEATS]; /* NULL where Python answers */
    uint64_t seed;
    Betting betting;
    int32_t payouts[MAX_SEATS];
    int32_t logged; /* the actions of the last call */
    Action log[LOG_SIZE];
    Layout layout;
    uint32_t turns[MAX_SEATS][RIVER + 1];
} Table;

static inline Layout lay_out(const Deal *deal) {
    Layout layout = {0};
    const uint8_t *card = deal->cards;
    for (int seat = 0; seat < deal->seats; seat++, card += 2)
        layout.holes[seat] = card_bit(card[0]) | card_bit(card[1]);
    layout.board[FLOP] = card_bit(card[0]) | card_bit(card[1]) | card_bit(card[2]);
    layout.board[TURN] = layout.board[FLOP] | card_bit(card[3]);
    layout.board[RIVER] = layout.board[TURN] | card_bit(card[4]);
    return layout;
}

/* Starts a hand and takes its antes and blinds, which it lists in `posts`. Returns how many. */
int table_post(Betting *b, const Deal *deal, Action *posts);
void table_showdown(const Betting *b, const CardSet *holes, CardSet board, int32_t *payouts);
