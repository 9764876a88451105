#include "arena/table.h"

#include <string.h>

#include "holdem/ranking.h"

int table_post(Betting *b, const Deal *deal, Action *posts) {
    int32_t small = deal->small_blind, big = 2 * small, ante = deal->ante;
    int count = 0;
    betting_start(b, deal->seats, deal->stacks, deal->button, big, deal->round);
    for (int place = 0; ante && place < deal->seats; place++) {
        int seat = (deal->small_blind_seat + place) % deal->seats;
        if (b->dealt >> seat & 1) posts[count++] = (Action){seat, PREFLOP, ANTE, ante, ante};
    }
    posts[count++] = (Action){deal->small_blind_seat, PREFLOP, SMALL_BLIND, small, small};
    posts[count++] = (Action){deal->big_blind_seat, PREFLOP, BIG_BLIND, big, big};
    betting_replay(b, posts, count);
    b->to_act = next_seat(b->active, deal->big_blind_seat);
    if (ante) b->acted |= 1u << deal->big_blind_seat;
    return count;
}

void table_showdown(const Betting *b, const CardSet *holes, CardSet board, int32_t *payouts) {
    uint32_t ranks[MAX_SEATS] = {0};
    if (b->live & (b->live - 1))
        for (int seat = 0; seat < b->seats; seat++)
            if (b->live >> seat & 1) ranks[seat] = tester_rank(holes[seat] | board);
    betting_settle(b, ranks, payouts);
}

static void play(Table *table, Move move) {
    Betting *b = &table->betting;
    int seat = b->to_act;
    int32_t paid = betting_act(b, move);
    table->log[table->logged++] = (Action){seat, b->street, move.kind, move.amount, paid};
    betting_pass(b, seat);
}

/* Each decision has a stream of its own, so that a changed action disturbs no other draw. */
static Random stream_for_turn(Table *table) {
    const Betting *b = &table->betting;
    uint64_t turn = table->turns[b->to_act][b->street]++;
    Random key = (uint64_t)b->round << 40 | turn << 8 | (uint64_t)(b->to_act << 2 | b->street);
    return table->seed ^ random_bits(&key);
}

static int play_on(Table *table) {
    Betting *b = &table->betting;
    const Layout *cards = &table->layout;
    while (b->to_act != NOBODY && table->bots[b->to_act] && table->logged < LOG_SIZE) {
        Random random = stream_for_turn(table);
        int seat = b->to_act;
        play(table, sparring_move(table->bots[seat], b, cards->holes[seat], cards->board[b->street], &random));
    }
    if (b->to_act == NOBODY) table_showdown(b, cards->holes, cards->board[RIVER], table->payouts);
    return b->to_act;
}

/* These three play until the hand ends, the log is full or Python must answer.
 * They return whose turn it is. */

int table_deal(Table *table, const Deal *deal) {
    table->layout = lay_out(deal);
    memset(table->turns, 0, sizeof table->turns);
    table->logged = table_post(&table->betting, deal, table->log);
    return play_on(table);
}

int table_answer(Table *table, int kind, int32_t amount) {
    table->logged = 0;
    play(table, (Move){kind, amount});
    return play_on(table);
}

int table_resume(Table *table) {
    table->logged = 0;
    return play_on(table);
}
