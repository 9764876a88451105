/* One decision's search, and the deals on which its moves are played out. */
#pragma once
#include "strategy/search/tree.h"

/* The combinations from the weakest up, and for each seat the running totals of their weights, up to 1. */
typedef struct {
    int32_t order[COMBOS];
    float totals[MAX_SEATS][COMBOS];
} Ranges;

/* rollouts.py mirrors this. */
typedef struct {
    Tree *tree;
    const Betting *now;
    const Ranges *ranges;
    CardSet hole, boards[4];
} Search;

/* Deal `number` of a batch. `shifts` has a random start from 0 to 1 for each seat, the same for the whole batch. */
void deal_opponents(const Search *search, const double *shifts, int number, Deal *deal, Random *random);
