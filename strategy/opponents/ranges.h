/* Bayes' rule over a player's hole cards. */
#pragma once
#include "strategy/opponents/read.h"

/* A hand, as somebody saw it who may know some cards. ranges.py mirrors the struct. */
typedef struct {
    const History *history;
    const HandVector *hands[4]; /* the combinations' vectors, on each street that is needed */
    CardSet seen;
    float floor; /* the share of every likelihood that is spread evenly */
} View;

extern uint8_t CLASS_OF[COMBOS];
extern int16_t COMBO_OF[CLASSES]; /* one of each class */

/* For each combination, the chance of all that `seat` did, or 0 if it cannot be held. */
void range_likelihoods(const Read *read, const View *view, int seat, double likelihoods[COMBOS]);
