/* Playing a hand out. Opponents follow their models. The hero follows its instinct, which sees
 * its own cards and what is believed of the opponents, but never their cards or true types.
 *
 * The tree holds only public betting, so it is a cache: a node keeps the plans made there. */
#pragma once
#include "holdem/system/random.h"
#include "strategy/opponents/reading.h"

enum { TRAITS = 16, INSTINCT_INPUTS = SITUATION_INPUTS + 2 * TRAITS + 8 };

/* What the hero believes of one opponent. */
typedef struct {
    Guess guesses[LANES];  /* equally likely */
    float doubt[CONTEXTS]; /* how often, facing a bet, they defend soundly whatever the model says */
    float traits[TRAITS];  /* see traits.py */
} Villain;

/* What the hero's chips are worth; see stakes.py. */
typedef struct { float edge, half_stack, bounty; } Stakes;

typedef struct Node {
    Betting betting;
    struct Node *next[CHOICES];
    Plan *plans[LANES];
    Situation situation;
    float sums[FIRST];
} Node;

typedef struct {
    const Network *model, *instinct;
    const Villain *villains; /* by seat */
    char *memory;
    int32_t memory_size, memory_used;
    int32_t hero, ranking;
    float bet_scale;
    float sharpness; /* multiplies the instinct's logits */
    Stakes stakes;
    /* Set by tree_plant. A lost stack costs `loss_aversion` times its chips. */
    float chips, worth_now, worth_of_a_chip, loss_aversion;
} Tree;

/* One possible world. Every line is played against the same one, with the same dice. */
typedef struct {
    CardSet holes[MAX_SEATS], boards[4];
    uint8_t lanes[MAX_SEATS];
    int16_t buckets[MAX_SEATS][4]; /* 0 until needed, then one more than the bucket */
    uint32_t ranks[MAX_SEATS];     /* 0 until needed */
    Random dice;
} Deal;

/* A place in the tree, or past its edge, where `spare` holds the betting. */
typedef struct {
    Node *node;
    int may_grow;
    Node spare;
} Walk;

void tree_plant(Tree *tree, const Betting *now);
Node *tree_node(Tree *tree, const Betting *b); /* NULL once the memory is full */
void walk_from(Walk *walk, Node *node);
static inline int hero_is_playing(const Tree *tree, const Betting *b) {
    return b->to_act != NOBODY && b->live >> tree->hero & 1;
}

void deal_the_rest(Deal *deal, const CardSet known_boards[4], uint32_t seats, Random *random);
int deal_bucket(Deal *deal, int seat, int street);
void instinct_inputs(const Tree *tree, const Node *node, float inputs[INSTINCT_INPUTS]);
int hero_may(const Situation *situation, int choice);
/* The odds of each choice for the seat to act, up to a common factor. */
void walk_odds(Tree *tree, Walk *walk, Deal *deal, float odds[CHOICES]);
int walk_choose(Tree *tree, Walk *walk, Deal *deal);
void walk_on(Tree *tree, Walk *walk, int choice);
/* Plays to the end, and returns the change in the hero's worth, in chips. */
float walk_to_end(Tree *tree, Walk *walk, Deal *deal);
