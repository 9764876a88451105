/* A read: one opponent as the action model plays them. read.py mirrors the structs. */
#pragma once
#include "strategy/opponents/network.h"
#include "strategy/opponents/tally.h"

enum { MODEL_INPUTS = SITUATION_INPUTS + NEARBY_INPUTS, ENCODER = 96, EMBEDDING = 48, TRAITS = 48 };

/* The weights of embedding.py. */
typedef struct { const float *encoder, *encoder_bias, *embedding, *styles, *biases; } Encoder;

typedef struct {
    Network network; /* with the biases below, and layers that may be their own */
    const ActionTally *tally;
    float biases[BIASES];
    float traits[TRAITS]; /* see traits.py */
    int32_t raises_least; /* their small raise after the flop is the least allowed */
} Read;

void read_plan(const Read *read, const Situation *situation, float hidden[BIASES], Plan plan);
