/* Measuring a read's traits, by asking the model about set spots. traits.py mirrors the structs. */
#include "strategy/opponents/read.h"

enum { FOLD_RATE, RAISE_RATE, STRENGTH, MEASURES };

/* A hand that stands for `weight` of all hands. */
typedef struct { HandVector vector; float weight, strength; } Sample;

typedef struct {
    Betting betting;
    const Sample *samples;
    int32_t sample_count;
    int32_t traits[MEASURES]; /* where each measure goes, or -1 */
} Probe;

INLINE void measure(const Probe *probes, int count, Read *read) {
    for (const Probe *probe = probes; probe < probes + count; probe++) {
        Situation situation;
        Plan plan;
        float hidden[BIASES];
        describe_situation(&probe->betting, &situation);
        read_plan(read, &situation, hidden, plan);
        Lanes shares = {0}, strengths = {0}, chances;
        for (const Sample *hand = probe->samples; hand < probe->samples + probe->sample_count; hand++) {
            plan_probabilities(plan, hand->vector, 1, CLOSED[1][situation.can_raise > 0], (float *)&chances);
            shares += hand->weight * chances;
            strengths += hand->weight * hand->strength * chances;
        }
        float folds = shares[FOLDS];
        shares[FOLDS] = strengths[FOLDS] = 0;
        if (situation.can_raise) shares[CALLS] = strengths[CALLS] = 0;
        float boldest = lanes_sum(&shares);
        float measures[MEASURES] = {folds, boldest, lanes_sum(&strengths) / (boldest + 1e-20f)};
        for (int which = 0; which < MEASURES; which++)
            if (probe->traits[which] >= 0) read->traits[probe->traits[which]] = measures[which];
    }
}

VECTORISED(measure_traits, measure, (const Probe *probes, int count, Read *read), (probes, count, read))
