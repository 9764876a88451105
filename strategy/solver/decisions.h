/* What a sweep does at one decision, for every hand: regret matching, averaging, discounting. */
#pragma once
#include "strategy/solver/lanes.h"

/* Added to every action's share, so that with no positive regret all are played alike. */
#define TINY 1e-18f
/* Added to a hand's reach in the average, so that it has a sound strategy off its own path. */
#define STRAY 1e-4f

/* The tables outgrow the cache. They are read forwards on the way down and backwards on the way
 * up, and fetched this many vectors ahead. */
enum { AHEAD = 64 };

typedef struct {
    Lanes *regrets, *sums;
    int vectors; /* of the acting player's hands */
    int stride; /* from one action's row of reach or values to the next */
} Decision;

INLINE void prefetch(const Lanes *table, int from, int count) {
    for (int v = from; v < from + count; v += 2)
        __builtin_prefetch((const void *)((uintptr_t)table + v * sizeof(Lanes)));
}

/* Frequencies in proportion to the positive parts of `shares`. */
INLINE void match(const Lanes *shares, int actions, Lanes *frequencies) {
    Lanes total = {0};
    for (int a = 0; a < actions; a++) total += frequencies[a] = POSITIVE(shares[a]) + TINY;
    Lanes scale = 1 / total;
    for (int a = 0; a < actions; a++) frequencies[a] *= scale;
}

/* Split the villain's reach among his actions. While learning, add them to his average. */
INLINE void split_reach(Sweep sweep, Decision at, const Lanes *reach, Lanes *after, int actions) {
    const Lanes *shares = sweep.mode == LEARN ? at.regrets : at.sums;
    for (int v = 0; v < at.vectors; v++) {
        Lanes frequencies[MAX_ACTIONS], here = reach[v], weight = (here + STRAY) * sweep.weight;
        prefetch(shares, v * actions + AHEAD, actions);
        prefetch(at.sums, v * actions + AHEAD, actions);
        match(shares + v * actions, actions, frequencies);
        for (int a = 0; a < actions; a++) after[a * at.stride + v] = here * frequencies[a];
        if (sweep.mode == LEARN)
            for (int a = 0; a < actions; a++) at.sums[v * actions + a] += weight * frequencies[a];
    }
}

/* The hero's value from those of his actions. While learning, update his regrets. */
INLINE void mix_values(Sweep sweep, Decision at, const Lanes *after, Lanes *values, int actions) {
    const Lanes *shares = sweep.mode == LEARN ? at.regrets : at.sums;
    for (int v = at.vectors - 1; v >= 0; v--) {
        Lanes frequencies[MAX_ACTIONS], value = {0};
        prefetch(shares, v * actions - AHEAD, actions);
        match(shares + v * actions, actions, frequencies);
        for (int a = 0; a < actions; a++) value += frequencies[a] * after[a * at.stride + v];
        values[v] = value;
        for (int a = 0; sweep.mode == LEARN && a < actions; a++) {
            Lanes *regret = &at.regrets[v * actions + a], gain = POSITIVE(*regret);
            *regret = gain * sweep.keep_gain + (*regret - gain) * sweep.keep_loss
                    + (after[a * at.stride + v] - value);
        }
    }
}

INLINE void best_values(Decision at, const Lanes *after, Lanes *values, int actions) {
    for (int v = 0; v < at.vectors; v++) {
        Lanes best = after[v];
        for (int a = 1; a < actions; a++) best += POSITIVE(after[a * at.stride + v] - best);
        values[v] = best;
    }
}

INLINE void sum_values(Decision at, const Lanes *after, Lanes *values, int actions) {
    for (int v = 0; v < at.vectors; v++) {
        Lanes total = after[v];
        for (int a = 1; a < actions; a++) total += after[a * at.stride + v];
        values[v] = total;
    }
}

/* Call a step with the usual numbers of actions as constants, so that its loops unroll. */
#define UNROLLED(step, actions, ...)             \
    ((actions) == 2   ? step(__VA_ARGS__, 2)     \
     : (actions) == 3 ? step(__VA_ARGS__, 3)     \
     : (actions) == 4 ? step(__VA_ARGS__, 4)     \
                      : step(__VA_ARGS__, actions))
