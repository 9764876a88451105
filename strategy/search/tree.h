/* Playing a hand out. Opponents follow their reads. The hero follows the rollout policy before the
 * flop, and the lookahead after it. Neither sees the opponents' cards.
 *
 * The tree holds only public betting, so it is a cache: a node keeps the plan made there. */
#pragma once
#include "holdem/system/random.h"
#include "strategy/opponents/read.h"
#include "strategy/opponents/tiers.h"
#include "strategy/search/table_value.h"

/* policy.c lists them. */
enum { POLICY_INPUTS = SITUATION_INPUTS + 2 * TRAITS + 13 + 14 + 6 * (CHOICES - 1) };
enum { NOT_READ = -1 };

/* There are at most 15 raises before the flop, each of which may give the hero a turn that forecasts
 * the answers to every choice. With the later streets, one walk to the end can add this many nodes. */
enum { MOST_ANSWERS = MAX_SEATS, NODES_A_WALK = 16 * CHOICES * (MOST_ANSWERS + 1) + 40 * MAX_SEATS };

/* The table's worth to the hero, for each tier that it might hold. */
typedef struct { float by_tier[TIERS]; } Worths;

typedef struct Node {
    Plan plan;
    const float *closed; /* offsets to the logits, which close the choices not open here; NULL until planned */
    struct Node *parent, *next[CHOICES];
    uint8_t best_choices[TIERS]; /* the hero's, which take the place of a plan after the flop */
    Worths worths;               /* at the first node of the flop; they start with NAN until they are wanted */
    int32_t choice;              /* that which led here from the parent */
    /* If an opponent made it: its chance, and their range after it. Both are found when first wanted. */
    float chance;
    Outline outline;
    Betting betting;
} Node;

/* tree.py mirrors this. */
typedef struct {
    const Network *policy;
    const Read *reads[MAX_SEATS];
    float traits[MAX_SEATS][TRAITS];
    const Tiers *tiers;
    Outline outlines[MAX_SEATS]; /* the ranges at the roots */
    Node *nodes;                 /* the roots come first */
    int32_t most_nodes, node_count, root_count;
    int32_t street; /* that of the decision */
    int32_t hero, ranking;
    int32_t stops_at_the_flop; /* a walk from before the flop takes the lookahead's word for the rest */
    uint32_t failed; /* the seats that fold everything */
    float bet_scale;
    float margin, weak_margin; /* see margin.h */
    float rarest_line;         /* the lookahead checks down a line whose chance is less */
    float sharpness;           /* multiplies the policy's logits */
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

void tree_plant(Tree *tree, const Betting *now);
Node *tree_root(Tree *tree, const Betting *b);
Node *tree_child(Tree *tree, Node *node, int choice);
/* Whether another walk might not fit. */
static inline int tree_is_full(const Tree *tree) { return tree->node_count + NODES_A_WALK > tree->most_nodes; }
/* If the tree is full, forgets all but its roots. */
void tree_make_room(Tree *tree);
/* Works out how the seat to act plays every hand, unless that is known. */
void plan_node(Tree *tree, Node *node);
/* Returns the offsets that go with the plan. */
const float *plan_opponent(const Tree *tree, const Betting *b, Plan plan);
const float *heros_closed_choices(const Betting *b);
/* The move that stands for a choice of the seat to act. */
Move move_in(const Tree *tree, const Betting *b, int choice);
/* Whether a raise comes to the same chips as the next smaller one. */
static inline int repeats_a_size(const Tree *tree, const Betting *b, int choice) {
    return choice > SMALL && move_in(tree, b, choice - 1).amount == move_in(tree, b, choice).amount;
}

static inline int hero_is_playing(const Tree *tree, const Betting *b) {
    return b->to_act != NOBODY && b->live >> tree->hero & 1;
}

/* The same for every line on which a seat meets the same number of raises on the same street. */
static inline Random dice_at(const Deal *deal, const Betting *b) {
    return deal->dice + (Random)(b->to_act + 16 * b->street + 64 * b->raises[b->street]);
}

void deal_nothing(Deal *deal);
void deal_the_rest(Deal *deal, const CardSet known_boards[4], uint32_t seats, Random *random);

void policy_inputs(Tree *tree, Node *node, float inputs[POLICY_INPUTS]);

/* The probability of each choice, at a node that has a plan. */
void node_probabilities(Tree *tree, Node *node, Deal *deal, float probabilities[CHOICES]);
int node_choose(Tree *tree, Node *node, Deal *deal);
/* Plays on until the hand ends, the hero folds, or the tree stops at the flop. */
Node *walk_on(Tree *tree, Node *node, Deal *deal);
/* A worth as the chips that it gains over giving up the pot. */
static inline float gain_of(const Tree *tree, double worth) {
    return (float)((worth - tree->worth_now) / tree->worth_of_a_chip);
}
/* The gain at the end of a walk. */
float gain_at(const Tree *tree, Node *end, Deal *deal);
/* The table's worth if the hero kept only `kept` of its stack, and some seats shared the rest and the pot. */
double worth_of_sharing(const Tree *tree, const Betting *b, uint32_t sharers, int32_t kept);
/* The hero's worth once the pots have gone to these ranks. */
double worth_of_showdown(const Tree *tree, const Betting *b, const uint32_t *ranks);
/* The hero's worth once the betting is over, or it has folded. */
double final_worth(const Tree *tree, const Betting *b, Deal *deal);
