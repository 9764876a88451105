/* Every showdown between weighted ranges, on a row of boards at a time. See enumeration.py. */
#include "strategy/equity/sevens.h"

enum { LANES = 32 };

typedef struct {
    int32_t players, ranking, board_count; /* a multiple of LANES */
    const CardSet *boards;
    const float *board_weights;
    const float (*weights)[COMBOS];
    int32_t (*ranks)[LANES]; /* room for COMBOS rows */
    double *shares, *ties;   /* [players], added to */
} Enumeration;

typedef struct { int size, combos[COMBOS]; } Hands;
/* The deal so far: its cards, and on each board its weight, best rank and number of winners. */
typedef struct { CardSet dealt; double weight[LANES]; int32_t best[LANES], winners[LANES]; } Deal;
typedef struct { double shares[MAX_PLAYERS][LANES], ties[MAX_PLAYERS][LANES]; } Tally;

/* A row of boards, taken apart once for all the hands that meet it. */
typedef struct {
    int32_t any[LANES], twice[LANES], thrice[LANES], quads[LANES];
    int32_t halves[2][LANES], suits[2][LANES]; /* the cards and the flush_suit, 32 bits at a time */
    int32_t suited[LANES];                     /* the board's ranks in that suit */
    int32_t flush[LANES];                      /* what those make alone */
    CardSet flush_suits;                       /* of all the boards */
} Row;

INLINE void lay_out(Row *restrict row, const CardSet *boards, int ranking) {
    CardSet flush_suits = 0;
    for (int i = 0; i < LANES; i++) {
        Counts held = counts_of(boards[i]);
        CardSet suit = flush_suit(boards[i]);
        row->any[i] = held.any;
        row->twice[i] = held.twice;
        row->thrice[i] = held.thrice;
        row->quads[i] = held.quads;
        for (int half = 0; half < 2; half++) {
            row->halves[half][i] = (int32_t)(boards[i] >> 32 * half);
            row->suits[half][i] = (int32_t)(suit >> 32 * half);
        }
        row->suited[i] = ranks_of_suit(boards[i], suit);
        row->flush[i] = rank_suited(row->suited[i], ranking);
        flush_suits |= suit;
    }
    row->flush_suits = flush_suits;
}

/* The rank of a hole that adds nothing to a flush. It is the same for all holes of those ranks. */
INLINE void rank_plainly(const Row *row, int32_t hole_ranks, int ranking, int32_t *restrict plain) {
    int32_t high = keep_highest(hole_ranks), low = hole_ranks & -hole_ranks;
    for (int i = 0; i < LANES; i++) {
        Counts board = {row->any[i], row->twice[i], row->thrice[i], row->quads[i]};
        plain[i] = larger(rank_unsuited(with_rank(with_rank(board, high), low), ranking), row->flush[i]);
    }
}

/* A combination that shares a card with a board gets rank 0 there. `held` is in order of ranks. */
INLINE void rank_all(const Enumeration *job, const Hands *held, const CardSet *boards, int ranking) {
    Row row;
    int32_t plain[LANES], plain_for = 0;
    lay_out(&row, boards, ranking);
    for (int hand = 0; hand < held->size; hand++) {
        CardSet hole = COMBO_CARDS[held->combos[hand]];
        int32_t low = (int32_t)hole, high = (int32_t)(hole >> 32), best[LANES];
        int32_t *restrict ranks = job->ranks[held->combos[hand]];
        if (plain_for != (int32_t)ranks_in(hole)) {
            plain_for = (int32_t)ranks_in(hole);
            rank_plainly(&row, plain_for, ranking, plain);
        }
        for (int i = 0; i < LANES; i++) best[i] = plain[i];
        if (hole & row.flush_suits)
            for (int i = 0; i < LANES; i++) {
                int32_t own = (low & row.suits[0][i]) | (high & row.suits[1][i]);
                best[i] = larger(best[i], rank_suited(row.suited[i] | ((own | own >> 16) & ALL_RANKS), ranking));
            }
        for (int i = 0; i < LANES; i++) {
            int32_t clash = (low & row.halves[0][i]) | (high & row.halves[1][i]);
            ranks[i] = when(!clash, ranking == RANKING_PYPI ? as_pypi_ranks(best[i], hole) : best[i]);
        }
    }
}

INLINE void add_hand(Deal *restrict next, const Deal *deal, const int32_t *ranks, double weight) {
    for (int i = 0; i < LANES; i++) {
        next->weight[i] = deal->weight[i] * weight * when(ranks[i], 1);
        next->winners[i] = when(ranks[i] <= deal->best[i], deal->winners[i]) + (ranks[i] >= deal->best[i]);
        next->best[i] = larger(deal->best[i], ranks[i]);
    }
}

INLINE float weight_when(int condition, float weight) {
    union { float value; int32_t bits; } number = {weight};
    number.bits = when(condition, number.bits);
    return number.value;
}

