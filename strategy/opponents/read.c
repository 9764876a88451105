#include "strategy/opponents/read.h"

#include <string.h>

INLINE void embed(const Encoder *encoder, Read *read) {
    float summary[SUMMARY_INPUTS], hidden[ENCODER], embedding[EMBEDDING] = {0};
    tally_summary(read->tally, summary);
    memcpy(hidden, encoder->encoder_bias, sizeof hidden);
    add_layer(summary, SUMMARY_INPUTS, 0, encoder->encoder, ENCODER, hidden);
    add_layer(hidden, ENCODER, 1, encoder->embedding, EMBEDDING, embedding);
    memcpy(read->biases, encoder->biases, sizeof read->biases);
    add_layer(embedding, EMBEDDING, 0, encoder->styles, BIASES, read->biases);
    read->raises_least = tally_raises_least(read->tally);
}

/* Brings the biases up to date with the tally. */
VECTORISED(read_embed, embed, (const Encoder *encoder, Read *read), (encoder, read))

void read_plan(const Read *read, const Situation *situation, float hidden[BIASES], Plan plan) {
    float inputs[MODEL_INPUTS];
    encode_situation(situation, inputs);
    tally_nearby(read->tally, situation, inputs + SITUATION_INPUTS);
    network_plan(&read->network, inputs, hidden, plan);
}
