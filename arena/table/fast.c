#include "arena/table/fast.h"

#include <string.h>

#include "holdem/ranking.h"

enum { LOG_SIZE = 64 };

typedef struct {
    const Sparring *bots[MAX_SEATS]; /* NULL where Python answers */
    Play play;
    int32_t stacks[MAX_SEATS], payouts[MAX_SEATS]; /* once the hand is over */
    int32_t logged;                                /* the actions of the last call */
    Action log[LOG_SIZE];
} Table;

static void lay_out(Play *play, const Deal *deal) {
    const uint8_t *card = deal->cards;
    for (int seat = 0; seat < deal->seats; seat++, card += 2)
        play->holes[seat] = card_bit(card[0]) | card_bit(card[1]);
    play->board[PREFLOP] = 0;
    play->board[FLOP] = card_bit(card[0]) | card_bit(card[1]) | card_bit(card[2]);
    play->board[TURN] = play->board[FLOP] | card_bit(card[3]);
    play->board[RIVER] = play->board[TURN] | card_bit(card[4]);
}

int play_start(Play *play, const Deal *deal, Action *posts) {
    Betting *b = &play->betting;
    int32_t small = deal->small_blind, big = 2 * small, ante = deal->ante;
    int count = 0;
    lay_out(play, deal);
    memset(play->turns, 0, sizeof play->turns);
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

Random play_stream(const Play *play) {
    const Betting *b = &play->betting;
    uint64_t turn = play->turns[b->to_act][b->street];
    Random key = (uint64_t)b->round << 40 | turn << 8 | (uint64_t)(b->to_act << 2 | b->street);
    return play->seed ^ random_bits(&key);
}

Move play_choice(const Play *play, const Sparring *bot, CardSet hole) {
    Random stream = play_stream(play);
    return sparring_move(bot, &play->betting, hole, play->board[play->betting.street], &stream);
}

Action play_move(Play *play, Move move) {
    Betting *b = &play->betting;
    Action action = {b->to_act, b->street, move.kind, move.amount, 0};
    action.paid = betting_act(b, move);
    play->turns[action.seat][action.street]++;
    betting_pass(b, action.seat);
    return action;
}

void play_settle(const Play *play, int32_t *payouts) {
    const Betting *b = &play->betting;
    uint32_t ranks[MAX_SEATS] = {0};
    if (b->live & (b->live - 1))
        for (int seat = 0; seat < b->seats; seat++)
            if (b->live >> seat & 1) ranks[seat] = showdown_rank(play->holes[seat], play->board[RIVER], play->ranking);
    betting_settle(b, ranks, payouts);
}

static int play_on(Table *table) {
    Play *play = &table->play;
    int seat;
    while ((seat = play->betting.to_act) != NOBODY) {
        if (!table->bots[seat] || table->logged == LOG_SIZE) return seat;
        table->log[table->logged++] = play_move(play, play_choice(play, table->bots[seat], play->holes[seat]));
    }
    play_settle(play, table->payouts);
    for (seat = 0; seat < play->betting.seats; seat++)
        table->stacks[seat] = play->betting.stack[seat] + table->payouts[seat];
    return NOBODY;
}

/* These three play until the hand ends, the log is full or Python must answer.
 * They return whose turn it is. */

int table_deal(Table *table, const Deal *deal) {
    table->logged = play_start(&table->play, deal, table->log);
    return play_on(table);
}

int table_answer(Table *table, int kind, int32_t amount) {
    table->log[0] = play_move(&table->play, (Move){kind, amount});
    table->logged = 1;
    return play_on(table);
}

int table_resume(Table *table) {
    table->logged = 0;
    return play_on(table);
}
