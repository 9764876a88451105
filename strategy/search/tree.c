#include "strategy/search/tree.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "strategy/search/lookahead.h"

static void clear_node(Node *node) {
    memset(node->next, 0, sizeof node->next);
    node->closed = NULL;
    node->worths.by_tier[0] = NAN;
    node->outline.street = NOT_READ;
}

static Node *new_node(Tree *tree, Node *parent, const Betting *b) {
    Node *node = tree->nodes + tree->node_count++;
    node->parent = parent;
    node->betting = *b;
    clear_node(node);
    return node;
}

Node *tree_root(Tree *tree, const Betting *b) {
    tree->root_count++;
    return new_node(tree, NULL, b);
}

void tree_make_room(Tree *tree) {
    if (!tree_is_full(tree)) return;
    tree->node_count = tree->root_count;
    for (int root = 0; root < tree->root_count; root++) clear_node(tree->nodes + root);
}

static int32_t whole_stack(const Betting *b, int seat) { return b->stack[seat] + b->put_in[seat]; }

/* The stacks if the hand were called off, and `moved` chips went from a rival to the hero. */
typedef struct { int32_t of[MAX_SEATS]; } Stacks;

static Stacks after_moving(const Tree *tree, const Betting *now, int rival, int32_t moved) {
    Stacks stacks = {0};
    for (int seat = 0; seat < now->seats; seat++) stacks.of[seat] = whole_stack(now, seat);
    stacks.of[tree->hero] += moved;
    stacks.of[rival] -= moved;
    return stacks;
}

static double utility_after(const Tree *tree, const Betting *now, int rival, int32_t moved) {
    return worth_of(&tree->value.utility, now->seats, tree->hero, after_moving(tree, now, rival, moved).of);
}

static double worth_after(const Tree *tree, const Betting *now, int rival, int32_t moved) {
    Stacks stacks = after_moving(tree, now, rival, moved);
    return (stacks.of[rival] ? 0 : tree->value.rewards.bounty) + table_worth(&tree->value, now, tree->hero, stacks.of);
}

static int largest_rival(const Tree *tree, const Betting *now) {
    uint32_t rivals = now->live & ~(1u << tree->hero);
    int rival = __builtin_ctz(rivals);
    for (int seat = rival; seat < now->seats; seat++)
        if (rivals >> seat & 1 && whole_stack(now, seat) > whole_stack(now, rival)) rival = seat;
    return rival;
}

/* Late in a game for places the slope is a cliff or a plain, so it is held near the slope over all
 * that could be won or lost. */
static double slope_of_worth(const Tree *tree, const Betting *now, int rival) {
    int32_t own = whole_stack(now, tree->hero), theirs = whole_stack(now, rival);
    int32_t all = own < theirs ? own : theirs, some = (all + 9) / 10;
    double wide = (worth_after(tree, now, rival, all) - worth_after(tree, now, rival, -all)) / (2.0 * all);
    double near = (worth_after(tree, now, rival, some) - worth_after(tree, now, rival, -some)) / (2.0 * some);
    return fmax(fmin(fmax(near, wide / 3), wide), tree->value.rewards.chip * tree->worth_of_a_chip);
}

/* Margins and priors are in chips, so a worth needs a rate of exchange. That is its slope as chips
 * pass between the hero and the largest rival in the hand. */
static void set_exchange(Tree *tree, const Betting *now) {
    int rival = largest_rival(tree, now);
    double utility = utility_after(tree, now, rival, 0);
    tree->worth_of_a_chip = utility - utility_after(tree, now, rival, -1);
    tree->loss_aversion = utility / (whole_stack(now, tree->hero) * tree->worth_of_a_chip);
    if (!pays_only_chips(&tree->value)) tree->worth_of_a_chip = slope_of_worth(tree, now, rival);
}

