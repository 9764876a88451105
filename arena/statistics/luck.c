/* The luck of one hand, by rollouts. luck.py defines it, and says why its mean is zero. */
#include <math.h>

#include "arena/table/habits.h"
#include "arena/table/fast.h"

enum { WORTHS = 3, MOST_CANDIDATES = 512, MOST_REMEMBERED = 64 };
/* Bigger pots get more samples. */
enum { BLINDS_PER_EFFORT = 8, MOST_EFFORT = 12 };

typedef struct {
    const Sparring *bots[MAX_SEATS]; /* each seat's model is the bot that really played it, */
    Habits *habits[MAX_SEATS];       /* or else its habits */
    HandInPlay play;                       /* with the table's seed; the images run through the game */
    uint64_t seed;
    int32_t hero, samples;
} Judge;

/* The hole cards that a seat may hold, equally likely. The first are the real ones. */
typedef struct {
    int count;
    int drawn, checked; /* how many have been tried, and against how many of the hand's actions */
    CardSet holes[MOST_CANDIDATES];
} Candidates;

/* The hand up to some decision, and what someone who knew the bots could tell from it. */
typedef struct {
    const Action *actions;
    int count;
    HandInPlay before[MOST_REMEMBERED]; /* each action */
    uint32_t acted;
    Candidates candidates[MAX_SEATS];
    Random random;
} Past;

static CardSet deal_hole(Random *random, CardSet *dealt) {
    CardSet first = deal_card(random, dealt);
    return first | deal_card(random, dealt);
}

static Move move_of(const Action *action) { return (Move){action->kind, action->amount}; }
static int same_move(Move one, Move other) { return one.kind == other.kind && one.amount == other.amount; }

static Move model_choice(const Judge *judge, const HandInPlay *play) {
    const Betting *b = &play->betting;
    CardSet hole = play->holes[b->to_act];
    if (!judge->habits[b->to_act]) return play_choice(play, judge->bots[b->to_act], hole);
    Random stream = play_stream(play);
    return habits_move(judge->habits[b->to_act], b, hole, play->board[b->street], &stream);
}

/* Plays on until the hero's stack is settled, and adds `weight` times each worth of that stack. */
static void roll_out(const Judge *judge, HandInPlay *play, double weight, double *worths) {
    const Betting *b = &play->betting;
    int32_t payouts[MAX_SEATS] = {0}, chips = b->pot;
    for (int seat = 0; seat < b->seats; seat++) chips += b->stack[seat];
    while (b->to_act != NOBODY && b->live >> judge->hero & 1) play_move(play, model_choice(judge, play));
    if (b->live >> judge->hero & 1) play_settle(play, payouts);
    double share = (double)(b->stack[judge->hero] + payouts[judge->hero]) / chips;
    double shapes[WORTHS] = {share, share * (1 - share), sqrt(share) - share};
    for (int shape = 0; shape < WORTHS; shape++) worths[shape] += weight * chips * shapes[shape];
}

/* Deals again all that is unseen. Starting over on a clash keeps every deal equally likely. */
static void redeal(HandInPlay *play, const Past *past, Random *random) {
    const Betting *b = &play->betting;
    CardSet dealt, clash;
    do {
        dealt = play->board[b->street];
        clash = 0;
        for (uint32_t rest = past->acted; rest && !clash; rest &= rest - 1) {
            int seat = __builtin_ctz(rest);
            const Candidates *own = past->candidates + seat;
            play->holes[seat] = own->holes[random_below(random, (uint32_t)own->count)];
            clash = dealt & play->holes[seat];
            dealt |= play->holes[seat];
        }
    } while (clash);
    for (int street = b->street + 1; street <= RIVER; street++) {
        play->board[street] = play->board[street - 1] | deal_card(random, &dealt);
        if (street == FLOP) play->board[FLOP] |= deal_hole(random, &dealt);
    }
    for (uint32_t rest = b->dealt & ~past->acted; rest; rest &= rest - 1)
        play->holes[__builtin_ctz(rest)] = deal_hole(random, &dealt);
}

static int would_play_alike(const Judge *judge, const Past *past, int seat, CardSet hole, int from) {
    for (int index = from; index < past->count; index++) {
        const Action *action = past->actions + index;
        if (action->seat != seat) continue;
        if (!same_move(play_choice(past->before + index, judge->bots[seat], hole), move_of(action))) return 0;
    }
    return 1;
}

