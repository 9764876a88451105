/* Sums one player's chips from a game's records. leaks.py says what the rows are. */
#include "arena/table/fast.h"
#include "holdem/ranking.h"

enum { EARLY, MIDDLE, CUTOFF, BUTTON, SMALL, BIG, POSITIONS };
enum { BY_POSITION = MAX_SEATS, BY_STREET = BY_POSITION + POSITIONS, BY_ENDING = BY_STREET + 4 };

typedef struct {
    double won, lost, squares;
} Sums;

typedef struct {
    double hands;
    Sums chips, big_blinds;
} Flow;

/* leaks.py mirrors this. */
typedef struct {
    Flow *flows;
    int32_t players[MAX_SEATS]; /* the player in each seat */
    int32_t hero, ranking;      /* the hero's seat */
    int32_t worst_net, worst_hand;
} Audit;

static void add_to_sums(Sums *sums, double net) {
    sums->won += net > 0 ? net : 0;
    sums->lost -= net < 0 ? net : 0;
    sums->squares += net * net;
}

static void add(Flow *flow, double net, const Deal *deal) {
    flow->hands++;
    add_to_sums(&flow->chips, net);
    add_to_sums(&flow->big_blinds, net / (2 * deal->small_blind));
}

static int position_of(const Deal *deal, int seat) {
    if (seat == deal->big_blind_seat) return BIG;
    if (seat == deal->small_blind_seat) return SMALL;
    int later = 0;
    for (int other = deal->button; other != seat; other = (other + deal->seats - 1) % deal->seats)
        later += deal->stacks[other] && other != deal->small_blind_seat &&
                 other != deal->big_blind_seat;
    return later < 2 ? BUTTON - later : later < 4 ? MIDDLE : EARLY;
}

static uint32_t rank_of(const Deal *deal, int seat, int ranking) {
    CardSet board = 0;
    for (int card = 0; card < 5; card++) board |= card_bit(deal->cards[2 * deal->seats + card]);
    CardSet hole = card_bit(deal->cards[2 * seat]) | card_bit(deal->cards[2 * seat + 1]);
    return showdown_rank(hole, board, ranking);
}

static uint32_t best_of(uint32_t seats, const uint32_t *ranks) {
    uint32_t best = 0, winners = 0;
    for (; seats; seats &= seats - 1) {
        int seat = __builtin_ctz(seats);
        if (ranks[seat] > best) {
            best = ranks[seat];
            winners = 0;
        }
        if (ranks[seat] == best) winners |= 1u << seat;
    }
    return winners;
}

/* Slice by slice of the pot, everybody's chips go in equal parts to that slice's winners. */
static void add_rivals(const Audit *audit, const Deal *deal, const int32_t *put_in, uint32_t live) {
    uint32_t ranks[MAX_SEATS] = {0};
    for (uint32_t rest = live & (live - 1) ? live : 0; rest; rest &= rest - 1)
        ranks[__builtin_ctz(rest)] = rank_of(deal, __builtin_ctz(rest), audit->ranking);
    double nets[MAX_SEATS] = {0};
    for (int32_t floor = 0, cap; floor < put_in[audit->hero]; floor = cap) {
        uint32_t payers = 0;
        cap = INT32_MAX;
        for (int seat = 0; seat < deal->seats; seat++) {
            if (put_in[seat] <= floor) continue;
            payers |= 1u << seat;
            if (put_in[seat] < cap) cap = put_in[seat];
        }
        uint32_t winners = best_of(payers & live ? payers & live : live, ranks);
        if (!winners) return;
        double share = (double)(cap - floor) / seat_count(winners);
        for (int seat = 0; seat < deal->seats; seat++) {
            int taken = winners >> audit->hero & payers >> seat & 1;
            nets[seat] += share * (taken - (int)(winners >> seat & 1));
        }
    }
    for (int seat = 0; seat < deal->seats; seat++)
        if (nets[seat] != 0) add(&audit->flows[audit->players[seat]], nets[seat], deal);
}

void audit_game(Audit *audit, const Record *records, int count, const Action *log) {
    int hero = audit->hero;
    for (int hand = 0; hand < count && records[hand].deal.stacks[hero]; hand++) {
        const Deal *deal = &records[hand].deal;
        int32_t put_in[MAX_SEATS] = {0};
        uint32_t acted = 0, folded = 0;
        int street = PREFLOP;
        for (int step = hand ? records[hand - 1].end : 0; step < records[hand].end; step++) {
            put_in[log[step].seat] += log[step].paid;
            acted |= 1u << log[step].seat;
            folded |= (uint32_t)(log[step].kind == FOLD) << log[step].seat;
            if (log[step].seat == hero) street = log[step].street;
        }
        uint32_t live = acted & ~folded;
        int net = records[hand].payouts[hero] - put_in[hero];
        int shown = live >> hero & 1 && seat_count(live) > 1;
        add(&audit->flows[BY_POSITION + position_of(deal, hero)], net, deal);
        add(&audit->flows[BY_STREET + street], net, deal);
        add(&audit->flows[BY_ENDING + shown], net, deal);
        if (put_in[hero]) add_rivals(audit, deal, put_in, live);
        if (net < audit->worst_net) {
            audit->worst_net = net;
            audit->worst_hand = hand;
        }
    }
}
