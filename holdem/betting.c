#include "holdem/betting.h"

#include <stddef.h>
#include <string.h>

static const float FIRST_IMAGE = 0.3f, IMAGE_RATE = 0.1f;
static const float FIRST_RAISE_IMAGE = 0.15f, FIRST_FOLD_IMAGE = 0.45f;

void betting_new_game(Betting *b) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        b->image[seat] = FIRST_IMAGE;
        b->raise_image[seat] = FIRST_RAISE_IMAGE;
        b->fold_image[seat] = FIRST_FOLD_IMAGE;
    }
    b->hero = NOBODY;
}

void betting_start(Betting *b, int seats, const int32_t *stacks, int button, int big_blind, int round) {
    memset(b, 0, offsetof(Betting, image));
    b->seats = seats;
    b->button = button;
    b->round = round;
    b->big_blind = b->step = big_blind;
    b->small_blind_seat = b->big_blind_seat = b->to_act = NOBODY;
    b->aggressor = b->previous_aggressor = NOBODY;
    for (int seat = 0; seat < seats; seat++) {
        b->stack[seat] = stacks[seat];
        b->dealt |= (uint32_t)(stacks[seat] > 0) << seat;
    }
    b->live = b->active = b->dealt;
}

static int32_t pay(Betting *b, int seat, int32_t chips) {
    chips = chips < 0 ? 0 : chips < b->stack[seat] ? chips : b->stack[seat];
    b->stack[seat] -= chips;
    b->put_in[seat] += chips;
    b->pot += chips;
    return chips;
}

void betting_post(Betting *b, int seat, int kind, int32_t amount) {
    int32_t paid = pay(b, seat, amount);
    if (kind == ANTE) return;
    b->bet[seat] += paid;
    if (b->bet[seat] > b->top) b->top = b->bet[seat];
    if (kind == SMALL_BLIND) b->small_blind_seat = seat;
    else b->big_blind_seat = seat;
    /* A poker room asks for a whole big blind even when its poster is short. */
    if (kind == BIG_BLIND && b->top < b->big_blind) b->top = b->big_blind;
}

static void update_images(Betting *b, int seat, int kind) {
    if (b->street == PREFLOP) b->raise_image[seat] += IMAGE_RATE * ((kind == RAISE) - b->raise_image[seat]);
    else if (!b->top) b->image[seat] += IMAGE_RATE * ((kind == RAISE) - b->image[seat]);
    if (b->street_raises[seat]) b->fold_image[seat] += IMAGE_RATE * ((kind == FOLD) - b->fold_image[seat]);
}

int32_t betting_act(Betting *b, Move move) {
    int seat = b->to_act;
    uint32_t bit = 1u << seat;
    b->acted |= bit;
    update_images(b, seat, move.kind);
    if (move.kind == FOLD) {
        b->live &= ~bit;
        b->active &= ~bit;
        return 0;
    }
    int32_t paid = pay(b, seat, move.amount - b->bet[seat]);
    b->bet[seat] += paid;
    if (!b->stack[seat]) b->active &= ~bit;
    b->line[seat][b->street] = b->bet[seat] > b->top ? RAISED : paid ? CALLED : CHECKED;
    if (b->bet[seat] > b->top) {
        if (b->bet[seat] - b->top > b->step) b->step = b->bet[seat] - b->top;
        b->top = b->bet[seat];
        b->aggressor = seat;
        b->callers = b->checks = 0;
        b->raises[b->street]++;
        b->street_raises[seat]++;
        b->hand_raises[seat]++;
    } else if (paid) {
        b->callers++;
    } else {
        b->checks++;
    }
    return paid;
}

static void open_street(Betting *b) {
    b->street++;
    b->top = b->callers = b->checks = 0;
    b->acted = 0;
    b->step = b->big_blind;
    b->previous_aggressor = b->aggressor;
    b->aggressor = NOBODY;
    memset(b->bet, 0, sizeof b->bet);
    memset(b->street_raises, 0, sizeof b->street_raises);
}

static int street_is_over(const Betting *b) {
    if (b->active & (b->active - 1) && b->active & ~b->acted) return 0;
    for (uint32_t left = b->active; left; left &= left - 1)
        if (b->bet[__builtin_ctz(left)] < b->top) return 0;
    return 1;
}

void betting_pass(Betting *b, int seat) {
    b->to_act = NOBODY;
    if (!(b->live & (b->live - 1))) return;
    if (!street_is_over(b)) {
        b->to_act = next_seat(b->active, seat);
    } else if (b->street < RIVER && b->active & (b->active - 1)) {
        open_street(b);
        b->to_act = next_seat(b->active, b->button);
    }
}

void betting_turn(Betting *b, int seat, int street) {
    while (b->street < street) open_street(b);
    b->to_act = seat;
}

void betting_replay(Betting *b, const Action *actions, int count) {
    for (const Action *action = actions; action < actions + count; action++) {
        if (action->kind >= ANTE) {
            betting_post(b, action->seat, action->kind, action->paid);
        } else {
            betting_turn(b, action->seat, action->street);
            betting_act(b, (Move){action->kind, action->amount});
        }
    }
}

/* Each all-in caps a pot, and the last pot holds the rest. */
void betting_settle(const Betting *b, const uint32_t *ranks, int32_t *payouts) {
    memset(payouts, 0, sizeof *payouts * (size_t)b->seats);
    for (int32_t floor = 0, left = b->pot; left > 0;) {
        int32_t cap = INT32_MAX, amount = 0;
        uint32_t best = 0, winners = 0;
        for (uint32_t rest = b->live; rest; rest &= rest - 1) {
            int seat = __builtin_ctz(rest);
            if (b->put_in[seat] <= floor) continue;
            if (!(b->active >> seat & 1) && b->put_in[seat] < cap) cap = b->put_in[seat];
            if (ranks[seat] > best) {
                best = ranks[seat];
                winners = 0;
            }
            if (ranks[seat] == best) winners |= 1u << seat;
        }
        if (!winners) winners = b->live; /* only folded players' chips are left */
        if (!winners) return;
        for (int seat = 0; seat < b->seats; seat++)
            if (b->put_in[seat] > floor) amount += (b->put_in[seat] < cap ? b->put_in[seat] : cap) - floor;
        for (uint32_t rest = winners; rest; rest &= rest - 1)
            payouts[__builtin_ctz(rest)] += amount / seat_count(winners);
        floor = cap;
        left -= amount;
    }
}