/* Hides a known bot's cards among those of `draws` random hands that it would have played alike. */
static void find_candidates(const Judge *judge, Past *past, int seat, int draws) {
    Candidates *own = past->candidates + seat;
    const HandInPlay *now = &judge->play;
    CardSet seen = now->board[now->betting.street];
    int kept = 1;
    for (int index = 1; index < own->count; index++)
        if (!(own->holes[index] & seen) && would_play_alike(judge, past, seat, own->holes[index], own->checked))
            own->holes[kept++] = own->holes[index];
    for (; own->drawn < draws && own->drawn < MOST_CANDIDATES - 1; own->drawn++) {
        CardSet hole = COMBO_CARDS[random_below(&past->random, COMBOS)];
        if (!(hole & seen) && would_play_alike(judge, past, seat, hole, 0)) own->holes[kept++] = hole;
    }
    own->count = kept;
    own->checked = past->count;
}

/* Takes from `luck` what the last action gained over the choice of its seat's model. */
static void credit_decision(const Judge *judge, Past *past, Random random, double *luck) {
    const HandInPlay *now = &judge->play;
    const Betting *b = &now->betting;
    const Action *action = past->actions + past->count - 1;
    int effort = 1 + (b->pot + b->top + action->paid) / b->big_blind / BLINDS_PER_EFFORT;
    int samples = judge->samples * (effort < MOST_EFFORT ? effort : MOST_EFFORT);
    for (int seat = 0; seat < b->seats; seat++) {
        int hidden = (past->acted & b->live) >> seat & 1 && judge->bots[seat] && past->count <= MOST_REMEMBERED;
        if (hidden) find_candidates(judge, past, seat, samples);
        else past->candidates[seat].count = 1;
    }
    for (int sample = 0; sample < samples; sample++) {
        HandInPlay modelled = *now;
        Random cards = modelled.seed = random_bits(&random);
        Move usual = model_choice(judge, &modelled);
        if (same_move(usual, move_of(action))) continue;
        redeal(&modelled, past, &cards);
        HandInPlay real = modelled;
        play_move(&modelled, usual);
        play_move(&real, move_of(action));
        roll_out(judge, &modelled, 1.0 / samples, luck);
        roll_out(judge, &real, -1.0 / samples, luck);
    }
}

/* The models must stay as they are until a hand has been judged. */
static void learn_habits(const Judge *judge, HandInPlay play, const Action *actions, const Action *end) {
    for (const Action *action = actions; action < end; action++) {
        betting_turn(&play.betting, action->seat, action->street);
        CardSet hole = play.holes[action->seat], board = play.board[action->street];
        Habits *habits = judge->habits[action->seat];
        if (habits) habits_learn(habits, &play.betting, hole, board, move_of(action));
        play_move(&play, move_of(action));
    }
}

static void luck_of_hand(Judge *judge, const Deal *deal, const Action *log, int count, double luck[WORTHS]) {
    Action posts[MAX_SEATS + 2];
    HandInPlay *play = &judge->play;
    Past past;
    past.actions = log + play_start(play, deal, posts);
    past.count = 0;
    past.acted = 0;
    const HandInPlay start = *play;
    Random key = (uint64_t)deal->round, hand = judge->seed ^ random_bits(&key);
    past.random = random_bits(&hand);
    for (int seat = 0; seat < deal->seats; seat++) {
        Candidates *own = past.candidates + seat;
        own->count = 1;
        own->drawn = own->checked = 0;
        own->holes[0] = play->holes[seat];
    }

    for (int sample = 0; sample < judge->samples; sample++) {
        HandInPlay other = start;
        Random cards = other.seed = random_bits(&hand);
        redeal(&other, &past, &cards);
        roll_out(judge, &other, -1.0 / judge->samples, luck);
    }
    for (const Action *action = past.actions; action < log + count; action++) {
        betting_turn(&play->betting, action->seat, action->street);
        if (past.count < MOST_REMEMBERED) past.before[past.count] = *play;
        past.count++;
        past.acted |= 1u << action->seat;
        if (judge->habits[action->seat] && play->betting.live >> judge->hero & 1)
            credit_decision(judge, &past, random_bits(&hand), luck);
        play_move(play, move_of(action));
    }
    roll_out(judge, play, 1, luck);
    learn_habits(judge, start, past.actions, log + count);
}

/* `luck` has a row for each record, and starts at 0. */
void luck_of_game(Judge *judge, const Record *records, int count, const Action *log, double (*luck)[WORTHS]) {
    for (int hand = 0, start = 0; hand < count && records[hand].deal.stacks[judge->hero]; hand++) {
        luck_of_hand(judge, &records[hand].deal, log + start, records[hand].end - start, luck[hand]);
        start = records[hand].end;
    }
}
