/* A range in outline: its weight on a few tiers of strength. tiers.py explains them. */
#pragma once
#include "strategy/opponents/network.h"

enum { TIERS = 32 };

/* Weights on the tiers of one street, from the weakest up. They sum to 1. */
typedef struct {
    int32_t street;
    float weights[TIERS];
} Outline;

/* tiers.py mirrors this. */
typedef struct {
    float shares[TIERS];             /* of all hands */
    float strengths[4][TIERS];       /* the mean equity of each tier's hands against a random one, by street */
    float hands[4][BASIS][TIERS];    /* their mean vector */
    float onward[3][TIERS][TIERS];   /* as [street][from][to]: where the next cards take a tier's hands */
    float backward[3][TIERS][TIERS]; /* the same, as [street][to][from] */
    float beaten[4][TIERS][TIERS];   /* as [street][theirs][ours on the river]: the chance that ours wins */
    float flopped[CLASSES][TIERS];   /* where the flop takes each class of starting hands */
} Tiers;

/* The probability of each choice with each tier's hands. */
typedef float TierChances[CHOICES][TIERS];

void tier_chances(const Tiers *tiers, int street, const Plan plan, const float *closed, TierChances chances);

int tier_of(const Tiers *tiers, CardSet hole, CardSet board, int street);
/* Turns values by the tier held on a later street into their means by the tier held on an earlier one. */
void tiers_expect(const Tiers *tiers, float values[TIERS], int later, int earlier);

Outline outline_of_any_hand(const Tiers *tiers);
/* Deals the cards up to `street`. */
void outline_deal(const Tiers *tiers, Outline *outline, int street);
/* For each tier of the river, the chance that it beats this range. */
void outline_beaten(const Tiers *tiers, const Outline *outline, float beaten[TIERS]);
/* Bayes' rule, for a choice that each tier makes with these chances. Returns the chance of the choice. */
float outline_narrow(Outline *outline, const float chances[TIERS]);

/* The chances of a raise of any size. They overwrite those of the smallest. */
static inline const float *merge_raises(TierChances chances) {
    for (int size = SMALL + 1; size < CHOICES; size++)
        for (int tier = 0; tier < TIERS; tier++) chances[SMALL][tier] += chances[size][tier];
    return chances[SMALL];
}

/* The hands of a range that make some choice: their share, and the sum of their weights times their tiers. */
typedef struct { float share, tiers; } Part;

Part part_of(const Outline *range, const float chances[TIERS]);

/* From 0 to 1. A part that is hardly there is taken to be of the top tier. */
static inline float mean_tier(Part part) { return (part.tiers / TIERS + 0.005f) / (part.share + 0.005f); }
