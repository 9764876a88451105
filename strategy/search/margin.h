/* The margin: an allowance for the errors of the reads.
 *
 * The search picks the very moves that those errors flatter most. A weak hand that risks much has
 * the most to lose by that. So a move pays its exposure, times the caution that the hand calls for. */
#pragma once
#include "strategy/search/tree.h"

/* The chips that a move adds, as far as anybody can match them. */
static inline float risk_of(const Betting *b, Move move) {
    int32_t cover = most_matched(b);
    int32_t added = (move.amount < cover ? move.amount : cover) - b->bet[b->to_act];
    return added > 0 ? (float)added : 0;
}

/* In chips. It grows with the square of the risk, up to the whole stack. */
static inline float exposure_of(const Tree *tree, const Betting *b, Move move) {
    float risk = risk_of(b, move);
    return risk ? (float)tree->at_stake * risk * risk / (float)b->stack[b->to_act] : 0;
}

/* `strength` is the equity against a random hand. */
static inline float caution_with(const Tree *tree, float strength) {
    return tree->margin + tree->weak_margin * (1 - strength);
}
