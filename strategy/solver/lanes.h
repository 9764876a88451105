/* Eight floats at a time, in the compiler's generic vectors.
 *
 * Every path does the same operations in the same order, so all give the same bits. */
#pragma once
#include "holdem/system/cpu.h"
#include "strategy/solver/subgame.h"

#pragma GCC diagnostic ignored "-Wpsabi" /* no vector crosses a call: all of this is inlined */

typedef float Lanes __attribute__((vector_size(4 * LANES), may_alias));
typedef int32_t LaneBits __attribute__((vector_size(4 * LANES)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (LaneBits){__VA_ARGS__})
#endif

/* By the sign bit, because compilers take wide comparisons apart on narrow processors. */
#define POSITIVE(x) ((Lanes)((LaneBits)(x) & ~((LaneBits)(x) >> 31)))

INLINE int vectors_for(int hands) { return (hands + LANES - 1) / LANES; }

INLINE void transpose(const Lanes in[LANES], Lanes out[LANES]) {
    Lanes pairs[LANES], fours[LANES];
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = SHUFFLE(in[i], in[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1] = SHUFFLE(in[i], in[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (int i = 0; i < LANES; i += 2) {
        int from = i / 4 * 4 + i / 2 % 2;
        fours[i] = SHUFFLE(pairs[from], pairs[from + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        fours[i + 1] = SHUFFLE(pairs[from], pairs[from + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
    for (int i = 0; i < LANES / 2; i++) {
        out[i] = SHUFFLE(fours[i], fours[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        out[i + 4] = SHUFFLE(fours[i], fours[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}
