#include "strategy/search/tree.h"

#include <math.h>
#include <string.h>

#include "holdem/ranking.h"

#define NEVER -1e5f
#define NO_RAISES NEVER, NEVER, NEVER, NEVER, NEVER, NEVER

static void *allocate(Tree *tree, int size) {
    if (tree->memory_size - tree->memory_used < size) return NULL;
    tree->memory_used += size;
    return tree->memory + tree->memory_used - size;
}

static void open_node(Node *node) {
    memset(node->next, 0, sizeof node->next), memset(node->plans, 0, sizeof node->plans);
    node->situation.street = NOBODY; /* not yet described */
}

Node *tree_node(Tree *tree, const Betting *b) {
    Node *node = allocate(tree, sizeof *node);
    if (node) node->betting = *b, open_node(node);
    return node;
}

static float worth(const Tree *tree, float stack) {
    return stack + tree->stakes.edge * (tree->chips - stack) * stack / (stack + tree->stakes.half_stack);
}

void tree_plant(Tree *tree, const Betting *now) {
    float stack = (float)now->stack[tree->hero], step = 0.1f * (float)now->big_blind;
    float whole = stack + (float)now->put_in[tree->hero];
    tree->memory_used = 0, tree->chips = (float)now->pot;
    for (int seat = 0; seat < now->seats; seat++) tree->chips += (float)now->stack[seat];
    tree->worth_now = worth(tree, stack);
    step += 0.01f * whole;
    tree->worth_of_a_chip = (worth(tree, whole) - worth(tree, whole - step / 2)) / (step / 2);
    tree->loss_aversion = whole > 0 ? worth(tree, whole) / (whole * tree->worth_of_a_chip) : 1;
}

void deal_the_rest(Deal *deal, const CardSet known_boards[4], uint32_t seats, Random *random) {
    CardSet dealt = known_boards[RIVER], board = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) dealt |= deal->holes[seat];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!(seats >> seat & 1) || deal->holes[seat]) continue;
        deal->holes[seat] = deal_card(random, &dealt);
        deal->holes[seat] |= deal_card(random, &dealt);
        deal->lanes[seat] = (uint8_t)random_below(random, LANES);
    }
    for (int street = FLOP; street <= RIVER; street++) {
        if (known_boards[street] & ~board) board = known_boards[street];
        else for (int cards = street == FLOP ? 3 : 1; cards--;) board |= deal_card(random, &dealt);
        deal->boards[street] = board;
    }
    deal->dice = random_bits(random);
}

int deal_bucket(Deal *deal, int seat, int street) {
    if (!deal->buckets[seat][street])
        deal->buckets[seat][street] = (int16_t)(bucket_of(deal->holes[seat], deal->boards[street]) + 1);
    return deal->buckets[seat][street] - 1;
}

/* The situation, the traits of whoever has been betting, the mean traits of those likely to see
 * the next card, and the chances that they all fold or all check. */
void instinct_inputs(const Tree *tree, const Node *node, float inputs[INSTINCT_INPUTS]) {
    enum { ENTERS, OPENS, LIMP_FOLDS, COLD_FOLDS, BETS = 6, FOLDS_TO_SMALL, FOLDS_TO_HALF, FOLDS_TO_OVERBET };
    const Betting *b = &node->betting;
    float *bettor = inputs + SITUATION_INPUTS, *mean = bettor + TRAITS, *all = mean + TRAITS, count = 1e-6f;
    encode_situation(&node->situation, inputs);
    memset(bettor, 0, 2 * TRAITS * sizeof *inputs);
    int leader = b->aggressor == NOBODY || b->aggressor == tree->hero ? b->previous_aggressor : b->aggressor;
    if (leader != NOBODY && leader != tree->hero && b->live >> leader & 1)
        memcpy(bettor, tree->villains[leader].traits, TRAITS * sizeof *inputs);
    for (int i = 0; i < 6; i++) all[i] = 1;
    for (uint32_t rest = b->live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest), acted = b->acted >> seat & 1;
        const float *traits = tree->villains[seat].traits;
        float stays = b->street || acted || seat == b->big_blind_seat ? 1 : traits[ENTERS];
        for (int i = 0; i < TRAITS; i++) mean[i] += stays * traits[i];
        count += stays;
        all[0] *= b->street ? 1 : traits[acted ? LIMP_FOLDS : COLD_FOLDS];
        all[1] *= acted ? 1 : 1 - traits[b->street ? BETS : OPENS];
        for (int i = 0; i < 3; i++) all[2 + i] *= 1 - stays * (1 - traits[FOLDS_TO_SMALL + i]);
    }
    for (int i = 0; i < TRAITS; i++) mean[i] /= count;
    all[5] = count / (count + 2);
    all[6] = tree->stakes.edge;
    all[7] = (float)(b->stack[tree->hero] + b->put_in[tree->hero]) / tree->chips;
}

int hero_may(const Situation *s, int choice) {
    return choice == FOLDS ? s->to_call > 0 : choice == CALLS || (s->can_raise && s->effective > s->to_call);
}

static const Plan *plan_at(Tree *tree, Walk *walk, int lane, Plan *spare) {
    Node *node = walk->node;
    int seat = node->betting.to_act, is_hero = seat == tree->hero;
    const Network *network = is_hero ? tree->instinct : tree->model;
    if (node->plans[lane]) return (const Plan *)node->plans[lane];
    if (node->situation.street == NOBODY) {
        float inputs[INSTINCT_INPUTS];
        describe_situation(&node->betting, &node->situation);
        if (is_hero) instinct_inputs(tree, node, inputs);
        else encode_situation(&node->situation, inputs);
        network_first_layer(network, inputs, node->sums);
    }
    if (node != &walk->spare) node->plans[lane] = allocate(tree, sizeof(Plan));
    Plan *plan = node->plans[lane] ? node->plans[lane] : spare;
    static const Guess HERO;
    const Guess *guess = is_hero ? &HERO : tree->villains[seat].guesses + lane;
    network_plan(network, node->sums, guess->type, guess->leaning, *plan);
    return (const Plan *)plan;
}

