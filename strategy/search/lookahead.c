#include "strategy/search/lookahead.h"

#include <math.h>
#include <string.h>

#include "strategy/search/forecast.h"
#include "strategy/search/margin.h"

/* A fold or a raise that is rarer than this is taken for a call. */
static const float RAREST_MOVE = 0.02f;
/* Before the flop every flop is rare, and yet together they matter. So at least this many lines are
 * walked from each. In a search after the flop, a rare turn tries only its own choices. */
static const float FEWEST_LINES_A_FLOP = 8;

/* A line of betting, with what it says of each opponent's range, and the chance that they play it. */
typedef struct {
    Betting betting;
    const Outline *ranges[MAX_SEATS];
    float chance;
} Line;

static Worths heros_turn(const Tree *tree, const Line *line, uint8_t *best_choices);
static Worths opponents_turn(const Tree *tree, const Line *line);

static Worths for_every_tier(double worth) {
    Worths worths;
    for (int tier = 0; tier < TIERS; tier++) worths.by_tier[tier] = (float)worth;
    return worths;
}

/* By the tier held on the river. The hero beats everybody, or wins nothing that they contest. */
static Worths checked_down(const Tree *tree, const Line *line) {
    const Betting *b = &line->betting;
    uint32_t ranks[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++) ranks[seat] = 2;
    ranks[tree->hero] = 1;
    float losing = (float)worth_of_showdown(tree, b, ranks);
    ranks[tree->hero] = 3;
    Worths worths = for_every_tier(worth_of_showdown(tree, b, ranks) - losing);
    for (uint32_t rest = b->live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        float beaten[TIERS];
        outline_beaten(tree->tiers, line->ranges[__builtin_ctz(rest)], beaten);
        for (int tier = 0; tier < TIERS; tier++) worths.by_tier[tier] *= beaten[tier];
    }
    for (int tier = 0; tier < TIERS; tier++) worths.by_tier[tier] += losing;
    return worths;
}

/* Plays a move on `line`, and gives the worths by the tier held as it is made. */
static Worths play_on(const Tree *tree, Line *line, Move move) {
    Betting *b = &line->betting;
    int street = b->street;
    betting_act(b, move);
    betting_pass(b, b->to_act);
    if (b->live == 1u << tree->hero || !(b->live >> tree->hero & 1))
        return for_every_tier(worth_of_sharing(tree, b, b->live, b->stack[tree->hero]));
    int stops = b->to_act == NOBODY || (line->chance < tree->rarest_line && b->to_act != tree->hero);
    Worths worths = stops ? checked_down(tree, line)
                    : b->to_act == tree->hero ? heros_turn(tree, line, NULL) : opponents_turn(tree, line);
    tiers_expect(tree->tiers, worths.by_tier, stops ? RIVER : b->street, street);
    return worths;
}

/* The hero chooses as the search will, by a move's worth less its margin.
 * In a rare line it only folds or calls. */
static Worths heros_turn(const Tree *tree, const Line *line, uint8_t *best_choices) {
    const Betting *b = &line->betting;
    const float *closed = heros_closed_choices(b), *strengths = tree->tiers->strengths[b->street];
    int choices = line->chance < tree->rarest_line ? SMALL : CHOICES;
    Worths best = {{0}}, most = for_every_tier(-INFINITY);
    for (int choice = 0; choice < choices; choice++) {
        if (closed[choice] || repeats_a_size(tree, b, choice)) continue;
        Line next = *line;
        Move move = move_in(tree, b, choice);
        Worths worths = play_on(tree, &next, move);
        float exposure = exposure_of(tree, b, move) * (float)tree->worth_of_a_chip;
        for (int tier = 0; tier < TIERS; tier++) {
            float net = worths.by_tier[tier] - exposure * caution_with(tree, strengths[tier]);
            if (net <= most.by_tier[tier]) continue;
            most.by_tier[tier] = net;
            best.by_tier[tier] = worths.by_tier[tier];
            if (best_choices) best_choices[tier] = (uint8_t)choice;
        }
    }
    return best;
}

static int likeliest_size(const Outline *range, TierChances chances) {
    int likeliest = SMALL;
    float most = 0;
    for (int size = SMALL; size < CHOICES; size++) {
        float share = part_of(range, chances[size]).share;
        if (share > most) {
            most = share;
            likeliest = size;
        }
    }
    return likeliest;
}

/* An opponent folds, calls, or raises by their likeliest size. */
static Worths opponents_turn(const Tree *tree, const Line *line) {
    const Betting *b = &line->betting;
    Plan plan;
    TierChances chances;
    Outline range = *line->ranges[b->to_act];
    outline_deal(tree->tiers, &range, b->street);
    tier_chances(tree->tiers, b->street, plan, plan_opponent(tree, b, plan), chances);
    float folds = part_of(&range, chances[FOLDS]).share, calls = part_of(&range, chances[CALLS]).share;
    float shares[] = {folds, calls, 1 - folds - calls};
    int choices[] = {FOLDS, CALLS, shares[SMALL] < RAREST_MOVE ? CALLS : likeliest_size(&range, chances)};
    const float *raises = merge_raises(chances);
    if (choices[SMALL] == CALLS) {
        for (int tier = 0; tier < TIERS; tier++) chances[CALLS][tier] += raises[tier];
        shares[CALLS] = 1 - folds;
        shares[SMALL] = 0;
    }
    if (folds < RAREST_MOVE) {
        shares[CALLS] += folds;
        shares[FOLDS] = 0;
    }

    Worths mean = {{0}};
    for (int kind = FOLDS; kind <= SMALL; kind++) {
        if (shares[kind] <= 0) continue;
        Line next = *line;
        Outline narrowed = range;
        if (kind != FOLDS) outline_narrow(&narrowed, chances[kind]);
        next.ranges[b->to_act] = &narrowed;
        next.chance *= shares[kind];
        Worths worths = play_on(tree, &next, move_in(tree, b, choices[kind]));
        for (int tier = 0; tier < TIERS; tier++) mean.by_tier[tier] += shares[kind] * worths.by_tier[tier];
    }
    return mean;
}

static Worths look_ahead_from(const Tree *tree, Node *node) {
    Outline ranges[MAX_SEATS];
    float least = (tree->street == PREFLOP ? FEWEST_LINES_A_FLOP : 1) * tree->rarest_line;
    Line line = {node->betting, .chance = fmaxf(chance_of_reaching(tree, node), least)};
    for (uint32_t rest = node->betting.live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest);
        ranges[seat] = range_at(tree, node, seat);
        line.ranges[seat] = ranges + seat;
    }
    if (node->betting.to_act == tree->hero) return heros_turn(tree, &line, node->best_choices);
    return opponents_turn(tree, &line);
}

void find_best_choices(const Tree *tree, Node *node) { look_ahead_from(tree, node); }

float worth_of_flop(const Tree *tree, Node *node, int starting_class) {
    if (isnan(node->worths.by_tier[0])) node->worths = look_ahead_from(tree, node);
    const Lanes *chances = (const Lanes *)tree->tiers->flopped[starting_class];
    const Lanes *worths = (const Lanes *)node->worths.by_tier;
    Lanes sums = {0};
    for (int part = 0; part < TIERS / LANES; part++) sums += chances[part] * worths[part];
    return lanes_sum(&sums);
}

Worths look_past(const Tree *tree, const Betting *now, Move move) {
    Line line = {*now, .chance = 1};
    for (int seat = 0; seat < MAX_SEATS; seat++) line.ranges[seat] = tree->outlines + seat;
    return play_on(tree, &line, move);
}
