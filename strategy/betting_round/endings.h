/* What an end of the betting is worth to each class, estimated from the tables.
 *
 * Two hands that are all-in have their exact equity, and before the flop three have a close fit.
 * The chance of beating more is built from the chances of beating each, and from how much those go
 * together for the class. A hand that sees a flop has its equity moved as realisation.py says. The
 * estimated shares are scaled to make one pot. */
#pragma once
#include "strategy/betting_round/holdings.h"
#include "strategy/betting_round/payoffs.h"

/* However many opponents are better placed, a hand realises this much of its equity. */
static const float LEAST_REALISED = 0.1f;

/* Live seats have a value for each class. Those who have folded have one for all. */
typedef struct {
    Row live[SEATS];
    Row folded; /* [seat] */
} Values;

typedef struct {
    int32_t count;
    int32_t seats[SEATS]; /* the largest bet first */
    int32_t aggressor;    /* the last to raise, or NOBODY */
    int32_t depth;        /* the row of `realisation`, or NOBODY if the hands just show down */
    int32_t correction;   /* its place in `corrections`, or NOBODY */
    int32_t deals;        /* for each seat, in a pass that corrects */
    int32_t is_shrunk;    /* whether a correction that may be only luck is dropped */
    double bets[SEATS];
} Ending;

/* An ending, as play has come to it. */
typedef struct {
    const Ending *ending;
    const float *payoffs; /* [seat][rivals beaten], as payoffs.py gives them */
    const Classes *classes;
    const PayTable *pay_table;
    const int32_t *turn_after_flop;
    Holding *const *held;
    Values *out;
} Settling;

/* Turns the chance of beating some rivals into that of beating one more as well. */
INLINE void beat_another(const Classes *classes, float *restrict beats, const float *restrict equity) {
    const float *correlation = *classes->correlation;
    EACH(h) {
        float both = beats[h] * equity[h];
        float variances = both * (1 - beats[h]) * (1 - equity[h]);
        beats[h] = both + correlation[h] * sqrtf(positive(variances));
    }
}

/* The chance of beating two rivals, by the table of three-way equities. */
INLINE void beat_both(const Classes *classes, float *restrict beats, Holding *first, Holding *second) {
    find_terms(classes, first);
    find_terms(classes, second);
    EACH(h) beats[h] = 0;
    for (int t = 0; t < TERMS; t++) {
        EACH(h) beats[h] += classes->three_way->scales[t][h] * first->terms[t][h] * second->terms[t][h];
    }
    EACH(h) beats[h] = positive(beats[h]);
}

/* Turns a seat's equity into the share of the pot that it realises after the flop. */
INLINE void realise(const Settling *at, int seat, float *restrict share) {
    const Ending *ending = at->ending;
    const float *playability = at->classes->realisation[ending->depth].playability;
    const float *effects = at->classes->realisation[ending->depth].effects;
    float each_rival = 1 / sqrtf(ending->count - 1);
    Row factor;
    EACH(h) factor[h] = 1;
    for (int n = 0; n < ending->count; n++) {
        int rival = ending->seats[n];
        if (rival == seat) continue;
        float position = at->turn_after_flop[seat] > at->turn_after_flop[rival] ? 1 : -1;
        const float *equity = at->held[rival]->equity;
        float weak_call = rival == ending->aggressor ? effects[WEAK_CALL] : 0;
        EACH(h) {
            float lead = equity[h] - 0.5f;
            float surplus = playability[h] + effects[POSITION] * position * equity[h] * (1 - equity[h]);
            surplus += lead * (effects[EQUITY] + effects[VALUE] * positive(lead));
            surplus += weak_call * positive(-lead);
            factor[h] += each_rival * surplus / equity[h];
        }
    }
    EACH(h) share[h] *= LEAST_REALISED + positive(factor[h] - LEAST_REALISED);
}

/* The mean of a seat's `share` over the deals that come to this ending. */
INLINE float mean_share(const Settling *at, int seat, const float *share) {
    const Ending *ending = at->ending;
    Row likelihood;
    EACH(h) likelihood[h] = 1;
    for (int n = 0; n < ending->count; n++) {
        const float *meets = at->held[ending->seats[n]]->meets;
        if (ending->seats[n] != seat) EACH(h) likelihood[h] *= meets[h];
    }
    Row weighted;
    const float *shares = at->held[seat]->shares;
    EACH(h) weighted[h] = likelihood[h] * share[h];
    return dot(shares, weighted) / dot(shares, likelihood);
}

/* Estimates every seat's value. */
INLINE void settle(const Settling *at) {
    const Ending *ending = at->ending;
    const int seats = at->pay_table->seats, is_tabulated = at->classes->three_way && ending->depth == NOBODY;
    int last = ending->count - 1;
    Row scoops[SEATS];
    float means[SEATS], total = 0;
    for (int n = 0; n <= last; n++) {
        int seat = ending->seats[n];
        const float *pay = at->payoffs + seat * seats;
        float *restrict value = at->out->live[seat];
        float *restrict beats = scoops[n];
        Holding *first_rival = at->held[ending->seats[n == 0]];
        EACH(h) value[h] = pay[0];
        for (int beaten = 1; beaten <= last; beaten++) {
            Holding *rival = at->held[ending->seats[beaten - (beaten <= n)]];
            if (beaten == 1) memcpy(beats, rival->equity, sizeof(Row));
            else if (beaten == 2 && is_tabulated) beat_both(at->classes, beats, first_rival, rival);
            else beat_another(at->classes, beats, rival->equity);
            float step = pay[beaten] - pay[beaten - 1];
            if (beaten < last && step) EACH(h) value[h] += step * beats[h];
        }
        if (ending->depth != NOBODY) realise(at, seat, beats);
        means[n] = last ? mean_share(at, seat, beats) : 1;
        total += means[n];
    }
    for (int seat = 0; seat < seats; seat++) {
        const float *pay = at->payoffs + seat * seats;
        at->out->folded[seat] = pay[0];
        for (int n = 1; n <= last; n++) at->out->folded[seat] += means[n] / total * (pay[n] - pay[0]);
    }
    for (int n = 0; last && n <= last; n++) {
        const float *pay = at->payoffs + ending->seats[n] * seats;
        float step = (pay[last] - pay[last - 1]) / total;
        float *restrict value = at->out->live[ending->seats[n]];
        EACH(h) value[h] += step * scoops[n][h];
    }
}
