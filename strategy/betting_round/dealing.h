/* What a showdown is worth to each class, found by dealing real cards from one deck. */
#pragma once
#include "holdem/system/random.h"
#include "strategy/betting_round/payoffs.h"

/* The hands of class h are `hands[firsts[h]]` up to `hands[firsts[h + 1]]`. */
typedef struct {
    const CardSet *hands;
    const float (*weights)[COMBOS]; /* [seat][hand]: its share of its class */
    const int32_t *firsts;
    CardSet board;
    int32_t cards_to_come, ranking;
} Deck;

typedef struct {
    const Deck *deck;
    const PayTable *pay_table;
    const double *bets;
    int count;
    const int32_t *seats; /* the live ones */
    Row ranges[SEATS];
    Random random;
} Showdown;

/* A class that could never be dealt keeps the figures that it came with. */
typedef struct {
    Row values;
    Row ties; /* how often its hand is as good as a rival's */
    float noise; /* the sum over the classes of their values' squared standard errors */
} Dealt;

void deal_for_seat(Showdown *showdown, int seat, int deals, Dealt *dealt);
/* Sets `values[seat]` for each seat that has folded. */
void deal_for_onlookers(Showdown *showdown, int deals, float *values);
