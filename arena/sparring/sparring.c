#include "arena/sparring/sparring.h"

#include <math.h>

#include "strategy/features.h"

/* The columns that a rule may read. conditions.py describes the last three. */
typedef union {
    struct { Features features; float chart, noise, mood; };
    float column[FEATURE_COUNT + 3];
} View;

static float sum_of(const Span *span, const float *column) {
    float sum = 0;
    for (int term = 0; term < MAX_TERMS; term++) sum += span->weight[term] * column[span->column[term]];
    return sum;
}

static float chance_of(const Sparring *bot, const Rule *rule, const float *column) {
    for (const Span *span = rule->conditions; span < rule->conditions + rule->condition_count; span++) {
        float sum = sum_of(span, column);
        if (sum < span->least || sum > span->most) return 0;
    }
    if (rule->first_node == rule->end_node) return rule->chance;
    float log_odds = 0;
    for (int32_t at = rule->first_node; at < rule->end_node;) {
        ForestNode node = bot->nodes[at];
        if (node.column < 0) log_odds += node.value, at = node.skip;
        else at = column[node.column] <= node.value ? at + 1 : node.skip;
    }
    return rule->chance / (1 + expf(-log_odds));
}

static int kind_of(int play, const Situation *situation) {
    if (play == PLAY_CHECK_OR_FOLD) return situation->to_call > 0 ? FOLD : CALL;
    return play == PLAY_FOLD ? FOLD : play == PLAY_RAISE && situation->can_raise ? RAISE : CALL;
}

static int32_t raise_amount(const Betting *b, Offer offer, int unit, double size) {
    double amount = unit == POTS       ? offer.call + size * (b->pot + offer.call - b->bet[b->to_act])
                  : unit == BARE_POTS  ? size * b->pot
                  : unit == BLINDS     ? offer.call + size * b->big_blind
                  : unit == BETS       ? size * offer.call
                  : unit == MIN_RAISES ? size * offer.min_raise
                  : unit == STACKS     ? size * offer.max_raise
                  : offer.min_raise - 0.5 + size * (offer.max_raise - offer.min_raise + 1);
    /* Written so that a NaN makes the least raise. */
    return amount >= offer.max_raise ? offer.max_raise
         : amount > offer.min_raise  ? (int32_t)(amount + 0.5) : offer.min_raise;
}

Move sparring_move(const Sparring *bot, const Betting *b, CardSet hole, CardSet board, Random *random) {
    View view;
    describe_decision(b, hole, board, bot->trials, random_bits(random), &view.features);
    Random this_hand = hole * 1000003u + (uint64_t)b->round;
    view.chart = bot->chart[class_of(hole)];
    view.noise = 2 * random_unit(random) - 1, view.mood = random_unit(&this_hand);

    const Rule *rule = bot->rules, *last = rule + bot->rule_count - 1;
    for (; rule < last; rule++) {
        float chance = chance_of(bot, rule, view.column);
        if (chance > 0 && random_unit(random) < chance) break;
    }
    Offer offer = betting_offer(b);
    int kind = kind_of(rule->play, &view.features.situation);
    if (kind != RAISE) return (Move){kind, kind == CALL ? offer.call : 0};
    const Span *size = &rule->size;
    float drawn = size->least + (size->most - size->least) * random_unit(random);
    return (Move){RAISE, raise_amount(b, offer, rule->unit, sum_of(size, view.column) + drawn)};
}

/* Adds up the chances of a fold, a call and a raise in each row, with the last three columns 0. */
void sparring_chances(const Sparring *bot, const Features *rows, int count, double (*chances)[3]) {
    for (int row = 0; row < count; row++) {
        View view = {.features = rows[row]};
        double left = 1;
        for (int index = 0; index < bot->rule_count && left > 0; index++) {
            const Rule *rule = bot->rules + index;
            double share = index == bot->rule_count - 1 ? left : left * chance_of(bot, rule, view.column);
            chances[row][kind_of(rule->play, &view.features.situation)] += share;
            left -= share;
        }
    }
}
