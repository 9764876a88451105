/* The eight choices that stand for all moves, and the kinds of spot in which a player is tracked.
 * A size is the raise above a call, as a share of the pot after calling. */
#pragma once
#include "strategy/features.h"

enum { FOLDS, CALLS, SMALL, HALF_POT, POT, OVERBET, HUGE_BET, ALL_IN, CHOICES };
enum {
    UNRAISED, FREE_OPTION, SMALL_RAISE, BIG_RAISE, HUGE_RAISE, LIMP_RAISED, RERAISED, /* before the flop */
    BET_RAISED, FLOP_UNBET, TURN_UNBET, RIVER_UNBET,
    FACING_BET, /* four sizes on the flop, then on the turn and on the river */
    CONTEXTS = FACING_BET + 12
};

static inline int context_of(const Situation *s) {
    if (s->street == PREFLOP) {
        if (!s->raises) return s->to_call ? UNRAISED : FREE_OPTION;
        if (s->own_raises) return RERAISED;
        if (s->to_call > 12 || s->commitment > 0.5f) return HUGE_RAISE;
        return s->has_acted ? LIMP_RAISED : s->to_call > 4 ? BIG_RAISE : SMALL_RAISE;
    }
    if (!s->to_call) return FLOP_UNBET + (int)s->street - FLOP;
    if (s->own_raises) return BET_RAISED;
    int size = (s->bet_to_pot > 0.38f) + (s->bet_to_pot > 0.75f) + (s->bet_to_pot > 1.4f);
    return FACING_BET + 4 * ((int)s->street - FLOP) + size;
}

static inline int choice_of(Move move, Offer offer, float pot_after_call) {
    if (move.kind != RAISE || move.amount <= offer.call) return move.kind == FOLD ? FOLDS : CALLS;
    if (move.amount >= 0.75f * (float)offer.max_raise) return ALL_IN;
    float size = (float)(move.amount - offer.call) / pot_after_call;
    if (move.amount <= offer.min_raise) return SMALL;
    return SMALL + (size > 0.38f) + (size > 0.68f) + (size > 1.35f) + (size > 3);
}

static inline float pot_after_call(const Betting *b, Offer offer) {
    return (float)(b->pot + offer.call - b->bet[b->to_act]);
}

/* The legal move that stands for a choice. A fifth raise is all-in, which keeps every line short. */
static inline Move move_of(const Betting *b, int choice, float scale) {
    static const float SIZES[CHOICES] = {[SMALL] = 0.27f, 0.52f, 0.95f, 1.9f, 4.5f};
    Offer offer = betting_offer(b);
    if (choice == FOLDS) return (Move){FOLD, 0};
    if (choice == CALLS || offer.min_raise < 0) return (Move){CALL, offer.call};
    float amount = (float)offer.call + scale * SIZES[choice] * pot_after_call(b, offer);
    if (amount < (float)offer.min_raise) amount = (float)offer.min_raise;
    int all_in = choice == ALL_IN || b->raises[b->street] > 3 || amount >= 0.75f * (float)offer.max_raise;
    return (Move){RAISE, all_in ? offer.max_raise : amount > (float)offer.min_raise ? (int32_t)amount : offer.min_raise};
}
