/* What the rollout policy is shown. */
#include <string.h>

#include "strategy/search/forecast.h"

/* The opponent who matters most: the last raiser, or else whoever has raised most, or put in most. */
static int villain_of(const Tree *tree, const Betting *b) {
    int villain = NOBODY;
    int64_t most = -1;
    for (uint32_t rest = b->live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest);
        int64_t lead = 256 * (seat == b->aggressor) + b->hand_raises[seat];
        int64_t weight = (lead << 32) + b->put_in[seat];
        if (weight > most) {
            most = weight;
            villain = seat;
        }
    }
    return villain;
}

/* The chance of folding an unraised pot comes first in the TRAITS of traits.py. */
enum { FOLDS_UNRAISED };

enum { CUTS = 7, ANSWER_INPUTS = 6 };

/* For a few tiers, the chance that the villain holds a weaker hand, and that every opponent does. */
static void describe_ranges(const Tree *tree, Node *node, int villain, float *inputs) {
    for (int cut = 0; cut < CUTS; cut++) inputs[CUTS + cut] = 1;
    for (uint32_t rest = node->betting.live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest), tier = 0;
        Outline range = range_at(tree, node, seat);
        float weaker = 0;
        for (int cut = 0; cut < CUTS; cut++) {
            while (tier < (cut + 1) * TIERS / (CUTS + 1)) weaker += range.weights[tier++];
            if (seat == villain) inputs[cut] = weaker;
            inputs[CUTS + cut] *= weaker;
        }
    }
}

/* The answers to a call and to each open raise, and what the raise would earn as a pure bluff. */
static void describe_answers(Tree *tree, Node *node, float *inputs) {
    const Betting *b = &node->betting;
    memset(inputs, 0, (CHOICES - CALLS) * ANSWER_INPUTS * sizeof *inputs);
    Answers answers;
    for (int choice = CALLS; choice < CHOICES && !node->closed[choice]; choice++, inputs += ANSWER_INPUTS) {
        const Node *child = tree_child(tree, node, choice);
        if (choice == CALLS || child != node->next[choice - 1]) answers = answers_to(tree, node, choice);
        float risked = (float)(child->betting.pot - b->pot) / (float)b->pot;
        float profit = answers.all_yield - (1 - answers.all_yield) * risked;
        const float described[ANSWER_INPUTS] = {
            answers.all_yield, answers.nobody_raises, answers.calls / (answers.calls + 1),
            answers.calling_tier, answers.raising_tier, profit / (profit < 0 ? 1 - profit : 1),
        };
        memcpy(inputs, described, sizeof described);
    }
}

/* The mean traits of the opponents, each by how likely they are to see the flop. Returns how many may. */
static float describe_company(const Tree *tree, const Betting *b, float mean[TRAITS]) {
    float count = 1e-6f;
    memset(mean, 0, TRAITS * sizeof *mean);
    for (uint32_t rest = b->live & ~(1u << tree->hero); rest; rest &= rest - 1) {
        int seat = __builtin_ctz(rest);
        const float *traits = tree->traits[seat];
        float stays = b->acted >> seat & 1 || seat == b->big_blind_seat ? 1 : 1 - traits[FOLDS_UNRAISED];
        for (int i = 0; i < TRAITS; i++) mean[i] += stays * traits[i];
        count += stays;
    }
    for (int i = 0; i < TRAITS; i++) mean[i] /= count;
    return count;
}

void policy_inputs(Tree *tree, Node *node, float inputs[POLICY_INPUTS]) {
    const Betting *b = &node->betting;
    int hero = tree->hero, villain = villain_of(tree, b);
    Situation situation;
    describe_situation(b, &situation);
    encode_situation(&situation, inputs);
    inputs += SITUATION_INPUTS;
    memcpy(inputs, tree->traits[villain], TRAITS * sizeof *inputs);
    inputs += TRAITS;
    float company = describe_company(tree, b, inputs);
    inputs += TRAITS;

    float behind = (float)b->stack[villain], pot = (float)b->pot;
    int first = b->button + 1 - b->seats; /* to act after the flop, a whole table back */
    int is_out_of_position = (villain - first) % b->seats > (hero - first) % b->seats;
    const float rest[] = {
        company / (company + 2), b->line[villain][PREFLOP] == CALLED, b->line[villain][PREFLOP] == RAISED,
        (float)b->hand_raises[villain] / 4, behind / (behind + 3 * pot), behind / (behind + 20 * pot),
        (float)is_out_of_position, b->image[hero], b->raise_image[hero], b->fold_image[hero],
        (float)tree->value.utility.edge, (float)(1 / tree->loss_aversion),
        (float)(b->stack[hero] + b->put_in[hero]) / (float)tree->value.utility.chips,
    };
    enum { REST = sizeof rest / sizeof *rest };
    memcpy(inputs, rest, sizeof rest);
    describe_ranges(tree, node, villain, inputs + REST);
    describe_answers(tree, node, inputs + REST + 2 * CUTS);
    _Static_assert(SITUATION_INPUTS + 2 * TRAITS + REST + 2 * CUTS + (CHOICES - CALLS) * ANSWER_INPUTS == POLICY_INPUTS,
                   "count the inputs again");
}
