/* The network behind both the action model and the rollout policy. network.py defines its maths. */
#pragma once
#include "strategy/opponents/choices.h"
#include "strategy/opponents/inputs.h"
#include "strategy/opponents/lanes.h"

enum { FIRST = 128, SECOND = 96, BASIS = 16, BIASES = FIRST + SECOND, MOST_INPUTS = 384 };

/* How one player plays every hand in one situation: a hand's logits are its vector times this. */
typedef float Plan[BASIS][CHOICES];
typedef float HandVector[BASIS];

typedef struct {
    int32_t inputs;
    const float *first, *second; /* [inputs][FIRST], [FIRST][SECOND] */
    const Plan *head;            /* [SECOND + 1]: the last layer, and then its bias */
    const float *biases;         /* of both hidden layers */
    const HandVector *hands;     /* [HAND_ROWS] */
} Network;

/* `hidden` gets both hidden layers, before their relu. */
void network_plan(const Network *network, const float *inputs, float hidden[BIASES], Plan plan);
void network_hand(const Network *network, CardSet hole, CardSet board, HandVector hand);

/* sums += inputs @ weights, or relu(inputs) @ weights. Inputs that add nothing are passed over. */
INLINE void add_layer(const float *inputs, int count, int relu, const float *weights, int width, float *restrict sums) {
    int firing[MOST_INPUTS], fired = 0;
    for (int i = 0; i < count; i++) {
        firing[fired] = i;
        fired += relu ? inputs[i] > 0 : inputs[i] != 0;
    }
    /* The columns go by blocks, whose totals stay in registers. */
    const int block = width % (8 * LANES) == 0 ? 8 : width % (12 * LANES) == 0 ? 12 : width % (6 * LANES) == 0 ? 6 : 4;
    for (int column = 0; column < width; column += block * LANES) {
        Lanes totals[12], *out = (Lanes *)(sums + column);
#pragma GCC unroll 12
        for (int k = 0; k < block; k++) totals[k] = out[k];
        for (int n = 0; n < fired; n++) {
            const Lanes *row = (const Lanes *)(weights + firing[n] * width + column);
            float input = inputs[firing[n]];
#pragma GCC unroll 12
            for (int k = 0; k < block; k++) totals[k] += row[k] * input;
        }
#pragma GCC unroll 12
        for (int k = 0; k < block; k++) out[k] = totals[k];
    }
}

/* The probability of each choice: softmax(sharpness * the hand's logits + offsets). */
INLINE void plan_probabilities(const Plan plan, const HandVector hand, float sharpness, const float offsets[CHOICES],
                               float probabilities[CHOICES]) {
    Lanes even = {0}, odd = {0};
    for (int k = 0; k < BASIS; k += 2) {
        even += *(const Lanes *)plan[k] * hand[k];
        odd += *(const Lanes *)plan[k + 1] * hand[k + 1];
    }
    Lanes logits = sharpness * (even + odd) + *(const Lanes *)offsets;
    float most = logits[0];
    for (int choice = 1; choice < CHOICES; choice++) most = logits[choice] > most ? logits[choice] : most;
    logits -= most;
    lanes_exp(&logits);
    *(Lanes *)probabilities = logits * (1 / lanes_sum(&logits));
}

/* Offsets that close some choices, as [may fold][may raise]. */
extern const float CLOSED[2][2][CHOICES];