/* A sound defender goes on with the hands that are strong enough for the price. Players who have
 * raised are seldom seen to be raised back, and hardly let go once they are deep in the pot. */
static void doubt_the_model(const Situation *s, int bucket, float doubt, float odds[CHOICES]) {
    if (s->own_raises) doubt = fminf(doubt * (2.5f + 12 * s->invested), 0.9f);
    float needed = s->street ? 0.36f + 0.95f * s->price : 0.40f + 0.35f * s->price + 0.06f * s->commitment;
    if (bucket_strength(bucket) >= needed) {
        odds[CALLS] += doubt * odds[FOLDS], odds[FOLDS] *= 1 - doubt;
    } else if (!s->own_raises) {
        for (int choice = CALLS; choice < CHOICES; choice++) odds[FOLDS] += doubt * odds[choice], odds[choice] *= 1 - doubt;
    }
}

void walk_odds(Tree *tree, Walk *walk, Deal *deal, float odds[CHOICES]) {
    const Situation *situation = &walk->node->situation;
    int seat = walk->node->betting.to_act, is_hero = seat == tree->hero, lane = is_hero ? 0 : deal->lanes[seat];
    int bucket = deal_bucket(deal, seat, walk->node->betting.street);
    Plan spare;
    const Plan *plan = plan_at(tree, walk, lane, &spare);
    if (is_hero) {
        static const float CLOSED[2][2][CHOICES] = {
            {{NEVER, 0, NO_RAISES}, {NEVER}},
            {{0, 0, NO_RAISES}, {0}},
        };
        const float *closed = CLOSED[hero_may(situation, FOLDS)][hero_may(situation, SMALL)];
        network_odds(*plan, tree->instinct->hands[bucket], tree->sharpness, closed, odds);
        return;
    }
    const Villain *villain = tree->villains + seat;
    int context = context_of(situation);
    const float *offsets = villain->guesses[lane].offsets[context];
    float no_raises[CHOICES] = {offsets[FOLDS], offsets[CALLS], NO_RAISES};
    network_odds(*plan, tree->model->hands[bucket], 1, situation->can_raise ? offsets : no_raises, odds);
    if (walk->node->betting.aggressor == tree->hero) doubt_the_model(situation, bucket, villain->doubt[context], odds);
}

int walk_choose(Tree *tree, Walk *walk, Deal *deal) {
    const Betting *b = &walk->node->betting;
    float odds[CHOICES], total = 0;
    walk_odds(tree, walk, deal, odds);
    for (int choice = 0; choice < CHOICES; choice++) odds[choice] = total += odds[choice];
    Random die = deal->dice + (Random)(b->to_act + 16 * b->street + 64 * b->raises[b->street]);
    float roll = random_unit(&die) * total;
    int choice = 0;
    for (int passed = 0; passed < CHOICES - 1; passed++) choice += odds[passed] < roll;
    return choice == FOLDS && b->to_act == tree->hero && !hero_may(&walk->node->situation, FOLDS) ? CALLS : choice;
}

void walk_from(Walk *walk, Node *node) { walk->node = node, walk->may_grow = 2; }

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
        betting_act(b, move_of(b, choice, b->to_act == tree->hero ? tree->bet_scale : 1));
        betting_pass(b, b->to_act);
    }
    walk->node = next;
}

/* The hero's shares of knockouts: it must hold a best hand among those who cover the victim. */
static float knockouts(const Betting *b, int hero, const uint32_t *ranks, const int32_t *payouts) {
    float shares = 0;
    for (int victim = 0; victim < b->seats; victim++) {
        if (!(b->live >> victim & 1) || b->stack[victim] || payouts[victim]) continue;
        int sharing = 0, beaten = b->put_in[hero] < b->put_in[victim];
        for (int seat = 0; seat < b->seats; seat++) {
            if (!(b->live >> seat & 1) || b->put_in[seat] < b->put_in[victim]) continue;
            sharing += ranks[seat] == ranks[hero], beaten |= ranks[seat] > ranks[hero];
        }
        if (!beaten) shares += 1.0f / (float)sharing;
    }
    return shares;
}

float walk_to_end(Tree *tree, Walk *walk, Deal *deal) {
    while (hero_is_playing(tree, &walk->node->betting)) walk_on(tree, walk, walk_choose(tree, walk, deal));
    const Betting *b = &walk->node->betting;
    int hero = tree->hero;
    float stack = (float)b->stack[hero], bounties = 0;
    if (b->live == 1u << hero) {
        stack += (float)b->pot;
    } else if (b->live >> hero & 1) {
        int32_t payouts[MAX_SEATS];
        for (uint32_t rest = b->live; rest; rest &= rest - 1) {
            int seat = __builtin_ctz(rest);
            if (!deal->ranks[seat]) deal->ranks[seat] = showdown_rank(deal->holes[seat], deal->boards[RIVER], tree->ranking);
        }
        betting_settle(b, deal->ranks, payouts);
        stack += (float)payouts[hero];
        if (tree->stakes.bounty) bounties = tree->stakes.bounty * knockouts(b, hero, deal->ranks, payouts);
    }
    return (worth(tree, stack) - tree->worth_now + bounties) / tree->worth_of_a_chip;
}
