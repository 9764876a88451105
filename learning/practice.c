/* Practice for the instinct: hands against modelled opponents, with every choice played out. */
#include "strategy/search/tree.h"

typedef struct {
    float inputs[INSTINCT_INPUTS];
    float values[CHOICES]; /* in chips, on the cards really dealt */
    float open[CHOICES];   /* 1 for the choices that the hero may make */
    float pot;
    int32_t bucket;
} Lesson;

/* Goes on from `walk` without moving it. */
static float try_choice(Tree *tree, const Walk *walk, Deal *deal, int choice) {
    Walk branch;
    walk_from(&branch, walk->node);
    if (walk->node == &walk->spare) branch.spare = walk->spare, branch.node = &branch.spare;
    walk_on(tree, &branch, choice);
    return walk_to_end(tree, &branch, deal);
}

static void take_lesson(Tree *tree, const Walk *walk, Deal *deal, Lesson *lesson) {
    const Betting *b = &walk->node->betting;
    instinct_inputs(tree, walk->node, lesson->inputs);
    lesson->bucket = deal_bucket(deal, tree->hero, b->street);
    lesson->pot = pot_after_call(b, betting_offer(b));
    for (int choice = 0; choice < CHOICES; choice++) {
        lesson->open[choice] = (float)hero_may(&walk->node->situation, choice);
        int repeats = choice > SMALL && move_of(b, choice, 1).amount == move_of(b, choice - 1, 1).amount;
        lesson->values[choice] = !lesson->open[choice] ? 0
                               : repeats ? lesson->values[choice - 1] : try_choice(tree, walk, deal, choice);
    }
}

/* Plays hands from `start` until `count` lessons are taken, or 4 * count hands have passed.
 * The hero strays from its instinct with probability `stray`, to learn the lines it avoids. */
int practise(Tree *tree, const Betting *start, float stray, Random random, Lesson *lessons, int count) {
    static const CardSet NO_BOARD[4];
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
                take_lesson(tree, &walk, &deal, lessons + taken++);
                float roll = random_unit(&random);
                if (roll < stray) choice = roll < 0.6f * stray ? CALLS : SMALL + (int)random_below(&random, 4);
            }
            walk_on(tree, &walk, choice);
        }
    }
    return taken;
}
