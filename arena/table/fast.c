#include "arena/table/fast.h"

#include <stddef.h>
#include <string.h>

#include "holdem/ranking.h"

enum { LOG_SIZE = 128, MOST_POSTS = MAX_SEATS + 2 };

typedef struct {
    const Sparring *bots[MAX_SEATS]; /* NULL where Python answers */
    HandInPlay play;
    Record *records; /* one a round, with its cards */
    int32_t played;  /* how many of them are finished */
    int32_t last;    /* the last round that may be dealt without Python */
    int32_t written; /* the actions of all earlier calls */
    int32_t logged;  /* those of the last call */
    Action log[LOG_SIZE];
} Table;

static void lay_out(HandInPlay *play, const Deal *deal) {
    const uint8_t *card = deal->cards;
    for (int seat = 0; seat < deal->seats; seat++, card += 2)
        play->holes[seat] = card_bit(card[0]) | card_bit(card[1]);
    play->board[PREFLOP] = 0;
    play->board[FLOP] = card_bit(card[0]) | card_bit(card[1]) | card_bit(card[2]);
    play->board[TURN] = play->board[FLOP] | card_bit(card[3]);
    play->board[RIVER] = play->board[TURN] | card_bit(card[4]);
}

int play_start(HandInPlay *play, const Deal *deal, Action *posts) {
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

Random play_stream(const HandInPlay *play) {
    const Betting *b = &play->betting;
    uint64_t turn = play->turns[b->to_act][b->street];
    Random key = (uint64_t)b->round << 40 | turn << 8 | (uint64_t)(b->to_act << 2 | b->street);
    return play->seed ^ random_bits(&key);
}

Move play_choice(const HandInPlay *play, const Sparring *bot, CardSet hole) {
    Random stream = play_stream(play);
    return sparring_move(bot, &play->betting, hole, play->board[play->betting.street], &stream);
}

Action play_move(HandInPlay *play, Move move) {
    Betting *b = &play->betting;
    Action action = {b->to_act, b->street, move.kind, move.amount, 0};
    action.paid = betting_act(b, move);
    play->turns[action.seat][action.street]++;
    betting_pass(b, action.seat);
    return action;
}

void play_settle(const HandInPlay *play, int32_t *payouts) {
    const Betting *b = &play->betting;
    uint32_t ranks[MAX_SEATS] = {0};
    if (b->live & (b->live - 1))
        for (int seat = 0; seat < b->seats; seat++)
            if (b->live >> seat & 1) ranks[seat] = showdown_rank(play->holes[seat], play->board[RIVER], play->ranking);
    betting_settle(b, ranks, payouts);
}

static void start_hand(Table *table) {
    table->logged += play_start(&table->play, &table->records[table->played].deal, table->log + table->logged);
}

static void finish_hand(Table *table) {
    Record *record = table->records + table->played++;
    const Betting *b = &table->play.betting;
    play_settle(&table->play, record->payouts);
    for (int seat = 0; seat < b->seats; seat++) record->stacks[seat] = b->stack[seat] + record->payouts[seat];
    record->end = table->written + table->logged;
}

/* Moves the button and the blinds on, unless somebody is short of them, which blinds.py decides. */
static int open_next_round(Record *last) {
    Deal *next = &last[1].deal, deal = last->deal;
    uint32_t left = 0;
    for (int seat = 0; seat < deal.seats; seat++) {
        int32_t stack = deal.stacks[seat] = last->stacks[seat];
        if (stack && stack < deal.ante + 2 * deal.small_blind) return 0;
        left |= (uint32_t)(stack > 0) << seat;
    }
    if (seat_count(left) < 2) return 0;
    deal.round++;
    deal.button = next_seat(left, deal.button);
    deal.small_blind_seat = next_seat(left, deal.button);
    deal.big_blind_seat = next_seat(left, deal.small_blind_seat);
    memcpy(next, &deal, offsetof(Deal, cards));
    return 1;
}

static int play_on(Table *table) {
    HandInPlay *play = &table->play;
    for (;;) {
        for (int seat; (seat = play->betting.to_act) != NOBODY;) {
            if (!table->bots[seat] || table->logged >= LOG_SIZE - MOST_POSTS) return seat;
            table->log[table->logged++] = play_move(play, play_choice(play, table->bots[seat], play->holes[seat]));
        }
        finish_hand(table);
        if (table->played >= table->last || !open_next_round(table->records + table->played - 1)) return NOBODY;
        start_hand(table);
    }
}

static void clear_log(Table *table) {
    table->written += table->logged;
    table->logged = 0;
}

/* These three play until the log is full, Python must answer, or Python must open a round.
 * They return whose turn it is. */

int table_deal(Table *table) {
    clear_log(table);
    start_hand(table);
    return play_on(table);
}

int table_answer(Table *table, int kind, int32_t amount) {
    clear_log(table);
    table->log[table->logged++] = play_move(&table->play, (Move){kind, amount});
    return play_on(table);
}

int table_resume(Table *table) {
    clear_log(table);
    return play_on(table);
}
