/* What the rollout policy is shown. */
#include <string.h>

#include "strategy/search/tree.h"

/* The opponent who matters most: the bettor, or else whoever has raised most, or put in most. */
static int villain_of(const Tree *tree, const Betting *b) {
    int villain = NOBODY;
    int64_t most = -1;
    for (uint32_t rest = b->live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest);
        int64_t lead = 512 * (seat == b->aggressor) + 256 * (seat == b->previous_aggressor) + b->hand_raises[seat];
        int64_t weight = (lead << 32) + b->put_in[seat];
        if (weight > most) {
            most = weight;
            villain = seat;
        }
    }
    return villain;
}

/* Places in the TRAITS of traits.py. A test holds them to their names. */
typedef struct { int32_t folds_unraised, opens, folds_to_open, limp_folds, folds_to_shove, bets, folds_to_bet[3]; } Places;
static const Places AT = {0, 1, 3, 6, 8, 12, {14, 15, 18}};
const Places *policy_trait_places(void) { return &AT; }

/* The situation; the villain's traits and line; the mean traits of those likely to see the next
 * card; the chances that they all fold or all check; and the hero's own images and utility. */
void policy_inputs(const Tree *tree, const Betting *b, const Situation *situation, float inputs[POLICY_INPUTS]) {
    int hero = tree->hero, villain = villain_of(tree, b);
    float *mean = inputs + SITUATION_INPUTS + TRAITS;
    encode_situation(situation, inputs);
    memcpy(inputs + SITUATION_INPUTS, tree->traits[villain], sizeof *tree->traits);
    memset(mean, 0, sizeof *tree->traits);

    float count = 1e-6f, all_fold = 1, all_fold_to_shove = 1, all_check = 1, all_fold_to[] = {1, 1, 1};
    for (uint32_t rest = b->live & ~(1u << hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest), acted = b->acted >> seat & 1;
        const float *traits = tree->traits[seat];
        float stays = b->street || acted || seat == b->big_blind_seat ? 1 : 1 - traits[AT.folds_unraised];
        for (int i = 0; i < TRAITS; i++) mean[i] += stays * traits[i];
        count += stays;
        all_fold *= b->street ? 1 : traits[acted ? AT.limp_folds : AT.folds_to_open];
        all_fold_to_shove *= traits[AT.folds_to_shove];
        all_check *= acted ? 1 : 1 - traits[b->street ? AT.bets : AT.opens];
        for (int size = 0; size < 3; size++) all_fold_to[size] *= 1 - stays * (1 - traits[AT.folds_to_bet[size]]);
    }
    for (int i = 0; i < TRAITS; i++) mean[i] /= count;

    const uint8_t *line = b->line[villain];
    int last = b->street > FLOP ? line[b->street - 1] : NO_MOVE;
    float behind = (float)b->stack[villain], pot = (float)b->pot;
    const float rest[] = {
        all_fold, all_fold_to_shove, all_check, all_fold_to[0], all_fold_to[1], all_fold_to[2], count / (count + 2),
        line[PREFLOP] == CALLED, line[PREFLOP] == RAISED, b->street > TURN && line[FLOP] == RAISED,
        last == CHECKED, last == CALLED, last == RAISED, line[b->street] == CHECKED, line[b->street] == CALLED,
        (float)b->hand_raises[villain] / 4, behind / (behind + 3 * pot), b->image[villain],
        b->image[hero], b->raise_image[hero], b->fold_image[hero],
        (float)tree->value.utility.edge, (float)(1 / tree->loss_aversion),
        (float)(b->stack[hero] + b->put_in[hero]) / (float)tree->value.utility.chips,
    };
    _Static_assert(sizeof rest == (POLICY_INPUTS - SITUATION_INPUTS - 2 * TRAITS) * sizeof *inputs, "count again");
    memcpy(mean + TRAITS, rest, sizeof rest);
}
