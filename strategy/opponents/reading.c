#include "strategy/opponents/reading.h"

#include <string.h>

/* How often a raise is of some other size than the model expects, or a call hides a raising hand.
 * Without this, an unexpected size would be put down to the floor, and so to any two cards. */
static const float BLUR = 0.06f;

/* A range folded into the buckets of one street. */
typedef struct {
    int count;
    int16_t present[BUCKETS];
    Lanes mass[BUCKETS], likelihood[BUCKETS];
} Bucketed;

INLINE void gather(const int16_t *buckets, int hands, const Lanes *weights, Bucketed *range) {
    uint8_t seen[BUCKETS] = {0};
    range->count = 0;
    for (int combo = 0; combo < hands; combo++) {
        int bucket = buckets[combo];
        if (bucket < 0) continue;
        if (!seen[bucket]) {
            seen[bucket] = 1, range->present[range->count++] = (int16_t)bucket;
            range->mass[bucket] = (Lanes){0}, range->likelihood[bucket] = (Lanes){0} + 1;
        }
        range->mass[bucket] += weights[combo];
    }
}

INLINE void scatter(const int16_t *buckets, int hands, const Bucketed *range, Lanes *weights) {
    for (int combo = 0; combo < hands; combo++)
        if (buckets[combo] >= 0) weights[combo] *= range->likelihood[buckets[combo]];
}

/* A huge raise from a player who seldom makes one means one of their very best hands. */
INLINE float monster_odds(int bucket) {
    float above = bucket < CLASSES ? (bucket_strength(bucket) - 0.55f) / 0.14f : (bucket_strength(bucket) - 0.6f) / 0.26f;
    return above > 0 ? 0.02f + above * above * above : 0.02f;
}

INLINE void weigh_move(const Network *network, const Betting *b, Move move, const Guess *guesses, float floor,
                       Bucketed *range, Forecast *forecast) {
    Situation situation;
    float inputs[SITUATION_INPUTS], sums[FIRST];
    describe_situation(b, &situation);
    encode_situation(&situation, inputs);
    network_first_layer(network, inputs, sums);
    Offer offer = betting_offer(b);
    int context = context_of(&situation), open = situation.can_raise ? CHOICES : SMALL;
    int chosen = situation.can_raise || move.kind == FOLD ? choice_of(move, offer, pot_after_call(b, offer)) : CALLS;

    Lanes plans[BASIS][CHOICES], offsets[CHOICES], odds[CHOICES] = {{0}}, total = (Lanes){0} + 1e-37f;
    for (int lane = 0; lane < LANES; lane++) {
        Plan plan;
        network_plan(network, sums, guesses[lane].type, plan);
        for (int choice = 0; choice < CHOICES; choice++) {
            offsets[choice][lane] = choice < open ? guesses[lane].offsets[context][choice] : -1e4f;
            for (int k = 0; k < BASIS; k++) plans[k][choice][lane] = plan[k][choice];
        }
    }
    for (int n = 0; n < range->count; n++) {
        int bucket = range->present[n];
        Lanes logits[CHOICES], sum = {0};
        for (int choice = 0; choice < CHOICES; choice++) logits[choice] = offsets[choice];
        for (int k = 0; k < BASIS; k++)
            for (int choice = 0; choice < CHOICES; choice++)
                logits[choice] += plans[k][choice] * network->hands[bucket][k];
        Lanes most = logits[0];
        for (int choice = 1; choice < CHOICES; choice++) most = LANES_MAX(most, logits[choice]);
        for (int choice = 0; choice < CHOICES; choice++) {
            logits[choice] -= most;
            lanes_exp(logits + choice);
            sum += logits[choice];
        }
        Lanes scale = 1 / sum, mass = range->mass[bucket] * range->likelihood[bucket];
        total += mass, mass *= scale;
        for (int choice = 0; choice < CHOICES; choice++) odds[choice] += mass * logits[choice];
        Lanes raising = logits[SMALL], kindred = logits[chosen];
        for (int choice = SMALL + 1; choice < CHOICES; choice++) raising += logits[choice];
        if (chosen == CALLS) kindred += raising;
        if (chosen > CALLS) kindred = raising * (1.0f / (CHOICES - SMALL));
        if (chosen >= OVERBET) kindred *= monster_odds(bucket);
        Lanes blurred = scale * ((1 - BLUR) * logits[chosen] + BLUR * kindred);
        range->likelihood[bucket] *= (1 - floor) * blurred + floor / (float)open;
    }
    if (!forecast) return;
    forecast->context = context, forecast->choice = chosen;
    for (int choice = 0; choice < CHOICES; choice++) forecast->odds[choice] = odds[choice] / total;
}

INLINE void read(const Network *network, const Story *story, int seat, const Guess *guesses, Lanes *weights,
                 Forecast *forecasts) {
    Betting b = *story->start;
    Bucketed range;
    int street = NOBODY, moves = 0;
    for (const Action *action = story->actions; action < story->actions + story->action_count; action++) {
        if (action->seat == seat && action->kind <= RAISE && moves++ < MOST_MOVES_READ) {
            betting_turn(&b, seat, action->street);
            if (b.street != street) {
                if (street != NOBODY) scatter(story->buckets[street], story->hands, &range, weights);
                gather(story->buckets[street = b.street], story->hands, weights, &range);
            }
            weigh_move(network, &b, (Move){action->kind, action->amount}, guesses, story->floor, &range, forecasts);
            if (forecasts) forecasts++;
        }
        betting_replay(&b, action, 1);
    }
    if (street != NOBODY) scatter(story->buckets[street], story->hands, &range, weights);
}

VECTORISED(read_seat, read,
           (const Network *network, const Story *story, int seat, const Guess guesses[LANES],
            Lanes weights[COMBOS], Forecast *forecasts),
           (network, story, seat, guesses, weights, forecasts))

INLINE void weigh(const Network *network, const Story *story, int seat, const Guess *guesses, int blocks,
                  const float *prior, const float *shown, Lanes *evidence, Forecast *forecasts, int moves) {
    Lanes weights[COMBOS];
    for (int block = 0; block < blocks; block++) {
        for (int combo = 0; combo < story->hands; combo++) weights[combo] = (Lanes){0} + prior[combo];
        read_seat(network, story, seat, guesses + block * LANES, weights, forecasts + block * moves);
        Lanes total = {0};
        for (int combo = 0; combo < story->hands; combo++) total += weights[combo] * shown[combo];
        evidence[block] = total;
    }
}

/* Reads a seat that made `moves` moves for each block of eight guesses, from the range `prior`.
 * `evidence` gets each guess's likelihood of those moves and of holding a hand in `shown`. */
VECTORISED(weigh_guesses, weigh,
           (const Network *network, const Story *story, int seat, const Guess *guesses, int blocks,
            const float *prior, const float *shown, Lanes *evidence, Forecast *forecasts, int moves),
           (network, story, seat, guesses, blocks, prior, shown, evidence, forecasts, moves))
