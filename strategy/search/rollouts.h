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

/* Deals that together cover every range evenly. Each seat starts at a random place in its own. */
typedef struct {
    double shifts[MAX_SEATS];
    int dealt;
    Random random;
} Batch;

Batch new_batch(Random random);
void deal_opponents(const Search *search, Batch *batch, Deal *deal);
