/* One pass over a round of betting, for all the players at once. game.py describes the method. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "holdem/system/cpu.h"

enum { CLASSES = 169, BLOCKS = 11, WIDTH = 16 * BLOCKS, SEATS = 10, MOST_ACTIONS = 6, NOBODY = -1 };
#define EACH(h) for (int h = 0; h < WIDTH; h++)

/* Every action is taken this often by mistake, so that each range holds something. */
static const float TREMBLE = 1e-5f;
/* A class with less than this share of a range is not worth a row of the matrices. */
static const float NEGLIGIBLE = 2e-5f;
/* However many opponents are better placed, a hand realises this much of its equity. */
static const float LEAST_REALISED = 0.1f;
/* Keeps products of small chances clear of the denormals. */
static const float LEAST_REACH = 1e-12f;
/* Makes a class that regrets nothing mix evenly. */
static const float NO_REGRET = 1e-25f;

/* A decision that comes up less often than COMMON is left out of some iterations. */
static const float COMMON = 0.003f, SLOWEST_PACE = 0.125f;
/* Over so many iterations its pace doubles, so that a long solve does not stall. */
static const float QUICKENING = 100;

typedef float Block __attribute__((vector_size(64), may_alias));
typedef float Row[WIDTH] __attribute__((aligned(64)));

typedef struct {
    int32_t seat; /* who acts, or NOBODY at an ending */
    int32_t live; /* a bit for each seat */
    int32_t first_child, actions;
    int32_t number; /* among the endings, or among the decisions */
} Node;

typedef struct {
    int32_t count;
    int32_t seats[SEATS]; /* the largest bet first */
    int32_t aggressor;    /* the last to raise, or NOBODY */
    int32_t depth;        /* the row of `realisation`, or NOBODY if the hands just show down */
} Ending;

/* The weights of realisation.py at one depth. */
typedef struct {
    Row playability;
    Row effects;
} Realisation;
enum { POSITION, EQUITY, VALUE, WEAK_CALL };

/* A range, and what it is to an opponent who holds each class. */
typedef struct {
    Row shares; /* they sum to 1 */
    Row meets;  /* how likely the range is, given the opponent's cards, on the same scale */
    Row wins;   /* `meets` times the opponent's equity */
    Row equity;
} Holding;

/* Live seats have a value for each class. Those who have folded have one for all. */
typedef struct {
    Row live[SEATS];
    Row folded; /* [seat] */
} Values;

typedef struct {
    Holding after[MOST_ACTIONS];
    Values ending;
} Frame;

/* What a decision was worth when it was last visited, and how near it is to its next visit. */
typedef struct {
    Values values;
    Row credit; /* one number */
} Memory;

typedef struct {
    const Node *nodes;
    const Ending *endings;
    const float *payoffs; /* as payoffs.py gives them */
    const Row *meets, *wins, *correlation;
    const Realisation *realisation; /* [depth] */
    const Row *ranges;              /* [seat] at the root */
    /* Each of these has a row for every node but the root: that of the action leading to it. */
    Row *strategy, *regrets, *average, *evs;
    Memory *memories; /* [decision] */
    int32_t seats, outcomes, height, turn_after_flop[SEATS];
    int32_t iterations;
} Game;

typedef enum { LEARN, FOLLOW, EXPLOIT } Mode;

typedef struct {
    const Game *game;
    Mode mode;
    float weight; /* of this iteration in the average */
    const Holding *held[SEATS];
    float reach[SEATS];
    float chance; /* of coming here once the first action is taken */
    float pace;   /* the share of the iterations that visit this node */
    const Node *node;
    Frame *frame;
    Values *out;
} Visit;

void preflop_visit(Visit *visit);

INLINE float at_least(float x, float least) { return x > least ? x : least; }

/* Without a comparison, which would keep a loop from being vectorised. */
INLINE float positive(float x) { return (x + fabsf(x)) / 2; }

