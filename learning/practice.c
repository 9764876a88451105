/* Practice for the instinct: hands against modelled opponents, with the choices played out. */
#include "strategy/search/tree.h"

typedef struct {
    float inputs[INSTINCT_INPUTS];
    float values[CHOICES]; /* in chips over the instinct's favourite, on the cards really dealt */
    float open[CHOICES];   /* 1 for the choices that the hero may make */
    float pot, loss_aversion;
    int32_t bucket;
} Lesson;

static const CardSet NO_BOARD[4];

/* Goes on from `walk` without moving it. */
static float try_choice(Tree *tree, const Walk *walk, Deal *deal, int choice) {
    Walk branch;
    walk_from(&branch, walk->node);
    if (walk->node == &walk->spare) branch.spare = walk->spare, branch.node = &branch.spare;
    walk_on(tree, &branch, choice);
    return walk_to_end(tree, &branch, deal);
}

/* A choice that the instinct seldom makes is seldom played out. Its gap from the favourite is
 * scaled up when it is, and taken as none when it is not, which is right on average. */
static void take_lesson(Tree *tree, Walk *walk, Deal *deal, Random *random, Lesson *lesson) {
    const Betting *b = &walk->node->betting;
    float odds[CHOICES];
    walk_odds(tree, walk, deal, odds);
    instinct_inputs(tree, walk->node, lesson->inputs);
    lesson->bucket = deal_bucket(deal, tree->hero, b->street);
    lesson->pot = pot_after_call(b, betting_offer(b));
    lesson->loss_aversion = tree->loss_aversion;
    int favourite = CALLS;
    for (int choice = 0; choice < CHOICES; choice++)
        if (odds[choice] > odds[favourite]) favourite = choice;
    float usual = try_choice(tree, walk, deal, favourite);
    for (int choice = 0; choice < CHOICES; choice++) {
        float chance = odds[choice] < 0.1f ? 0.1f + 9 * odds[choice] : 1;
        lesson->open[choice] = (float)hero_may(&walk->node->situation, choice);
        lesson->values[choice] = 0;
        if (lesson->open[choice] && choice != favourite && random_unit(random) < chance)
            lesson->values[choice] = (try_choice(tree, walk, deal, choice) - usual) / chance;
    }
}

/* Plays hands from `start` until `count` lessons are taken, or 4 * count hands have passed.
 * The hero strays from its instinct with probability `stray`, to learn the lines it avoids. */
int practise(Tree *tree, const Betting *start, float stray, Random random, Lesson *lessons, int count) {
    int taken = 0;
    tree_plant(tree, start);
    Node *root = tree_node(tree, start);
    for (int hands = 0; taken < count && hands < 4 * count; hands++) {
        Deal deal = {0};
        Walk walk;
        deal_the_rest(&deal, NO_BOARD, start->live, &random);
        walk_from(&walk, root);
        while (taken < count && hero_is_playing(tree, &walk.node->betting)) {
            int choice = walk_choose(tree, &walk, &deal);
            if (walk.node->betting.to_act == tree->hero) {
                take_lesson(tree, &walk, &deal, &random, lessons + taken++);
                float roll = random_unit(&random);
                if (roll < stray) choice = roll < 0.6f * stray ? CALLS : SMALL + (int)random_below(&random, 4);
            }
            walk_on(tree, &walk, choice);
        }
    }
    return taken;
}

/* The hero's mean gain over some hands from `start`. */
float practice_gain(Tree *tree, const Betting *start, Random random, int hands) {
    float total = 0;
    tree_plant(tree, start);
    Node *root = tree_node(tree, start);
    for (int hand = 0; hand < hands; hand++) {
        Deal deal = {0};
        Walk walk;
        deal_the_rest(&deal, NO_BOARD, start->live, &random);
        walk_from(&walk, root);
        total += walk_to_end(tree, &walk, &deal);
    }
    return total / (float)hands;
}
