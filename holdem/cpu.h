/* Which vector instructions to use, chosen at run time because the tester's CPU is unknown.
 *
 * A kernel is compiled once for each level, as a function marked with that level's target.
 * Away from x86-64 the marks are empty and the level is always CPU_PORTABLE. */
#pragma once

enum { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 };

#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx2,fma,bmi,bmi2,popcnt")))
#else
#define TARGET_AVX2
#define TARGET_AVX512
#endif

int cpu_level(void);
