/* A figure for each of the 169 classes of hands, padded to whole vectors. */
#pragma once
#include <math.h>

#include "holdem/cards.h"
#include "holdem/system/cpu.h"

enum { WIDTH = 176, BLOCKS = WIDTH / 8, SEATS = 10, NOBODY = -1 };
#define EACH(h) for (int h = 0; h < WIDTH; h++)

/* Keeps products of small chances clear of the denormals, and divisors clear of zero. */
static const float TINY = 1e-12f;

typedef float Row[WIDTH] __attribute__((aligned(64)));
typedef float Block __attribute__((vector_size(32), may_alias));

INLINE float at_least(float x, float least) { return x > least ? x : least; }

/* Without a comparison, which would keep a loop from being vectorised. */
INLINE float positive(float x) { return (x + fabsf(x)) / 2; }

/* Unrolled, since a call of memset takes longer to start than this takes in all. */
INLINE void clear(float *row) {
#pragma GCC unroll 22
    for (int n = 0; n < BLOCKS; n++) ((volatile Block *)row)[n] = (Block){0};
}

INLINE float dot(const float *a, const float *b) {
    Block even = {0}, odd = {0};
    for (int n = 0; n < BLOCKS; n += 2) {
        even += ((const Block *)a)[n] * ((const Block *)b)[n];
        odd += ((const Block *)a)[n + 1] * ((const Block *)b)[n + 1];
    }
    Block sums = even + odd;
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}
