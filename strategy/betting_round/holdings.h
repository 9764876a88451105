/* A range, what it is to each class of opponent, and how an action splits it. */
#pragma once
#include <string.h>

#include "strategy/betting_round/rows.h"

enum { TERMS = 6 };

/* Every action is taken this often by mistake, so that each range holds something. */
static const float TREMBLE = 1e-5f;
/* A class with less than this share of a range is not worth a row of the matrices. The first is for
 * the values that are shown, and the second for those that are only learnt from. */
static const float NEGLIGIBLE = 2e-5f, SMALL = 5e-4f;

/* The weights of realisation.py at one depth. */
typedef struct {
    Row playability;
    Row effects;
} Realisation;
enum { POSITION, EQUITY, VALUE, WEAK_CALL };

/* The fit of all_in.py, with each factor times `meets`. */
typedef struct {
    Row scales[TERMS];
    Row factors[TERMS][CLASSES];
} ThreeWay;

/* The last class's `meets` and `wins` against each class, as one seat holds that class. */
typedef struct {
    Row meets, wins;
} Exact;

/* The tables of classes.py. */
typedef struct {
    const Row *meets, *wins, *correlation, *percentiles;
    const Realisation *realisation; /* [depth] */
    const ThreeWay *three_way;      /* NULL after the flop */
    const Exact *exact;             /* [seat], or NULL before the flop */
} Classes;

/* A range, and what it is to an opponent who holds each class. */
typedef struct {
    Row shares; /* they sum to 1 */
    Row meets;  /* how likely the range is, given the opponent's cards, on the same scale */
    Row wins;   /* `meets` times the opponent's equity */
    Row equity;
    Row terms[TERMS]; /* its factors in the three-way equities, worked out when first needed */
    int32_t has_terms;
} Holding;

/* The classes that a range holds. */
typedef struct {
    int count, classes[WIDTH];
    float shares[WIDTH];
} Members;

/* Those that are left out give their shares, which sum to `total` in all, to the rest. */
INLINE void list_members(const float *shares, float total, float negligible, Members *members) {
    int count = 0;
    float kept = TINY;
    for (int each = 0; each < CLASSES; each++) {
        members->classes[count] = each;
        count += shares[each] > negligible * total;
    }
    for (int n = 0; n < count; n++) kept += shares[members->classes[n]];
    for (int n = 0; n < count; n++) members->shares[n] = shares[members->classes[n]] * (total / kept);
    members->count = count;
}

/* The members' rows of a matrix, weighted by their shares and added up. */
INLINE void add_rows(const Row *matrix, const Members *members, float *restrict sum) {
    /* Half a row of sums fits in the registers. */
    for (int first = 0; first < BLOCKS; first += BLOCKS / 2) {
        Block sums[BLOCKS / 2] = {0};
        for (int n = 0; n < members->count; n++) {
            const Block *row = (const Block *)matrix[members->classes[n]] + first;
            for (int block = 0; block < BLOCKS / 2; block++) sums[block] += members->shares[n] * row[block];
        }
        for (int block = 0; block < BLOCKS / 2; block++) ((Block *)sum)[first + block] = sums[block];
    }
}

/* Fills in `meets` and `wins` from `shares`, which sum to `total`. */
INLINE void meet(const Classes *classes, int seat, Holding *holding, float total, float negligible) {
    Members members;
    list_members(holding->shares, total, negligible, &members);
    add_rows(classes->meets, &members, holding->meets);
    add_rows(classes->wins, &members, holding->wins);
    if (!classes->exact) return;
    holding->meets[CLASSES - 1] = dot(holding->shares, classes->exact[seat].meets);
    holding->wins[CLASSES - 1] = dot(holding->shares, classes->exact[seat].wins);
}

/* The range after each action. The commonest action gets what the others leave. */
INLINE void split(const Classes *classes, int seat, const Holding *whole, float *const *strategy, int actions,
                  float negligible, Holding *restrict parts, float *chances) {
    int commonest = 0;
    for (int a = 0; a < actions; a++) {
        EACH(h) parts[a].shares[h] = whole->shares[h] * strategy[a][h];
        chances[a] = dot(whole->shares, strategy[a]);
        if (chances[a] > chances[commonest]) commonest = a;
    }
    Holding *rest = &parts[commonest];
    memcpy(rest->meets, whole->meets, sizeof(Row));
    memcpy(rest->wins, whole->wins, sizeof(Row));
    for (int a = 0; a < actions; a++) {
        if (a == commonest) continue;
        meet(classes, seat, &parts[a], chances[a], negligible);
        EACH(h) rest->meets[h] -= parts[a].meets[h];
        EACH(h) rest->wins[h] -= parts[a].wins[h];
    }
    for (int a = 0; a < actions; a++) {
        Holding *part = &parts[a];
        part->has_terms = 0;
        float scale = 1 / (chances[a] + TREMBLE);
        chances[a] = (chances[a] + TREMBLE) / (1 + actions * TREMBLE);
        EACH(h) {
            part->shares[h] = (part->shares[h] + TREMBLE * whole->shares[h]) * scale;
            part->meets[h] = (part->meets[h] + TREMBLE * whole->meets[h]) * scale;
            part->wins[h] = (part->wins[h] + TREMBLE * whole->wins[h]) * scale;
            part->equity[h] = part->wins[h] / part->meets[h];
        }
    }
}

/* Fills in `terms`, unless that has been done. */
INLINE void find_terms(const Classes *classes, Holding *holding) {
    if (holding->has_terms) return;
    Members members;
    list_members(holding->shares, 1, SMALL, &members);
    for (int t = 0; t < TERMS; t++) {
        add_rows(classes->three_way->factors[t], &members, holding->terms[t]);
        EACH(h) holding->terms[t][h] /= holding->meets[h];
    }
    holding->has_terms = 1;
}
