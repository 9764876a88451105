/* One move of a player, as eight guesses at who they are would explain it. */
#pragma once
#include "strategy/opponents/reading.h"

/* How often a raise is of some other size than the model expects, or a call hides a raising hand.
 * Without this, an unexpected size would be put down to the floor, and so to any two cards. */
static const float BLUR = 0.06f;

typedef struct {
    int context, chosen;
    float floor, least;    /* the story's floor, and each open choice's part of it */
    float kin[CHOICES];    /* how far each choice might be taken for the chosen one */
    float sums[FIRST];
    Lanes plans[BASIS][CHOICES], offsets[CHOICES];
} Moment;

INLINE void moment_of(const Network *network, const Betting *b, Move move, const Guess *guesses, float floor,
                      Moment *m) {
    Situation situation;
    float inputs[SITUATION_INPUTS];
    describe_situation(b, &situation);
    encode_situation(&situation, inputs);
    network_first_layer(network, inputs, m->sums);
    Offer offer = betting_offer(b);
    int open = situation.can_raise ? CHOICES : SMALL;
    m->context = context_of(&situation), m->floor = floor, m->least = floor / (float)open;
    m->chosen = situation.can_raise || move.kind == FOLD ? choice_of(move, offer, pot_after_call(b, offer)) : CALLS;
    for (int choice = 0; choice < CHOICES; choice++)
        m->kin[choice] = m->chosen == FOLDS   ? choice == FOLDS
                         : m->chosen == CALLS ? choice >= CALLS
                                              : (choice >= SMALL) / (float)(CHOICES - SMALL);
    for (int lane = 0; lane < LANES; lane++) {
        Plan plan;
        network_plan(network, m->sums, guesses[lane].type, guesses[lane].leaning, plan);
        for (int choice = 0; choice < CHOICES; choice++) {
            m->offsets[choice][lane] = choice < open ? guesses[lane].offsets[m->context][choice] : -1e4f;
            for (int k = 0; k < BASIS; k++) m->plans[k][choice][lane] = plan[k][choice];
        }
    }
}

/* A huge raise from a player who seldom makes one means one of their very best hands. */
INLINE float monster_odds(int bucket) {
    float above = bucket < CLASSES ? (bucket_strength(bucket) - 0.55f) / 0.14f : (bucket_strength(bucket) - 0.6f) / 0.26f;
    return above > 0 ? 0.02f + above * above * above : 0.02f;
}

/* What one bucket of hands would do at a moment. */
typedef struct {
    Lanes odds[CHOICES];
    Lanes credits[CHOICES]; /* each choice's part in the likelihood */
    Lanes likelihood;       /* of the move made */
} Play;

INLINE void play_of(const Network *network, const Moment *m, int bucket, Play *play) {
    Lanes *odds = play->odds, sum = {0};
    for (int choice = 0; choice < CHOICES; choice++) odds[choice] = m->offsets[choice];
    for (int k = 0; k < BASIS; k++)
        for (int choice = 0; choice < CHOICES; choice++) odds[choice] += m->plans[k][choice] * network->hands[bucket][k];
    Lanes most = odds[0];
    for (int choice = 1; choice < CHOICES; choice++) most = LANES_MAX(most, odds[choice]);
    for (int choice = 0; choice < CHOICES; choice++) {
        odds[choice] -= most;
        lanes_exp(odds + choice);
        sum += odds[choice];
    }
    Lanes scale = 1 / sum;
    float blur = m->chosen >= OVERBET ? BLUR * monster_odds(bucket) : BLUR;
    play->likelihood = (Lanes){0} + m->least;
    for (int choice = 0; choice < CHOICES; choice++) {
        float credit = (1 - m->floor) * (blur * m->kin[choice] + (choice == m->chosen ? 1 - BLUR : 0));
        odds[choice] *= scale;
        play->likelihood += play->credits[choice] = credit * odds[choice];
    }
}
