#include "strategy/opponents/network.h"

#include <string.h>

/* Each feature enters as x / (x + knee), which is steepest where the differences matter. */
static const Situation KNEES = {
    .street = 3, .to_call = 2, .pot = 6, .stack = 30, .top = 5, .own_bet = 2, .effective = 30,
    .price = 2, .bet_to_pot = 0.5f, .commitment = 0.3f, .invested = 0.3f, .depth = 4, .can_raise = 1,
    .dealt = 12, .opponents = 3, .position = 6, .behind = 2, .waiting = 3, .small_blind = 1,
    .big_blind = 1, .has_acted = 1, .raises = 2, .callers = 2, .checks = 2, .own_raises = 1,
    .own_hand_raises = 2, .preflop_raises = 2, .led_last_street = 1, .quiet_last_street = 1,
    .aggressor_raises = 2, .aggressor_image = 2, .facing_all_in = 1,
};

void encode_situation(const Situation *s, float inputs[SITUATION_INPUTS]) {
    float values[SITUATION_SIZE], knees[SITUATION_SIZE];
    memcpy(values, s, sizeof values), memcpy(knees, &KNEES, sizeof knees);
    for (int i = 0; i < SITUATION_SIZE; i++) inputs[i] = values[i] / (values[i] + knees[i]);
    float extras[] = {
        s->street == FLOP, s->street == TURN, s->street == RIVER, s->to_call > 0, s->opponents == 1,
        s->bet_to_pot / (s->bet_to_pot + 4), s->to_call / (s->to_call + 15), s->pot / (s->pot + 30),
    };
    memcpy(inputs + SITUATION_SIZE, extras, sizeof extras);
}

/* For fitting: each row's inputs, context and choice. */
void encode_decisions(const Features *rows, const Move *moves, const Offer *offers, const int32_t *big_blinds,
                      int count, float (*inputs)[SITUATION_INPUTS], int32_t *contexts, int32_t *choices) {
    for (int row = 0; row < count; row++) {
        const Situation *s = &rows[row].situation;
        encode_situation(s, inputs[row]);
        contexts[row] = context_of(s);
        choices[row] = choice_of(moves[row], offers[row], (s->pot + s->to_call) * (float)big_blinds[row]);
    }
}

/* sums += relu(inputs) @ weights. Half the inputs are zero, so the others are listed first. */
INLINE void add_layer(const float *inputs, int count, const float *weights, int width, float *sums) {
    int firing[128], fired = 0;
    for (int i = 0; i < count; i++) firing[fired] = i, fired += inputs[i] > 0;
    Lanes total[BASIS * CHOICES / LANES];
    for (int k = 0; k < width / LANES; k++) total[k] = ((Lanes *)sums)[k];
    for (int n = 0; n < fired; n++) {
        const Lanes *row = (const Lanes *)(weights + firing[n] * width);
        for (int k = 0; k < width / LANES; k++) total[k] += row[k] * inputs[firing[n]];
    }
    for (int k = 0; k < width / LANES; k++) ((Lanes *)sums)[k] = total[k];
}

/* No input is negative. */
INLINE void first_layer(const Network *network, const float *inputs, float *sums) {
    memset(sums, 0, FIRST * sizeof *sums);
    add_layer(inputs, network->inputs, network->first, FIRST, sums);
}

INLINE void hidden_layers(const Network *network, const float *sums, int type, const float *leaning, float *hidden) {
    for (int i = 0; i < STYLE; i++) hidden[i] = network->styles[type][i] + leaning[i];
    for (int i = 0; i < FIRST; i++) hidden[i] += sums[i];
    add_layer(hidden, FIRST, network->second, SECOND, hidden + FIRST);
}

INLINE void later_layers(const Network *network, const float *sums, int type, const float *leaning, Plan plan) {
    float hidden[STYLE];
    hidden_layers(network, sums, type, leaning, hidden);
    memcpy(plan, network->third_bias, sizeof(Plan));
    add_layer(hidden + FIRST, SECOND, network->third, BASIS * CHOICES, (float *)plan);
}

/* The reverse of add_layer: replaces each input with the slope in it. */
INLINE void back_through(float *inputs, int count, const float *weights, int width, const float *slopes) {
    for (int i = 0; i < count; i++) {
        Lanes s = {0};
        if (inputs[i] > 0)
            for (int k = 0; k < width / LANES; k++) s += ((const Lanes *)(weights + i * width))[k] * ((const Lanes *)slopes)[k];
        inputs[i] = ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]));
    }
}

INLINE void style_slope(const Network *network, const float *sums, int type, const float *leaning,
                        const Plan in_plan, float *slope) {
    float hidden[STYLE];
    hidden_layers(network, sums, type, leaning, hidden);
    back_through(hidden + FIRST, SECOND, network->third, BASIS * CHOICES, (const float *)in_plan);
    back_through(hidden, FIRST, network->second, SECOND, hidden + FIRST);
    for (int i = 0; i < STYLE; i++) slope[i] += hidden[i];
}

INLINE void hand_odds(const Plan plan, const float *hand, float sharpness, const float *offsets, float *odds) {
    Lanes logits = {0};
    for (int k = 0; k < BASIS; k++) logits += *(const Lanes *)plan[k] * hand[k];
    logits = sharpness * logits + *(const Lanes *)offsets;
    float most = logits[0];
    for (int choice = 1; choice < CHOICES; choice++) most = logits[choice] > most ? logits[choice] : most;
    logits -= most;
    lanes_exp(&logits);
    *(Lanes *)odds = logits;
}

VECTORISED(network_odds, hand_odds,
           (const Plan plan, const float hand[BASIS], float sharpness, const float offsets[CHOICES], float odds[CHOICES]),
           (plan, hand, sharpness, offsets, odds))
VECTORISED(network_first_layer, first_layer,
           (const Network *network, const float *inputs, float sums[FIRST]), (network, inputs, sums))
VECTORISED(network_plan, later_layers,
           (const Network *network, const float sums[FIRST], int type, const float leaning[STYLE], Plan plan),
           (network, sums, type, leaning, plan))
VECTORISED(network_slope, style_slope,
           (const Network *network, const float sums[FIRST], int type, const float leaning[STYLE],
            const Plan in_plan, float slope[STYLE]),
           (network, sums, type, leaning, in_plan, slope))
