/* The walk of the game: the villain's reach flows down a block, and the hero's values flow up.
 *
 * A block has one row of reach and one of values for each node, with a float for each hand. */
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

#include "holdem/system/cpu.h"
#include "strategy/solver/decisions.h"
#include "strategy/solver/leaves.h"

#ifdef __x86_64__
#include <xmmintrin.h>
/* Reach and regrets fade through the denormal numbers, which are very slow on x86. */
static unsigned flush_denormals(void) {
    unsigned before = _mm_getcsr();
    _mm_setcsr(before | 0x8040);
    return before;
}
static void restore_denormals(unsigned before) { _mm_setcsr(before); }
#else
static unsigned flush_denormals(void) { return 0; }
static void restore_denormals(unsigned before) { (void)before; }
#endif

/* A block on one board. */
typedef struct {
    const Sweep *sweep;
    const Block *block;
    int board;
    int start; /* the first node that matters; those before it keep their reach */
    Lanes *reach, *values;
} Visit;

INLINE const Node *nodes_of(Visit at) { return at.sweep->game->nodes + at.block->first_node; }
INLINE Lanes *row(Visit at, Lanes *rows, int node) {
    return rows + (ptrdiff_t)node * at.sweep->game->row_vectors;
}
INLINE Lanes *reach_at(Visit at, const Node *node) {
    return row(at, at.reach, node->reach_row[!at.sweep->player]);
}
/* The vectors in the rows of one block. */
INLINE ptrdiff_t sheet(const Subgame *game) { return (ptrdiff_t)game->block_rows * game->row_vectors; }

INLINE Hands hands_of(Visit at, const Side *side) {
    const Layer *layer = &side->streets[at.block->street];
    return (Hands){layer->hands + (ptrdiff_t)at.board * layer->stride, layer->counts[at.board]};
}

INLINE Decision rows_of(Visit at, const Side *side) {
    int vectors = vectors_for(hands_of(at, side).count);
    return (Decision){.vectors = vectors, .stride = at.sweep->game->row_vectors};
}

INLINE Decision tables_of(Visit at, const Side *side, const Node *node) {
    const Layer *layer = &side->streets[at.block->street];
    Decision decision = rows_of(at, side);
    ptrdiff_t start = layer->starts[at.board] / LANES + (ptrdiff_t)node->table_row * decision.vectors;
    decision.regrets = (Lanes *)layer->regrets + start;
    decision.sums = (Lanes *)layer->sums + start;
    return decision;
}

INLINE void settle_all(Visit at, int kind) {
    const Sweep *sweep = at.sweep;
    Hands hero = hands_of(at, sweep->hero), villain = hands_of(at, sweep->villain);
    const Node *nodes = nodes_of(at);
    for (int n = 0; n < at.block->nodes;) {
        Leaves leaves = {0};
        for (; n < at.block->nodes && leaves.count < LANES; n++) {
            if (nodes[n].kind != kind) continue;
            leaves.reach[leaves.count] = reach_at(at, &nodes[n]);
            leaves.values[leaves.count] = row(at, at.values, n);
            leaves.stakes[leaves.count++] = nodes[n].stake * (kind == FOLD && sweep->player ? -1 : 1);
        }
        if (leaves.count) settle(&leaves, kind, hero, villain, sweep->hero->equity);
    }
}

INLINE void clear_deals(Visit at, Lanes *values) {
    for (int n = 0; n < at.block->nodes; n++)
        if (nodes_of(at)[n].kind == DEAL)
            memset(row(at, values, n), 0, at.sweep->game->row_vectors * sizeof(Lanes));
}

/* From the reach at the entries to the values at the leaves. */
INLINE void descend(Visit at) {
    const Sweep *sweep = at.sweep;
    for (int n = at.start; n < at.block->nodes; n++) {
        const Node *node = &nodes_of(at)[n];
        if (node->kind == !sweep->player && node->children > 1)
            UNROLLED(split_reach, node->children, *sweep, tables_of(at, sweep->villain, node),
                     reach_at(at, node), row(at, at.reach, node->first_child));
    }
    clear_deals(at, at.values);
    int last_kind = at.block->street == 0 && sweep->hero->equity ? DEAL : SHOWDOWN;
#pragma GCC unroll 1 /* each copy would take its own large buffers from the stack */
    for (int kind = FOLD; kind <= last_kind; kind++) settle_all(at, kind);
}

/* From the values at the leaves and the deals to those at the entries. */
INLINE void ascend(Visit at) {
    const Sweep *sweep = at.sweep;
    for (int n = at.block->nodes - 1; n >= 0; n--) {
        const Node *node = &nodes_of(at)[n];
        if (node->kind > IP_ACTS) continue;
        Lanes *after = row(at, at.values, node->first_child), *values = row(at, at.values, n);
        if (node->kind != sweep->player || node->children == 1)
            UNROLLED(sum_values, node->children, rows_of(at, sweep->hero), after, values);
        else if (sweep->mode == EXPLOIT)
            UNROLLED(best_values, node->children, rows_of(at, sweep->hero), after, values);
        else
            UNROLLED(mix_values, node->children, *sweep, tables_of(at, sweep->hero, node), after,
                     values);
    }
}

