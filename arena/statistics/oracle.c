/* The search's rollouts, with sparring bots playing themselves in place of the reads. */
#include "arena/sparring/sparring.h"
#include "strategy/opponents/history.h"
#include "strategy/search/rollouts.h"

/* Clears each combination with which the bot, asked again, does not make the choices that it made. */
void oracle_narrow(const Sparring *bot, const History *history, int seat, Random random, uint8_t fits[COMBOS]) {
    for (Cursor at = cursor_on(history); next_decision(&at);) {
        if (at.action->seat != seat) continue;
        const Betting *b = &at.betting;
        int made = choice_of(b, move_at(&at));
        for (int combo = 0; combo < COMBOS; combo++) {
            if (!fits[combo]) continue;
            Move move = sparring_move(bot, b, COMBO_CARDS[combo], history->boards[b->street], &random);
            fits[combo] = choice_of(b, move) == made;
        }
    }
}

static int true_choice(Tree *tree, const Sparring *const *bots, Node *node, Deal *deal) {
    const Betting *b = &node->betting;
    if (b->to_act == tree->hero) return node_choose(tree, node, deal);
    plan_node(tree, node); /* the hero still reads the choice by its model */
    Random dice = dice_at(deal, b);
    return choice_of(b, sparring_move(bots[b->to_act], b, deal->holes[b->to_act], deal->boards[b->street], &dice));
}

/* Adds each root's gains over all the deals to `totals`. */
void oracle_rollouts(const Search *search, const Sparring *const *bots, Node *const *roots, int count, int deals,
                     Random random, double *totals) {
    Tree *tree = search->tree;
    for (Batch batch = new_batch(random); batch.dealt < deals;) {
        Deal deal;
        deal_opponents(search, &batch, &deal);
        for (int index = 0; index < count; index++) {
            tree_make_room(tree);
            Node *node = roots[index];
            while (hero_is_playing(tree, &node->betting)) node = tree_child(tree, node, true_choice(tree, bots, node, &deal));
            totals[index] += gain_at(tree, node, &deal);
        }
    }
}
