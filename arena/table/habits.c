#include "arena/table/habits.h"

#include <stdlib.h>

#include "strategy/strength/holding.h"

/* A stranger is loose and aggressive. It goes on from this strength, and raises from this one. */
static const int CALLS_FROM[PRESSURES] = {0, 4, 6, 8}, RAISES_FROM[PRESSURES] = {4, 8, 9, 10};
static const float STRANGER_WEIGHT = 0.3f, STRANGER_POTS = 0.6f;
/* One decision also teaches about the next strengths, and about other streets after the flop. */
static const float NEARBY[STRENGTHS] = {1, 0.3f, 0.05f}, OTHER_STREET = 0.25f;
/* Before the flop, strength rises evenly with equity against one random hand. */
static const float WEAKEST_EQUITY = 0.34f, STRENGTHS_AN_EQUITY = 30;

/* From 0, facing no bet, to 3, facing one for much of the stack. */
static int pressure_of(const Betting *b) {
    int64_t to_call = b->top - b->bet[b->to_act];
    if (!b->raises[b->street]) return 0;
    if (3 * to_call > b->stack[b->to_act]) return 3;
    return b->raises[b->street] > 1 || 2 * to_call > b->pot ? 2 : 1;
}

static int strength_of(CardSet hole, CardSet board) {
    int strength;
    if (board) {
        int bucket = bucket_of(hole, board) - CLASSES;
        strength = bucket / 9 * STRENGTHS / LEVELS;
        if (bucket % 3 == STRONG_DRAW && strength < STRENGTHS / 2) strength = STRENGTHS / 2;
    } else {
        strength = (int)((PREFLOP_EQUITY[class_of(hole)][0] - WEAKEST_EQUITY) * STRENGTHS_AN_EQUITY);
    }
    return strength < 0 ? 0 : strength < STRENGTHS ? strength : STRENGTHS - 1;
}

static float pot_after_call(const Betting *b) { return (float)(b->pot + b->top - b->bet[b->to_act]); }

Move habits_move(const Habits *habits, const Betting *b, CardSet hole, CardSet board, Random *random) {
    int pressure = pressure_of(b), strength = strength_of(hole, board);
    const HabitCounts *spot = &habits->spots[b->street][pressure];
    const float *count = spot->counts[strength];
    float seen = count[FOLDS] + count[CALLS] + count[RAISES] + count[SHOVES];
    float draw = random_unit(random) * (seen + STRANGER_WEIGHT);
    int habit = 0;
    while (habit < HABITS && (draw -= count[habit]) >= 0) habit++;
    if (habit == HABITS)
        habit = strength >= RAISES_FROM[pressure] ? RAISES : strength >= CALLS_FROM[pressure] ? CALLS : FOLDS;

    Offer offer = betting_offer(b);
    if (habit == FOLDS && offer.call > b->bet[b->to_act]) return (Move){FOLD, 0};
    if (habit <= CALLS || offer.min_raise < 0) return (Move){CALL, offer.call};
    float amount = (float)b->top + pot_after_call(b) * (spot->pots_raised + STRANGER_POTS) / (spot->raises + 1);
    if (habit == SHOVES || amount >= (float)offer.max_raise) return (Move){RAISE, offer.max_raise};
    return (Move){RAISE, amount > (float)offer.min_raise ? (int32_t)amount : offer.min_raise};
}

void habits_learn(Habits *habits, const Betting *b, CardSet hole, CardSet board, Move move) {
    int pressure = pressure_of(b), strength = strength_of(hole, board);
    float pots = (float)(move.amount - b->top) / pot_after_call(b);
    int shove = move.kind == RAISE && (pots > 3 || (pots > 1 && move.amount == betting_offer(b).max_raise));
    int habit = move.kind == FOLD ? FOLDS : move.kind == CALL ? CALLS : shove ? SHOVES : RAISES;
    for (int street = board ? FLOP : PREFLOP; street <= (board ? RIVER : PREFLOP); street++) {
        HabitCounts *spot = &habits->spots[street][pressure];
        float weight = street == b->street ? 1 : OTHER_STREET;
        for (int other = 0; other < STRENGTHS; other++)
            spot->counts[other][habit] += weight * NEARBY[abs(other - strength)];
        if (habit == RAISES) {
            spot->raises += weight;
            spot->pots_raised += weight * pots;
        }
    }
}