void tree_plant(Tree *tree, const Betting *now) {
    tree->node_count = tree->root_count = 0;
    tree->street = now->street;
    tree->value.utility.chips = now->pot;
    for (int seat = 0; seat < now->seats; seat++) tree->value.utility.chips += now->stack[seat];
    set_exchange(tree, now);
    uint32_t rivals = now->live & ~(1u << tree->hero);
    int32_t stack = now->stack[tree->hero];
    tree->worth_now = worth_of_sharing(tree, now, rivals, stack);
    double kept = (tree->worth_now - worth_of_sharing(tree, now, rivals, 0)) / tree->worth_of_a_chip;
    tree->at_stake = is_just_utility(&tree->value, stack) || kept >= stack ? 1 : fmax(kept, 0) / fmax(stack, 1);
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
const float *heros_closed_choices(const Betting *b) {
    return CLOSED[b->bet[b->to_act] < b->top][most_matched(b) > b->top && betting_offer(b).min_raise > 0];
}

const float *plan_opponent(const Tree *tree, const Betting *b, Plan plan) {
    static const float ONLY_FOLDS[CHOICES] = {1e5f};
    Situation s;
    float hidden[BIASES];
    describe_situation(b, &s);
    read_plan(tree->reads[b->to_act], &s, hidden, plan);
    return tree->failed >> b->to_act & 1 ? ONLY_FOLDS : CLOSED[1][s.can_raise > 0];
}

void plan_node(Tree *tree, Node *node) {
    const Betting *b = &node->betting;
    if (node->closed) return;
    if (b->to_act != tree->hero) {
        node->closed = plan_opponent(tree, b, node->plan);
        return;
    }
    node->closed = heros_closed_choices(b);
    if (b->street > PREFLOP) {
        find_best_choices(tree, node);
        return;
    }
    float inputs[POLICY_INPUTS], hidden[BIASES];
    policy_inputs(tree, node, inputs);
    network_plan(tree->policy, inputs, hidden, node->plan);
}

INLINE void probabilities_at(Tree *tree, Node *node, Deal *deal, float probabilities[CHOICES]) {
    int seat = node->betting.to_act, street = node->betting.street, is_hero = seat == tree->hero;
    plan_node(tree, node);
    if (!(deal->encoded[street] >> seat & 1)) {
        const Network *network = is_hero ? tree->policy : &tree->reads[seat]->network;
        network_hand(network, deal->holes[seat], deal->boards[street], deal->hands[street][seat]);
        deal->encoded[street] |= 1u << seat;
    }
    float sharpness = is_hero ? tree->sharpness : 1;
    plan_probabilities(node->plan, deal->hands[street][seat], sharpness, node->closed, probabilities);
}

VECTORISED(node_probabilities, probabilities_at, (Tree *tree, Node *node, Deal *deal, float probabilities[CHOICES]),
           (tree, node, deal, probabilities))

int node_choose(Tree *tree, Node *node, Deal *deal) {
    const Betting *b = &node->betting;
    if (b->to_act == tree->hero && b->street > PREFLOP) {
        plan_node(tree, node);
        return node->best_choices[tier_of(tree->tiers, deal->holes[tree->hero], deal->boards[b->street], b->street)];
    }
    float probabilities[CHOICES], passed = 0;
    node_probabilities(tree, node, deal, probabilities);
    Random die = dice_at(deal, b);
    float roll = random_unit(&die) + 1e-9f;
    for (int choice = 0; choice < CHOICES; choice++)
        if ((passed += probabilities[choice]) > roll) return choice;
    return CALLS;
}

Move move_in(const Tree *tree, const Betting *b, int choice) {
    if (b->to_act == tree->hero) return move_of(b, choice, tree->bet_scale);
    return move_of(b, choice, choice == SMALL && tree->reads[b->to_act]->raises_least ? 0 : 1);
}

/* The hero's sizes that come to the same chips share a node. An opponent's tell of different ranges. */
Node *tree_child(Tree *tree, Node *node, int choice) {
    if (node->next[choice]) return node->next[choice];
    const Betting *b = &node->betting;
    if (b->to_act == tree->hero && repeats_a_size(tree, b, choice))
        return node->next[choice] = tree_child(tree, node, choice - 1);
    Node *child = node->next[choice] = new_node(tree, node, b);
    child->choice = choice;
    betting_act(&child->betting, move_in(tree, b, choice));
    betting_pass(&child->betting, b->to_act);
    return child;
}

Node *walk_on(Tree *tree, Node *node, Deal *deal) {
    while (hero_is_playing(tree, &node->betting) && !(tree->stops_at_the_flop && node->betting.street > PREFLOP))
        node = tree_child(tree, node, node_choose(tree, node, deal));
    return node;
}

float gain_at(const Tree *tree, Node *end, Deal *deal) {
    if (hero_is_playing(tree, &end->betting))
        return gain_of(tree, worth_of_flop(tree, end, class_of(deal->holes[tree->hero])));
    return gain_of(tree, final_worth(tree, &end->betting, deal));
}
