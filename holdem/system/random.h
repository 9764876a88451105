/* SplitMix64. Any 64-bit number is a good seed. */
#pragma once
#include "holdem/cards.h"

typedef uint64_t Random;

static inline uint64_t random_bits(Random *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

static inline uint32_t random_below(Random *state, uint32_t limit) {
    return (uint32_t)((random_bits(state) >> 32) * limit >> 32);
}

/* Uniform in [0, 1). */
static inline float random_unit(Random *state) { return (float)(random_bits(state) >> 40) * 0x1p-24f; }

/* Draws a card that is not in `dealt`, and adds it. One must be left. */
static inline CardSet deal_card(Random *state, CardSet *dealt) {
    CardSet card;
    do card = card_bit((int)random_below(state, DECK));
    while (card & *dealt);
    *dealt |= card;
    return card;
}
