/* What the table is worth to the hero once a hand is over. table_value.py explains and mirrors it. */
#pragma once
#include "holdem/betting.h"
#include "strategy/search/utility.h"

enum { ROUNDS_FORESEEN = 3 };

typedef struct {
    int32_t rounds_left;
    int32_t small_blinds[ROUNDS_FORESEEN], antes[ROUNDS_FORESEEN];
    int32_t safe_stack;
    double big_blind, swing, most_cost;
} Schedule;

typedef struct {
    double places[MAX_SEATS], bounty, chip;
    int32_t paid;
} Rewards;

typedef struct { double edge_share, lead, lead_power, hunting, swings_to_bust; } Forecast;

typedef struct {
    Utility utility;
    Schedule schedule;
    Rewards rewards;
    Forecast forecast;
} TableValue;

/* `stacks` are those that `hand` leaves. The bounties won in it are not counted. */
double table_worth(const TableValue *value, const Betting *hand, int hero, const int32_t *stacks);

static inline int pays_only_chips(const TableValue *value) { return value->rewards.chip == 1 && !value->rewards.bounty; }

/* Whether the table's worth is just the utility, if the hero is left with this stack. */
static inline int is_just_utility(const TableValue *value, int32_t stack) {
    return pays_only_chips(value) && (stack >= value->schedule.safe_stack || !stack);
}
