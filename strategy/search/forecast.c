#include "strategy/search/forecast.h"

#include "strategy/opponents/history.h"

/* Sets the ranges that a search starts from, by what each opponent has done in this hand. */
void read_outlines(Tree *tree, const History *history, const Betting *now) {
    for (int seat = 0; seat < MAX_SEATS; seat++) tree->outlines[seat] = outline_of_any_hand(tree->tiers);
    if (!history) return;
    for (Cursor at = cursor_on(history); next_decision(&at);) {
        int seat = at.action->seat, street = at.betting.street;
        if (seat == tree->hero || !(now->live >> seat & 1)) continue;
        Situation situation;
        Plan plan;
        TierChances chances;
        float hidden[BIASES];
        describe_situation(&at.betting, &situation);
        read_plan(tree->reads[seat], &situation, hidden, plan);
        tier_chances(tree->tiers, street, plan, CLOSED[1][situation.can_raise > 0], chances);
        outline_deal(tree->tiers, tree->outlines + seat, street);
        outline_narrow(tree->outlines + seat, chances[choice_of(&at.betting, move_at(&at))]);
    }
}

/* Fills in what the opponent's move that led to this node tells. */
static void read_move(const Tree *tree, Node *node) {
    if (node->outline.street != NOT_READ) return;
    Node *before = node->parent;
    TierChances chances;
    tier_chances(tree->tiers, before->betting.street, before->plan, before->closed, chances);
    node->outline = range_at(tree, before, before->betting.to_act);
    node->chance = outline_narrow(&node->outline, chances[node->choice]);
}

Outline range_at(const Tree *tree, Node *node, int seat) {
    Node *after = node;
    while (after->parent && after->parent->betting.to_act != seat) after = after->parent;
    if (after->parent) read_move(tree, after);
    Outline outline = after->parent ? after->outline : tree->outlines[seat];
    outline_deal(tree->tiers, &outline, node->betting.street);
    return outline;
}

float chance_of_reaching(const Tree *tree, Node *node) {
    float chance = 1;
    for (; node->parent; node = node->parent) {
        if (node->parent->betting.to_act == tree->hero) continue;
        read_move(tree, node);
        chance *= node->chance;
    }
    return chance;
}

/* Each opponent is asked as if those before them had yielded. */
Answers answers_to(Tree *tree, Node *node, int choice) {
    Answers answers = {.all_yield = 1, .nobody_raises = 1};
    Part calls = {0}, raises = {0};
    node = tree_child(tree, node, choice);
    for (int step = 0; step < MOST_ANSWERS && hero_is_playing(tree, &node->betting); step++) {
        const Betting *b = &node->betting;
        if (b->to_act == tree->hero || b->street > PREFLOP) break;
        int yielding = b->bet[b->to_act] < b->top ? FOLDS : CALLS;
        plan_node(tree, node);
        TierChances chances;
        Outline range = range_at(tree, node, b->to_act);
        tier_chances(tree->tiers, b->street, node->plan, node->closed, chances);
        Part raising = part_of(&range, merge_raises(chances));
        Part calling = yielding == FOLDS ? part_of(&range, chances[CALLS]) : (Part){0};
        answers.all_yield *= 1 - raising.share - calling.share;
        answers.nobody_raises *= 1 - raising.share;
        calls = (Part){calls.share + calling.share, calls.tiers + calling.tiers};
        raises = (Part){raises.share + raising.share, raises.tiers + raising.tiers};
        if (yielding == FOLDS && seat_count(b->live) == 2) break;
        node = tree_child(tree, node, yielding);
    }
    answers.calls = calls.share;
    answers.calling_tier = mean_tier(calls);
    answers.raising_tier = mean_tier(raises);
    return answers;
}
