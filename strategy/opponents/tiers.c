#include "strategy/opponents/tiers.h"

#include <string.h>

#include "holdem/system/random.h"

/* No choice rules a tier out. */
static const float LEAST_CHANCE = 0.0005f;

/* Deals `count` hands to the river, and gives the rows and the strength of each on every street. */
void deal_hands(int count, Random random, int32_t rows[][4][ROWS_A_HAND], float strengths[][4]) {
    for (int hand = 0; hand < count; hand++) {
        CardSet dealt = 0, hole = deal_card(&random, &dealt), board = 0;
        hole |= deal_card(&random, &dealt);
        for (int street = PREFLOP; street <= RIVER; street++) {
            for (int cards = street == FLOP ? 3 : street > FLOP; cards--;) board |= deal_card(&random, &dealt);
            encode_hand(hole, board, rows[hand][street]);
            strengths[hand][street] = hand_strength(hole, board);
        }
    }
}

/* As plan_probabilities, with a tier in each lane. */
INLINE void chances_by_tier(const Tiers *tiers, int street, const Plan plan, const float *closed, TierChances chances) {
    for (int tier = 0; tier < TIERS; tier += LANES) {
        Lanes logits[CHOICES], total = {0};
#pragma GCC unroll 8
        for (int choice = 0; choice < CHOICES; choice++) logits[choice] = total + closed[choice];
        for (int k = 0; k < BASIS; k++) {
            Lanes hands = *(const Lanes *)(tiers->hands[street][k] + tier);
#pragma GCC unroll 8
            for (int choice = 0; choice < CHOICES; choice++) logits[choice] += hands * plan[k][choice];
        }
        Lanes most = logits[0];
        for (int choice = 1; choice < CHOICES; choice++) most = LANES_MAX(logits[choice], most);
        for (int choice = 0; choice < CHOICES; choice++) {
            logits[choice] -= most;
            lanes_exp(logits + choice);
            total += logits[choice];
        }
        total = 1 / total;
        for (int choice = 0; choice < CHOICES; choice++) *(Lanes *)(chances[choice] + tier) = logits[choice] * total;
    }
}

VECTORISED(tier_chances, chances_by_tier,
           (const Tiers *tiers, int street, const Plan plan, const float *closed, TierChances chances),
           (tiers, street, plan, closed, chances))

Outline outline_of_any_hand(const Tiers *tiers) {
    Outline outline = {.street = PREFLOP};
    memcpy(outline.weights, tiers->shares, sizeof outline.weights);
    return outline;
}

int tier_of(const Tiers *tiers, CardSet hole, CardSet board, int street) {
    const float *means = tiers->strengths[street], strength = hand_strength(hole, board);
    int tier = 0;
    for (int next = 1; next < TIERS; next++) tier += 2 * strength >= means[next - 1] + means[next];
    return tier;
}

/* product = weights @ matrix, where the two may be the same. Even and odd rows are summed apart, for speed. */
INLINE void multiply(const float *weights, const float matrix[TIERS][TIERS], float *product) {
    Lanes sums[2][TIERS / LANES] = {0};
    for (int row = 0; row < TIERS; row += 2)
#pragma GCC unroll 2
        for (int odd = 0; odd < 2; odd++)
#pragma GCC unroll 4
            for (int part = 0; part < TIERS / LANES; part++)
                sums[odd][part] += weights[row + odd] * ((const Lanes *)matrix[row + odd])[part];
    for (int part = 0; part < TIERS / LANES; part++) ((Lanes *)product)[part] = sums[0][part] + sums[1][part];
}

VECTORISED(tiers_multiply, multiply, (const float *weights, const float matrix[TIERS][TIERS], float *product),
           (weights, matrix, product))

void tiers_expect(const Tiers *tiers, float values[TIERS], int later, int earlier) {
    while (later-- > earlier) tiers_multiply(values, tiers->backward[later], values);
}

void outline_deal(const Tiers *tiers, Outline *outline, int street) {
    for (; outline->street < street; outline->street++)
        tiers_multiply(outline->weights, tiers->onward[outline->street], outline->weights);
}

void outline_beaten(const Tiers *tiers, const Outline *outline, float beaten[TIERS]) {
    tiers_multiply(outline->weights, tiers->beaten[outline->street], beaten);
}

float outline_narrow(Outline *outline, const float chances[TIERS]) {
    Lanes *weights = (Lanes *)outline->weights, totals = {0};
    for (int part = 0; part < TIERS / LANES; part++)
        totals += weights[part] *= ((const Lanes *)chances)[part] + LEAST_CHANCE;
    float total = lanes_sum(&totals), scale = 1 / total;
    /* The small sum keeps a long line from leaving numbers too small for a normal float. */
    for (int part = 0; part < TIERS / LANES; part++) weights[part] = weights[part] * scale + 1e-9f;
    return total;
}

Part part_of(const Outline *range, const float chances[TIERS]) {
    Lanes shares = {0}, sums = {0}, tiers = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int tier = 0; tier < TIERS; tier += LANES, tiers += LANES) {
        Lanes weights = *(const Lanes *)(range->weights + tier) * *(const Lanes *)(chances + tier);
        shares += weights;
        sums += weights * tiers;
    }
    return (Part){lanes_sum(&shares), lanes_sum(&sums)};
}
