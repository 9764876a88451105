/* What a finished hand leaves the hero. */
#include "holdem/ranking.h"
#include "strategy/search/tree.h"

/* The hero's shares of knockouts: it must hold a best hand among those who cover the victim. */
static double knockouts(const Betting *b, int hero, const uint32_t *ranks, const int32_t *payouts) {
    double shares = 0;
    for (int victim = 0; victim < b->seats; victim++) {
        if (!(b->live >> victim & 1) || b->stack[victim] || payouts[victim]) continue;
        int sharing = 0, beaten = b->put_in[hero] < b->put_in[victim];
        for (int seat = 0; seat < b->seats; seat++) {
            if (!(b->live >> seat & 1) || b->put_in[seat] < b->put_in[victim]) continue;
            sharing += ranks[seat] == ranks[hero];
            beaten |= ranks[seat] > ranks[hero];
        }
        if (!beaten) shares += 1.0 / sharing;
    }
    return shares;
}

static void rank_seats(const Tree *tree, uint32_t seats, const Deal *deal, CardSet board, uint32_t *ranks) {
    for (; seats; seats &= seats - 1) {
        int seat = __builtin_ctz(seats);
        ranks[seat] = showdown_rank(deal->holes[seat], board, tree->ranking);
    }
}

double worth_of_showdown(const Tree *tree, const Betting *b, const uint32_t *ranks) {
    int32_t payouts[MAX_SEATS];
    betting_settle(b, ranks, payouts);
    const TableValue *value = &tree->value;
    int hero = tree->hero;
    int32_t stacks[MAX_SEATS];
    for (int seat = 0; seat < b->seats; seat++) stacks[seat] = b->stack[seat] + payouts[seat];
    double worth = table_worth(value, b, hero, stacks);
    if (value->rewards.bounty && b->live >> hero & 1)
        worth += value->rewards.bounty * knockouts(b, hero, ranks, payouts);
    return worth;
}

/* A rollout ends when the hero folds. Where places or blinds hang on who wins the pot, those who
 * still owe chips are taken to fold too, and the rest to check it down. */
static double settled_without_more_bets(const Tree *tree, const Betting *b, const uint32_t *ranks) {
    uint32_t contending[MAX_SEATS] = {0};
    for (int seat = 0; seat < b->seats; seat++)
        if (b->live >> seat & 1 && (!b->stack[seat] || b->bet[seat] >= b->top)) contending[seat] = ranks[seat];
    return worth_of_showdown(tree, b, contending);
}

double worth_of_sharing(const Tree *tree, const Betting *b, uint32_t sharers, int32_t kept) {
    int32_t stacks[MAX_SEATS], share = (b->pot + b->stack[tree->hero] - kept) / seat_count(sharers);
    for (int seat = 0; seat < b->seats; seat++)
        stacks[seat] = (seat == tree->hero ? kept : b->stack[seat]) + (sharers >> seat & 1 ? share : 0);
    return table_worth(&tree->value, b, tree->hero, stacks);
}

double final_worth(const Tree *tree, const Betting *b, Deal *deal) {
    int hero = tree->hero;
    int is_shown_down = b->live >> hero & 1 && b->live != 1u << hero;
    if (b->live == 1u << hero || (!is_shown_down && is_just_utility(&tree->value, b->stack[hero])))
        return worth_of_sharing(tree, b, b->live, b->stack[hero]);
    rank_seats(tree, b->live & ~deal->ranked, deal, deal->boards[RIVER], deal->ranks);
    deal->ranked |= b->live;
    if (!is_shown_down) return settled_without_more_bets(tree, b, deal->ranks);
    double worth = worth_of_showdown(tree, b, deal->ranks);
    if (b->street == RIVER) return worth;

    /* An all-in is the noisiest result, so it is run several times. */
    CardSet seen = deal->boards[b->street];
    for (int seat = 0; seat < b->seats; seat++) seen |= deal->holes[seat];
    Random random = ~deal->dice;
    for (int runout = 1; runout < RUNOUTS; runout++) {
        CardSet dealt = seen, board = deal->boards[b->street];
        for (int cards = b->street ? b->street + 2 : 0; cards < 5; cards++) board |= deal_card(&random, &dealt);
        uint32_t ranks[MAX_SEATS];
        rank_seats(tree, b->live, deal, board, ranks);
        worth += worth_of_showdown(tree, b, ranks);
    }
    return worth / RUNOUTS;
}
