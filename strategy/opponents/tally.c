#include "strategy/opponents/tally.h"

#include <string.h>

#include "strategy/opponents/choices.h"
#include "strategy/opponents/inputs.h"
#include "strategy/opponents/lanes.h"

/* A cell forgets its oldest decisions beyond these counts, so that a change of play shows. */
static const float MEMORY = 300, SHORT_MEMORY = 8;

enum { HERO_OUT, HERO_LIVE, HERO_BET };

static int spot_of(const Situation *s) {
    if (s->street > PREFLOP) return !s->to_call ? UNBET : s->own_raises ? BET_RAISED : FACING_BET;
    if (!s->raises) return s->to_call ? UNRAISED : FREE_OPTION;
    return s->own_raises ? RERAISED : s->has_acted ? CALL_RAISED : RAISED_COLD;
}

/* How many of the edges lie below the value. */
#define BIN(value, ...) bin_of(value, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

INLINE int bin_of(float value, const float *edges, int count) {
    int bin = 0;
    for (int edge = 0; edge < count; edge++) bin += value > edges[edge];
    return bin;
}

static int position_bin(const Situation *s) {
    if (s->street > PREFLOP) return BIN(s->behind, 0, 1) + 3 * (int)s->led_last_street;
    return s->small_blind ? 4 : s->big_blind ? 5 : BIN(s->position, 0, 1, 3);
}

static int line_bin(const Situation *s) {
    if (s->street == PREFLOP) return BIN(s->raises, 1, 2, 3);
    int before = (int)(s->street == FLOP ? s->preflop_move : s->last_street_move);
    return BIN((float)before, CHECKED, CALLED) + 3 * BIN(s->raises, 1, 2);
}

/* With nothing to call, the three tilings by size look at the pot, the checks and the stack. */
INLINE void find_bins(const Situation *s, int bins[TILINGS]) {
    int facing = s->to_call > 0;
    bins[BY_CHIPS] = BIN(facing ? s->to_call : s->pot / 2, 1.01f, 2.01f, 3.35f, 5.01f, 7, 10.01f, 16.7f, 25.1f, 40);
    bins[BY_POT_SHARE] = facing ? BIN(s->bet_to_pot, 0.15f, 0.3f, 0.45f, 0.62f, 0.85f, 1.2f, 2, 4) : BIN(s->checks, 0, 1, 2);
    bins[BY_COMMITMENT] = BIN(facing ? s->commitment : s->invested, 0.015f, 0.03f, 0.06f, 0.1f, 0.16f, 0.25f, 0.4f, 0.6f, 0.99f);
    bins[BY_STREET] = (int)s->street;
    bins[BY_HERO] = (int)(s->hero_live + s->hero_bet);
    bins[BY_POSITION] = position_bin(s);
    bins[BY_COMPANY] = s->street > PREFLOP ? BIN(s->opponents, 1, 2, 3) : BIN(s->callers, 0, 1) + 3 * BIN(s->opponents, 1, 3);
    bins[BY_LINE] = line_bin(s);
    bins[LATELY] = (int)(facing && s->raises ? s->hero_bet : s->hero_live);
}

/* Cells on their way into a network. */
typedef struct {
    int count;
    float folds[SUMMARY_CELLS], calls[SUMMARY_CELLS], raises[SUMMARY_CELLS];
} Gathered;

/* Gathers the bins from `first` up to `end` as one cell. */
INLINE void gather(Gathered *gathered, const Cell *bins, int first, int end) {
    Cell sum = {0};
    for (const Cell *cell = bins + first; cell < bins + end; cell++)
        sum = (Cell){sum.folds + cell->folds, sum.calls + cell->calls, sum.raises + cell->raises};
    gathered->folds[gathered->count] = sum.folds;
    gathered->calls[gathered->count] = sum.calls;
    gathered->raises[gathered->count++] = sum.raises;
}

/* Each cell becomes its log-odds of a fold and of a raise, and its log count. All are 0 if it is empty. */
INLINE void encode_cells(const Gathered *gathered, float *inputs) {
    const float prior = 0.5f, unit = 0.2f;
    for (int at = 0; at < gathered->count; at += LANES) {
        Lanes folds = *(const Lanes *)(gathered->folds + at);
        Lanes calls = *(const Lanes *)(gathered->calls + at);
        Lanes raises = *(const Lanes *)(gathered->raises + at);
        Lanes figures[] = {
            (folds + prior) / (calls + raises + prior),
            (raises + prior) / (folds + calls + prior),
            folds + calls + raises + 1,
        };
        for (int figure = 0; figure < 3; figure++) {
            lanes_log2(figures + figure);
            *(Lanes *)(inputs + figure * gathered->count + at) = unit * figures[figure];
        }
    }
}

