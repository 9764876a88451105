/* Eight floats at once. Every CPU rounds these operations alike, so play repeats anywhere. */
#pragma once
#include <stdint.h>

#include "holdem/system/cpu.h"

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

/* log2(x) for x > 0, to within 0.01, as the exponent plus a parabola in the mantissa. */
INLINE void lanes_log2(Lanes *x) {
    LaneBits bits = (LaneBits)*x;
    Lanes part = (Lanes)((bits & 0x7fffff) | 0x3f800000) - 1;
    *x = __builtin_convertvector((bits >> 23) - 127, Lanes) + part + 0.346f * part * (1 - part);
}

INLINE float lanes_sum(const Lanes *x) {
    const float *lane = (const float *)x;
    return ((lane[0] + lane[1]) + (lane[2] + lane[3])) + ((lane[4] + lane[5]) + (lane[6] + lane[7]));
}

/* Defines `name` to run the inline function `body` with the best vector instructions at hand. */
#define VECTORISED(name, body, parameters, arguments) \
    static TARGET_AVX512 void body##_avx512 parameters { body arguments; } \
    static TARGET_AVX2 void body##_avx2 parameters { body arguments; } \
    void name parameters { \
        int level = cpu_level(); \
        if (level == CPU_AVX512) body##_avx512 arguments; \
        else if (level == CPU_AVX2) body##_avx2 arguments; \
        else body arguments; \
    }
