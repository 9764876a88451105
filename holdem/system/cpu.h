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

/* Defines `void name(Job *)`, which runs `body` as compiled for the level in use.
 * `body` and all that it calls must be INLINE, so that each level gets its own copy. */
#define INLINE static inline __attribute__((always_inline))
#define AT_BEST_LEVEL(name, body, Job)                                                    \
    TARGET_AVX512 static void name##_avx512(Job *job) { body(job); }                      \
    TARGET_AVX2 static void name##_avx2(Job *job) { body(job); }                          \
    void name(Job *job) {                                                                 \
        if (cpu_level() == CPU_AVX512) name##_avx512(job);                                \
        else if (cpu_level() == CPU_AVX2) name##_avx2(job);                               \
        else body(job);                                                                   \
    }
