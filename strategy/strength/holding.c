#include "strategy/strength/holding.h"

#include "holdem/system/random.h"
#include "holdem/ranking.h"

const uint8_t *PATTERN_STRENGTH;
const float (*PREFLOP_EQUITY)[9];

/* Indexed by a set of ranks. */
static uint16_t STRAIGHT_OUTS[ALL_RANKS + 1], BEST_STRAIGHT[ALL_RANKS + 1];
static uint8_t CONNECTED[ALL_RANKS + 1];
static uint8_t LEVEL[256];
static float LEVEL_STRENGTH[LEVELS];

static int at_most(int value, int limit) { return value < limit ? value : limit; }
static int ranks_above(unsigned ranks, int rank) { return RANK_COUNT[ranks >> (rank + 1)]; }

__attribute__((constructor(102))) static void fill_tables(void) {
    for (unsigned ranks = 0; ranks <= ALL_RANKS; ranks++) {
        for (int rank = 0; rank < 13; rank++)
            if (STRAIGHT_TOP[ranks | 1u << rank]) STRAIGHT_OUTS[ranks] |= (uint16_t)(1u << rank);
        for (int top = 3; top < 13; top++) {
            int held = RANK_COUNT[ranks & (top == 3 ? 0x100fu : 31u << (top - 4))];
            if (held > CONNECTED[ranks]) CONNECTED[ranks] = (uint8_t)held;
            if (held >= 3) BEST_STRAIGHT[ranks] = (uint16_t)top;
        }
    }
    /* Levels narrow toward the top, where players draw their finest lines. */
    for (int strength = 0; strength < 256; strength++) {
        float share = (float)strength / 256;
        LEVEL[strength] = (uint8_t)(LEVELS * share * (0.35f + 0.65f * share));
        LEVEL_STRENGTH[LEVEL[strength]] = share;
    }
}

void holding_tables(const uint8_t *pattern_strength, const float (*preflop_equity)[9]) {
    PATTERN_STRENGTH = pattern_strength, PREFLOP_EQUITY = preflop_equity;
}

Holding holding_of(CardSet hole, CardSet board) {
    unsigned own = ranks_in(hole), shared = ranks_in(board), matched = own & shared;
    int high = top_rank(own), low = __builtin_ctz(own);
    uint32_t rank = hand_rank(hole | board);
    Holding h = {.category = category_of(rank), .board_category = category_of(hand_rank(board)),
                 .board_connected = CONNECTED[shared]};

    int cards = 0, better_flushes = 12;
    for (int suit = 0; suit < 4; suit++) {
        unsigned ours = suit_ranks(hole, suit), theirs = suit_ranks(board, suit);
        cards += RANK_COUNT[theirs];
        if (RANK_COUNT[theirs] > h.board_suited) h.board_suited = RANK_COUNT[theirs];
        if (ours && RANK_COUNT[ours | theirs] >= 4) {
            better_flushes = ranks_above(ALL_RANKS & ~theirs, top_rank(ours));
            h.flush_draw = better_flushes < 2 ? 2 : 1;
        }
    }
    if (cards == 5 || h.category >= FLUSH) h.flush_draw = 0;
    if (cards < 5 && h.category < STRAIGHT)
        h.straight_outs = at_most(RANK_COUNT[STRAIGHT_OUTS[own | shared] & ~STRAIGHT_OUTS[shared]], 2);

    /* `lead` (0-12) and `detail` (0-31) place the hand within its category. */
    int lead = matched ? top_rank(matched) : high, detail;
    h.overcards = ranks_above(shared, lead);
    int above = at_most(h.overcards, 3);
    if (h.category == FLUSH) {
        lead = better_flushes, detail = 0;
    } else if (h.category == STRAIGHT) {
        lead = BEST_STRAIGHT[shared] - top_rank(rank >> 13 & ALL_RANKS);
        detail = STRAIGHT_TOP[shared] == STRAIGHT_TOP[own | shared];
    } else if (high == low) {
        detail = matched ? 7 : 8 + above;
    } else if (matched == own) {
        detail = 12 + above;
    } else {
        detail = matched ? 16 + 4 * above + at_most(top_rank(own ^ matched) / 3, 3) : low / 2;
    }

    if (h.category > h.board_category) {
        int one_pair = h.category == PAIR || (h.category == TWO_PAIR && h.board_category == PAIR);
        h.made = one_pair && h.overcards ? WEAK_PAIR : TOP_PAIR_OR_BETTER;
    }
    int paired = h.board_category <= TRIPS ? h.board_category : h.board_category < FULL_HOUSE ? 0 : 3;
    int suited = h.board_suited > 2 ? h.board_suited - 2 : 0;
    int connected = h.board_connected > 2 ? h.board_connected - 2 : 0;
    int table = (((cards - 3) * 8 + at_most(h.category, QUADS)) * 4 + paired) * 16 + suited * 4 + connected;
    h.pattern = (((table * 3 + h.flush_draw) * 3 + h.straight_outs) * 13 + lead) * 32 + detail;
    return h;
}

int bucket_of(CardSet hole, CardSet board) {
    if (!board) return class_of(hole);
    Holding h = holding_of(hole, board);
    int draw = h.flush_draw || h.straight_outs > 1 ? STRONG_DRAW : h.straight_outs;
    return CLASSES + (LEVEL[PATTERN_STRENGTH[h.pattern]] * 3 + h.made) * 3 + draw;
}

float bucket_strength(int bucket) {
    return bucket < CLASSES ? PREFLOP_EQUITY[bucket][0] : LEVEL_STRENGTH[(bucket - CLASSES) / 9];
}

/* The bucket of every combination, or -1 where it shares a card with the board. */
void bucket_combos(CardSet board, int16_t buckets[COMBOS]) {
    for (int combo = 0; combo < COMBOS; combo++)
        buckets[combo] = COMBO_CARDS[combo] & board ? -1 : (int16_t)bucket_of(COMBO_CARDS[combo], board);
}

/* Deals at random, and adds up each pattern's heads-up equity over its first `enough` holdings. */
void measure_patterns(int deals, int enough, uint64_t seed, float *equity_sum, int32_t *seen) {
    while (deals--) {
        CardSet dealt = 0;
        deal_card(&seed, &dealt), deal_card(&seed, &dealt);
        CardSet hole = dealt;
        for (int cards = 1; cards <= 5; cards++) {
            deal_card(&seed, &dealt);
            if (cards < 3) continue;
            int pattern = holding_of(hole, dealt ^ hole).pattern;
            if (seen[pattern] >= enough) continue;
            seen[pattern]++;
            equity_sum[pattern] += equity_against_random(hole, dealt ^ hole, 1, 100, random_bits(&seed));
        }
    }
}
