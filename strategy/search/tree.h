/* Playing a hand out. Opponents follow their reads. The hero follows the rollout policy, which sees
 * its own cards and the opponents' traits, but never their cards.
 *
 * The tree holds only public betting, so it is a cache: a node keeps the plan made there. */
#pragma once
#include "holdem/system/random.h"
#include "strategy/opponents/read.h"
#include "strategy/search/table_value.h"

enum { POLICY_INPUTS = SITUATION_INPUTS + 2 * TRAITS + 24 };

typedef struct Node {
    Plan plan;
    const float *closed; /* offsets to the logits, which close the choices not open here; NULL until planned */
    struct Node *next[CHOICES];
    Betting betting;
} Node;

/* tree.py mirrors this. */
typedef struct {
    const Network *policy;
    const Read *reads[MAX_SEATS];
    float traits[MAX_SEATS][TRAITS];
    Node *nodes;
    int32_t most_nodes, node_count;
    int32_t hero, ranking;
    uint32_t failed; /* the seats that fold everything */
    float bet_scale;
    float sharpness; /* multiplies the policy's logits */
    float defiant[2][2][CHOICES]; /* the offsets against the hero's bets, as [after the flop][may raise] */
    float defiance[2];            /* see defiance.py */
    TableValue value;
    /* Set by tree_plant. By the utility, a lost stack costs `loss_aversion` times its chips. Of the
     * chips that a fold would keep, the share `at_stake` is worth keeping. */
    double worth_now, worth_of_a_chip, loss_aversion, at_stake;
} Tree;

/* One possible world. Every line is played against the same one, with the same dice. */
enum { RUNOUTS = 6 };
typedef struct {
    CardSet holes[MAX_SEATS], boards[4];
    Random dice;
    /* Filled in as they are needed. The masks say for which seats. */
    uint32_t encoded[4], ranked;
    uint32_t ranks[MAX_SEATS];
    HandVector hands[4][MAX_SEATS];
} Deal;

/* A place in the tree, or past its edge, where `spare` holds the betting. */
typedef struct {
    Node *node;
    int may_grow;
    Node spare;
} Walk;

void tree_plant(Tree *tree, const Betting *now);
Node *tree_node(Tree *tree, const Betting *b); /* NULL once the memory is full */

static inline int hero_is_playing(const Tree *tree, const Betting *b) {
    return b->to_act != NOBODY && b->live >> tree->hero & 1;
}

void deal_nothing(Deal *deal);
void deal_the_rest(Deal *deal, const CardSet known_boards[4], uint32_t seats, Random *random);

void policy_inputs(const Tree *tree, const Betting *b, const Situation *situation, float inputs[POLICY_INPUTS]);

void walk_from(Walk *walk, Node *node);
/* The probability of each choice for the seat to act. */
void walk_probabilities(const Tree *tree, Walk *walk, Deal *deal, float probabilities[CHOICES]);
int walk_choose(const Tree *tree, Walk *walk, Deal *deal);
void walk_on(Tree *tree, Walk *walk, int choice);
/* Plays to the end, and returns the change in the hero's worth, in chips. */
float walk_to_end(Tree *tree, Walk *walk, Deal *deal);
/* The hero's worth once the betting is over, or it has folded. */
double final_worth(const Tree *tree, const Betting *b, Deal *deal);
