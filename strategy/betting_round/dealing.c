#include "strategy/betting_round/dealing.h"

#include <string.h>

#include "holdem/ranking.h"

/* Ranges that collide more often than this for each deal hardly ever meet. */
enum { MOST_TRIES = 30, REMEMBERED = 256 };

/* The payoffs of the orders of hands that have come up, since ICM is slow and few orders do. */
typedef struct {
    uint64_t orders[REMEMBERED];
    double gains[REMEMBERED][SEATS];
} Payoffs;

typedef struct {
    Showdown *showdown;
    float reached[SEATS][CLASSES]; /* each range, summed up class by class */
    uint32_t ranks[SEATS];
    CardSet board, taken;
    Payoffs known;
} Dealer;

static void sit_down(Dealer *dealer, Showdown *showdown) {
    dealer->showdown = showdown;
    memset(dealer->ranks, 0, sizeof dealer->ranks);
    memset(dealer->known.orders, 0, sizeof dealer->known.orders);
    for (int n = 0; n < showdown->count; n++) {
        int seat = showdown->seats[n];
        float sum = 0;
        for (int h = 0; h < CLASSES; h++) {
            if (showdown->deck->firsts[h] < showdown->deck->firsts[h + 1]) sum += showdown->ranges[seat][h];
            dealer->reached[seat][h] = sum;
        }
    }
}

static CardSet draw_hand(Dealer *dealer, int seat) {
    const Deck *deck = dealer->showdown->deck;
    const float *reached = dealer->reached[seat];
    float point = (1 - random_unit(&dealer->showdown->random)) * reached[CLASSES - 1];
    int low = 0;
    for (int length = CLASSES; length > 1; length -= length / 2) {
        if (reached[low + length / 2 - 1] < point) low += length / 2;
    }
    int hand = deck->firsts[low];
    float left = random_unit(&dealer->showdown->random);
    while (hand + 1 < deck->firsts[low + 1] && (left -= deck->weights[seat][hand]) > 0) hand++;
    return deck->hands[hand];
}

/* Deals to every live seat but one, and ranks their hands. False if two hands share a card. */
static int deal(Dealer *dealer, int left_out) {
    Showdown *showdown = dealer->showdown;
    const Deck *deck = showdown->deck;
    CardSet hands[SEATS];
    dealer->taken = dealer->board = deck->board;
    for (int n = 0; n < showdown->count; n++) {
        if (showdown->seats[n] == left_out) continue;
        hands[n] = draw_hand(dealer, showdown->seats[n]);
        if (hands[n] & dealer->taken) return 0;
        dealer->taken |= hands[n];
    }
    for (int n = 0; n < deck->cards_to_come; n++) dealer->board |= deal_card(&showdown->random, &dealer->taken);
    for (int n = 0; n < showdown->count; n++) {
        if (showdown->seats[n] == left_out) continue;
        dealer->ranks[showdown->seats[n]] = 1 + showdown_rank(hands[n], dealer->board, deck->ranking);
    }
    return 1;
}

/* Each seat's gain for the present `ranks`. */
static const double *gains_now(Dealer *dealer) {
    const Showdown *showdown = dealer->showdown;
    uint64_t order = 1;
    for (int n = 0; n < showdown->count; n++) {
        unsigned beaten = 0;
        for (int m = 0; m < showdown->count; m++) {
            beaten += dealer->ranks[showdown->seats[n]] > dealer->ranks[showdown->seats[m]];
        }
        order = order << 4 | beaten;
    }
    unsigned place = (unsigned)(order * 0x9e3779b97f4a7c15u >> 32) % REMEMBERED;
    if (dealer->known.orders[place] != order) {
        dealer->known.orders[place] = order;
        pay_out(showdown->pay_table, showdown->bets, dealer->ranks, dealer->known.gains[place]);
    }
    return dealer->known.gains[place];
}

/* The rivals and the board are dealt first. Each class then brings one of its hands in turn, which
 * counts if its cards are free. So the deals that count for a hand are drawn as they are given it. */
void deal_for_seat(Showdown *showdown, int seat, int deals, Dealt *dealt) {
    const Deck *deck = showdown->deck;
    Dealer dealer;
    sit_down(&dealer, showdown);
    double values[CLASSES] = {0}, squares[CLASSES] = {0}, ties[CLASSES] = {0};
    double weights[CLASSES] = {0}, counts[CLASSES] = {0};
    int32_t next[CLASSES];
    memcpy(next, deck->firsts, sizeof next);
    for (int tries = MOST_TRIES * deals; deals && tries; tries--) {
        if (!deal(&dealer, seat)) continue;
        deals--;
        /* The gain depends only on how many rivals are beaten, and on whether one is tied. */
        double gains[2 * SEATS];
        unsigned known = 0;
        for (int h = 0; h < CLASSES; h++) {
            if (deck->firsts[h] == deck->firsts[h + 1]) continue;
            int hand = next[h];
            next[h] = hand + 1 < deck->firsts[h + 1] ? hand + 1 : deck->firsts[h];
            if (deck->hands[hand] & dealer.taken) continue;
            uint32_t rank = 1 + showdown_rank(deck->hands[hand], dealer.board, deck->ranking);
            unsigned beaten = 0, level = 0;
            dealer.ranks[seat] = rank;
            for (int n = 0; n < showdown->count; n++) {
                beaten += rank > dealer.ranks[showdown->seats[n]];
                level += rank == dealer.ranks[showdown->seats[n]];
            }
            unsigned is_tied = level > 1, outcome = 2 * beaten + is_tied;
            if (!(known >> outcome & 1)) gains[outcome] = gains_now(&dealer)[seat];
            known |= 1u << outcome;
            values[h] += deck->weights[seat][hand] * gains[outcome];
            squares[h] += deck->weights[seat][hand] * gains[outcome] * gains[outcome];
            counts[h]++;
            ties[h] += deck->weights[seat][hand] * is_tied;
            weights[h] += deck->weights[seat][hand];
        }
    }
    for (int h = 0; h < CLASSES; h++) {
        if (!weights[h]) continue;
        dealt->values[h] = values[h] / weights[h];
        dealt->ties[h] = ties[h] / weights[h];
        dealt->noise += (squares[h] / weights[h] - dealt->values[h] * dealt->values[h]) / counts[h];
    }
}

void deal_for_onlookers(Showdown *showdown, int deals, float *values) {
    Dealer dealer;
    sit_down(&dealer, showdown);
    double totals[SEATS] = {0};
    int made = 0;
    for (int tries = MOST_TRIES * deals; made < deals && tries; tries--) {
        if (!deal(&dealer, NOBODY)) continue;
        const double *gains = gains_now(&dealer);
        for (int seat = 0; seat < showdown->pay_table->seats; seat++) totals[seat] += gains[seat];
        made++;
    }
    for (int seat = 0; made && seat < showdown->pay_table->seats; seat++) {
        if (!dealer.ranks[seat]) values[seat] = totals[seat] / made;
    }
}
