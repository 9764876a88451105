/* Hand against hand, over many boards. */
#include <stddef.h>

#include "holdem/cpu.h"
#include "strategy/solver/lanes.h"

typedef struct {
    const int32_t *ranks; /* [hand][board], 0 where the board holds one of the hand's cards */
    int count;
} Ranks;

INLINE void compare(Ranks hero, Ranks villain, int boards, float *margins) {
    for (int h = 0; h < hero.count; h++) {
        for (int v = 0; v < villain.count; v++) {
            const int32_t *ours = hero.ranks + (ptrdiff_t)h * boards;
            const int32_t *theirs = villain.ranks + (ptrdiff_t)v * boards;
            int margin = 0;
            for (int b = 0; b < boards; b++) {
                int32_t lower = ours[b] < theirs[b] ? ours[b] : theirs[b];
                margin += lower ? (ours[b] > lower) - (theirs[b] > lower) : 0;
            }
            *margins++ = (float)margin;
        }
    }
}

TARGET_AVX2 static void compare_avx2(Ranks hero, Ranks villain, int boards, float *margins) {
    compare(hero, villain, boards, margins);
}

TARGET_AVX512 static void compare_avx512(Ranks hero, Ranks villain, int boards, float *margins) {
    compare(hero, villain, boards, margins);
}

/* For each pair of hands, the boards that the hero's wins less those that it loses. */
void solver_margins(const int32_t *hero_ranks, int heroes, const int32_t *villain_ranks,
                    int villains, int boards, float *margins) {
    Ranks hero = {hero_ranks, heroes}, villain = {villain_ranks, villains};
    if (cpu_level() == CPU_AVX512) compare_avx512(hero, villain, boards, margins);
    else if (cpu_level() == CPU_AVX2) compare_avx2(hero, villain, boards, margins);
    else compare(hero, villain, boards, margins);
}