INLINE float dot(const float *a, const float *b) {
    Block sums = {0};
    for (int n = 0; n < BLOCKS; n++) sums += ((const Block *)a)[n] * ((const Block *)b)[n];
    float halves[8];
    for (int i = 0; i < 8; i++) halves[i] = sums[i] + sums[i + 8];
    for (int i = 0; i < 4; i++) halves[i] += halves[i + 4];
    return (halves[0] + halves[2]) + (halves[1] + halves[3]);
}

/* Fills in `meets` and `wins` from `shares`, which sum to `total`. */
INLINE void meet(const Game *game, Holding *holding, float total) {
    int present[CLASSES], count = 0;
    for (int other = 0; other < CLASSES; other++) {
        present[count] = other;
        count += holding->shares[other] > NEGLIGIBLE * total;
    }
    const Row *matrices[] = {game->meets, game->wins};
    float *products[] = {holding->meets, holding->wins};
    for (int m = 0; m < 2; m++) {
        Block sum[BLOCKS] = {0};
        for (int n = 0; n < count; n++) {
            float share = holding->shares[present[n]];
            const Block *row = (const Block *)matrices[m][present[n]];
            for (int block = 0; block < BLOCKS; block++) sum[block] += share * row[block];
        }
        memcpy(products[m], sum, sizeof sum);
    }
}

/* The range after each action. The commonest action gets what the others leave. */
INLINE void split(const Game *game, const Holding *whole, const Row *strategy, int actions,
                  Holding *restrict parts, float *chances) {
    int commonest = 0;
    for (int a = 0; a < actions; a++) {
        EACH(h) parts[a].shares[h] = whole->shares[h] * strategy[a][h];
        chances[a] = dot(whole->shares, strategy[a]);
        if (chances[a] > chances[commonest]) commonest = a;
    }
    Holding *rest = &parts[commonest];
    memcpy(rest->meets, whole->meets, sizeof(Row));
    memcpy(rest->wins, whole->wins, sizeof(Row));
    for (int a = 0; a < actions; a++) {
        if (a == commonest) continue;
        meet(game, &parts[a], chances[a]);
        EACH(h) rest->meets[h] -= parts[a].meets[h];
        EACH(h) rest->wins[h] -= parts[a].wins[h];
    }
    for (int a = 0; a < actions; a++) {
        Holding *part = &parts[a];
        float scale = 1 / (chances[a] + TREMBLE);
        chances[a] = (chances[a] + TREMBLE) / (1 + actions * TREMBLE);
        EACH(h) {
            part->shares[h] = (part->shares[h] + TREMBLE * whole->shares[h]) * scale;
            part->meets[h] = (part->meets[h] + TREMBLE * whole->meets[h]) * scale;
            part->wins[h] = (part->wins[h] + TREMBLE * whole->wins[h]) * scale;
            part->equity[h] = part->wins[h] / part->meets[h];
        }
    }
}

/* Turns the chance of beating some rivals into that of beating one more as well. */
INLINE void beat_another(const Game *game, float *restrict beats, const float *restrict equity) {
    const float *correlation = *game->correlation;
    EACH(h) {
        float both = beats[h] * equity[h];
        float variances = both * (1 - beats[h]) * (1 - equity[h]);
        beats[h] = both + correlation[h] * sqrtf(positive(variances));
    }
}

/* Turns a seat's equity into the share of the pot that it realises after the flop. */
INLINE void realise(const Visit *visit, const Ending *ending, int seat, float *restrict share) {
    const Game *game = visit->game;
    const float *playability = game->realisation[ending->depth].playability;
    const float *effects = game->realisation[ending->depth].effects;
    float each_rival = 1 / sqrtf(ending->count - 1);
    Row factor;
    EACH(h) factor[h] = 1;
    for (int n = 0; n < ending->count; n++) {
        int rival = ending->seats[n];
        if (rival == seat) continue;
        float position = game->turn_after_flop[seat] > game->turn_after_flop[rival] ? 1 : -1;
        const float *equity = visit->held[rival]->equity;
        float weak_call = rival == ending->aggressor ? effects[WEAK_CALL] : 0;
        EACH(h) {
            float lead = equity[h] - 0.5f;
            float surplus = playability[h] + effects[POSITION] * position * equity[h] * (1 - equity[h]);
            surplus += lead * (effects[EQUITY] + effects[VALUE] * positive(lead));
            surplus += weak_call * positive(-lead);
            factor[h] += each_rival * surplus / equity[h];
        }
    }
    EACH(h) share[h] *= LEAST_REALISED + positive(factor[h] - LEAST_REALISED);
}

