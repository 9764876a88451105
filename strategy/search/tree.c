#include "strategy/search/tree.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

enum { NODES_A_WALK = 4 };

static void open_node(Node *node) {
    memset(node->next, 0, sizeof node->next);
    node->closed = NULL;
}

Node *tree_node(Tree *tree, const Betting *b) {
    if (tree->node_count == tree->most_nodes) return NULL;
    Node *node = tree->nodes + tree->node_count++;
    node->betting = *b;
    open_node(node);
    return node;
}

/* The table's worth if the hand were called off, and `moved` chips went from a rival to the hero. */
static double worth_after_moving(const Tree *tree, const Betting *now, int rival, int32_t moved) {
    int32_t stacks[MAX_SEATS];
    for (int seat = 0; seat < now->seats; seat++) stacks[seat] = now->stack[seat] + now->put_in[seat];
    stacks[tree->hero] += moved;
    stacks[rival] -= moved;
    double bounty = stacks[rival] ? 0 : tree->value.rewards.bounty;
    return bounty + table_worth(&tree->value, now, tree->hero, stacks);
}

/* Margins and priors are in chips, so a worth needs a rate of exchange: its slope against the
 * largest rival in the hand. Late in a game for places that is a cliff or a plain, so it is held
 * near the slope over all that could be won or lost. */
static double slope_of_worth(const Tree *tree, const Betting *now) {
    int rival = tree->hero;
    int32_t most = 0, own = now->stack[tree->hero] + now->put_in[tree->hero];
    for (int seat = 0; seat < now->seats; seat++) {
        int32_t whole = now->stack[seat] + now->put_in[seat];
        if (seat == tree->hero || !(now->live >> seat & 1) || whole <= most) continue;
        rival = seat;
        most = whole;
    }
    int32_t all = own < most ? own : most, some = (all + 9) / 10;
    double wide = (worth_after_moving(tree, now, rival, all) - worth_after_moving(tree, now, rival, -all)) / (2.0 * all);
    double near = (worth_after_moving(tree, now, rival, some) - worth_after_moving(tree, now, rival, -some)) / (2.0 * some);
    return fmax(fmin(fmax(near, wide / 3), wide), tree->value.rewards.chip * tree->worth_of_a_chip);
}

/* The table's worth if the hero kept only `kept`, and the others in the hand shared the pot. */
static double worth_of_folding(const Tree *tree, const Betting *now, int32_t kept) {
    int32_t stacks[MAX_SEATS];
    uint32_t rivals = now->live & ~(1u << tree->hero);
    int32_t pot = now->pot + now->stack[tree->hero] - kept;
    for (int seat = 0; seat < now->seats; seat++)
        stacks[seat] = now->stack[seat] + (rivals >> seat & 1 ? pot / seat_count(rivals) : 0);
    stacks[tree->hero] = kept;
    return table_worth(&tree->value, now, tree->hero, stacks);
}

void tree_plant(Tree *tree, const Betting *now) {
    Utility *utility = &tree->value.utility;
    double stack = now->stack[tree->hero], whole = stack + now->put_in[tree->hero];
    tree->node_count = 0;
    for (int phase = 0; phase < 2; phase++) {
        memcpy(tree->defiant[phase], CLOSED[1], sizeof CLOSED[1]);
        for (int may_raise = 0; may_raise < 2; may_raise++) tree->defiant[phase][may_raise][FOLDS] = -tree->defiance[phase];
    }
    utility->chips = now->pot;
    for (int seat = 0; seat < now->seats; seat++) utility->chips += now->stack[seat];
    tree->worth_of_a_chip = worth_of(utility, whole) - worth_of(utility, whole - 1);
    tree->loss_aversion = worth_of(utility, whole) / (whole * tree->worth_of_a_chip);
    tree->worth_now = worth_of(utility, stack);
    tree->at_stake = 1;
    if (is_own_affair(&tree->value, now->stack[tree->hero])) return;
    if (!pays_only_chips(&tree->value)) tree->worth_of_a_chip = slope_of_worth(tree, now);
    tree->worth_now = worth_of_folding(tree, now, now->stack[tree->hero]);
    double kept = (tree->worth_now - worth_of_folding(tree, now, 0)) / tree->worth_of_a_chip;
    if (kept < stack) tree->at_stake = fmax(kept, 0) / fmax(stack, 1);
}

void deal_nothing(Deal *deal) { memset(deal, 0, offsetof(Deal, ranks)); }

