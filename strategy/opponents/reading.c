#include "strategy/opponents/reading.h"

#include "strategy/opponents/moment.h"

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

INLINE void weigh_move(const Network *network, const Moment *moment, Bucketed *range, Forecast *forecast) {
    Lanes odds[CHOICES] = {{0}}, total = (Lanes){0} + 1e-37f;
    for (int n = 0; n < range->count; n++) {
        int bucket = range->present[n];
        Play play;
        play_of(network, moment, bucket, &play);
        Lanes mass = range->mass[bucket] * range->likelihood[bucket];
        total += mass;
        for (int choice = 0; choice < CHOICES; choice++) odds[choice] += mass * play.odds[choice];
        range->likelihood[bucket] *= play.likelihood;
    }
    if (!forecast) return;
    forecast->context = moment->context, forecast->choice = moment->chosen;
    for (int choice = 0; choice < CHOICES; choice++) forecast->odds[choice] = odds[choice] / total;
}

/* Adds the slope of the move's log-likelihood in each guess's leaning, averaged over `range`. */
INLINE void slope_move(const Network *network, const Moment *moment, const Bucketed *range, const Guess *guesses,
                       float slopes[LANES][STYLE]) {
    Lanes pulls[BASIS][CHOICES] = {{{0}}};
    for (int n = 0; n < range->count; n++) {
        int bucket = range->present[n];
        Play play;
        play_of(network, moment, bucket, &play);
        Lanes share = range->mass[bucket] / (play.likelihood + 1e-12f);
        for (int choice = 0; choice < CHOICES; choice++) {
            Lanes pull = share * (play.credits[choice] - play.odds[choice] * (play.likelihood - moment->least));
            for (int k = 0; k < BASIS; k++) pulls[k][choice] += pull * network->hands[bucket][k];
        }
    }
    for (int lane = 0; lane < LANES; lane++) {
        Plan pull;
        for (int k = 0; k < BASIS; k++)
            for (int choice = 0; choice < CHOICES; choice++) pull[k][choice] = pulls[k][choice][lane];
        network_slope(network, moment->sums, guesses[lane].type, guesses[lane].leaning, pull, slopes[lane]);
    }
}

/* Goes through the seat's moves. With `slopes` it takes `weights` as they are, and else narrows them. */
INLINE void read(const Network *network, const Story *story, int seat, const Guess *guesses, Lanes *weights,
                 Forecast *forecasts, float slopes[LANES][STYLE]) {
    Betting b = *story->start;
    Bucketed range;
    int street = NOBODY, moves = 0;
    for (const Action *action = story->actions; action < story->actions + story->action_count; action++) {
        if (action->seat == seat && action->kind <= RAISE && moves++ < MOST_MOVES_READ) {
            betting_turn(&b, seat, action->street);
            if (b.street != street) {
                if (street != NOBODY && !slopes) scatter(story->buckets[street], story->hands, &range, weights);
                gather(story->buckets[street = b.street], story->hands, weights, &range);
            }
            Moment moment;
            moment_of(network, &b, (Move){action->kind, action->amount}, guesses, story->floor, &moment);
            if (slopes) slope_move(network, &moment, &range, guesses, slopes);
            else weigh_move(network, &moment, &range, forecasts ? forecasts++ : forecasts);
        }
        betting_replay(&b, action, 1);
    }
    if (street != NOBODY && !slopes) scatter(story->buckets[street], story->hands, &range, weights);
}

INLINE void narrow(const Network *network, const Story *story, int seat, const Guess *guesses, Lanes *weights,
                   Forecast *forecasts) {
    read(network, story, seat, guesses, weights, forecasts, 0);
}

VECTORISED(read_seat, narrow,
           (const Network *network, const Story *story, int seat, const Guess guesses[LANES],
            Lanes weights[COMBOS], Forecast *forecasts),
           (network, story, seat, guesses, weights, forecasts))

INLINE void weigh(const Network *network, const Story *story, int seat, const Guess *guesses, int blocks,
                  const float *prior, const float *shown, Lanes *evidence, Forecast *forecasts, int moves,
                  float (*slopes)[LANES][STYLE], int sloped) {
    Lanes weights[COMBOS];
    for (int block = 0; block < blocks; block++) {
        for (int combo = 0; combo < story->hands; combo++) weights[combo] = (Lanes){0} + prior[combo];
        read_seat(network, story, seat, guesses + block * LANES, weights, forecasts + block * moves);
        Lanes total = {0};
        for (int combo = 0; combo < story->hands; combo++) total += weights[combo] *= shown[combo];
        evidence[block] = total;
        if (block >= sloped) continue;
        Lanes scale = 1 / (total + 1e-35f);
        for (int combo = 0; combo < story->hands; combo++) weights[combo] *= scale;
        read(network, story, seat, guesses + block * LANES, weights, 0, slopes[block]);
    }
}

/* Reads a seat that made `moves` moves for each block of eight guesses, from the range `prior`.
 * `evidence` gets each guess's likelihood of those moves and of holding a hand in `shown`.
 * For the first `sloped` blocks, the slope of its logarithm in the leaning is added to `slopes`. */
VECTORISED(weigh_guesses, weigh,
           (const Network *network, const Story *story, int seat, const Guess *guesses, int blocks,
            const float *prior, const float *shown, Lanes *evidence, Forecast *forecasts, int moves,
            float (*slopes)[LANES][STYLE], int sloped),
           (network, story, seat, guesses, blocks, prior, shown, evidence, forecasts, moves, slopes, sloped))
