/* One pass over a round of betting, for all the players at once. cfr.py describes the method. */
#include <stdlib.h>

#include "strategy/betting_round/corrections.h"

enum { MOST_ACTIONS = 6 };

/* Makes a class that regrets nothing mix evenly. */
static const float NO_REGRET = 1e-25f;

/* A rare decision is left out of some iterations, but is visited in at least this share. */
static const float SLOWEST_PACE = 0.125f;
/* Over so many iterations its pace doubles, so that a long solve does not stall. */
static const float QUICKENING = 100;

/* The weight of the latest visit in a node's running chance. */
static const float RECENCY = 0.25f;
/* A frequency below this is left over from the first iterations, and is dropped. */
static const float TRACE = 0.01f;

typedef struct {
    int32_t seat;   /* who acts, or NOBODY at an ending */
    int32_t live;   /* a bit for each seat */
    int32_t number; /* among the endings, or among the decisions */
    int32_t actions, children[MOST_ACTIONS];
    float attention;    /* each action here counts as taken at least this often */
    float first_regret; /* what backs the first strategy here */
    float first_share;  /* of all hands, how many take the action that leads here at first */
} RoundNode;

typedef struct {
    Holding after[MOST_ACTIONS];
    Values ending;
} Frame;

/* What a decision was worth when it was last visited, and how near it is to its next visit. */
typedef struct {
    Values values;
    float credit;
    int32_t has_begun;
} Memory;

typedef struct {
    const RoundNode *nodes;
    const Ending *endings;
    const float *payoffs; /* as payoffs.py gives them */
    Classes classes;
    const Row *ranges;   /* [seat] at the root, with `blocking` in them */
    const Row *blocking; /* [seat]: how much likelier the other ranges make each class */
    /* Each of these has a row for every node but the root: that of the action leading to it. */
    Row *strategy, *regrets, *average, *frequencies, *evs;
    float *chances;   /* [node]: how much it counts, as `Visit.chance` */
    Memory *memories; /* [decision] */
    Values *root;
    Values *corrections; /* what real deals add to the estimate of a showdown */
    const Deck *deck;
    const PayTable *pay_table;
    int32_t corrected; /* a bit for each seat whose corrections are to be dealt in this pass */
    int32_t height, turn_after_flop[SEATS];
    int32_t iterations;
    float rare; /* a decision is rare if it comes up less often than this */
} Game;

typedef enum { LEARN, FOLLOW, EXPLOIT } Sweep;

typedef struct {
    const Game *game;
    Sweep mode;
    float weight; /* of this iteration in the average */
    Holding *held[SEATS];
    float reach[SEATS];
    float chance; /* of coming here, with the attention of the nodes on the way */
    float pace;   /* the share of the iterations that visit this node */
    const RoundNode *node;
    Frame *frame;
    Values *out;
} Visit;

void round_visit(Visit *visit);

INLINE void end(Visit *visit) {
    const Game *game = visit->game;
    const Ending *ending = &game->endings[visit->node->number];
    int seats = game->pay_table->seats;
    const float *payoffs = game->payoffs + (size_t)visit->node->number * seats * seats;
    Settling at = {ending, payoffs, &game->classes, game->pay_table, game->turn_after_flop, visit->held, visit->out};
    settle(&at);
    if (ending->correction == NOBODY) return;
    Values *corrections = &game->corrections[ending->correction];
    if (game->corrected && ending->deals) {
        find_corrections(&at, game->deck, game->blocking, game->corrected, corrections);
    }
    for (int n = 0; n < ending->count; n++) {
        float *restrict value = visit->out->live[ending->seats[n]];
        EACH(h) value[h] += corrections->live[ending->seats[n]][h];
    }
    for (int seat = 0; seat < seats; seat++) visit->out->folded[seat] += corrections->folded[seat];
}

/* Adds what follows one action to the values of those who watched it. */
INLINE void watch(const Visit *visit, const Visit *next, const float *restrict likelihood, float chance) {
    const RoundNode *node = visit->node;
    const RoundNode *child = next->node;
    const Values *below = next->out;
    for (int seat = 0; seat < visit->game->pay_table->seats; seat++) {
        float *restrict value = visit->out->live[seat];
        float folded = below->folded[seat];
        if (!(node->live >> seat & 1)) visit->out->folded[seat] += chance * folded;
        else if (seat == node->seat) continue;
        else if (child->live >> seat & 1) EACH(h) value[h] += likelihood[h] * below->live[seat][h];
        else EACH(h) value[h] += likelihood[h] * folded;
    }
}

