#include "strategy/search/table_value.h"

#include <math.h>
#include <string.h>

/* An all-in for less than a blind is matched by both blinds. */
enum { SHORT_ALL_IN_GROWTH = 3 };
static const double MOST_LOG_ODDS = 40;

static uint32_t seats_with_chips(int seats, const int32_t *stacks) {
    uint32_t found = 0;
    for (int seat = 0; seat < seats; seat++)
        if (stacks[seat] > 0) found |= 1u << seat;
    return found;
}

/* Starts a round as the engine does, which empties the stacks that cannot pay. Returns the button. */
static int confiscate(int seats, int button, int32_t small_blind, int32_t ante, int32_t *stacks) {
    if (seat_count(seats_with_chips(seats, stacks)) < 2) return button;
    for (int seat = 0; seat < seats; seat++)
        if (stacks[seat] < ante) stacks[seat] = 0;
    uint32_t left = seats_with_chips(seats, stacks);
    if (!left) return button;
    button = next_seat(left, button);
    for (int step = 1, blind = 1; step <= seats && blind <= 2; step++) {
        int seat = (button + step) % seats;
        if (stacks[seat] >= ante + blind * small_blind) blind++;
        else stacks[seat] = 0;
    }
    return button;
}

/* Takes what the next round's blinds will. The hero's stack goes too if later ones would take it
 * even after it had won every hand till then. */
static void pay_the_blinds(const Schedule *schedule, const Betting *hand, int hero, int32_t *stacks) {
    if (!schedule->rounds_left) return;
    int button = confiscate(hand->seats, hand->button, schedule->small_blinds[0], schedule->antes[0], stacks);
    int32_t later[MAX_SEATS];
    memcpy(later, stacks, sizeof later);
    for (int round = 1; round < ROUNDS_FORESEEN && round < schedule->rounds_left; round++) {
        if (later[hero] >= schedule->safe_stack) return;
        later[hero] *= SHORT_ALL_IN_GROWTH;
        button = confiscate(hand->seats, button, schedule->small_blinds[round], schedule->antes[round], later);
    }
    if (!later[hero]) stacks[hero] = 0;
}

/* Places go by chips, then by who went out later, then by the stack that began the hand. */
static double standing(const Betting *hand, const int32_t *after_hand, const int32_t *kept, int seat) {
    if (kept[seat]) return kept[seat];
    double began = (double)hand->stack[seat] + hand->put_in[seat];
    return (after_hand[seat] ? 0 : -1) - 1 / (began + 2);
}

static double prize_as_it_stands(const Rewards *rewards, const Betting *hand, int hero, const int32_t *after_hand,
                                 const int32_t *kept) {
    double own = standing(hand, after_hand, kept, hero), prizes = 0;
    int ahead = 0, tied = 0;
    for (int seat = 0; seat < hand->seats; seat++) {
        ahead += standing(hand, after_hand, kept, seat) > own;
        tied += standing(hand, after_hand, kept, seat) == own;
    }
    for (int place = ahead; place < ahead + tied; place++) prizes += rewards->places[place];
    return prizes / tied;
}

/* Each place goes to one of those left, in proportion to their weights. The hero's is 1. */
static double prize_by_weights(const Rewards *rewards, int rivals, const double *weights) {
    enum { SETS = 1 << (MAX_SEATS - 1) };
    double totals[SETS], chances[SETS], prize = 0; /* by the set of rivals that has no place yet */
    uint32_t everybody = (1u << rivals) - 1;
    totals[0] = 1;
    for (uint32_t set = 1; set <= everybody; set++) totals[set] = totals[set & (set - 1)] + weights[__builtin_ctz(set)];
    memset(chances, 0, everybody * sizeof *chances);
    chances[everybody] = 1;
    for (uint32_t set = everybody + 1; set--;) {
        if (!chances[set]) continue;
        int place = rivals - seat_count(set);
        double chance = chances[set] / totals[set];
        prize += chance * rewards->places[place];
        if (place + 1 >= rewards->paid) continue;
        for (uint32_t rest = set; rest; rest &= rest - 1) chances[set ^ (rest & -rest)] += chance * weights[__builtin_ctz(rest)];
    }
    return prize;
}

static double prize_to_come(const TableValue *value, int seats, int hero, const int32_t *stacks) {
    const Forecast *forecast = &value->forecast;
    double own = stacks[hero], chips = value->utility.chips, weights[MAX_SEATS];
    double to_win = worth_of(&value->utility, seats, hero, stacks) - own;
    double gain = fmin(forecast->edge_share * to_win, 0.99 * (chips - own));
    double power = 1 + forecast->lead * pow(chips / value->schedule.swing, forecast->lead_power);
    int rivals = 0;
    for (int seat = 0; seat < seats; seat++) {
        if (seat == hero || !stacks[seat]) continue;
        double expected = stacks[seat] * (1 - gain / (chips - own));
        weights[rivals++] = exp(fmin(power * log(expected / (own + gain)), MOST_LOG_ODDS));
    }
    return prize_by_weights(&value->rewards, rivals, weights);
}

static double knockouts_to_come(const TableValue *value, int seats, int hero, const int32_t *stacks) {
    double fragile = value->forecast.swings_to_bust * value->schedule.swing, busts = 0;
    for (int seat = 0; seat < seats; seat++)
        if (seat != hero && stacks[seat]) busts += fragile / (fragile + stacks[seat]);
    return busts * value->forecast.hunting * worth_of(&value->utility, seats, hero, stacks) / value->utility.chips;
}

double table_worth(const TableValue *value, const Betting *hand, int hero, const int32_t *stacks) {
    const Rewards *rewards = &value->rewards;
    if (is_just_utility(value, stacks[hero])) return worth_of(&value->utility, hand->seats, hero, stacks);
    int32_t kept[MAX_SEATS] = {0};
    memcpy(kept, stacks, (size_t)hand->seats * sizeof *kept);
    pay_the_blinds(&value->schedule, hand, hero, kept);
    double worth = rewards->chip * worth_of(&value->utility, hand->seats, hero, kept);
    if (!kept[hero] || !value->schedule.swing) return worth + prize_as_it_stands(rewards, hand, hero, stacks, kept);
    if (rewards->paid) worth += prize_to_come(value, hand->seats, hero, kept);
    if (rewards->bounty) worth += rewards->bounty * knockouts_to_come(value, hand->seats, hero, kept);
    return worth;
}
