#include "holdem/system/cpu.h"

static int supported = CPU_PORTABLE, cap = CPU_AVX512;

#ifdef __x86_64__
#include <cpuid.h>

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

/* Asks the CPU itself, since __builtin_cpu_supports needs a runtime that not every compiler links. */
__attribute__((constructor(101))) static void detect(void) {
    unsigned a, b, c, d, saved; /* `saved` lists the registers that the system preserves */
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT)) return;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return;
    if (!has_all(saved, 0x06) || !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2)) return;
    unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
    supported = has_all(saved, 0xe6) && has_all(b, avx512) ? CPU_AVX512 : CPU_AVX2;
}
#endif

int cpu_level(void) { return supported < cap ? supported : cap; }

/* Returns the cap that it replaces. */
int cpu_cap(int level) {
    int previous = cap;
    cap = level;
    return previous;
}
