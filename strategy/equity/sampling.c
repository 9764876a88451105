/* Random showdowns between weighted ranges, a block of deals at a time. See sampling.py. */
#include "holdem/system/random.h"
#include "strategy/equity/sevens.h"

enum { BLOCK = 256, WHOLE_POT = 2520 /* divides by any number of winners */ };

typedef struct {
    int32_t players, blocks, ranking;
    int32_t seated; /* out: the most players that any deal found cards for */
    CardSet board, taken; /* `taken` is the board, the dead cards and the known hands */
    Random random;
    const float (*weights)[COMBOS];
    double *block_weights; /* out, as is the rest: [blocks] */
    double *shares, *ties; /* [blocks][players], means over the block */
    int32_t *combos, *ranks; /* [players][blocks * BLOCK], or both null */
} Sampling;

/* Walker's alias table: each slot is equally likely, and holds one or two combinations. */
typedef struct { uint32_t split; uint16_t combo[2]; } Slot;
typedef struct { uint32_t size; Slot slots[COMBOS]; } Urn;

static void fill_urn(Urn *urn, const float *weights) {
    double mass[COMBOS], total = 0;
    int size = 0, order[COMBOS];
    for (int combo = 0; combo < COMBOS; combo++) {
        urn->slots[size] = (Slot){0, {(uint16_t)combo, (uint16_t)combo}};
        total += mass[size] = weights[combo];
        size += weights[combo] > 0;
    }
    urn->size = (uint32_t)size;
    /* Light slots go first, and each is topped up from the first slot that is still heavy. */
    double mean = total / size, scale = 0x1p32 / mean * (1 - 0x1p-40);
    int heavy = 0;
    for (int slot = 0, last = size; slot < size; slot++) order[mass[slot] < mean ? heavy++ : --last] = slot;
    for (int light = 0; light < heavy && heavy < size; light++) {
        Slot *slot = &urn->slots[order[light]];
        double held = mass[order[light]];
        slot->split = held > 0 ? (uint32_t)(held * scale) : 0;
        slot->combo[1] = urn->slots[order[heavy]].combo[0];
        if ((mass[order[heavy]] -= mean - held) < mean) heavy++;
    }
}

/* Random numbers for one block, as `next += stride`. Each on its own is uniform, so no deal is
 * biased, but together they cover their span evenly, in a random order, which lowers the error. */
typedef struct { uint32_t next, stride; } Spread;

INLINE Spread spread(Random *random) {
    uint32_t stride = (1 + random_below(random, BLOCK)) * (UINT32_MAX / (BLOCK + 1)); /* 257 is prime */
    return (Spread){(uint32_t)random_bits(random), stride};
}

typedef struct {
    CardSet dealt[BLOCK], board[BLOCK], suit[BLOCK];
    int32_t combos[MAX_PLAYERS][BLOCK], ranks[MAX_PLAYERS][BLOCK];
} Block;

/* Gives `player` a hand in every deal, and returns the share of deals in which it fitted.
 * The others become copies of those. Each is equally likely to be copied, so weighing the block
 * by that share leaves it unbiased, and tight ranges that seldom all fit cost no more time. */
INLINE double deal_hands(Block *b, int player, const Urn *urn, Random *random) {
    int32_t *combos = b->combos[player];
    if (urn->size == 1) { /* a known hand, whose cards are already `taken` */
        for (int i = 0; i < BLOCK; i++) combos[i] = urn->slots[0].combo[0];
        return 1;
    }
    Spread draws = spread(random);
    uint16_t kept[BLOCK], lost[BLOCK];
    int fitted = 0;
    for (int i = 0; i < BLOCK; i++) {
        uint64_t place = (uint64_t)(draws.next += draws.stride) * urn->size;
        const Slot *slot = &urn->slots[place >> 32];
        CardSet hole = COMBO_CARDS[combos[i] = slot->combo[(uint32_t)place >= slot->split]];
        kept[fitted] = lost[i - fitted] = (uint16_t)i;
        fitted += !(b->dealt[i] & hole);
        b->dealt[i] |= hole;
    }
    int source = (int)random_below(random, (uint32_t)fitted);
    for (int i = 0; fitted && i < BLOCK - fitted; i++) {
        b->dealt[lost[i]] = b->dealt[kept[source]];
        for (int p = 0; p <= player; p++) b->combos[p][lost[i]] = b->combos[p][kept[source]];
        if (++source == fitted) source = 0;
    }
    return (double)fitted / BLOCK;
}