/* For sizes it also looks below and above: who folds to less will fold to this. */
INLINE void nearby(const ActionTally *tally, const Situation *s, float *inputs) {
    int spot = spot_of(s), bins[TILINGS];
    Gathered gathered;
    gathered.count = 0;
    find_bins(s, bins);
    gather(&gathered, tally->cells[BY_STREET][spot], PREFLOP, RIVER + 1);
    for (int tiling = 0; tiling < TILINGS; tiling++) {
        const Cell *cells = tally->cells[tiling][spot];
        gather(&gathered, cells, bins[tiling], bins[tiling] + 1);
        if (tiling > BY_COMMITMENT) continue;
        gather(&gathered, cells, 0, bins[tiling]);
        gather(&gathered, cells, bins[tiling] + 1, BINS);
    }
    encode_cells(&gathered, inputs);
}

VECTORISED(tally_nearby, nearby, (const ActionTally *tally, const Situation *s, float inputs[NEARBY_INPUTS]), (tally, s, inputs))

/* The summary's cells: some bins of a tiling and a spot, merged `width` at a time. */
static const struct { int tiling, spot, first, end, width; } SUMMARY[] = {
    {BY_STREET, UNRAISED, 0, 1, 1}, {BY_STREET, FREE_OPTION, 0, 1, 1}, {BY_STREET, RAISED_COLD, 0, 1, 1},
    {BY_STREET, CALL_RAISED, 0, 1, 1}, {BY_STREET, RERAISED, 0, 1, 1},
    {BY_STREET, UNBET, 0, 4, 4}, {BY_STREET, FACING_BET, 0, 4, 4}, {BY_STREET, BET_RAISED, 0, 4, 4},
    {BY_STREET, UNBET, FLOP, 4, 1}, {BY_STREET, FACING_BET, FLOP, 4, 1},
    {BY_HERO, RAISED_COLD, 0, 4, 2}, {BY_HERO, FACING_BET, 0, 4, 2}, {BY_HERO, UNBET, HERO_OUT, HERO_BET, 1},
    {BY_HERO, CALL_RAISED, HERO_BET, 3, 1}, {BY_HERO, RERAISED, HERO_BET, 3, 1}, {BY_HERO, BET_RAISED, HERO_BET, 3, 1},
    {LATELY, RAISED_COLD, 1, 2, 1}, {LATELY, FACING_BET, 1, 2, 1},
    {BY_CHIPS, RAISED_COLD, 0, BINS, 2}, {BY_CHIPS, CALL_RAISED, 0, BINS, 2}, {BY_CHIPS, FACING_BET, 0, BINS, 2},
    {BY_POT_SHARE, FACING_BET, 0, BINS, 2}, {BY_COMMITMENT, FACING_BET, 0, BINS, 2},
    {BY_COMMITMENT, UNRAISED, 0, 9, 3},
    {BY_POSITION, UNRAISED, 0, 6, 1}, {BY_POSITION, UNBET, 0, 6, 1},
    {BY_COMPANY, UNBET, 0, 4, 1}, {BY_LINE, UNBET, 0, 3, 1},
};

static float total_of(const float *counts, int count) {
    float total = 0;
    while (count--) total += *counts++;
    return total;
}

void tally_summary(const ActionTally *tally, float inputs[SUMMARY_INPUTS]) {
    Gathered gathered;
    gathered.count = 0;
    for (unsigned row = 0; row < sizeof SUMMARY / sizeof *SUMMARY; row++)
        for (int bin = SUMMARY[row].first; bin < SUMMARY[row].end; bin += SUMMARY[row].width)
            gather(&gathered, tally->cells[SUMMARY[row].tiling][SUMMARY[row].spot], bin, bin + SUMMARY[row].width);
    encode_cells(&gathered, inputs);
    inputs += 3 * SUMMARY_CELLS;
    for (int deed = 0; deed < DEEDS; deed++) {
        float total = total_of(tally->shown[deed], STRENGTHS), weaker = 0;
        *inputs++ = total / (total + 4);
        for (int strength = 1; strength < STRENGTHS; strength++) {
            weaker += tally->shown[deed][strength - 1];
            *inputs++ = 2 * (weaker - total * (float)strength / STRENGTHS) / (total + 1);
        }
    }
    for (int kind = 0; kind < RAISE_KINDS; kind++) {
        float total = total_of(tally->sizes[kind], RAISE_SIZES);
        for (int size = 0; size < RAISE_SIZES; size++) *inputs++ = tally->sizes[kind][size] / (total + 1);
    }
}

