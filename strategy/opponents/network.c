#include "strategy/opponents/network.h"

#include <string.h>

#define NEVER -1e5f
#define NO_RAISES NEVER, NEVER, NEVER, NEVER, NEVER, NEVER

const float CLOSED[2][2][CHOICES] = {
    {{NEVER, 0, NO_RAISES}, {NEVER}},
    {{0, 0, NO_RAISES}, {0}},
};

INLINE void forward(const Network *network, const float *inputs, float hidden[BIASES], Plan plan) {
    memcpy(hidden, network->biases, BIASES * sizeof *hidden);
    add_layer(inputs, network->inputs, 0, network->first, FIRST, hidden);
    add_layer(hidden, FIRST, 1, network->second, SECOND, hidden + FIRST);
    memcpy(plan, network->head[SECOND], sizeof(Plan));
    add_layer(hidden + FIRST, SECOND, 1, (const float *)network->head, BASIS * CHOICES, (float *)plan);
}

VECTORISED(network_plan, forward, (const Network *network, const float *inputs, float hidden[BIASES], Plan plan),
           (network, inputs, hidden, plan))

void network_hand(const Network *network, CardSet hole, CardSet board, HandVector hand) {
    int32_t rows[ROWS_A_HAND];
    encode_hand(hole, board, rows);
    for (int k = 0; k < BASIS; k++) {
        const HandVector *table = network->hands;
        hand[k] = table[rows[0]][k] + table[rows[1]][k] + table[rows[2]][k] + table[rows[3]][k] + table[rows[4]][k];
    }
}

Move network_move(const Betting *b, int choice) { return move_of(b, choice, 1); }

/* The vector of every combination, or zeros where the board blocks it. */
void network_combos(const Network *network, CardSet board, HandVector hands[COMBOS]) {
    for (int combo = 0; combo < COMBOS; combo++) {
        if (COMBO_CARDS[combo] & board) memset(hands[combo], 0, sizeof *hands);
        else network_hand(network, COMBO_CARDS[combo], board, hands[combo]);
    }
}