/* The mean of a seat's `share` over the deals that come to this ending. */
INLINE float mean_share(const Visit *visit, const Ending *ending, int seat, const float *share) {
    Row likelihood;
    EACH(h) likelihood[h] = 1;
    for (int n = 0; n < ending->count; n++) {
        const float *meets = visit->held[ending->seats[n]]->meets;
        if (ending->seats[n] != seat) EACH(h) likelihood[h] *= meets[h];
    }
    Row weighted;
    const float *shares = visit->held[seat]->shares;
    EACH(h) weighted[h] = likelihood[h] * share[h];
    return dot(shares, weighted) / dot(shares, likelihood);
}

INLINE void settle(Visit *visit) {
    const Game *game = visit->game;
    const Ending *ending = &game->endings[visit->node->number];
    const float *payoffs = game->payoffs + (size_t)visit->node->number * game->seats * game->outcomes;
    int last = ending->count - 1;
    Row scoops[SEATS];
    float means[SEATS], total = 0;
    for (int n = 0; n <= last; n++) {
        int seat = ending->seats[n];
        const float *pay = payoffs + seat * game->outcomes;
        float *restrict value = visit->out->live[seat];
        float *restrict beats = scoops[n];
        EACH(h) value[h] = pay[0];
        for (int beaten = 1; beaten <= last; beaten++) {
            const float *equity = visit->held[ending->seats[beaten - (beaten <= n)]]->equity;
            if (beaten == 1) memcpy(beats, equity, sizeof(Row));
            else beat_another(game, beats, equity);
            float step = pay[beaten] - pay[beaten - 1];
            if (beaten < last && step) EACH(h) value[h] += step * beats[h];
        }
        if (ending->depth != NOBODY) realise(visit, ending, seat, beats);
        means[n] = last ? mean_share(visit, ending, seat, beats) : 1;
        total += means[n];
    }
    for (int seat = 0; seat < game->seats; seat++) {
        const float *pay = payoffs + seat * game->outcomes;
        visit->out->folded[seat] = pay[0];
        for (int n = 1; n <= last; n++) visit->out->folded[seat] += means[n] / total * (pay[n] - pay[0]);
    }
    for (int n = 0; last && n <= last; n++) {
        const float *pay = payoffs + ending->seats[n] * game->outcomes;
        float step = (pay[last] - pay[last - 1]) / total;
        float *restrict value = visit->out->live[ending->seats[n]];
        EACH(h) value[h] += step * scoops[n][h];
    }
}

/* Adds what follows one action to the values of those who watched it. */
INLINE void watch(const Visit *visit, const Visit *next, const float *restrict likelihood, float chance) {
    const Node *node = visit->node;
    const Node *child = next->node;
    const Values *below = next->out;
    for (int seat = 0; seat < visit->game->seats; seat++) {
        float *restrict value = visit->out->live[seat];
        float folded = below->folded[seat];
        if (!(node->live >> seat & 1)) visit->out->folded[seat] += chance * folded;
        else if (seat == node->seat) continue;
        else if (child->live >> seat & 1) EACH(h) value[h] += likelihood[h] * below->live[seat][h];
        else EACH(h) value[h] += likelihood[h] * folded;
    }
}

INLINE void learn(const Visit *visit, const Row *evs, const float *restrict value) {
    const Game *game = visit->game;
    const Node *node = visit->node;
    float others = 1;
    for (int seat = 0; seat < game->seats; seat++) {
        if (seat != node->seat) others = at_least(others * visit->reach[seat], LEAST_REACH);
    }
    others = sqrtf(others);
    float weight = visit->weight / visit->pace * at_least(visit->reach[node->seat], LEAST_REACH);
    const float *shares = visit->held[node->seat]->shares;
    Row total = {0};
    for (int a = 0; a < node->actions; a++) {
        int row = node->first_child + a;
        float *restrict regret = game->regrets[row];
        float *restrict strategy = game->strategy[row];
        float *restrict average = game->average[row];
        EACH(h) {
            float latest = others * (evs[a][h] - value[h]);
            average[h] += weight * (shares[h] + LEAST_REACH) * strategy[h];
            regret[h] = positive(regret[h] + latest);
            strategy[h] = positive(regret[h] + latest) + NO_REGRET;
            total[h] += strategy[h];
        }
    }
    EACH(h) total[h] = 1 / total[h];
    for (int a = 0; a < node->actions; a++) {
        float *restrict strategy = game->strategy[node->first_child + a];
        EACH(h) strategy[h] = positive(strategy[h] * total[h] - LEAST_REACH);
    }
}