int tally_raises_least(const ActionTally *tally) {
    return tally->least_raises > 0.8f * (tally->sizes[2][0] + tally->sizes[3][0]) + 1;
}

static void count_in(Cell *cell, int choice, float memory) {
    float total = cell->folds + cell->calls + cell->raises, kept = total > memory ? memory / total : 1;
    cell->folds = kept * cell->folds + (choice == FOLDS);
    cell->calls = kept * cell->calls + (choice == CALLS);
    cell->raises = kept * cell->raises + (choice > CALLS);
}

/* Six deeds before the flop, and six after: a free or unraised call, a small and a large call,
 * a small and a large bet, and a raise of somebody's bet. */
static int deed_of(const Situation *s, int choice) {
    int postflop = s->street > PREFLOP, large = postflop ? s->bet_to_pot > 0.8f || s->commitment > 0.3f : s->to_call > 5;
    int deed = choice == CALLS ? (s->raises ? 1 + large : 0) : s->raises ? 5 : 3 + (choice > POT);
    return 6 * postflop + deed;
}

/* Players differ in the kinds of starting hand that they like, so two more deeds count those:
 * entering with a call, and with a raise. */
static void count_shape(ActionTally *tally, unsigned ranks, int choice) {
    enum { FIRST_SHAPE_DEED = 12, EIGHT = 6, TEN = 8, QUEEN = 10, ACE = 12 };
    int high = top_rank(ranks), low = __builtin_ctz(ranks);
    int shape = high == low      ? (high <= EIGHT ? 0 : 1)
                : low >= TEN     ? 2
                : high == ACE    ? 3
                : high - low < 3 ? (low >= EIGHT - 1 ? 4 : 5)
                : high >= QUEEN  ? 6
                                 : 7;
    tally->shown[FIRST_SHAPE_DEED + (choice > CALLS)][shape]++;
}

/* A showdown reveals ranks alone, so the count is shared among the suits that the board allows. */
static void count_shown(float *strengths, unsigned ranks, CardSet board, CardSet river) {
    int high = top_rank(ranks), low = __builtin_ctz(ranks);
    float counts[STRENGTHS] = {0};
    for (int suits = 0; suits < 16; suits++) {
        CardSet hole = card_bit(4 * high + suits / 4) | card_bit(4 * low + suits % 4);
        if (hole & river || !(hole & (hole - 1))) continue;
        float strength = hand_strength(hole, board);
        counts[board ? BIN(strength, 0.3f, 0.45f, 0.58f, 0.7f, 0.8f, 0.88f, 0.95f)
                     : BIN(strength, 0.42f, 0.48f, 0.53f, 0.57f, 0.61f, 0.65f, 0.7f)]++;
    }
    float total = total_of(counts, STRENGTHS);
    for (int strength = 0; total && strength < STRENGTHS; strength++) strengths[strength] += counts[strength] / total;
}

void tally_hand(ActionTally *const tallies[MAX_SEATS], const History *history) {
    for (Cursor at = cursor_on(history); next_decision(&at);) {
        ActionTally *tally = tallies[at.action->seat];
        if (!tally) continue;
        Situation s;
        describe_situation(&at.betting, &s);
        int spot = spot_of(&s), choice = choice_of(&at.betting, move_at(&at)), bins[TILINGS];
        find_bins(&s, bins);
        for (int tiling = 0; tiling < TILINGS; tiling++)
            count_in(&tally->cells[tiling][spot][bins[tiling]], choice, tiling == LATELY ? SHORT_MEMORY : MEMORY);
        if (choice > CALLS) tally->sizes[2 * (s.street > PREFLOP) + (s.raises > 0)][choice - SMALL]++;
        if (choice == SMALL && s.street > PREFLOP)
            tally->least_raises += at.action->amount <= betting_offer(&at.betting).min_raise;
        unsigned shown = history->shown[at.action->seat];
        if (!shown || choice == FOLDS) continue;
        count_shown(tally->shown[deed_of(&s, choice)], shown, history->boards[at.betting.street], history->boards[RIVER]);
        if (s.street == PREFLOP && !s.has_acted && s.to_call > 0.5f) count_shape(tally, shown, choice);
    }
    for (int seat = 0; seat < history->start.seats; seat++)
        if (tallies[seat] && history->start.stack[seat]) tallies[seat]->hands++;
}
