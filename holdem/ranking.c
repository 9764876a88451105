#include "holdem/ranking.h"

CardSet COMBO_CARDS[COMBOS];
uint8_t RANK_COUNT[ALL_RANKS + 1];
uint16_t STRAIGHT_TOP[ALL_RANKS + 1];
uint16_t TOP_FIVE[ALL_RANKS + 1];

/* The priority runs this before the tables that are built from these. */
__attribute__((constructor(101))) static void fill_tables(void) {
    for (int high = 0, combo = 0; high < DECK; high++)
        for (int low = 0; low < high; low++) COMBO_CARDS[combo++] = card_bit(high) | card_bit(low);
    for (unsigned ranks = 1; ranks <= ALL_RANKS; ranks++) {
        unsigned run = ranks << 1 | ranks >> 12; /* the ace also plays below the deuce */
        run &= run << 1 & run << 2 & run << 3 & run << 4;
        RANK_COUNT[ranks] = (uint8_t)__builtin_popcount(ranks);
        STRAIGHT_TOP[ranks] = (uint16_t)highest(run >> 1, 1);
        TOP_FIVE[ranks] = (uint16_t)highest(ranks, 5);
    }
}

uint32_t rank_cards(CardSet hole, CardSet board, int ranking) { return showdown_rank(hole, board, ranking); }

/* Ranks every combination on a board. One that shares a card with it gets 0. */
void rank_combos(CardSet board, int ranking, uint32_t ranks[COMBOS]) {
    for (int combo = 0; combo < COMBOS; combo++)
        ranks[combo] = COMBO_CARDS[combo] & board ? 0 : showdown_rank(COMBO_CARDS[combo], board, ranking);
}