/* The last player's hands matter only as the weight above, level with and below the best. */
INLINE void finish(const Enumeration *job, const Hands *hands, const Deal *deal, const int *seated,
                   Tally *restrict tally) {
    int last = job->players - 1;
    float above[LANES] = {0}, level[LANES] = {0}, below[LANES] = {0};
    for (int hand = 0; hand < hands->size; hand++) {
        int combo = hands->combos[hand];
        if (COMBO_CARDS[combo] & deal->dealt) continue;
        float weight = job->weights[last][combo];
        const int32_t *ranks = job->ranks[combo];
        for (int i = 0; i < LANES; i++) {
            above[i] += weight_when(ranks[i] > deal->best[i], weight);
            level[i] += weight_when(ranks[i] == deal->best[i], weight);
            below[i] += weight_when((ranks[i] < deal->best[i]) & (ranks[i] > 0), weight);
        }
    }
    double share[LANES], tie[LANES];
    for (int i = 0; i < LANES; i++) {
        double split = (double)level[i] / (deal->winners[i] + 1);
        tally->shares[last][i] += deal->weight[i] * (above[i] + split);
        tally->ties[last][i] += deal->weight[i] * level[i];
        share[i] = deal->weight[i] * (split + (double)below[i] / deal->winners[i]);
        tie[i] = deal->weight[i] * ((double)level[i] + weight_when(deal->winners[i] > 1, below[i]));
    }
    for (int p = 0; p < last; p++)
        for (int i = 0; i < LANES; i++) {
            double leads = when(job->ranks[seated[p]][i] == deal->best[i], 1);
            tally->shares[p][i] += leads * share[i];
            tally->ties[p][i] += leads * tie[i];
        }
}

/* A depth-first walk over the hands of all but the last player. Recursion could not be INLINE. */
INLINE void walk_deals(const Enumeration *job, const Hands *hands, Deal *deals, Tally *tally) {
    int last = job->players - 1, tried[MAX_PLAYERS] = {0}, seated[MAX_PLAYERS];
    for (int p = 0; p >= 0;) {
        if (tried[p] == hands[p].size) {
            tried[p--] = 0;
            continue;
        }
        int combo = seated[p] = hands[p].combos[tried[p]++];
        if (COMBO_CARDS[combo] & deals[p].dealt) continue;
        deals[p + 1].dealt = deals[p].dealt | COMBO_CARDS[combo];
        add_hand(&deals[p + 1], &deals[p], job->ranks[combo], job->weights[p][combo]);
        if (p + 1 < last) p++;
        else finish(job, &hands[last], &deals[last], seated, tally);
    }
}

/* The combinations that anybody may hold, with those of the same two ranks together. */
static void list_held(const Enumeration *job, Hands *held) {
    held->size = 0;
    for (int lowest = 0; lowest < DECK; lowest += 4)
        for (int high = lowest + 1; high < DECK; high++)
            for (int low = lowest; low < lowest + 4 && low < high; low++) {
                int combo = high * (high - 1) / 2 + low, holders = 0;
                for (int p = 0; p < job->players; p++) holders += job->weights[p][combo] > 0;
                held->combos[held->size] = combo;
                held->size += holders > 0;
            }
}

INLINE void enumerate(Enumeration *job) {
    Hands hands[MAX_PLAYERS], held;
    list_held(job, &held);
    for (int p = 0; p < job->players; p++) {
        hands[p].size = 0;
        for (int combo = 0; combo < COMBOS; combo++)
            if (job->weights[p][combo] > 0) hands[p].combos[hands[p].size++] = combo;
    }
    Tally tally = {0};
    Deal deals[MAX_PLAYERS] = {0};
    for (int start = 0; start < job->board_count; start += LANES) {
        if (job->ranking == RANKING_PYPI) rank_all(job, &held, job->boards + start, RANKING_PYPI);
        else rank_all(job, &held, job->boards + start, job->ranking == RANKING_TESTER);
        for (int i = 0; i < LANES; i++) deals[0].weight[i] = job->board_weights[start + i];
        walk_deals(job, hands, deals, &tally);
    }
    for (int p = 0; p < job->players; p++)
        for (int i = 0; i < LANES; i++) {
            job->shares[p] += tally.shares[p][i];
            job->ties[p] += tally.ties[p][i];
        }
}

AT_BEST_LEVEL(enumerate_showdowns, enumerate, Enumeration)

/* How many boards `board` stands for, when suits of one `family` are interchangeable:
 * 0 unless it is the one whose suits hold their ranks in falling order. */
static int likeness_count(CardSet board, const int32_t *family) {
    int orders = 1, repeats = 1;
    for (int suit = 1; suit < 4; suit++) {
        int related = 1, equal = 1;
        for (int earlier = 0; earlier < suit; earlier++) {
            if (family[earlier] != family[suit]) continue;
            if (suit_ranks(board, earlier) < suit_ranks(board, suit)) return 0;
            related++;
            equal += suit_ranks(board, earlier) == suit_ranks(board, suit);
        }
        orders *= related;
        repeats *= equal;
    }
    return orders / repeats;
}

/* Lists the full boards that add cards of `deck` to `board`, and returns their number. */
int list_boards(CardSet board, CardSet deck, int missing, const int32_t *family, CardSet *boards,
                float *weights) {
    if (!missing) {
        *boards = board;
        return (*weights = (float)likeness_count(board, family)) > 0;
    }
    int count = 0;
    while (deck) {
        CardSet card = deck & -deck;
        deck ^= card;
        count += list_boards(board | card, deck, missing - 1, family, boards + count, weights + count);
    }
    return count;
}
