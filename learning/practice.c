/* Practice for the rollout policy: hands against reads, in which the search values every choice
 * before the flop, for all the classes of starting hands at once. */
#include <string.h>

#include "strategy/opponents/ranges.h"
#include "strategy/search/lookahead.h"

/* practice.py mirrors this. */
typedef struct {
    float inputs[POLICY_INPUTS];
    float values[CHOICES][CLASSES]; /* in big blinds, against the cards that the opponents were dealt */
    float weights[CLASSES];         /* how often the hero gets here with each class */
    float closed[CHOICES];
    float pot, loss_aversion;
} Lesson;

typedef struct {
    Tree *tree;
    Deal deal; /* the opponents' */
    Random random;
    HandVector hands[CLASSES]; /* as the policy sees them */
    Lesson *lessons;
    int taken, wanted;
} Practice;

static const CardSet NO_BOARD[4];
/* The hero is taken to make every choice at least this often, so that it learns the lines that it avoids. */
static const float STRAY = 0.04f;
/* A turn that fewer hands reach is only sometimes kept as a lesson, and then weighs more. */
static const float USUAL_WEIGHT = 0.25f;

static void take_lesson(Practice *practice, Node *node, const float weights[CLASSES], float gains[CLASSES]);

static float gain_of_all_in(Practice *practice, Node *end, int starting_class) {
    Deal deal;
    CardSet dealt = 0;
    deal_nothing(&deal);
    for (uint32_t rest = end->betting.live & ~(1u << practice->tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest);
        dealt |= deal.holes[seat] = practice->deal.holes[seat];
    }
    /* Turning the suits finds cards that nobody holds, if there are any. */
    CardSet hole = COMBO_CARDS[COMBO_OF[starting_class]];
    for (int turns = 0; turns < 3 && hole & dealt; turns++) hole = hole << 16 | hole >> 48;
    deal.holes[practice->tree->hero] = hole;
    deal_the_rest(&deal, NO_BOARD, 0, &practice->random);
    return gain_at(practice->tree, end, &deal);
}

/* The gain of each class from this node on, in chips. */
static void play_to_the_flop(Practice *practice, Node *node, const float weights[CLASSES], float gains[CLASSES]) {
    Tree *tree = practice->tree;
    while (hero_is_playing(tree, &node->betting) && node->betting.street == PREFLOP) {
        if (node->betting.to_act == tree->hero) {
            take_lesson(practice, node, weights, gains);
            return;
        }
        node = tree_child(tree, node, node_choose(tree, node, &practice->deal));
    }
    int is_contested = node->betting.live >> tree->hero & 1 && seat_count(node->betting.live) > 1;
    for (int each = 0; each < CLASSES; each++) {
        if (hero_is_playing(tree, &node->betting)) gains[each] = gain_of(tree, worth_of_flop(tree, node, each));
        else if (is_contested) gains[each] = gain_of_all_in(practice, node, each);
        else gains[each] = each ? gains[0] : gain_at(tree, node, &practice->deal);
    }
}

static void keep_lesson(Practice *practice, Node *node, const float weights[CLASSES], float values[CHOICES][CLASSES]) {
    float weight = 0;
    for (int each = 0; each < CLASSES; each++) weight += weights[each];
    float chance = weight < USUAL_WEIGHT ? weight / USUAL_WEIGHT : 1;
    if (practice->taken == practice->wanted || random_unit(&practice->random) >= chance) return;
    Lesson *lesson = practice->lessons + practice->taken++;
    Situation situation;
    describe_situation(&node->betting, &situation);
    policy_inputs(practice->tree, node, lesson->inputs);
    memcpy(lesson->closed, node->closed, sizeof lesson->closed);
    lesson->pot = situation.pot + situation.to_call;
    lesson->loss_aversion = (float)practice->tree->loss_aversion;
    for (int each = 0; each < CLASSES; each++) {
        lesson->weights[each] = weights[each] / chance;
        for (int choice = 0; choice < CHOICES; choice++)
            lesson->values[choice][each] = values[choice][each] / (float)node->betting.big_blind;
    }
}

/* Values every choice at one of the hero's turns. `gains` gets what the policy makes of them. */
static void take_lesson(Practice *practice, Node *node, const float weights[CLASSES], float gains[CLASSES]) {
    Tree *tree = practice->tree;
    float chances[CLASSES][CHOICES], values[CHOICES][CLASSES] = {{0}}, onward[CLASSES];
    plan_node(tree, node);
    for (int each = 0; each < CLASSES; each++)
        plan_probabilities(node->plan, practice->hands[each], tree->sharpness, node->closed, chances[each]);
    memset(gains, 0, CLASSES * sizeof *gains);
    for (int choice = 0; choice < CHOICES; choice++) {
        if (node->closed[choice]) continue;
        if (tree_is_full(tree)) practice->wanted = practice->taken;
        if (practice->wanted == practice->taken) return;
        for (int each = 0; each < CLASSES; each++) onward[each] = weights[each] * (chances[each][choice] + STRAY);
        if (repeats_a_size(tree, &node->betting, choice)) memcpy(values[choice], values[choice - 1], sizeof *values);
        else play_to_the_flop(practice, tree_child(tree, node, choice), onward, values[choice]);
        for (int each = 0; each < CLASSES; each++) gains[each] += chances[each][choice] * values[choice][each];
    }
    keep_lesson(practice, node, weights, values);
}

/* Plays some hands from `start`. Returns how many lessons they gave, which is at most `wanted`. */
int practise(Tree *tree, const Betting *start, int hands, Random random, Lesson *lessons, int wanted) {
    Practice practice = {.tree = tree, .random = random, .lessons = lessons, .wanted = wanted};
    float weights[CLASSES] = {0}, gains[CLASSES];
    for (int combo = 0; combo < COMBOS; combo++) weights[CLASS_OF[combo]] += 1.0f / COMBOS;
    for (int each = 0; each < CLASSES; each++)
        network_hand(tree->policy, COMBO_CARDS[COMBO_OF[each]], 0, practice.hands[each]);
    tree_plant(tree, start);
    Node *root = tree_root(tree, start);
    while (hands-- && practice.taken < practice.wanted) {
        deal_nothing(&practice.deal);
        deal_the_rest(&practice.deal, NO_BOARD, start->live, &practice.random);
        play_to_the_flop(&practice, root, weights, gains);
    }
    return practice.taken;
}

/* The hero's mean gain over some hands from `start`, played to the end with real cards. */
float practice_gain(Tree *tree, const Betting *start, Random random, int hands) {
    double total = 0;
    tree_plant(tree, start);
    Node *root = tree_root(tree, start);
    for (int hand = 0; hand < hands; hand++) {
        Deal deal;
        deal_nothing(&deal);
        deal_the_rest(&deal, NO_BOARD, start->live, &random);
        tree_make_room(tree);
        total += gain_at(tree, walk_on(tree, root, &deal), &deal);
    }
    return (float)(total / hands);
}
