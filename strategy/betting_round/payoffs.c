#include "strategy/betting_round/payoffs.h"

#include <math.h>
#include <string.h>

/* Malmuth and Harville's ICM, over every set of players who may have taken the better places. */
static void add_icm(const PayTable *pay_table, const double *stacks, double *worth) {
    int seats[SEATS], count = 0;
    double total = 0;
    for (int seat = 0; seat < pay_table->seats; seat++) {
        if (stacks[seat] > 0) seats[count++] = seat;
        total += stacks[seat];
    }
    double chances[1 << SEATS];
    memset(chances, 0, sizeof *chances << count);
    chances[0] = 1;
    for (unsigned placed = 0; placed < (1u << count) - 1; placed++) {
        if (!chances[placed]) continue;
        int place = __builtin_popcount(placed);
        double left = total;
        for (int n = 0; n < count; n++) {
            if (placed >> n & 1) left -= stacks[seats[n]];
        }
        for (int n = 0; n < count; n++) {
            if (placed >> n & 1) continue;
            double chance = chances[placed] * stacks[seats[n]] / left;
            worth[seats[n]] += chance * pay_table->prizes[place];
            if (place + 1 < pay_table->places) chances[placed | 1u << n] += chance;
        }
    }
}

/* Of players who bust together, the one who began with more finishes higher, and equals share. */
static double busted_prize(const PayTable *pay_table, const double *stacks, int seat) {
    int above = 0, level = 0;
    for (int other = 0; other < pay_table->seats; other++) {
        if (stacks[other] > 0 || pay_table->stacks[other] > pay_table->stacks[seat]) above++;
        else if (pay_table->stacks[other] == pay_table->stacks[seat]) level++;
    }
    double shared = 0;
    for (int place = above; place < above + level; place++) shared += pay_table->prizes[place];
    return shared / level;
}

static void worth_of(const PayTable *pay_table, const double *stacks, double *worth) {
    for (int seat = 0; seat < pay_table->seats; seat++) {
        if (!pay_table->places) worth[seat] = stacks[seat];
        else worth[seat] = stacks[seat] > 0 ? 0 : busted_prize(pay_table, stacks, seat);
    }
    if (pay_table->places) add_icm(pay_table, stacks, worth);
}

/* A bit for each of the best hands among those that have bet at least `level`. */
static unsigned winners_at(const PayTable *pay_table, const double *bets, const uint32_t *ranks, double level) {
    unsigned winners = 0;
    uint32_t best = 1;
    for (int seat = 0; seat < pay_table->seats; seat++) {
        if (bets[seat] < level || ranks[seat] < best) continue;
        winners = (ranks[seat] == best ? winners : 0) | 1u << seat;
        best = ranks[seat];
    }
    return winners;
}

static void share_out(double amount, unsigned winners, double *amounts) {
    double share = amount / __builtin_popcount(winners);
    for (; winners; winners &= winners - 1) amounts[__builtin_ctz(winners)] += share;
}

void pay_out(const PayTable *pay_table, const double *bets, const uint32_t *ranks, double *gains) {
    double stacks[SEATS] = {0}, paid = 0;
    for (int seat = 0; seat < pay_table->seats; seat++) stacks[seat] = pay_table->limits[seat] - bets[seat];
    share_out(pay_table->antes, winners_at(pay_table, bets, ranks, 0), stacks);
    for (;;) {
        double cap = INFINITY, pot = 0;
        for (int seat = 0; seat < pay_table->seats; seat++) {
            if (ranks[seat] && bets[seat] > paid && bets[seat] < cap) cap = bets[seat];
        }
        if (cap == INFINITY) break;
        for (int seat = 0; seat < pay_table->seats; seat++) {
            if (bets[seat] > paid) pot += (bets[seat] < cap ? bets[seat] : cap) - paid;
        }
        share_out(pot, winners_at(pay_table, bets, ranks, cap), stacks);
        paid = cap;
    }
    /* What nobody who is left has matched goes back. */
    for (int seat = 0; seat < pay_table->seats; seat++) {
        if (bets[seat] > paid) stacks[seat] += bets[seat] - paid;
    }
    worth_of(pay_table, stacks, gains);
    for (int seat = 0; seat < pay_table->seats; seat++) gains[seat] -= pay_table->worth_before[seat];
    for (int victim = 0; victim < pay_table->seats; victim++) {
        if (!ranks[victim] || stacks[victim] > 0 || !pay_table->bounties[victim]) continue;
        share_out(pay_table->bounties[victim], winners_at(pay_table, bets, ranks, bets[victim]), gains);
    }
}

/* Each array is `[showdown][seat]`. */
void pay_out_many(const PayTable *pay_table, int showdowns, const double *bets, const uint32_t *ranks, double *gains) {
    for (int n = 0; n < showdowns * pay_table->seats; n += pay_table->seats) pay_out(pay_table, bets + n, ranks + n, gains + n);
}
