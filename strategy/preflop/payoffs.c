#include "strategy/preflop/payoffs.h"

#include <math.h>
#include <string.h>

/* Malmuth and Harville's ICM, over every set of players who may have taken the better places. */
static void add_icm(const Stakes *stakes, const double *stacks, double *worth) {
    int seats[SEATS], count = 0;
    double total = 0;
    for (int seat = 0; seat < stakes->seats; seat++) {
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
            worth[seats[n]] += chance * stakes->prizes[place];
            if (place + 1 < stakes->places) chances[placed | 1u << n] += chance;
        }
    }
}

/* Of players who bust together, the one who began with more finishes higher, and equals share. */
static double busted_prize(const Stakes *stakes, const double *stacks, int seat) {
    int above = 0, level = 0;
    for (int other = 0; other < stakes->seats; other++) {
        if (stacks[other] > 0 || stakes->stacks[other] > stakes->stacks[seat]) above++;
        else if (stakes->stacks[other] == stakes->stacks[seat]) level++;
    }
    double shared = 0;
    for (int place = above; place < above + level; place++) shared += stakes->prizes[place];
    return shared / level;
}

static void worth_of(const Stakes *stakes, const double *stacks, double *worth) {
    for (int seat = 0; seat < stakes->seats; seat++) {
        if (!stakes->places) worth[seat] = stacks[seat];
        else worth[seat] = stacks[seat] > 0 ? 0 : busted_prize(stakes, stacks, seat);
    }
    if (stakes->places) add_icm(stakes, stacks, worth);
}

/* A bit for each of the best hands among those that have bet at least `level`. */
static unsigned winners_at(const Stakes *stakes, const double *bets, const uint32_t *ranks, double level) {
    unsigned winners = 0;
    uint32_t best = 1;
    for (int seat = 0; seat < stakes->seats; seat++) {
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

void pay_out(const Stakes *stakes, const double *bets, const uint32_t *ranks, double *gains) {
    double stacks[SEATS] = {0}, paid = 0;
    for (int seat = 0; seat < stakes->seats; seat++) stacks[seat] = stakes->limits[seat] - bets[seat];
    share_out(stakes->antes, winners_at(stakes, bets, ranks, 0), stacks);
    for (;;) {
        double cap = INFINITY, pot = 0;
        for (int seat = 0; seat < stakes->seats; seat++) {
            if (ranks[seat] && bets[seat] > paid && bets[seat] < cap) cap = bets[seat];
        }
        if (cap == INFINITY) break;
        for (int seat = 0; seat < stakes->seats; seat++) {
            if (bets[seat] > paid) pot += (bets[seat] < cap ? bets[seat] : cap) - paid;
        }
        share_out(pot, winners_at(stakes, bets, ranks, cap), stacks);
        paid = cap;
    }
    /* What nobody who is left has matched goes back. */
    for (int seat = 0; seat < stakes->seats; seat++) {
        if (bets[seat] > paid) stacks[seat] += bets[seat] - paid;
    }
    worth_of(stakes, stacks, gains);
    for (int seat = 0; seat < stakes->seats; seat++) gains[seat] -= stakes->worth_before[seat];
    for (int victim = 0; victim < stakes->seats; victim++) {
        if (!ranks[victim] || stacks[victim] > 0 || !stakes->bounties[victim]) continue;
        share_out(stakes->bounties[victim], winners_at(stakes, bets, ranks, bets[victim]), gains);
    }
}

/* Each array is `[showdown][seat]`. */
void pay_out_many(const Stakes *stakes, int showdowns, const double *bets, const uint32_t *ranks, double *gains) {
    for (int n = 0; n < showdowns * stakes->seats; n += stakes->seats) pay_out(stakes, bets + n, ranks + n, gains + n);
}