void deal_the_rest(Deal *deal, const CardSet known_boards[4], uint32_t seats, Random *random) {
    CardSet dealt = known_boards[RIVER], board = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) dealt |= deal->holes[seat];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!(seats >> seat & 1) || deal->holes[seat]) continue;
        deal->holes[seat] = deal_card(random, &dealt);
        deal->holes[seat] |= deal_card(random, &dealt);
    }
    for (int street = FLOP; street <= RIVER; street++) {
        if (known_boards[street] & ~board) board = known_boards[street];
        else for (int cards = street == FLOP ? 3 : 1; cards--;) board |= deal_card(random, &dealt);
        deal->boards[street] = board;
    }
    deal->dice = random_bits(random);
}

/* The hero never folds for nothing, nor raises where nobody could call more. */
static void plan_node(const Tree *tree, Node *node) {
    const Betting *b = &node->betting;
    Situation s;
    float hidden[BIASES];
    describe_situation(b, &s);
    if (b->to_act == tree->hero) {
        float inputs[POLICY_INPUTS];
        policy_inputs(tree, b, &s, inputs);
        network_plan(tree->policy, inputs, hidden, node->plan);
        node->closed = CLOSED[s.to_call > 0][s.can_raise && s.effective > s.to_call];
    } else {
        read_plan(tree->reads[b->to_act], &s, hidden, node->plan);
        int may_raise = s.can_raise > 0;
        node->closed = s.hero_bet && s.to_call ? tree->defiant[b->street > PREFLOP][may_raise] : CLOSED[1][may_raise];
    }
}

INLINE void probabilities_at(const Tree *tree, Walk *walk, Deal *deal, float probabilities[CHOICES]) {
    Node *node = walk->node;
    int seat = node->betting.to_act, street = node->betting.street, is_hero = seat == tree->hero;
    if (!node->closed) plan_node(tree, node);
    if (!(deal->encoded[street] >> seat & 1)) {
        const Network *network = is_hero ? tree->policy : &tree->reads[seat]->network;
        network_hand(network, deal->holes[seat], deal->boards[street], deal->hands[street][seat]);
        deal->encoded[street] |= 1u << seat;
    }
    plan_probabilities(node->plan, deal->hands[street][seat], is_hero ? tree->sharpness : 1, node->closed, probabilities);
}

VECTORISED(walk_probabilities, probabilities_at,
           (const Tree *tree, Walk *walk, Deal *deal, float probabilities[CHOICES]), (tree, walk, deal, probabilities))

int walk_choose(const Tree *tree, Walk *walk, Deal *deal) {
    const Betting *b = &walk->node->betting;
    if (tree->failed >> b->to_act & 1) return FOLDS;
    float probabilities[CHOICES], passed = 0;
    walk_probabilities(tree, walk, deal, probabilities);
    Random die = deal->dice + (Random)(b->to_act + 16 * b->street + 64 * b->raises[b->street]);
    float roll = random_unit(&die) + 1e-9f;
    for (int choice = 0; choice < CHOICES; choice++)
        if ((passed += probabilities[choice]) > roll) return choice;
    return CALLS;
}

void walk_from(Walk *walk, Node *node) {
    walk->node = node;
    walk->may_grow = NODES_A_WALK;
}

static float scale_of(const Tree *tree, const Betting *b, int choice) {
    if (b->to_act == tree->hero) return tree->bet_scale;
    return choice == SMALL && tree->reads[b->to_act]->raises_least ? 0 : 1;
}

void walk_on(Tree *tree, Walk *walk, int choice) {
    Node *node = walk->node, *next = node->next[choice];
    if (!next) {
        if (node != &walk->spare && walk->may_grow-- > 0) next = node->next[choice] = tree_node(tree, &node->betting);
        if (!next) {
            next = &walk->spare;
            if (node != next) next->betting = node->betting;
            open_node(next);
        }
        Betting *b = &next->betting;
        betting_act(b, move_of(b, choice, scale_of(tree, b, choice)));
        betting_pass(b, b->to_act);
    }
    walk->node = next;
}

float walk_to_end(Tree *tree, Walk *walk, Deal *deal) {
    while (hero_is_playing(tree, &walk->node->betting)) walk_on(tree, walk, walk_choose(tree, walk, deal));
    return (float)((final_worth(tree, &walk->node->betting, deal) - tree->worth_now) / tree->worth_of_a_chip);
}
