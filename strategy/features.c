#include "strategy/features.h"

#include <string.h>

#include "holdem/system/random.h"
#include "strategy/strength/holding.h"

#define NAME(name) #name " "
const char *feature_names(void) { return SITUATION(NAME) CARDS(NAME); }

/* The seats clockwise after `seat`, up to and including `last`. */
static uint32_t seats_through(int seat, int last) {
    uint32_t after = ~0u << (seat + 1), upto = ~(~0u << (last + 1));
    return seat <= last ? after & upto : after | upto;
}

static int32_t matchable_pot(const Betting *b, int seat) {
    int32_t whole = b->put_in[seat] + b->stack[seat], pot = b->pot;
    if (b->stack[seat] + b->bet[seat] >= b->top) return pot;
    for (int other = 0; other < b->seats; other++)
        if (b->put_in[other] > whole) pot -= b->put_in[other] - whole;
    return pot;
}

void describe_situation(const Betting *b, Situation *out) {
    int seat = b->to_act, aggressor = b->aggressor;
    uint32_t others = b->live & ~(1u << seat), later = seats_through(seat, b->button);
    Offer offer = betting_offer(b);
    int32_t stack = b->stack[seat], to_call = offer.call - b->bet[seat], effective = 0;
    for (uint32_t rest = others; rest; rest &= rest - 1) {
        int other = __builtin_ctz(rest);
        int32_t reach = b->stack[other] + b->bet[other] - b->bet[seat];
        if (reach > effective) effective = reach;
    }
    if (effective > stack) effective = stack;
    float blind = 1.0f / (float)b->big_blind, call = (float)to_call;
    int32_t matchable = matchable_pot(b, seat);
    float pot = (float)(matchable > to_call ? matchable : to_call + 1);
    float raw_pot = (float)(b->pot > to_call ? b->pot : to_call + 1);

    *out = (Situation){
        .street = (float)b->street,
        .to_call = call * blind,
        .pot = pot * blind,
        .stack = (float)stack * blind,
        .top = (float)b->top * blind,
        .own_bet = (float)b->bet[seat] * blind,
        .effective = (float)effective * blind,
        .price = call / (pot + call),
        .bet_to_pot = call / (pot - call > 1 ? pot - call : 1),
        .commitment = stack ? call / (float)stack : 0,
        .invested = stack ? (float)b->put_in[seat] / (float)(b->put_in[seat] + stack) : 1,
        .depth = (float)effective / pot,
        .can_raise = offer.min_raise > 0,
        .dealt = (float)seat_count(b->dealt),
        .opponents = (float)seat_count(others),
        .position = (float)seat_count(b->dealt & later),
        .behind = (float)seat_count(b->active & later),
        .waiting = (float)seat_count(b->active & others & ~b->acted),
        .small_blind = seat == b->small_blind_seat,
        .big_blind = seat == b->big_blind_seat,
        .has_acted = (float)(b->acted >> seat & 1),
        .raises = b->raises[b->street],
        .callers = (float)b->callers,
        .checks = (float)b->checks,
        .own_raises = b->street_raises[seat],
        .own_hand_raises = b->hand_raises[seat],
        .preflop_raises = b->raises[PREFLOP],
        .led_last_street = b->previous_aggressor == seat,
        .quiet_last_street = b->street > PREFLOP && b->previous_aggressor == NOBODY,
        .aggressor_raises = aggressor == NOBODY ? 0 : b->hand_raises[aggressor],
        .aggressor_image = aggressor == NOBODY ? 0 : b->image[aggressor],
        .facing_all_in = aggressor != NOBODY && !b->stack[aggressor],
        .raw_pot = raw_pot * blind,
        .raw_price = call / (raw_pot + call),
        .raw_bet_to_pot = call / (raw_pot - call > 1 ? raw_pot - call : 1),
        .raw_depth = (float)effective / raw_pot,
        .preflop_move = b->line[seat][PREFLOP],
        .last_street_move = b->street > FLOP ? b->line[seat][b->street - 1] : NO_MOVE,
        .street_move = b->line[seat][b->street],
        .aggressor_raise_image = aggressor == NOBODY ? 0 : b->raise_image[aggressor],
        .aggressor_fold_image = aggressor == NOBODY ? 0 : b->fold_image[aggressor],
        .hero_live = b->hero != NOBODY && others >> b->hero & 1,
        .hero_bet = b->hero != NOBODY && aggressor == b->hero,
        .round = (float)b->round,
    };
}

void describe_decision(const Betting *b, CardSet hole, CardSet board, int trials, uint64_t seed, Features *out) {
    memset(out, 0, sizeof *out);
    describe_situation(b, &out->situation);
    int cell = class_of(hole), opponents = out->situation.opponents > 1 ? (int)out->situation.opponents : 1;
    out->high = (float)top_rank(ranks_in(hole));
    out->low = (float)__builtin_ctz(ranks_in(hole));
    out->suited = cell / 13 < cell % 13;
    out->gap = out->high - out->low;
    out->strength = out->preflop_strength = PREFLOP_EQUITY[cell][0];
    out->equity = PREFLOP_EQUITY[cell][opponents - 1];
    out->category = out->made = !out->gap;
    if (board) {
        Holding h = holding_of(hole, board);
        out->equity = out->strength = (float)PATTERN_STRENGTH[h.pattern] / 255;
        if (trials) out->equity = equity_against_random(hole, board, opponents, trials, seed);
        else for (int more = 1; more < opponents; more++) out->equity *= out->strength;
        out->category = (float)h.category, out->made = (float)h.made;
        out->overcards = (float)h.overcards;
        out->flush_draw = (float)h.flush_draw, out->straight_outs = (float)h.straight_outs;
        out->board_category = (float)h.board_category;
        out->board_high = (float)top_rank(ranks_in(board));
        out->board_suited = (float)h.board_suited, out->board_connected = (float)h.board_connected;
    }
    out->equity_edge = out->equity * (float)(opponents + 1);
    out->equity_margin = out->equity - out->situation.price;
    out->bucket = (float)bucket_of(hole, board);
    out->raw_equity_margin = out->equity - out->situation.raw_price;
}

/* Replays a started hand, describing each decision of a seat whose `holes` entry is not empty.
 * `boards` is by street. `choices` gets the action's index and its Offer. Returns how many. */
int describe_hand(Betting *b, const Action *actions, int count, const CardSet *holes, const CardSet *boards,
                  int trials, uint64_t seed, Features *features, int32_t (*choices)[4]) {
    int described = 0;
    for (int index = 0; index < count; index++) {
        const Action *action = actions + index;
        if (action->kind <= RAISE && holes[action->seat]) {
            betting_turn(b, action->seat, action->street);
            describe_decision(b, holes[action->seat], boards[b->street], trials, random_bits(&seed),
                              features + described);
            Offer offer = betting_offer(b);
            int32_t row[4] = {index, offer.call, offer.min_raise, offer.max_raise};
            memcpy(choices[described++], row, sizeof row);
        }
        betting_replay(b, action, 1);
    }
    return described;
}
