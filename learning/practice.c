/* Practice for the rollout policy: hands against reads, with the choices played out. */
#include "strategy/search/tree.h"

typedef struct {
    float inputs[POLICY_INPUTS];
    float values[CHOICES]; /* in big blinds over the policy's favourite, on the cards really dealt */
    float closed[CHOICES];
    float pot, loss_aversion;
    int32_t rows[ROWS_A_HAND];
} Lesson;

static const CardSet NO_BOARD[4];
static const float LEAST_TRIED = 0.12f;

/* Goes on from `walk` without moving it. */
static float try_choice(Tree *tree, const Walk *walk, Deal *deal, int choice) {
    Walk branch;
    walk_from(&branch, walk->node);
    if (walk->node == &walk->spare) {
        branch.spare = walk->spare;
        branch.node = &branch.spare;
    }
    walk_on(tree, &branch, choice);
    return walk_to_end(tree, &branch, deal);
}

/* A choice that the policy seldom makes is seldom played out. Its gap from the favourite is
 * scaled up when it is, and taken as none when it is not, which is right on average. */
static void take_lesson(Tree *tree, Walk *walk, Deal *deal, Random *random, Lesson *lesson) {
    const Betting *b = &walk->node->betting;
    float probabilities[CHOICES];
    Situation situation;
    walk_probabilities(tree, walk, deal, probabilities);
    describe_situation(b, &situation);
    policy_inputs(tree, b, &situation, lesson->inputs);
    encode_hand(deal->holes[tree->hero], deal->boards[b->street], lesson->rows);
    lesson->pot = situation.pot + situation.to_call;
    lesson->loss_aversion = (float)tree->loss_aversion;
    int favourite = CALLS;
    for (int choice = 0; choice < CHOICES; choice++)
        if (probabilities[choice] > probabilities[favourite]) favourite = choice;
    float usual = try_choice(tree, walk, deal, favourite);
    for (int choice = 0; choice < CHOICES; choice++) {
        float chance = LEAST_TRIED + 9 * probabilities[choice];
        lesson->closed[choice] = walk->node->closed[choice];
        lesson->values[choice] = 0;
        if (lesson->closed[choice] || choice == favourite || random_unit(random) >= chance) continue;
        float gap = try_choice(tree, walk, deal, choice) - usual;
        lesson->values[choice] = gap / (float)b->big_blind / (chance < 1 ? chance : 1);
    }
}

/* Plays hands from `start` until `count` lessons are taken, or 4 * count hands have passed.
 * The hero strays from its policy with probability `stray`, to learn the lines it avoids. */
int practise(Tree *tree, const Betting *start, float stray, Random random, Lesson *lessons, int count) {
    int taken = 0;
    tree_plant(tree, start);
    Node *root = tree_node(tree, start);
    for (int hands = 0; taken < count && hands < 4 * count; hands++) {
        Deal deal;
        Walk walk;
        deal_nothing(&deal);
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
    double total = 0;
    tree_plant(tree, start);
    Node *root = tree_node(tree, start);
    for (int hand = 0; hand < hands; hand++) {
        Deal deal;
        Walk walk;
        deal_nothing(&deal);
        deal_the_rest(&deal, NO_BOARD, start->live, &random);
        walk_from(&walk, root);
        total += walk_to_end(tree, &walk, &deal);
    }
    return (float)(total / hands);
}
