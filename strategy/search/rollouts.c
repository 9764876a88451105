/* Valuing the hero's moves: deal the opponents from their ranges, and play each move out. */
#include "strategy/search/rollouts.h"

#include <math.h>

#include "strategy/search/lookahead.h"
#include "strategy/search/margin.h"

/* Multiples of these, taken modulo 1, cover every range evenly and no two of them in step. */
static const double STRIDES[MAX_SEATS] = {
    0.6180339887, 0.4142135624, 0.7320508076, 0.6457513111, 0.3166247904,
    0.6055512755, 0.1231056256, 0.3588989435, 0.7958315233, 0.3851648071,
};

/* Deals the hand at `place` in the range. If that is taken it tries at random, and if the range
 * keeps hitting dealt cards, the seat is left for deal_the_rest, which gives it any two. */
static void deal_from_range(const Ranges *ranges, int seat, float place, CardSet *dealt, Deal *deal, Random *random) {
    const float *totals = ranges->totals[seat];
    for (int attempt = 0; attempt < 20; attempt++, place = random_unit(random)) {
        int found = 0;
        for (int left = COMBOS; left > 1; left -= left / 2) found += totals[found + left / 2 - 1] <= place ? left / 2 : 0;
        CardSet hole = COMBO_CARDS[ranges->order[found]];
        if (hole & *dealt) continue;
        *dealt |= deal->holes[seat] = hole;
        return;
    }
}

/* The move that stands for each choice. Returns a mask of those that are open. */
int search_moves(const Tree *tree, const Betting *now, Move moves[CHOICES]) {
    const float *closed = heros_closed_choices(now);
    int open = 0;
    for (int choice = 0; choice < CHOICES; choice++) {
        moves[choice] = move_in(tree, now, choice);
        open |= !closed[choice] << choice;
    }
    return open;
}

/* The policy's probability of each choice, before the flop. */
void search_chances(Tree *tree, const Betting *now, CardSet hole, float chances[CHOICES]) {
    Deal deal;
    deal_nothing(&deal);
    deal.holes[tree->hero] = hole;
    tree_plant(tree, now);
    float sharpness = tree->sharpness;
    tree->sharpness = 1;
    node_probabilities(tree, tree_root(tree, now), &deal, chances);
    tree->sharpness = sharpness;
}

/* What the lookahead expects each move to gain, after the flop. */
void search_ahead(Tree *tree, const Betting *now, CardSet hole, CardSet board, const Move *moves, int count,
                  double *gains) {
    int tier = tier_of(tree->tiers, hole, board, now->street);
    tree_plant(tree, now);
    for (int index = 0; index < count; index++)
        gains[index] = gain_of(tree, look_past(tree, now, moves[index]).by_tier[tier]);
}

/* Each move's risk and margin, in chips. */
void search_risks(Tree *tree, const Betting *now, CardSet hole, CardSet board, const Move *moves, int count,
                  double (*risks)[2]) {
    tree_plant(tree, now);
    for (int index = 0; index < count; index++) {
        risks[index][0] = risk_of(now, moves[index]);
        risks[index][1] = exposure_of(tree, now, moves[index]) * caution_with(tree, hand_strength(hole, board));
    }
}

/* Starts a new tree, with one root for the betting after each move. */
void search_plant(Tree *tree, const Betting *now, const Move *moves, int count, Node **roots) {
    tree_plant(tree, now);
    for (int index = 0; index < count; index++) {
        Betting after = *now;
        betting_act(&after, moves[index]);
        betting_pass(&after, after.to_act);
        roots[index] = tree_root(tree, &after);
    }
}

Batch new_batch(Random random) {
    Batch batch = {.random = random};
    for (int seat = 0; seat < MAX_SEATS; seat++) batch.shifts[seat] = random_unit(&batch.random);
    return batch;
}

void deal_opponents(const Search *search, Batch *batch, Deal *deal) {
    Random *random = &batch->random;
    int number = batch->dealt++;
    const Betting *now = search->now;
    uint32_t opponents = now->live & ~(1u << search->tree->hero);
    deal_nothing(deal);
    CardSet dealt = (deal->holes[search->tree->hero] = search->hole) | search->boards[RIVER];
    /* Starting from a random seat shares out the small bias of dealing one seat at a time. */
    int seat = (int)random_below(random, (uint32_t)now->seats);
    for (int left = seat_count(opponents); left--;) {
        seat = next_seat(opponents, seat);
        double place = batch->shifts[seat] + number * STRIDES[seat];
        deal_from_range(search->ranges, seat, (float)(place - floor(place)), &dealt, deal, random);
    }
    deal_the_rest(deal, search->boards, opponents, random);
}

/* Fills results[deal][root] with the hero's gain, and adds to `wins[root]` the deals in which
 * everybody else folded at once. */
void search_rollouts(const Search *search, Node *const *roots, int count, int deals, Random random, double *results,
                     int32_t *wins) {
    Tree *tree = search->tree;
    for (Batch batch = new_batch(random); batch.dealt < deals;) {
        Deal deal;
        deal_opponents(search, &batch, &deal);
        for (int index = 0; index < count; index++) {
            tree_make_room(tree);
            Node *last = walk_on(tree, roots[index], &deal);
            *results++ = gain_at(tree, last, &deal);
            const Betting *end = &last->betting;
            wins[index] += end->live == 1u << tree->hero && end->street == search->now->street
                           && end->raises[end->street] == roots[index]->betting.raises[end->street];
        }
    }
}
