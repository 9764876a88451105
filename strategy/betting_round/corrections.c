#include "strategy/betting_round/corrections.h"

/* A tie that is worth less than this beside half a win, in big blinds, needs no correction. */
static const double LEAST_TIE = 0.01;
/* A deal for those who have folded ranks few hands, so they get this many for each of the others'. */
enum { ONLOOKERS_DEALS = 4 };

/* Two hands have their exact equity, so all that is left to add is what a tie is worth. */
static void correct_for_ties(const Settling *at, Showdown *showdown, int seat, float *correction) {
    const Ending *ending = at->ending;
    const float *pay = at->payoffs + seat * at->pay_table->seats;
    uint32_t ranks[SEATS] = {0};
    double gains[SEATS];
    ranks[ending->seats[0]] = ranks[ending->seats[1]] = 1;
    pay_out(at->pay_table, ending->bets, ranks, gains);
    double tie = gains[seat] - (pay[0] + pay[1]) / 2;
    if (fabs(tie) < LEAST_TIE) return;
    Dealt dealt = {0};
    deal_for_seat(showdown, seat, ending->deals, &dealt);
    EACH(h) correction[h] = tie * dealt.ties[h];
}

static void correct_multiway(const Settling *at, Showdown *showdown, int seat, float *correction) {
    const float *estimate = at->out->live[seat];
    Dealt dealt = {0};
    memcpy(dealt.values, estimate, sizeof(Row));
    deal_for_seat(showdown, seat, at->ending->deals, &dealt);
    EACH(h) correction[h] = dealt.values[h] - estimate[h];
    if (!at->ending->is_shrunk) return;
    /* James and Stein's estimator keeps the part of the differences that luck does not explain. */
    float trust = positive(1 - dealt.noise / at_least(dot(correction, correction), TINY));
    EACH(h) correction[h] *= trust;
}

void find_corrections(const Settling *at, const Deck *deck, const Row *blocking, unsigned corrected,
                      Values *corrections) {
    const Ending *ending = at->ending;
    unsigned live = 0;
    for (int n = 0; n < ending->count; n++) live |= 1u << ending->seats[n];
    /* With the same seed, the showdowns that two actions lead to share their luck. */
    Showdown showdown = {deck, at->pay_table, ending->bets, ending->count, ending->seats, .random = live};
    for (int seat = 0; seat < at->pay_table->seats; seat++) {
        EACH(h) showdown.ranges[seat][h] = at->held[seat]->shares[h] / blocking[seat][h];
    }
    for (unsigned seats = live & corrected; seats; seats &= seats - 1) {
        int seat = __builtin_ctz(seats);
        if (ending->count == 2) correct_for_ties(at, &showdown, seat, corrections->live[seat]);
        else correct_multiway(at, &showdown, seat, corrections->live[seat]);
    }
    if (at->pay_table->places && ending->count > 2 && corrected & ~live) {
        memcpy(corrections->folded, at->out->folded, sizeof(Row));
        deal_for_onlookers(&showdown, ONLOOKERS_DEALS * ending->deals, corrections->folded);
        for (int seat = 0; seat < at->pay_table->seats; seat++) corrections->folded[seat] -= at->out->folded[seat];
    }
}
