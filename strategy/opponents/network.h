/* The network behind both the action model and the bot's instinct. network.py defines its maths. */
#pragma once
#include "holdem/system/cpu.h"
#include "strategy/opponents/choices.h"

enum { SITUATION_INPUTS = SITUATION_SIZE + 8, FIRST = 64, SECOND = 48, BASIS = 12, STYLE = FIRST + SECOND };

typedef struct {
    int32_t inputs;
    const float *first, *second, *third; /* [inputs][FIRST], [FIRST][SECOND], [SECOND][BASIS * CHOICES] */
    const float *third_bias;
    const float (*hands)[BASIS];  /* by bucket */
    const float (*styles)[STYLE]; /* by type: the biases of both hidden layers */
} Network;

/* How one player plays every hand in one situation: a hand's logits are its basis times this. */
typedef float Plan[BASIS][CHOICES];

void encode_situation(const Situation *situation, float inputs[SITUATION_INPUTS]);
/* The first layer before its bias, which every type shares. */
void network_first_layer(const Network *network, const float *inputs, float sums[FIRST]);
/* `leaning` is added to the type's style. */
void network_plan(const Network *network, const float sums[FIRST], int type, const float leaning[STYLE], Plan plan);
/* Carries a slope in the plan back to the leaning, and adds it to `slope`. */
void network_slope(const Network *network, const float sums[FIRST], int type, const float leaning[STYLE],
                   const Plan in_plan, float slope[STYLE]);
/* The odds of a hand's choices, beside the likeliest: exp(sharpness * its logits + offsets). */
void network_odds(const Plan plan, const float hand[BASIS], float sharpness, const float offsets[CHOICES],
                  float odds[CHOICES]);

/* Eight floats at once. Sums run down lanes, never across, so all CPUs round alike. */
enum { LANES = 8 };
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t LaneBits __attribute__((vector_size(32), aligned(4), may_alias));
#define LANES_MAX(a, b) ((Lanes)(((LaneBits)(a) & ((a) > (b))) | ((LaneBits)(b) & ~((a) > (b)))))

/* exp(x) for x <= 0, to four digits, as 2^whole times a cubic in the fraction. */
INLINE void lanes_exp(Lanes *x) {
    Lanes power = *x * 1.442695f + 127, least = (Lanes){0} + 87;
    power = LANES_MAX(power, least);
    LaneBits whole = __builtin_convertvector(power, LaneBits);
    Lanes part = power - __builtin_convertvector(whole, Lanes);
    *x = (Lanes)(whole << 23) * (1 + part * (0.6951786f + part * (0.2262974f + part * 0.0785240f)));
}

/* Defines `name` to run the inline function `body` with the best vector instructions at hand. */
#define VECTORISED(name, body, parameters, arguments) \
    static TARGET_AVX2 void body##_avx2 parameters { body arguments; } \
    void name parameters { \
        if (cpu_level() >= CPU_AVX2) body##_avx2 arguments; \
        else body arguments; \
    }
