/* The luck of one hand, by rollouts. luck.py defines it, and says why its mean is zero. */
#include <math.h>

#include "arena/table.h"

enum { WORTHS = 3, MOST_CANDIDATES = 1024, MOST_EFFORT = 12 };
static const int BLINDS_PER_EFFORT = 6;

typedef struct {
    const Sparring *models[MAX_SEATS]; /* how each seat plays in a rollout */
    Play play;                         /* with the table's seed; the images run through the game */
    uint64_t seed;
    uint32_t known; /* the seats that really play as their models do */
    int32_t hero, samples;
} Judge;

/* The hole cards that a seat may hold, equally likely. With none, it may hold any. */
typedef struct { int count; CardSet holes[MOST_CANDIDATES]; } Candidates;

static CardSet deal_hole(Random *random, CardSet *dealt) {
    CardSet first = deal_card(random, dealt);
    return first | deal_card(random, dealt);
}

static int same_move(Move move, const Action *action) {
    return move.kind == action->kind && move.amount == action->amount;
}

/* Plays on until the hero's stack is settled, and adds `weight` times each worth of that stack. */
static void roll_out(const Judge *judge, Play *play, double weight, double *worths) {
    const Betting *b = &play->betting;
    int32_t payouts[MAX_SEATS] = {0}, chips = b->pot;
    for (int seat = 0; seat < b->seats; seat++) chips += b->stack[seat];
    while (b->to_act != NOBODY && b->live >> judge->hero & 1)
        play_move(play, play_choice(play, judge->models[b->to_act], play->holes[b->to_act]));
    if (b->live >> judge->hero & 1) play_settle(play, payouts);
    double share = (double)(b->stack[judge->hero] + payouts[judge->hero]) / chips;
    double shapes[WORTHS] = {share, share * (1 - share), sqrt(share) - share};
    for (int shape = 0; shape < WORTHS; shape++) worths[shape] += weight * chips * shapes[shape];
}

/* Deals again all that is unseen. Starting over on a clash keeps every deal equally likely. */
static void redeal(Play *play, const Candidates *candidates, Random *random) {
    const Betting *b = &play->betting;
    CardSet dealt, clash;
    do {
        dealt = play->board[b->street], clash = 0;
        for (int seat = 0; seat < b->seats && !clash; seat++) {
            if (!candidates[seat].count) continue;
            play->holes[seat] = candidates[seat].holes[random_below(random, (uint32_t)candidates[seat].count)];
            clash = dealt & play->holes[seat], dealt |= play->holes[seat];
        }
    } while (clash);
    for (int seat = 0; seat < b->seats; seat++)
        if (!candidates[seat].count && b->dealt >> seat & 1) play->holes[seat] = deal_hole(random, &dealt);
    for (int street = b->street + 1; street <= RIVER; street++) {
        play->board[street] = play->board[street - 1] | deal_card(random, &dealt);
        if (street == FLOP) play->board[FLOP] |= deal_hole(random, &dealt);
    }
    play->seed = random_bits(random);
}

/* Each known player still in the hand gets its real cards, hidden among those of `draws` random
 * ones with which it would have played the same. Everyone else who has acted shows their cards. */
static void find_candidates(const Judge *judge, Play past, const Action *first, const Action *last, const Play *now,
                            int draws, Random *random, Candidates *candidates) {
    uint32_t acted = 1u << last->seat;
    for (const Action *action = first; action < last; action++) acted |= 1u << action->seat;
    uint32_t hidden = acted & judge->known & now->betting.live;
    CardSet seen = now->board[now->betting.street];
    for (int seat = 0; seat < now->betting.seats; seat++) {
        candidates[seat].count = acted >> seat & 1, candidates[seat].holes[0] = now->holes[seat];
        if ((acted & ~hidden) >> seat & 1) seen |= now->holes[seat];
    }
    for (int seat = 0; seat < now->betting.seats; seat++)
        while (hidden >> seat & 1 && candidates[seat].count < draws) {
            CardSet dealt = seen;
            candidates[seat].holes[candidates[seat].count++] = deal_hole(random, &dealt);
        }
    for (const Action *action = first; action < last; action++) {
        Candidates *own = candidates + action->seat;
        int kept = 1;
        for (int index = 1; index < own->count; index++)
            if (same_move(play_choice(&past, judge->models[action->seat], own->holes[index]), action))
                own->holes[kept++] = own->holes[index];
        own->count = kept;
        play_move(&past, (Move){action->kind, action->amount});
    }
}

/* Takes from `luck` what `action` gained over the choice of its seat's model. */
static void credit_decision(const Judge *judge, const Play *start, const Action *first, const Action *action,
                            Random random, double *luck) {
    const Play *now = &judge->play;
    int effort = 1 + (now->betting.pot + now->betting.top + action->paid) / now->betting.big_blind / BLINDS_PER_EFFORT;
    int samples = judge->samples * (effort < MOST_EFFORT ? effort : MOST_EFFORT), found = 0;
    int draws = samples < MOST_CANDIDATES ? samples : MOST_CANDIDATES;
    Candidates candidates[MAX_SEATS];
    for (int sample = 0; sample < samples; sample++) {
        Play modelled = *now;
        modelled.seed = random_bits(&random);
        Move usual = play_choice(&modelled, judge->models[action->seat], now->holes[action->seat]);
        if (same_move(usual, action)) continue;
        if (!found++) find_candidates(judge, *start, first, action, now, draws, &random, candidates);
        redeal(&modelled, candidates, &random);
        Play real = modelled;
        play_move(&modelled, usual), play_move(&real, (Move){action->kind, action->amount});
        roll_out(judge, &modelled, 1.0 / samples, luck), roll_out(judge, &real, -1.0 / samples, luck);
    }
}

/* Call it for each hand of a game in turn. `luck` starts at 0. */
void luck_of_hand(Judge *judge, const Deal *deal, const Action *log, int count, double luck[WORTHS]) {
    static const Candidates ANY_CARDS[MAX_SEATS];
    Action posts[MAX_SEATS + 2];
    Play *play = &judge->play;
    const Action *first = log + play_start(play, deal, posts);
    const Play start = *play;
    Random key = (uint64_t)deal->round, hand = judge->seed ^ random_bits(&key);

    for (int sample = 0; sample < judge->samples; sample++) {
        Play other = start;
        Random random = random_bits(&hand);
        redeal(&other, ANY_CARDS, &random);
        roll_out(judge, &other, -1.0 / judge->samples, luck);
    }
    for (const Action *action = first; action < log + count; action++) {
        betting_turn(&play->betting, action->seat, action->street);
        if (!(judge->known >> action->seat & 1) && play->betting.live >> judge->hero & 1)
            credit_decision(judge, &start, first, action, random_bits(&hand), luck);
        play_move(play, (Move){action->kind, action->amount});
    }
    roll_out(judge, play, 1, luck);
}
