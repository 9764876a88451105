/* The values of folds and showdowns, eight leaves at a time.
 *
 * A sweep over sorted hands cannot be spread over lanes by hand. But all the leaves on one board
 * share the order, so here each lane holds a leaf, and one sweep settles eight of them. */
#pragma once
#include "strategy/solver/lanes.h"

typedef struct {
    const Hand *hands;
    int count;
} Hands;

/* Some of the villain's reach, in all and by card, so that blockers can be taken out. */
typedef struct {
    Lanes all, with_card[CARDS];
} Tally;

INLINE void tally_add(Tally *tally, const Hand *hand, const Lanes *reach) {
    Lanes added = *reach;
    int first = hand->cards[0], second = hand->cards[1];
    tally->all += added;
    tally->with_card[first] += added;
    tally->with_card[second] += added;
}

/* Takes the hand's twin out twice, as it holds both cards. */
#define UNBLOCKED(tally, hand) \
    ((tally).all - (tally).with_card[(hand).cards[0]] - (tally).with_card[(hand).cards[1]])

/* The reach of the villain's hands that each of the hero's can meet. `reach[-1]` is zero. */
INLINE void fold_values(Hands hero, Hands villain, const Lanes *reach, Lanes *values) {
    Tally total = {0};
    for (int v = 0; v < villain.count; v++) tally_add(&total, &villain.hands[v], &reach[v]);
    for (int h = 0; h < hero.count; h++)
        values[h] = UNBLOCKED(total, hero.hands[h]) + reach[hero.hands[h].twin];
}

/* Wins less losses, which is weaker + (weaker or tied) - all. The twin's terms cancel. */
INLINE void showdown_values(Hands hero, Hands villain, const Lanes *reach, Lanes *values) {
    Tally passed = {0};
    int v = 0;
    for (int first = 0, end = 0; first < hero.count; first = end) {
        uint32_t rank = hero.hands[first].rank;
        for (; v < villain.count && villain.hands[v].rank < rank; v++)
            tally_add(&passed, &villain.hands[v], &reach[v]);
        for (; end < hero.count && hero.hands[end].rank == rank; end++)
            values[end] = UNBLOCKED(passed, hero.hands[end]);
        for (; v < villain.count && villain.hands[v].rank == rank; v++)
            tally_add(&passed, &villain.hands[v], &reach[v]);
        for (int h = first; h < end; h++) values[h] += UNBLOCKED(passed, hero.hands[h]);
    }
    for (; v < villain.count; v++) tally_add(&passed, &villain.hands[v], &reach[v]);
    for (int h = 0; h < hero.count; h++) values[h] -= UNBLOCKED(passed, hero.hands[h]);
}

/* The product with a matrix whose rows are padded to whole vectors of the hero's hands. */
INLINE void equity_values(const float *equity, Hands hero, Hands villain, const Lanes *reach,
                          Lanes *values) {
    for (int h = 0; h < hero.count; h += LANES) {
        const float *rows = equity + h * villain.count;
        Lanes sums[LANES] = {0};
        for (int v = 0; v < villain.count; v++)
            for (int i = 0; i < LANES; i++) sums[i] += reach[v] * rows[i * villain.count + v];
        for (int i = 0; i < LANES; i++) values[h + i] = sums[i];
    }
}

typedef struct {
    int count;
    const Lanes *reach[LANES];
    Lanes *values[LANES];
    float stakes[LANES];
} Leaves;

/* Fill the value rows of up to eight leaves of one kind. */
INLINE void settle(const Leaves *leaves, int kind, Hands hero, Hands villain, const float *equity) {
    Lanes padded_reach[1 + MAX_HANDS], values[MAX_HANDS], tile[LANES];
    Lanes *reach = padded_reach + 1;
    reach[-1] = (Lanes){0};
    for (int v = 0; v < vectors_for(villain.count); v++) {
        for (int i = 0; i < LANES; i++) tile[i] = leaves->reach[i < leaves->count ? i : 0][v];
        transpose(tile, reach + v * LANES);
    }

    if (kind == FOLD) fold_values(hero, villain, reach, values);
    else if (kind == SHOWDOWN) showdown_values(hero, villain, reach, values);
    else equity_values(equity, hero, villain, reach, values);

    for (int h = hero.count; h % LANES; h++) values[h] = (Lanes){0};
    for (int h = 0; h < vectors_for(hero.count); h++) {
        transpose(values + h * LANES, tile);
        for (int i = 0; i < LANES; i++)
            if (i < leaves->count) leaves->values[i][h] = tile[i] * leaves->stakes[i];
    }
}
