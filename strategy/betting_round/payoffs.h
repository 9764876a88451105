/* What each seat makes at a showdown, in chips or in money. Amounts are in big blinds. */
#pragma once
#include <stdint.h>

#include "strategy/betting_round/rows.h"

typedef struct {
    int32_t seats;
    int32_t places; /* the prizes that are at stake, or 0 if a stack is worth its chips */
    double antes;
    double stacks[SEATS], limits[SEATS]; /* before posting, and the most that can be bet */
    double prizes[SEATS], bounties[SEATS];
    double worth_before[SEATS];
} PayTable;

/* `ranks` are 0 for those who have folded. The gains are since before the blinds and antes. */
void pay_out(const PayTable *pay_table, const double *bets, const uint32_t *ranks, double *gains);
