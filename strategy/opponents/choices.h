/* The eight choices that stand for all moves.
 * A size is the raise above a call, as a share of the pot after calling. */
#pragma once
#include "holdem/betting.h"

enum { FOLDS, CALLS, SMALL, HALF_POT, POT, OVERBET, HUGE_BET, ALL_IN, CHOICES };

/* A raise to this share of the cover is as good as all-in. */
static const float NEARLY_ALL = 0.75f;

static inline float pot_after_call(const Betting *b, Offer offer) {
    return (float)(b->pot + offer.call - b->bet[b->to_act]);
}

/* The largest bet of the seat to act that some opponent can match. */
static inline int32_t most_matched(const Betting *b) {
    int32_t most = 0;
    for (uint32_t rest = b->live & ~(1u << b->to_act); rest; rest &= rest - 1) {
        int other = __builtin_ctz(rest);
        if (b->stack[other] + b->bet[other] > most) most = b->stack[other] + b->bet[other];
    }
    return most;
}

/* The largest raise that anybody can match, or the least raise if that is more. */
static inline int32_t cover_of(const Betting *b, Offer offer) {
    int32_t matched = most_matched(b), cover = matched > offer.min_raise ? matched : offer.min_raise;
    return cover < offer.max_raise ? cover : offer.max_raise;
}

static inline int choice_of(const Betting *b, Move move) {
    Offer offer = betting_offer(b);
    if (move.kind == FOLD) return FOLDS;
    if (move.kind != RAISE || offer.min_raise < 0 || move.amount <= offer.call) return CALLS;
    if ((float)move.amount >= NEARLY_ALL * (float)cover_of(b, offer)) return ALL_IN;
    if (move.amount <= offer.min_raise) return SMALL;
    float size = (float)(move.amount - offer.call) / pot_after_call(b, offer);
    return SMALL + (size > 0.38f) + (size > 0.68f) + (size > 1.35f) + (size > 3);
}

/* The legal move that stands for a choice. A fifth raise is all-in, which keeps every line short. */
static inline Move move_of(const Betting *b, int choice, float scale) {
    static const float SIZES[CHOICES] = {[SMALL] = 0.27f, 0.52f, 0.95f, 1.9f, 4.5f};
    Offer offer = betting_offer(b);
    if (choice == FOLDS) return (Move){FOLD, 0};
    if (choice == CALLS || offer.min_raise < 0) return (Move){CALL, offer.call};
    int32_t cover = cover_of(b, offer);
    float amount = (float)offer.call + scale * SIZES[choice] * pot_after_call(b, offer);
    if (amount < (float)offer.min_raise) amount = (float)offer.min_raise;
    if (choice == ALL_IN || b->raises[b->street] > 3 || amount >= NEARLY_ALL * (float)cover) return (Move){RAISE, cover};
    return (Move){RAISE, amount > (float)offer.min_raise ? (int32_t)amount : offer.min_raise};
}