/* What a regret is weighted by: the square root of the other players' chance of coming here. */
INLINE float regret_weight(const Visit *visit) {
    float others = 1;
    for (int seat = 0; seat < visit->game->pay_table->seats; seat++) {
        if (seat != visit->node->seat) others = at_least(others * visit->reach[seat], TINY);
    }
    return sqrtf(others);
}

/* A rough strategy for a decision's first visit: the best hands play on. */
INLINE void begin(const Visit *visit) {
    const Game *game = visit->game;
    const RoundNode *node = visit->node;
    Row total = {0};
    for (int a = 0; a < node->actions; a++) {
        float *restrict strategy = game->strategy[node->children[a]];
        float share = game->nodes[node->children[a]].first_share;
        float playing = share * share * share * share;
        EACH(h) {
            float percentile = (*game->classes.percentiles)[h] * (*game->classes.percentiles)[h];
            strategy[h] = 3 * playing / (playing + percentile * percentile);
        }
        if (!share) EACH(h) strategy[h] = 1;
        EACH(h) total[h] += strategy[h];
    }
    float regret = node->first_regret * regret_weight(visit);
    for (int a = 0; a < node->actions; a++) {
        int row = node->children[a];
        EACH(h) game->strategy[row][h] /= total[h];
        EACH(h) game->regrets[row][h] = regret * game->strategy[row][h];
        EACH(h) game->average[row][h] += NO_REGRET * game->strategy[row][h];
    }
}

/* Sets a decision's `frequencies` to its average strategy, without the traces. */
INLINE void conclude(const Game *game, const RoundNode *node) {
    Row total = {0}, kept = {0};
    for (int a = 0; a < node->actions; a++) EACH(h) total[h] += game->average[node->children[a]][h];
    for (int a = 0; a < node->actions; a++) {
        const float *average = game->average[node->children[a]];
        float *restrict frequency = game->frequencies[node->children[a]];
        EACH(h) {
            frequency[h] = average[h] >= TRACE * total[h] ? average[h] : 0;
            kept[h] += frequency[h];
        }
    }
    for (int a = 0; a < node->actions; a++) EACH(h) game->frequencies[node->children[a]][h] /= kept[h];
}

INLINE void learn(const Visit *visit, const Row *evs, const float *restrict value) {
    const Game *game = visit->game;
    const RoundNode *node = visit->node;
    float others = regret_weight(visit);
    float weight = visit->weight / visit->pace * at_least(visit->reach[node->seat], TINY);
    const float *shares = visit->held[node->seat]->shares;
    Row total = {0};
    for (int a = 0; a < node->actions; a++) {
        int row = node->children[a];
        float *restrict regret = game->regrets[row];
        float *restrict strategy = game->strategy[row];
        float *restrict average = game->average[row];
        EACH(h) {
            float latest = others * (evs[a][h] - value[h]);
            average[h] += weight * (shares[h] + TINY) * strategy[h];
            regret[h] = positive(regret[h] + latest);
            strategy[h] = positive(regret[h] + latest) + NO_REGRET;
            total[h] += strategy[h];
        }
    }
    EACH(h) total[h] = 1 / total[h];
    for (int a = 0; a < node->actions; a++) {
        float *restrict strategy = game->strategy[node->children[a]];
        EACH(h) strategy[h] = positive(strategy[h] * total[h] - TINY);
    }
}

/* Leaves the next node's values in `next->out`. A rare decision keeps its old ones for a while. */
INLINE void descend(const Visit *visit, Visit *next) {
    const Game *game = visit->game;
    next->out = &visit->frame->ending;
    if (next->node->seat != NOBODY) {
        Memory *memory = &game->memories[next->node->number];
        next->out = &memory->values;
        if (visit->mode == LEARN && memory->has_begun) {
            next->pace = at_least(sqrtf(next->chance / game->rare) * (1 + game->iterations / QUICKENING), SLOWEST_PACE);
            if (next->pace > 1) next->pace = 1;
            memory->credit += next->pace / visit->pace;
            if (memory->credit < 1) return;
            memory->credit -= 1;
        }
    }
    round_visit(next);
}