typedef struct {
    void (*descend)(Visit), (*ascend)(Visit);
} Path;

static void descend_portable(Visit at) { descend(at); }
static void ascend_portable(Visit at) { ascend(at); }
TARGET_AVX2 static void descend_avx2(Visit at) { descend(at); }
TARGET_AVX2 static void ascend_avx2(Visit at) { ascend(at); }

static Path best_path(void) {
    return cpu_level() >= CPU_AVX2 ? (Path){descend_avx2, ascend_avx2}
                                   : (Path){descend_portable, ascend_portable};
}

static void carry_reach(Visit from, Visit to) {
    Hands villain = hands_of(to, to.sweep->villain);
    for (int n = 0; n < to.block->entries; n++) {
        const float *before = (float *)reach_at(from, &nodes_of(from)[nodes_of(to)[n].source]);
        float *after = (float *)row(to, to.reach, n);
        for (int v = 0; v < villain.count; v++) after[v] = before[villain.hands[v].parent];
        for (int v = villain.count; v % LANES; v++) after[v] = 0;
    }
}

static void return_values(Visit from, Lanes *totals) {
    Hands hero = hands_of(from, from.sweep->hero);
    float chance = from.sweep->game->chance[from.block->street];
    for (int n = 0; n < from.block->entries; n++) {
        const float *values = (float *)row(from, from.values, n);
        float *total = (float *)row(from, totals, nodes_of(from)[n].source);
        for (int h = 0; h < hero.count; h++) total[hero.hands[h].parent] += chance * values[h];
    }
}

/* Play on after every `step`th card from the `first`, adding the deals' values to `totals`. */
static void deal(Path path, Visit at, int first, int step, Lanes *totals, Lanes *scratch) {
    if (!at.block->children) return;
    const Subgame *game = at.sweep->game;
    int branches = game->branches[at.block->street + 1];
    for (int card = first; card < branches; card += step) {
        int board = at.board * branches + card;
        for (int child = 0; child < at.block->children; child++) {
            const Block *block = &game->blocks[at.block->first_child + child];
            Visit next = {at.sweep, block, board, 0, scratch, scratch + sheet(game)};
            carry_reach(at, next);
            path.descend(next);
            deal(path, next, 0, 1, next.values, scratch + 2 * sheet(game));
            path.ascend(next);
            return_values(next, totals);
        }
    }
}

/* The first deal is cut into a fixed number of shares, each with its own totals, so that the
 * sums are the same however many threads take them. */
typedef struct {
    Path path;
    Visit at;
    Lanes *totals, *scratch;
    atomic_int *next_share;
} Worker;

static void *work(void *argument) {
    const Worker *worker = argument;
    unsigned denormals = flush_denormals();
    for (int share; (share = atomic_fetch_add(worker->next_share, 1)) < SHARES;) {
        Lanes *totals = row(worker->at, worker->totals, share * worker->at.block->nodes);
        clear_deals(worker->at, totals);
        deal(worker->path, worker->at, share, SHARES, totals, worker->scratch);
    }
    restore_denormals(denormals);
    return NULL;
}

static void deal_in_shares(Path path, Visit at, Lanes *scratch) {
    const Subgame *game = at.sweep->game;
    atomic_int next_share = 0;
    Worker workers[SHARES];
    pthread_t threads[SHARES];
    ptrdiff_t per_thread = 2 * game->deals * sheet(game);
    Lanes *totals = scratch + at.sweep->threads * per_thread;
    for (int t = 0; t < at.sweep->threads; t++)
        workers[t] = (Worker){path, at, totals, scratch + t * per_thread, &next_share};
    int started = 1; /* if a thread will not start, the others take its shares */
    while (started < at.sweep->threads
           && !pthread_create(&threads[started], NULL, work, &workers[started]))
        started++;
    work(&workers[0]);
    while (--started) pthread_join(threads[started], NULL);

    for (int n = 0; n < at.block->nodes; n++) {
        for (int share = 0; nodes_of(at)[n].kind == DEAL && share < SHARES; share++) {
            const Lanes *part = row(at, totals, share * at.block->nodes + n);
            for (int v = 0; v < game->row_vectors; v++) row(at, at.values, n)[v] += part[v];
        }
    }
}

/* Walk a block from the node `start`, and all that follows it.
 *
 * `rows` holds a sheet of reach, which the caller fills for `start`, and one of values. Then come
 * two sheets for each thread and deal, and SHARES rows for each node if the block has children. */
void solver_sweep(const Sweep *sweep, int block, int board, int start, Lanes *rows) {
    const Subgame *game = sweep->game;
    Visit at = {sweep, &game->blocks[block], board, start, rows, rows + sheet(game)};
    Path path = best_path();
    unsigned denormals = flush_denormals();
    path.descend(at);
    if (at.block->children) deal_in_shares(path, at, rows + 2 * sheet(game));
    path.ascend(at);
    restore_denormals(denormals);
}
