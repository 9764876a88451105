#include "strategy/opponents/inputs.h"

#include <string.h>

#include "holdem/ranking.h"
#include "strategy/strength/holding.h"

/* Rises from 0 toward 1, most steeply below the knee. */
#define BENT(name, knee) (s->name / (s->name + (float)(knee)))

static const float CONTEST_ROUNDS = 50;

void encode_situation(const Situation *s, float inputs[SITUATION_INPUTS]) {
    float round = s->round < CONTEST_ROUNDS ? s->round / CONTEST_ROUNDS : 1;
    const float encoded[] = {
        s->street == FLOP, s->street == TURN, s->street == RIVER, s->to_call > 0, s->can_raise,
        BENT(to_call, 1.5), BENT(to_call, 5), BENT(to_call, 15), BENT(to_call, 40),
        BENT(pot, 5), BENT(pot, 30), BENT(raw_pot, 60), BENT(top, 5), BENT(top, 40), BENT(own_bet, 3),
        BENT(stack, 10), BENT(stack, 40), BENT(stack, 150), BENT(effective, 10), BENT(effective, 50),
        s->price, s->raw_price, BENT(bet_to_pot, 0.3), BENT(bet_to_pot, 1), BENT(bet_to_pot, 4),
        BENT(commitment, 0.05), BENT(commitment, 0.3), s->commitment >= 1, s->facing_all_in,
        BENT(invested, 0.05), BENT(invested, 0.4), BENT(depth, 1), BENT(depth, 6),
        BENT(dealt, 12), BENT(opponents, 3), s->opponents == 1, s->opponents == 2,
        BENT(position, 6), s->position == 0, BENT(behind, 2), s->behind == 0, BENT(waiting, 3), s->waiting == 0,
        s->small_blind, s->big_blind, s->has_acted,
        s->raises >= 1, s->raises >= 2, BENT(raises, 4), BENT(callers, 2), BENT(checks, 2),
        BENT(own_raises, 1), BENT(own_hand_raises, 2), BENT(preflop_raises, 2),
        s->led_last_street, s->quiet_last_street,
        s->preflop_move == CALLED, s->preflop_move == RAISED,
        s->last_street_move == CHECKED, s->last_street_move == CALLED, s->last_street_move == RAISED,
        s->street_move == CHECKED, s->street_move == CALLED,
        BENT(aggressor_raises, 2), s->aggressor_image, s->aggressor_raise_image, s->aggressor_fold_image,
        s->hero_live, s->hero_bet, s->hero_live && s->opponents == 1,
        round, round * round * round * round,
    };
    _Static_assert(sizeof encoded == SITUATION_INPUTS * sizeof *inputs, "count the inputs again");
    memcpy(inputs, encoded, sizeof encoded);
}

static int clamp(int value, int least, int most) { return value < least ? least : value > most ? most : value; }

/* Levels narrow toward the top, where players draw their finest lines. */
static int fine_level(int strength) {
    float share = (float)strength / 256;
    return (int)(FINE_LEVELS * share * (0.35f + 0.65f * share));
}

void encode_hand(CardSet hole, CardSet board, int32_t rows[ROWS_A_HAND]) {
    if (!board) {
        memset(rows, 0, ROWS_A_HAND * sizeof *rows);
        rows[0] = CLASS_ROWS + class_of(hole);
        return;
    }
    Holding h = holding_of(hole, board);
    int street = __builtin_popcountll(board) - 3, top = top_rank(ranks_in(board));
    int texture = clamp(h.board_category, HIGH_CARD, TWO_PAIR) * 4 + clamp(h.board_suited - 1, 0, 3);
    texture = (texture * 3 + clamp(h.board_connected - 2, 0, 2)) * 3 + (top >= 9) + (top == 12);
    rows[0] = LEVEL_ROWS + fine_level(PATTERN_STRENGTH[h.pattern]);
    rows[1] = MADE_ROWS + (street * 9 + h.category) * 3 + h.made;
    rows[2] = DRAW_ROWS + ((street * 3 + h.flush_draw) * 3 + h.straight_outs) * 4 + clamp(h.overcards, 0, 3);
    rows[3] = TEXTURE_ROWS + texture * 3 + h.made;
    rows[4] = HOLE_ROWS + class_of(hole);
}

float hand_strength(CardSet hole, CardSet board) {
    if (!board) return PREFLOP_EQUITY[class_of(hole)][0];
    return (float)PATTERN_STRENGTH[holding_of(hole, board).pattern] / 255;
}

/* The rows and the strength of every combination. One that the board blocks gets row 0. */
void encode_combos(CardSet board, int32_t rows[COMBOS][ROWS_A_HAND], float strengths[COMBOS]) {
    memset(rows, 0, COMBOS * sizeof *rows);
    for (int combo = 0; combo < COMBOS; combo++) {
        int blocked = (COMBO_CARDS[combo] & board) != 0;
        if (!blocked) encode_hand(COMBO_CARDS[combo], board, rows[combo]);
        strengths[combo] = blocked ? 0 : hand_strength(COMBO_CARDS[combo], board);
    }
}