INLINE void decide(Visit *visit) {
    const Game *game = visit->game;
    const RoundNode *node = visit->node;
    if (!game->memories[node->number].has_begun) begin(visit);
    if (visit->mode == FOLLOW) conclude(game, node);
    game->memories[node->number].has_begun = 1;
    float *strategy[MOST_ACTIONS];
    for (int a = 0; a < node->actions; a++) {
        strategy[a] = (visit->mode == LEARN ? game->strategy : game->frequencies)[node->children[a]];
    }
    const Holding *whole = visit->held[node->seat];
    Frame *frame = visit->frame;
    float chances[MOST_ACTIONS];
    float negligible = visit->mode == LEARN ? SMALL : NEGLIGIBLE;
    split(&game->classes, node->seat, whole, strategy, node->actions, negligible, frame->after, chances);
    for (int seat = 0; seat < game->pay_table->seats; seat++) {
        visit->out->folded[seat] = 0;
        if (node->live >> seat & 1) clear(visit->out->live[seat]);
    }

    Row evs[MOST_ACTIONS], per_meeting;
    EACH(h) per_meeting[h] = 1 / whole->meets[h];
    Visit next = *visit;
    next.frame = frame + 1;
    for (int a = 0; a < node->actions; a++) {
        next.node = &game->nodes[node->children[a]];
        next.held[node->seat] = &frame->after[a];
        next.reach[node->seat] = at_least(visit->reach[node->seat] * chances[a], TINY);
        next.chance = at_least(visit->chance * at_least(chances[a], node->attention), TINY);
        float *running = &game->chances[node->children[a]];
        *running = visit->mode == LEARN ? *running + RECENCY * (next.chance - *running) : next.chance;
        descend(visit, &next);
        Row likelihood;
        EACH(h) likelihood[h] = chances[a] * frame->after[a].meets[h] * per_meeting[h];
        watch(visit, &next, likelihood, chances[a]);
        if (next.node->live >> node->seat & 1) memcpy(evs[a], next.out->live[node->seat], sizeof(Row));
        else EACH(h) evs[a][h] = next.out->folded[node->seat];
    }

    float *restrict value = visit->out->live[node->seat];
    for (int a = 0; a < node->actions; a++) {
        if (visit->mode != EXPLOIT) EACH(h) value[h] += strategy[a][h] * evs[a][h];
        else EACH(h) value[h] = a ? at_least(evs[a][h], value[h]) : evs[a][h];
    }
    if (visit->mode == LEARN) learn(visit, evs, value);
    for (int a = 0; visit->mode == EXPLOIT && a < node->actions; a++) {
        memcpy(game->evs[node->children[a]], evs[a], sizeof(Row));
    }
}

INLINE void visit_node(Visit *visit) {
    if (visit->node->seat == NOBODY) end(visit);
    else decide(visit);
}

AT_BEST_LEVEL(round_visit, visit_node, Visit)

/* Makes `passes` passes, and leaves the root's values in `root`. 0 means out of memory. */
int round_sweep(Game *game, int mode, int passes) {
    struct {
        Holding held[SEATS];
        Frame frames[];
    } *work = aligned_alloc(64, sizeof *work + game->height * sizeof(Frame));
    if (!work) return 0;
    Visit visit = {.game = game, .mode = mode, .chance = 1, .pace = 1};
    visit.node = game->nodes;
    visit.frame = work->frames;
    visit.out = game->root;
    for (int seat = 0; seat < game->pay_table->seats; seat++) {
        Holding *holding = &work->held[seat];
        memcpy(holding->shares, game->ranges[seat], sizeof(Row));
        meet(&game->classes, seat, holding, 1, 0);
        holding->has_terms = 0;
        EACH(h) holding->equity[h] = holding->wins[h] / holding->meets[h];
        visit.held[seat] = holding;
        visit.reach[seat] = 1;
    }
    for (int pass = 0; pass < passes; pass++) {
        visit.weight = (game->iterations + 1.0) * (game->iterations + 1.0) * (game->iterations + 1.0);
        round_visit(&visit);
        game->iterations += mode == LEARN;
    }
    free(work);
    return 1;
}
