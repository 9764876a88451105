/* Valuing the hero's moves: deal the opponents from their ranges, and play each move out. */
#include <string.h>

#include "strategy/search/tree.h"

/* For each seat, running totals over the combinations of their weight under each guess. */
typedef Lanes Ranges[MAX_SEATS][COMBOS];

/* Reads every live opponent's range. */
void search_read_ranges(const Tree *tree, const Story *story, const Betting *now, CardSet seen, Ranges ranges) {
    for (uint32_t rest = now->live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest);
        Lanes *weights = ranges[seat];
        for (int combo = 0; combo < COMBOS; combo++) weights[combo] = (Lanes){0} + (float)!(COMBO_CARDS[combo] & seen);
        read_seat(tree->model, story, seat, tree->villains[seat].guesses, weights, NULL);
        for (int combo = 1; combo < COMBOS; combo++) weights[combo] += weights[combo - 1];
    }
}

/* Draws a guess and a hand together. If the range keeps hitting dealt cards, the seat is left
 * for deal_the_rest, which gives it any two. */
static void deal_from_range(const Lanes *totals, int seat, CardSet *dealt, Deal *deal, Random *random) {
    float sum = 0, sums[LANES];
    for (int lane = 0; lane < LANES; lane++) sums[lane] = sum += totals[COMBOS - 1][lane];
    for (int attempt = 0; attempt < 20; attempt++) {
        float roll = random_unit(random) * sum;
        int lane = 0, combo = 0;
        for (int passed = 0; passed < LANES - 1; passed++) lane += sums[passed] <= roll;
        roll = random_unit(random) * totals[COMBOS - 1][lane];
        for (int left = COMBOS; left > 1; left -= left / 2)
            combo += totals[combo + left / 2 - 1][lane] <= roll ? left / 2 : 0;
        if (COMBO_CARDS[combo] & *dealt) continue;
        *dealt |= deal->holes[seat] = COMBO_CARDS[combo];
        deal->lanes[seat] = (uint8_t)lane;
        return;
    }
}

/* The move that stands for each choice, and the instinct's odds of it: 0 where it is not open. */
void search_instinct(Tree *tree, const Betting *now, CardSet hole, CardSet board, Move *moves, float *odds) {
    Deal deal = {0};
    Walk walk;
    deal.holes[tree->hero] = hole, deal.boards[now->street] = board;
    tree_plant(tree, now);
    walk_from(&walk, tree_node(tree, now));
    float sharpness = tree->sharpness;
    tree->sharpness = 1;
    walk_odds(tree, &walk, &deal, odds);
    tree->sharpness = sharpness;
    for (int choice = 0; choice < CHOICES; choice++) {
        moves[choice] = move_of(now, choice, tree->bet_scale);
        if (!hero_may(&walk.node->situation, choice)) odds[choice] = 0;
    }
}

/* Starts a new tree, with one root for the betting after each move. */
void search_plant(Tree *tree, const Betting *now, const Move *moves, int count, Node **roots) {
    tree_plant(tree, now);
    for (int index = 0; index < count; index++) {
        Betting after = *now;
        betting_act(&after, moves[index]);
        betting_pass(&after, after.to_act);
        roots[index] = tree_node(tree, &after);
    }
}

/* Fills results[deal][root] with the hero's gain, and adds to `wins[root]` the deals in which
 * everybody else folded at once. */
void search_rollouts(Tree *tree, const Betting *now, const Ranges ranges, CardSet hole, const CardSet boards[4],
                     Node *const *roots, int count, int deals, Random random, double *results, int32_t *wins) {
    uint32_t opponents = now->live & ~(1u << tree->hero);
    while (deals--) {
        Deal deal = {0};
        CardSet dealt = (deal.holes[tree->hero] = hole) | boards[RIVER];
        /* Starting from a random seat shares out the small bias of dealing one seat at a time. */
        int seat = (int)random_below(&random, (uint32_t)now->seats);
        for (int left = seat_count(opponents); left--;) {
            seat = next_seat(opponents, seat);
            deal_from_range(ranges[seat], seat, &dealt, &deal, &random);
        }
        deal_the_rest(&deal, boards, opponents, &random);
        for (int index = 0; index < count; index++) {
            Walk walk;
            walk_from(&walk, roots[index]);
            *results++ = walk_to_end(tree, &walk, &deal);
            const Betting *end = &walk.node->betting;
            wins[index] += end->live == 1u << tree->hero && end->street == now->street
                           && end->raises[end->street] == roots[index]->betting.raises[end->street];
        }
    }
}
