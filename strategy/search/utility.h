/* What a stack is worth at a table, in expected final chips. utility.py explains it. */
#pragma once
#include "holdem/betting.h"

typedef struct { double chips, edge, half_stack, reaches[MAX_SEATS]; } Utility;

static inline double worth_of(const Utility *utility, int seats, int hero, const int32_t *stacks) {
    double own = stacks[hero], within_reach = 0;
    for (int seat = 0; seat < seats; seat++)
        if (seat != hero) within_reach += stacks[seat] / (1 + stacks[seat] / utility->reaches[seat]);
    return own + utility->edge * within_reach * own / (own + utility->half_stack);
}