/* Card by card, draws for every deal, then again for those in which that card was already out. */
INLINE void deal_boards(Block *b, CardSet board, const CardSet *deck, uint32_t size, Random *random) {
    for (int i = 0; i < BLOCK; i++) b->board[i] = board;
    for (int cards = __builtin_popcountll(board); cards < 5; cards++) {
        uint16_t waiting[BLOCK];
        for (int i = 0; i < BLOCK; i++) waiting[i] = (uint16_t)i;
        for (int count = BLOCK, left; count; count = left) {
            Spread draws = spread(random);
            for (int place = left = 0; place < count; place++) {
                int i = waiting[left] = waiting[place];
                CardSet card = deck[(uint64_t)(draws.next += draws.stride) * size >> 32] & ~b->dealt[i];
                b->board[i] |= card;
                b->dealt[i] |= card;
                left += !card;
            }
        }
    }
    for (int i = 0; i < BLOCK; i++) b->suit[i] = flush_suit(b->board[i]);
}

INLINE void show_down(Block *b, int players, int ranking, double *shares, double *ties) {
    int32_t best[BLOCK] = {0}, winners[BLOCK] = {0}, prize[BLOCK];
    for (int p = 0; p < players; p++) {
        CardSet holes[BLOCK];
        for (int i = 0; i < BLOCK; i++) holes[i] = COMBO_CARDS[b->combos[p][i]];
        for (int i = 0; i < BLOCK; i++) {
            int32_t rank = b->ranks[p][i] = rank_seven(holes[i], b->board[i], b->suit[i], ranking);
            winners[i] = when(rank <= best[i], winners[i]) + (rank >= best[i]);
            best[i] = larger(best[i], rank);
        }
    }
    for (int i = 0; i < BLOCK; i++) prize[i] = (int32_t)((float)WHOLE_POT / (float)winners[i]);
    for (int p = 0; p < players; p++) {
        int32_t won = 0, tied = 0;
        for (int i = 0; i < BLOCK; i++) {
            won += when(b->ranks[p][i] == best[i], prize[i]);
            tied += when(b->ranks[p][i] == best[i], winners[i] > 1);
        }
        shares[p] = (double)won / (WHOLE_POT * BLOCK);
        ties[p] = (double)tied / BLOCK;
    }
}

INLINE void sample(Sampling *job) {
    Urn urns[MAX_PLAYERS];
    Block b;
    CardSet deck[DECK];
    uint32_t size = 0;
    for (int card = 0; card < DECK; card++)
        if (!(card_bit(card) & job->taken)) deck[size++] = card_bit(card);
    for (int p = 0; p < job->players; p++) fill_urn(&urns[p], job->weights[p]);
    for (int64_t block = 0; block < job->blocks; block++) {
        for (int i = 0; i < BLOCK; i++) b.dealt[i] = job->taken;
        double weight = 1;
        for (int p = 0; p < job->players && weight > 0; p++) {
            weight *= deal_hands(&b, p, &urns[p], &job->random);
            job->seated = larger(job->seated, p + (weight > 0));
        }
        if (!(job->block_weights[block] = weight)) continue;
        deal_boards(&b, job->board, deck, size, &job->random);
        int64_t row = block * job->players;
        double *shares = job->shares + row, *ties = job->ties + row;
        if (job->ranking == RANKING_PYPI) show_down(&b, job->players, RANKING_PYPI, shares, ties);
        else show_down(&b, job->players, job->ranking == RANKING_TESTER, shares, ties);
        for (int64_t p = 0; job->combos && p < job->players; p++) {
            int64_t start = (p * job->blocks + block) * BLOCK;
            __builtin_memcpy(job->combos + start, b.combos[p], sizeof b.combos[p]);
            __builtin_memcpy(job->ranks + start, b.ranks[p], sizeof b.ranks[p]);
        }
    }
}

AT_BEST_LEVEL(sample_showdowns, sample, Sampling)
