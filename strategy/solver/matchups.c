/* Hand against hand, over many boards. runouts.py mirrors the struct. */
#include <stddef.h>
#include <stdint.h>

#include "holdem/system/cpu.h"

typedef struct {
    const int32_t *hero_ranks, *villain_ranks; /* [hand][board], 0 where the two share a card */
    float *margins; /* out, [hero][villain]: the boards that the hero wins less those lost */
    int32_t heroes, villains, boards;
} Matchups;

INLINE void compare(const Matchups *job) {
    float *margins = job->margins;
    int boards = job->boards;
    for (int h = 0; h < job->heroes; h++) {
        for (int v = 0; v < job->villains; v++) {
            const int32_t *ours = job->hero_ranks + (ptrdiff_t)h * boards;
            const int32_t *theirs = job->villain_ranks + (ptrdiff_t)v * boards;
            int margin = 0;
            for (int b = 0; b < boards; b++) {
                int32_t lower = ours[b] < theirs[b] ? ours[b] : theirs[b];
                margin += lower ? (ours[b] > lower) - (theirs[b] > lower) : 0;
            }
            *margins++ = (float)margin;
        }
    }
}

AT_BEST_LEVEL(solver_margins, compare, Matchups)