/* Leaves the next node's values in `next->out`. A rare decision keeps its old ones for a while. */
INLINE void descend(const Visit *visit, Visit *next) {
    const Game *game = visit->game;
    next->out = &visit->frame->ending;
    if (next->node->seat != NOBODY) {
        Memory *memory = &game->memories[next->node->number];
        next->out = &memory->values;
        if (visit->mode == LEARN && game->iterations) {
            next->pace = at_least(sqrtf(next->chance / COMMON) * (1 + game->iterations / QUICKENING), SLOWEST_PACE);
            if (next->pace > 1) next->pace = 1;
            *memory->credit += next->pace / visit->pace;
            if (*memory->credit < 1) return;
            *memory->credit -= 1;
        }
    }
    preflop_visit(next);
}

INLINE void decide(Visit *visit) {
    const Game *game = visit->game;
    const Node *node = visit->node;
    const Row *strategy = game->strategy + node->first_child;
    const Holding *whole = visit->held[node->seat];
    Frame *frame = visit->frame;
    float chances[MOST_ACTIONS];
    split(game, whole, strategy, node->actions, frame->after, chances);
    for (int seat = 0; seat < game->seats; seat++) {
        visit->out->folded[seat] = 0;
        if (node->live >> seat & 1) memset(visit->out->live[seat], 0, sizeof(Row));
    }

    Row evs[MOST_ACTIONS], per_meeting;
    EACH(h) per_meeting[h] = 1 / whole->meets[h];
    Visit next = *visit;
    next.frame = frame + 1;
    for (int a = 0; a < node->actions; a++) {
        next.node = &game->nodes[node->first_child + a];
        next.held[node->seat] = &frame->after[a];
        next.reach[node->seat] = at_least(visit->reach[node->seat] * chances[a], LEAST_REACH);
        next.chance = node == game->nodes ? 1 : at_least(visit->chance * chances[a], LEAST_REACH);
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
    if (visit->mode == EXPLOIT) memcpy(game->evs + node->first_child, evs, node->actions * sizeof(Row));
}

INLINE void visit_node(Visit *visit) {
    if (visit->node->seat == NOBODY) settle(visit);
    else decide(visit);
}

AT_BEST_LEVEL(preflop_visit, visit_node, Visit)

/* Makes `passes` passes, and leaves the root's values in its memory. 0 means out of memory. */
int preflop_sweep(Game *game, int mode, int passes) {
    struct {
        Holding held[SEATS];
        Frame frames[];
    } *work = aligned_alloc(64, sizeof *work + game->height * sizeof(Frame));
    if (!work) return 0;
    Visit visit = {.game = game, .mode = mode, .chance = 1, .pace = 1};
    visit.node = game->nodes;
    visit.frame = work->frames;
    visit.out = &game->memories->values;
    for (int seat = 0; seat < game->seats; seat++) {
        Holding *holding = &work->held[seat];
        memcpy(holding->shares, game->ranges[seat], sizeof(Row));
        meet(game, holding, 0);
        EACH(h) holding->equity[h] = holding->wins[h] / holding->meets[h];
        visit.held[seat] = holding;
        visit.reach[seat] = 1;
    }
    for (int pass = 0; pass < passes; pass++) {
        visit.weight = (game->iterations + 1.0) * (game->iterations + 1.0) * (game->iterations + 1.0);
        preflop_visit(&visit);
        game->iterations += mode == LEARN;
    }
    free(work);
    return 1;
}
