/* Measuring a read's traits, by asking the model about set spots. traits.py mirrors the struct. */
#include "strategy/opponents/read.h"
#include "strategy/opponents/tiers.h"

enum { FOLD_RATE, RAISE_RATE, STRENGTH, MEASURES };
enum { MOST_PROBES = 64 };

/* One decision of the player. A probe comes after that of their last decision in the same line. */
typedef struct {
    Betting betting;
    int32_t earlier;          /* that probe, or -1 */
    int32_t has_raised;       /* there, or else they checked or called */
    int32_t traits[MEASURES]; /* where each measure goes, or -1 */
} Probe;

void measure_traits(const Tiers *tiers, const Probe *probes, int count, Read *read) {
    Outline after[MOST_PROBES][2]; /* the range that calls at each probe, and that which raises */
    for (int place = 0; place < count; place++) {
        const Probe *probe = probes + place;
        Outline range = probe->earlier < 0 ? outline_of_any_hand(tiers) : after[probe->earlier][probe->has_raised];
        outline_deal(tiers, &range, probe->betting.street);
        Situation situation;
        Plan plan;
        TierChances chances;
        float hidden[BIASES];
        describe_situation(&probe->betting, &situation);
        read_plan(read, &situation, hidden, plan);
        tier_chances(tiers, range.street, plan, CLOSED[1][situation.can_raise > 0], chances);
        const float *raises = merge_raises(chances);
        after[place][0] = after[place][1] = range;
        outline_narrow(&after[place][0], chances[CALLS]);
        outline_narrow(&after[place][1], raises);

        Part boldest = part_of(&range, situation.can_raise ? raises : chances[CALLS]);
        float measures[MEASURES] = {part_of(&range, chances[FOLDS]).share, boldest.share, mean_tier(boldest)};
        for (int which = 0; which < MEASURES; which++)
            if (probe->traits[which] >= 0) read->traits[probe->traits[which]] = measures[which];
    }
}
